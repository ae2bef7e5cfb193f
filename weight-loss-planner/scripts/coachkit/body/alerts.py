"""Signs in the logs that something is going wrong. docs/method.md gives each rule's reason."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, TypedDict

from coachkit.body import outliers, trend
from coachkit.body.trend import Point

Code = Literal["under_eating", "fast_loss", "regain"]

HOLDING: tuple[Code, ...] = ("under_eating", "fast_loss")  # No target falls while one stands.
WEEK_DAYS = 7
REGAIN_KG = 2.0

_FEWEST_LOW_DAYS = 4
_LOW_SHARE_OF_BMR = 0.8
_LOW_KCAL = 1000
_FAST_KG, _FAST_SHARE, _FAST_DAYS = 1.2, 0.0125, 21
_FEWEST_WEIGH_INS = 4
_STALE_DAYS = 14


class Alert(TypedDict):
    code: Code
    message: str


def least_intake(bmr: float | None) -> float:
    return max(_LOW_KCAL, _LOW_SHARE_OF_BMR * (bmr or 0))


def is_under_eating(week: Sequence[float], bmr: float | None) -> bool:
    """`week` has the kcal of each fully logged day of the last seven."""
    return len(week) >= _FEWEST_LOW_DAYS and sum(week) / len(week) < least_intake(bmr)


def is_losing_fast(readings: Sequence[Point], today: int) -> bool:
    if not readings or today - readings[-1].day > _STALE_DAYS:
        return False
    ignored = outliers.outlier_days(readings[-2 * _FAST_DAYS :])
    readings = [point for point in readings if point.day not in ignored] if ignored else readings
    start = bisect_left(readings, (readings[-1].day - _FAST_DAYS + 2,)) - 1
    recent = readings[start:] if start >= 0 else []
    if len(recent) < _FEWEST_WEIGH_INS:
        return False
    lightest, heaviest = min(kg for _, kg in recent), max(kg for _, kg in recent)
    if heaviest - lightest < 2 * min(_FAST_KG, _FAST_SHARE * lightest):  # As for most people.
        return False
    limit = min(_FAST_KG, _FAST_SHARE * trend.level(readings))

    def is_over(points: Sequence[Point], share: float = 1) -> bool:
        return -trend.weekly_rate(points, _FAST_DAYS).kg > share * limit

    # The past steadies the rate of a long fall, but would hide that of a sudden one,
    # which in turn must not rest on its first or last reading alone.
    is_sudden = is_over(recent) and is_over(recent[1:], 0.8) and is_over(recent[:-1], 0.8)
    return is_sudden or is_over(readings)
