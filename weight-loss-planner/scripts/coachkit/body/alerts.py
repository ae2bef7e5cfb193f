"""Signs in the logs that something is going wrong. docs/method.md gives each rule's reason."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, TypedDict

from coachkit.body import outliers, rebound, trend
from coachkit.body.trend import Point, Rate

Code = Literal["under_eating", "fast_loss", "unplanned_loss", "regain"]

# While one of these stands, no target falls.
HOLDING: tuple[Code, ...] = ("under_eating", "fast_loss", "unplanned_loss")
WEEK_DAYS = 7
REGAIN_KG = 2.0
STALE_DAYS = 14
UNPLANNED_KG, UNPLANNED_WHILE_FEEDING_KG = 0.15, 0.5  # A week.

_FEWEST_FULL_DAYS, _FEWEST_MOSTLY_LOGGED_DAYS = 4, 5
_LOW_SHARE_OF_BMR = 0.8
_LOW_KCAL = 1000
_FAST_KG, _FAST_SHARE = 1.2, 0.0125
_LOSS_DAYS = 21
_SLOW_LOSS_DAYS = (_LOSS_DAYS, 28, 42, 56)
_FEWEST_WEIGH_INS, _LONGEST_DAYS = 4, 45
_SURE = 0.78  # Of the interval's upper half, which leaves one chance in ten of a slower loss.
_MARGIN = 0.8  # A second look at the same weeks must show this share of the limit.


class Alert(TypedDict):
    code: Code
    message: str
    say: bool


def least_intake(bmr: float | None) -> float:
    return max(_LOW_KCAL, _LOW_SHARE_OF_BMR * (bmr or 0))


def is_under_eating(week: Sequence[float], bmr: float | None) -> bool:
    """`week` has the kcal of each fully logged day of the last seven."""
    return len(week) >= _FEWEST_FULL_DAYS and sum(week) / len(week) < least_intake(bmr)


def never_eats_enough(week: Sequence[float], mostly_logged_days: int, bmr: float | None) -> bool:
    """For someone who skips meals. `week` has the kcal of each day with anything logged."""
    return mostly_logged_days >= _FEWEST_MOSTLY_LOGGED_DAYS and max(week) < least_intake(bmr)


def _three_weeks(readings: Sequence[Point], today: int) -> tuple[list[Point], list[Point]]:
    """The sound readings that the trend remembers, and those of the last three weeks.

    The second list reaches further back for four readings, and is empty if they are too few
    or too old to judge by.
    """
    if not readings or today - readings[-1].day > STALE_DAYS:
        return [], []
    remembered = readings[bisect_left(readings, (readings[-1].day - trend.MEMORY_DAYS,)) :]
    ignored = outliers.outlier_days(remembered)
    sound = rebound.without_a_step([point for point in remembered if point.day not in ignored])
    three_weeks_ago = bisect_left(sound, (sound[-1].day - _LOSS_DAYS + 2,)) - 1
    start = min(three_weeks_ago, len(sound) - _FEWEST_WEIGH_INS)
    is_enough = start == three_weeks_ago or (
        start >= 0 and sound[-1].day - sound[start].day <= _LONGEST_DAYS
    )
    return sound, sound[start:] if start >= 0 and is_enough else []


def fast_loss(readings: Sequence[Point], today: int) -> Rate | None:
    """The rate of the last three weeks, if it is faster than is safe."""
    sound, recent = _three_weeks(readings, today)
    if not recent:
        return None
    limit = min(_FAST_KG, _FAST_SHARE * trend.level(sound))

    def loss(points: Sequence[Point]) -> float:
        return -trend.weekly_rate(points, _LOSS_DAYS).kg

    # Earlier weeks steady the rate of a long fall, but would hide a sudden one. So the three
    # weeks are also judged alone, as long as the result does not rest on their first or last
    # reading.
    if loss(sound) > limit:
        evidence = sound
    elif loss(recent) > limit and min(loss(recent[1:]), loss(recent[:-1])) > _MARGIN * limit:
        evidence = recent
    else:
        return None
    is_lasting = rebound.lasting_loss(sound, _LOSS_DAYS) > _MARGIN * limit
    return trend.weekly_rate(evidence, _LOSS_DAYS) if is_lasting else None


def unplanned_loss(readings: Sequence[Point], today: int, limit_kg: float) -> Rate | None:
    """The rate, if they have surely lost over `limit_kg` a week for three weeks or more.

    A slow loss, or one with few weigh-ins, takes more than three weeks to be sure of.
    """
    sound, recent = _three_weeks(readings, today)
    if not recent or trend.weekly_rate(recent, _LOSS_DAYS).kg > -limit_kg:
        return None
    # An earlier gain, as in a pregnancy, would hide a new fall, so the last weeks also count alone.
    last_weeks = [point for point in sound if sound[-1].day - point.day <= trend.RATE_DAYS]
    rates = [trend.weekly_rate(sound, days) for days in _SLOW_LOSS_DAYS]
    rates += [trend.weekly_rate(last_weeks)] if len(last_weeks) >= _FEWEST_WEIGH_INS else []
    return next(
        (rate for rate in rates if rate.kg + _SURE * (rate.high - rate.kg) < -limit_kg), None
    )
