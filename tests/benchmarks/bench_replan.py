"""How close `replan` comes to the real expenditure of simulated people."""

from benchmarks.harness import Figure
from planning import simulated

PEOPLE = range(2000)


def measure(_):
    error, coverage = simulated.accuracy(map(simulated.steady, PEOPLE))
    yield Figure("28 daily logs: median error", error, "kcal", 100)
    yield Figure("28 daily logs: the 90 % interval holds the truth", coverage, "%", 95, 85)
    others = {
        "A diet's first 28 days (NIH model)": map(simulated.new_dieter, PEOPLE),
        "49 days, 80 % logged, weighed every third": (
            simulated.steady(seed, 49, 3, 0.8) for seed in PEOPLE
        ),
    }
    for name, people in others.items():
        error, coverage = simulated.accuracy(people)
        yield Figure(f"{name}: median error", error, "kcal")
        yield Figure(f"{name}: coverage", coverage, "%")
