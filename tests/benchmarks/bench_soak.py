"""Kills among mixed writers on one workspace: every acknowledged write stays, every file opens.

Half of the kills come at a random moment of the run. Most of a run is Python starting, so the
other half come within moments of the temporary file appearing. SOAK_KILLS sets how many.
"""

import json
import os
import random
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from string import Template
from typing import NamedTuple

import support
from benchmarks.harness import Figure
from reward_engine.reward_fixtures import TODAY, three_meals

HOME, DATA = "--workspace-dir=.", "--data-dir=data"
AT_ONCE = 3
PERSON = {"age": 35, "sex": "male", "height": "180 cm", "weight": "90 kg", "target_weight": "80 kg"}
PLAN = f"planner-calc plan {HOME} --activity=sedentary --rate-kg=0.4 --write"


class Writer(NamedTuple):
    """Once `command` is acknowledged, `file` holds `mark`. All four are filled in by `fields`."""

    command: str
    file: str
    mark: str
    stdin: str = ""
    replaces: bool = False  # A later write may take the mark's place.


WRITERS = {
    "weigh-in": Writer(
        f"weight-tracker save {DATA} --value=90 --unit=kg --at=$day", "data/weight.json", "$day"
    ),
    "import": Writer(
        f"weight-tracker import {DATA} --file=-",
        "data/weight.json",
        "$day",
        "Date,Weight (kg)\n$day,90\n",
    ),
    "food import": Writer(
        f"meal-log import {HOME} --file=-",
        "data/meals/$day.json",
        "$word",
        "Date,Food,Calories\n$day,$word,1500\n",
    ),
    "workout import": Writer(
        f"workout-log import {HOME} --file=-",
        "data/exercise.json",
        "$word",
        "Date,Exercise,Reps\n$day,$word,5\n",
    ),
    "meal": Writer(
        f"meal-log add {HOME} --meal=snack --calories=1 --name=$word --date=$lately",
        "data/meals/$lately.json",
        "$word",
    ),
    "meal by name, with an id": Writer(
        f"meal-log add {HOME} --meal=snack --items=- --message-id=$word --date=$day",
        "data/meal-messages.json",
        "$word",
        '[{"food": "banana", "grams": 1}]',
    ),
    "repeat": Writer(
        f"meal-log repeat {HOME} --from=2020-06-01 --meal=lunch --message-id=$word --date=$day",
        "data/meals/$day.json",
        "$word",
    ),
    "edit": Writer(
        f"meal-log edit {HOME} --date=2020-06-02 --meal=lunch --food=$word --calories=400",
        "data/meals/2020-06-02.json",
        "$word",
        replaces=True,
    ),
    "workout": Writer(
        f"workout-log add {HOME} --input=- --message-id=$word --date=$day",
        "data/exercise.json",
        "$word",
        '{"exercises": [{"name": "$word", "sets": [{"weight": 20, "reps": 8}]}]}',
    ),
    "training week": Writer(
        f"workout-log save-week {HOME} --input=-",
        "data/training.json",
        "$word",
        '{"jobs": [{"day": 1, "rest_day": true}], "context": {"$word": "yes"}}',
    ),
    "label": Writer(
        f"meal-log add {HOME} --meal=snack --name=$word --calories=1 --label --date=$day",
        "data/my-foods.json",
        "$word",
        replaces=True,
    ),
    "close": Writer(f"meal-log close {HOME} --date=$day", "data/day-marks.json", "$day"),
    "own food": Writer(
        f"meal-log remember {HOME} --name=$word --calories=90", "data/my-foods.json", "$word"
    ),
    "reminders": Writer(
        f"reminders set {HOME} --pause-until=$ahead", "data/reminders.json", "$ahead", replaces=True
    ),
    "badge check": Writer(f"badge-calc check {HOME} --date=$day", "data/badges.json", "$day"),
    "profile": Writer(
        f"user-profile save {HOME} --input=-", "USER.md", "$word", '{"name": "$word"}', True
    ),
    "preference": Writer(
        f"user-profile save {HOME} --input=-",
        "health-preferences.md",
        "$word",
        '{"preferences": [{"category": "dietary", "text": "$word"}]}',
    ),
    "away": Writer(
        f"user-profile away {HOME} --from=$ahead --to=$ahead", "data/away.json", "$ahead"
    ),
    "plan": Writer(f"{PLAN} --goal-weight=$goal", "PLAN.md", "$goal kg", replaces=True),
    "plan history": Writer(f"{PLAN} --protein=$grams", "data/plan-history.json", "$grams"),
    # A workspace is adopted once, so this row alone has others. Each is tried a few times.
    "adopt": Writer(
        "user-profile adopt --workspace-dir=$newcomer --input=-",
        "$newcomer/PLAN.md",
        "daily-calorie-target-kcal",
        (support.ROOT / "plan-card/examples/sample-input-zh.json").read_text("utf-8"),
    ),
}
READERS = [
    f"weight-tracker trend {DATA}",
    f"meal-log list {HOME}",
    f"meal-log search {HOME}",
    f"badge-calc status {HOME}",
    f"reminders list {HOME}",
    f"user-profile show {HOME}",
    f"user-profile brief {HOME}",
    f"planner-calc plan {HOME}",
]


