"""The brief that starts every conversation, with ten years of each kind of record."""

import json

from benchmarks.bench_rewards import TEN_YEARS, ten_years_of_everything
from benchmarks.harness import BARE_PYTHON, Figure, ratio
from reward_engine.reward_fixtures import Home, days_ago
from support import command, ok

LIFTS = [{"name": name, "sets": [{"weight": "60 kg", "reps": 8, "count": 3}]} for name in "ABCD"]


def measure(scratch):
    home = ten_years_of_everything(Home(scratch / "old"))
    where = ("--workspace-dir", home.root)
    for days in range(TEN_YEARS):
        home.eat(day=days_ago(days))
    ok("workout-log", "add", *where, "--input", "-", stdin={"exercises": LIFTS})
    (session,) = json.loads((home.root / "data/exercise.json").read_text("utf-8")).values()
    trained = (days for days in range(TEN_YEARS) if days % 7 in (0, 2, 4))
    home.write("data/exercise.json", {str(days_ago(days)): session for days in trained})
    times = ratio(command("user-profile", "brief", *where), BARE_PYTHON)
    yield Figure("brief, ten years of meals, weigh-ins and lifting", times, "x python", at_most=15)
