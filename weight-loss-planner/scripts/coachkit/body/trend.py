"""The weight under the noise of the scale, and its rate: a Kalman filter of level, slope, water."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from coachkit.body import kalman, wild

_MEMORY_DAYS = 120
_STEP = ((1, 1, 0), (0, 0.99, 0), (0, 0, 0.5))
_NOISE = (0.03**2, 0.012**2, 0.45**2 * (1 - 0.5**2))


class Point(NamedTuple):
    day: int  # A date's ordinal.
    kg: float


class Rate(NamedTuple):
    """Kilograms a week, negative for a loss, with a 90 % interval."""

    kg: float
    low: float
    high: float

    @property
    def in_doubt(self) -> bool:
        """Whether even the direction is unclear."""
        return self.low <= 0 <= self.high


def _latest(points: Sequence[Point]) -> kalman.Belief:
    recent = points[bisect_left(points, (points[-1].day - _MEMORY_DAYS,)) :]
    ignored = wild.wild_days(recent)
    sound = {day: kg for day, kg in recent if day not in ignored}
    first = min(sound)
    belief = kalman.start((sound[first], 0, 0), (10, 0.08, 0.45))
    for day in range(first, max(sound) + 1):
        belief = belief.stepped(_STEP, _NOISE)
        if day in sound:
            belief = belief.weighed(sound[day], 0.25**2)
    return belief


def level(points: Sequence[Point]) -> float:
    """The trend weight on the last day weighed, from each day's first reading, oldest first."""
    return _latest(points).mean[0]


def weekly_rate(points: Sequence[Point]) -> Rate:
    """How fast the trend is moving on the last day weighed."""
    belief = _latest(points)
    slope, margin = belief.mean[1], kalman.Z90 * belief.covariance[1][1] ** 0.5
    return Rate(7 * slope, 7 * (slope - margin), 7 * (slope + margin))