def fields(number):
    """What tells one write from every other."""
    return {
        "day": date(2020, 1, 1) - timedelta(number),
        "ahead": TODAY + timedelta(360 - number % 360),
        "lately": TODAY - timedelta(number % 3),
        "newcomer": f"newcomer{number // 30}",
        "grams": 101 + number % 50,
        "word": f"mark{number}x",
        "goal": f"{70 + number % 11}.{1 + number % 9}",
    }


class Outcome(NamedTuple):
    acknowledged: bool
    killed: bool
    mid_write: bool  # It left its temporary file, or that of the file's copy.
    seconds: float


def attempt(root, write, kill_after=None, once_staged=False):
    """Run one write, and kill it, with any sibling that it started, if it lasts long enough."""
    file = root / write.file
    staged = [file.with_name(f".{file.name}{end}") for end in (".tmp", ".bak.tmp")]

    def stamp():
        try:
            return staged[0].stat().st_mtime_ns
        except FileNotFoundError:
            return None

    old, start = stamp(), time.monotonic()
    with subprocess.Popen(
        support.command(*write.command.split()),
        cwd=root,
        env=support.environment(),
        start_new_session=True,
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    ) as process:
        process.stdin.write(write.stdin.encode())
        process.stdin.close()
        process.stdin = None
        while once_staged and process.poll() is None and stamp() in (old, None):
            time.sleep(0.0002)
        if kill_after is not None:
            time.sleep(kill_after)
            if process.poll() is None:  # Until it is reaped, its id can be no other process's.
                os.killpg(process.pid, signal.SIGKILL)
        output, log = process.communicate()
    killed = process.returncode == -signal.SIGKILL
    assert killed or process.returncode == 0, (write, output, log)
    mid_write = killed and (stamp() not in (old, None) or staged[1].exists())
    return Outcome(output.endswith(b"}\n"), killed, mid_write, time.monotonic() - start)


def contents(root):
    """Each file's text, read without the product, which would mend it; None if it is not whole."""
    texts = {}
    for pattern in ("[!.]*.json*", "[!.]*.md*"):
        for path in root.rglob(pattern):
            try:
                text = path.read_text("utf-8")
                whole = json.loads(text) if ".json" in path.name else text.endswith("\n")
            except ValueError:
                whole = False
            texts[str(path.relative_to(root))] = text if whole else None
    return texts


def soak(root, kills, seed=0):
    chance, env = random.Random(seed), {"cwd": root}
    support.ok("user-profile", "save", HOME, "--input=-", stdin=PERSON, **env)
    eaten = json.dumps(three_meals(support.ok(*PLAN.split(), **env)["plan"]["daily_cal"]))
    (root / "data/meals").mkdir(exist_ok=True)
    for day in ("2020-06-01", "2020-06-02"):  # To repeat, and to edit.
        (root / f"data/meals/{day}.json").write_text(eaten)
    owed = {}  # For each acknowledged write, its file and the marks of which one must be there.
    lasts, outcomes, lost, broken = {}, [], set(), set()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        while sum(outcome.killed for outcome in outcomes) < kills or len(lasts) < len(WRITERS):
            running = {}
            for number, name in enumerate(chance.sample(list(WRITERS), AT_ONCE), len(outcomes)):
                *texts, replaces = WRITERS[name]
                filled = (Template(text).substitute(fields(number)) for text in texts)
                write = Writer(*filled, replaces)
                if name == "badge check":
                    (root / f"data/meals/{fields(number)['day']}.json").write_text(eaten)
                fates = [
                    (),
                    (chance.uniform(0, lasts.get(name, 0)),),
                    (chance.random() / 250, True),
                ]
                fate = chance.choice(fates) if name in lasts else ()
                key = name if replaces else number
                running[name] = key, write, pool.submit(attempt, root, write, *fate)
            for name, (key, write, future) in running.items():
                outcomes.append(outcome := future.result())
                if not outcome.killed:
                    lasts[name] = outcome.seconds
                if outcome.acknowledged:
                    owed[key] = write.file, [write.mark]
                elif key in owed:
                    owed[key][1].append(write.mark)
            texts = contents(root)
            broken |= {file for file, text in texts.items() if text is None or "damaged" in file}
            for key, (file, marks) in owed.items():
                if not any(mark in (texts.get(file) or "") for mark in marks):
                    lost.add(key)
    for reader in READERS:
        support.ok(*reader.split(), **env)

    def count(field):
        return sum(getattr(outcome, field) for outcome in outcomes)

    yield Figure("writers killed", count("killed"), "", at_least=kills)
    yield Figure("of those, with a temporary file written", count("mid_write"), "")
    yield Figure("writes acknowledged", count("acknowledged"), "", at_least=len(WRITERS))
    yield Figure("acknowledged writes lost", len(lost), "", at_most=0)
    yield Figure("files or copies that ever failed to open", len(broken), "", at_most=0)
    yield Figure("temporary files left at the end", len(list(root.rglob(".*.tmp"))), "")


def measure(scratch):
    return soak(scratch, int(os.environ.get("SOAK_KILLS", 1000)))
