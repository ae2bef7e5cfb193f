"""Changes on the scale that are no gain or loss: a holiday's water, or one sudden step."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean, median

from coachkit.body import trend
from coachkit.body.trend import Point

_SETTLING_DAYS = 7
_GAP_DAYS = range(10, 36)  # After a longer gap, a higher weight is likely to be real.
_RISE_KG = 0.5
_SPIKE_KG, _AROUND_DAYS = 1.5, 2  # A salty meal does not move the mean of five days so far.
_FALLING_DAYS = 14
_STEP_READINGS = 21
_STEP_KG, _STEP_KG_A_DAY = 1.5, 0.3


def left_on(readings: Sequence[Point], today: int, within: int = _SETTLING_DAYS) -> int | None:
    """The last day weighed before an unusual gap, if they came back heavier `within` days."""
    recent = readings[-within - _SETTLING_DAYS :]
    spacings = [after.day - before.day for before, after in zip(recent, recent[1:])]
    for place, (before, after) in enumerate(zip(recent, recent[1:])):
        gap, usual = spacings[place], median(spacings[:place] or [0])
        is_heavier = today - after.day < within and after.kg - before.kg >= _RISE_KG
        if is_heavier and gap in _GAP_DAYS and gap >= 2 * usual:
            return before.day
    return None


def without_a_step(points: Sequence[Point]) -> list[Point]:
    """The readings without one sudden drop, such as a birth or a new scale gives."""
    pairs = list(zip(points, points[1:]))[-_STEP_READINGS:]
    if len(pairs) < 3:
        return list(points)
    before, after = max(pairs, key=lambda pair: pair[0].kg - pair[1].kg)
    drop, usual = before.kg - after.kg, median(abs(one.kg - other.kg) for one, other in pairs)
    if drop < max(_STEP_KG + _STEP_KG_A_DAY * (after.day - before.day), 3 * usual):
        return list(points)
    return [each._replace(kg=each.kg - drop) if each.day < after.day else each for each in points]


def _before_a_spike(points: Sequence[Point], start: int) -> Point | None:
    """The weight before a rise whose water may still have been falling away on day `start`."""

    def around(day: int) -> Point:
        return Point(day, fmean(each.kg for each in points if abs(each.day - day) <= _AROUND_DAYS))

    days = range(start - _FALLING_DAYS - _GAP_DAYS.stop, start + _SETTLING_DAYS)
    levels = [around(point.day) for point in points if point.day in days]
    rises = [
        (peak.kg - base.kg, base)
        for base, peak in combinations(levels, 2)
        if start - peak.day <= _FALLING_DAYS and peak.day - base.day < _GAP_DAYS.stop
    ]
    rise, base = max(rises, default=(0, None))
    return base if rise >= _SPIKE_KG else None


def lasting_loss(points: Sequence[Point], days: int) -> float:
    """Kilograms lost a week over the last `days`, or since before a spike that has fallen away.

    `points` has no outlier.
    """
    line = trend.smoothed(points)
    now = line[-1]
    start = next((point for point in reversed(line) if point.day <= now.day - days + 1), line[0])
    start = _before_a_spike(points, now.day - days) or start
    return 7 * (start.kg - now.kg) / max(now.day - start.day, 1)
