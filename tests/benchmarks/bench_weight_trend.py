"""The trend's accuracy on seeded people who lose 0.5 kg a week under 0.5 kg of noise."""

from benchmarks.harness import Figure
from weight_tracking import simulation
from weight_tracking.simulation import DAILY, TWICE_A_WEEK, percent

CASES = {
    "daily": {"weekdays": DAILY},
    "twice a week": {"weekdays": TWICE_A_WEEK},
    "daily, noise that lingers": {"weekdays": DAILY, "lingering": 0.6},
}


def measure(scratch):
    for name, options in CASES.items():
        days = list(simulation.day_by_day(200, **options))
        alarms = simulation.false_alarms(days)
        yield Figure(f"{name}: a false plateau or rise", alarms, "% of days", at_most=5)
        on_track = percent(found.status == "on_track" for found in days)
        yield Figure(f"{name}: on track", on_track, "% of days")
        covered = percent(found.rate.low <= -0.5 <= found.rate.high for found in days if found.rate)
        yield Figure(f"{name}: the 90 % interval holds the rate", covered, "% of days")
        found, least = simulation.plateaus_found(1000, **options), 80 if name == "daily" else None
        yield Figure(f"{name}: a four-week plateau found", found, "%", at_least=least)
        flipped = simulation.flips(100, **options)
        yield Figure(f"{name}: one wild reading flips the status", flipped, "%", at_most=2)
