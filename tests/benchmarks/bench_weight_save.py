"""A save on ten years of daily weigh-ins, and how its cost grows with ten times the data."""

import shutil
import statistics

from benchmarks.harness import BARE_PYTHON, Figure, peak_mib, ratio, seconds
from weight_tracking.simulation import document, weigh_ins
from weight_tracking.tracker import Tracker

TEN_YEARS = 3653


class Case:
    def __init__(self, workspace, days):
        self.tracker = Tracker(workspace)
        self.tracker.holds(document(weigh_ins(lambda _: 80, days)))
        self.tracker.write("USER.md", "- **Timezone:** Europe/London\n")
        self.original = shutil.copy(self.tracker.file, workspace / "original.json")
        self.save = self.tracker.command("save", "--value=80.2", "--unit=kg", "--tz-offset=0")

    def reset(self):
        shutil.copy(self.original, self.tracker.file)

    def seconds(self):
        self.reset()
        return seconds(self.save)


def growth(rounds):
    """What a hundred years cost beyond one entry, over what ten years do."""
    empty, small, large = map(statistics.median, zip(*rounds))
    return (large - empty) / (small - empty)


def measure(scratch):
    cases = [Case(scratch / str(days), days) for days in (1, TEN_YEARS, 10 * TEN_YEARS)]
    usual = cases[1]
    times = ratio(usual.save, BARE_PYTHON, before=usual.reset)
    yield Figure("save on ten years of daily entries", times, "x bare Python", at_most=15)
    times = ratio(usual.save[:-1], BARE_PYTHON, before=usual.reset)
    yield Figure("the same, with the zone looked up in USER.md", times, "x bare Python", at_most=15)

    times = ratio([*usual.save, "--with-trend"], BARE_PYTHON, before=usual.reset)
    yield Figure("the same, with the trend", times, "x bare Python", at_most=15)

    rounds = [[case.seconds() for case in cases] for _ in range(101)]
    yield Figure("save on ten years", 1000 * statistics.median(each[1] for each in rounds), "ms")
    yield Figure("extra time for ten times the entries", growth(rounds), "x", at_most=13)
    peaks = [peak_mib(case.save) for case in cases]
    yield Figure("save on ten years, peak memory", peaks[1], "MiB")
    yield Figure("extra memory for ten times the entries", growth([peaks]), "x", at_most=10)
