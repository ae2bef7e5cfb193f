"""How close `replan` comes to the real expenditure of simulated people, and how fast."""

import statistics
import sys
from functools import partial

from benchmarks.harness import Figure, seconds
from planning import simulated
from planning.simulated import dieter
from support import ROOT

SEEDS = range(10_000, 11_000)  # The parameters were tuned on seeds under 1,000.
OTHERS = {
    "A diet's first 28 days (NIH model)": simulated.new_dieter,
    "12 weeks of daily logs": partial(dieter, days=84),
    "12 weeks, 70 % logged, weighed twice a week": partial(
        dieter, days=84, weighs=(0, 3), logged=0.7
    ),
    "12 weeks of 5:2 fasting": partial(dieter, days=84, fasts=(1, 4)),
    "12 weeks of night shifts": simulated.night_worker,
    "12 weeks, with an unlogged two-week feast": partial(dieter, days=84, holiday=range(7, 21)),
}


def measure(scratch):
    error, _, coverage = simulated.accuracy(map(dieter, SEEDS))
    yield Figure("28 daily logs: median error", error, "kcal", 100)
    yield Figure("28 daily logs: the 90 % interval holds the truth", coverage, "%", 95, 85)
    for name, person in OTHERS.items():
        error, bias, coverage = simulated.accuracy(map(person, SEEDS))
        yield Figure(f"{name}: median error", error, "kcal")
        yield Figure(f"{name}: bias", bias, "kcal")
        yield Figure(f"{name}: coverage", coverage, "%")

    simulated.workspace(scratch, burn=2520, eats=2500, days=3653)
    script = ROOT / "weight-loss-planner/scripts/planner-calc.py"
    command = [sys.executable, script, "replan", "--workspace-dir", scratch]
    taken = statistics.median(seconds(command) for _ in range(5))
    yield Figure("`replan` on ten years of meals and weigh-ins", taken, "s", at_most=0.5)
