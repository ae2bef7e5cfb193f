"""The outlook on simulated weigh-ins, whose water lingers from one day into the next."""

import random
from datetime import date

from coachkit.body import outlook, weight_summary
from coachkit.body.trend import Point

FIRST = date(2026, 1, 5).toordinal()
AIM = weight_summary.Aim(goal_kg=60, pace_kg=0.4)


def weeks_of_progress(seed, weekly_loss_kg):
    """For each of twelve Sundays from the fifth, whether they are told that they progress."""
    chance, water, readings, verdicts = random.Random(seed), 0, [], []
    for day in range(16 * 7):
        water = 0.6 * water + chance.gauss(0, 0.35)
        readings.append(Point(FIRST + day, round(90 - weekly_loss_kg * day / 7 + water, 1)))
        if day % 7 == 6 and day > 28:
            found = weight_summary.of_readings(readings, date.fromordinal(FIRST + day), AIM)
            ahead = outlook.of(found)
            verdicts.append(bool(ahead and ahead.is_progressing))
    return verdicts


def test_a_few_weeks_of_falling_water_are_no_progress():
    assert not any(told for seed in range(40) for told in weeks_of_progress(seed, 0))


def test_a_steady_loss_is_progress_in_nine_weeks_of_ten():
    verdicts = [told for seed in range(8) for told in weeks_of_progress(seed, 0.4)]
    assert sum(verdicts) >= 0.9 * len(verdicts)
