"""The trend's accuracy on seeded people who lose 0.5 kg a week under 0.5 kg of noise; its speed."""

import json
import statistics
import sys

from benchmarks.harness import Figure, seconds
from support import ROOT
from weight_tracking import simulation
from weight_tracking.simulation import DAILY, TWICE_A_WEEK, percent

SEEDS = range(10_000, 10_500)  # The parameters were tuned on seeds under 1,000.
CASES = {
    "daily": {"weekdays": DAILY},
    "twice a week": {"weekdays": TWICE_A_WEEK},
    "daily, water that lingers": {"weekdays": DAILY, "lingering": 0.6},
    "twice a week, water that lingers": {"weekdays": TWICE_A_WEEK, "lingering": 0.6},
}


def measure(scratch):
    for name, options in CASES.items():
        days = list(simulation.day_by_day(SEEDS[:200], **options))
        alarms = simulation.false_alarms(days)
        yield Figure(f"{name}: a false plateau or rise", alarms, "% of days", at_most=5)
        on_track = percent(found.status == "on_track" for found in days)
        yield Figure(f"{name}: on track", on_track, "% of days")
        covered, limits = simulation.coverage(days), (95, 85) if "lingering" in options else ()
        yield Figure(f"{name}: the 90 % interval holds the rate", covered, "% of days", *limits)
        found = simulation.plateaus_found(SEEDS, **options)
        least = 80 if options["weekdays"] is DAILY else None
        yield Figure(f"{name}: a four-week plateau found", found, "%", at_least=least)
        flipped = simulation.flips(SEEDS[:60], **options)
        yield Figure(f"{name}: one wild reading flips the status", flipped, "%", at_most=2)

    entries = simulation.weigh_ins(lambda day: 100 - day / 200, 3653, lingering=0.6)
    (scratch / "data").mkdir()
    (scratch / "data" / "weight.json").write_text(json.dumps(simulation.document(entries)))
    script = ROOT / "weight-tracking/scripts/weight-tracker.py"
    command = [sys.executable, script, "trend", "--data-dir", scratch / "data"]
    taken = statistics.median(seconds(command) for _ in range(5))
    yield Figure("`trend` on ten years of daily weigh-ins", taken, "s", at_most=0.5)
