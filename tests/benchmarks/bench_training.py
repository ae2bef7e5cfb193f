"""`workout-log.py add` for someone with 15,000 stored sets and a saved week."""

import json
import shutil
from datetime import date, timedelta

from benchmarks.harness import BARE_PYTHON, Figure, ratio
from coachkit.records import exercise_log
from coachkit.records.exercise_sets import LiftSet
from health_plan.training import lifts
from support import NOW, command
from training.gym import EXAMPLE, Gym
from weight_tracking.simulation import document, weigh_ins

SETS = 15_000
DAYS = (
    ("Bench press", "Barbell squat", "Lat pulldown", "Lateral raise", "Cable fly"),
    ("Deadlift", "Dumbbell bench press", "Leg press", "Hammer curl", "Face pull"),
)


def measure(scratch, rounds=15):
    today, sessions = date.fromisoformat(NOW[:10]), SETS // 15
    gym = Gym(scratch, first=today)
    gym.run("save-week", "--input", EXAMPLE)
    with exercise_log.editing(gym.file.parent) as log:
        for n in range(sessions):
            sets = [LiftSet(30 + 2.5 * (n % 9), "kg", reps, rpe=8) for reps in (10, 9, 8)]
            day = today - timedelta(3 * (sessions - n))
            log.add(day, [lifts.described(name, sets) for name in DAYS[n % 2]])
        log.save(gym.file.parent)
    assert gym.run("list")["total_sets"] == SETS
    original = shutil.copytree(gym.file.parent, scratch / "original")

    def reset():
        shutil.rmtree(gym.file.parent)
        shutil.copytree(original, gym.file.parent)

    add = command("workout-log", "add", "--workspace-dir", scratch, "--input=-", "--message-id=m")
    for count, name in ((1, "one lift"), (5, "a session of five lifts")):
        done = [{"name": each, "sets": [{"weight": 50, "reps": 8, "count": 3}]} for each in DAYS[0]]
        stdin = json.dumps({"exercises": done[:count]}).encode()
        times = ratio(add, BARE_PYTHON, rounds, before=reset, stdin=stdin)
        yield Figure(f"add {name} to 15,000 sets", times, "x bare Python", at_most=15)

    weights = document(weigh_ins(lambda _: 80, 3653))
    (original / "weight.json").write_text(json.dumps(weights))
    times = ratio(add, BARE_PYTHON, rounds, before=reset, stdin=stdin)
    yield Figure(
        "the same, beside ten years of daily weigh-ins", times, "x bare Python", at_most=15
    )
