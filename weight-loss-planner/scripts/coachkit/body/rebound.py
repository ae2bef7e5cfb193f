"""Water that comes on over a holiday or a feast, and falls away again. It is no gain or loss."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

from coachkit.body import trend
from coachkit.body.trend import Point

_SETTLING_DAYS = 7
_GAP_DAYS = range(10, 36)  # After a longer gap, a higher weight is likely to be real.
_RISE_KG = 0.5
_SPIKE_KG = 0.8  # Of the smoothed trend, which a salty meal does not move so far.
_SPIKE_DAYS = 21


def is_settling(readings: Sequence[Point], today: int) -> bool:
    """Whether they came back heavier, within the last week, from a gap that is unusual for them."""
    recent = readings[-2 * _SETTLING_DAYS :]
    spacings = [after.day - before.day for before, after in zip(recent, recent[1:])]
    for place, (before, after) in enumerate(zip(recent, recent[1:])):
        is_gap = spacings[place] in _GAP_DAYS and spacings[place] >= 2 * median(
            spacings[:place] or [0]
        )
        if is_gap and today - after.day < _SETTLING_DAYS and after.kg - before.kg >= _RISE_KG:
            return True
    return False


def lasting_loss(points: Sequence[Point], days: int) -> float:
    """Kilograms lost a week over the last `days`, not counting a spike that has fallen away.

    After a spike, the loss is measured from the level before it, over the time since its peak.
    `points` has no outlier.
    """
    line = trend.smoothed(points)
    now = line[-1]
    earlier = [point for point in line if point.day <= now.day - days + 1] or line[:1]
    start = earlier[-1]
    leading_up = [point for point in earlier if start.day - point.day <= _SPIKE_DAYS]
    if len(leading_up) < len(earlier) and now.day - start.day <= days + _SETTLING_DAYS:
        last_before = earlier[-len(leading_up) - 1]  # It is before a gap, if there was one.
        if leading_up[0].day - last_before.day in _GAP_DAYS:
            leading_up.insert(0, last_before)
    base = min(leading_up, key=lambda point: point.kg)
    peak = max((point for point in leading_up if point.day >= base.day), key=lambda point: point.kg)
    since = peak if peak.kg - base.kg >= _SPIKE_KG else start
    return 7 * (base.kg - now.kg) / max(now.day - since.day, 1)
