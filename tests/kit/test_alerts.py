"""When a loss is too fast."""

import pytest

from coachkit.body.alerts import fast_loss
from coachkit.body.trend import Point


def falling(kg, weekly, days, every=1, calm_days=0):
    last = calm_days + days
    return [
        Point(day, round(kg - weekly * max(day - calm_days, 0) / 7, 1))
        for day in range(last % every, last + 1, every)
    ]


@pytest.mark.parametrize("every", [1, 3, 7])
@pytest.mark.parametrize("calm_days", [0, 60])
@pytest.mark.parametrize(
    ("kg", "weekly", "days", "is_fast"),
    [
        (120, 1.5, 21, True),
        (120, 1.1, 42, False),
        (60, 0.9, 21, True),
        (60, 0.6, 42, False),
        (100, 1.5, 10, False),
    ],
)
def test_three_weeks_over_either_limit(kg, weekly, days, is_fast, every, calm_days):
    readings = falling(kg, weekly, days, every, calm_days)
    assert bool(fast_loss(readings, readings[-1].day)) is is_fast


def test_an_old_fall_and_one_wild_reading_raise_nothing():
    assert not fast_loss(falling(120, 2, 28), 28 + 15)
    assert not fast_loss([*falling(120, 0.5, 28), Point(29, 54)], 29)
    steady = falling(90, 0.5, 42, every=3)
    steady[-8] = steady[-8]._replace(kg=steady[-8].kg + 4)
    assert not fast_loss(steady, 42)
