"""The weight under the noise of the scale, and its rate: a Kalman filter of level, slope, water."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from coachkit.body import kalman, outliers

RATE_DAYS = 28

MEMORY_DAYS = 120
_FEWEST_READINGS, _SHORTEST_SPAN_DAYS = 4, 10
# Standard deviations, in kg and days. docs/trend.md gives the reasons.
_LEVEL_DRIFT = 0.1
_SLOPE_DRIFT = 0.01
_FIRST_SLOPE = 0.1
_WATER = 0.45
_WATER_KEPT = 0.5  # The share of a day's water that is still there the next.

_STEP = ((1, 1, 0), (0, 1, 0), (0, 0, _WATER_KEPT))
_NOISE = (_LEVEL_DRIFT**2, _SLOPE_DRIFT**2, _WATER**2 * (1 - _WATER_KEPT**2))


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


class _Day(NamedTuple):
    expected: kalman.Belief
    known: kalman.Belief
    surprise: kalman.Surprise | None  # None on a day with no reading.


@lru_cache(4)  # The level and the rate come from one pass.
def _filtered(points: tuple[Point, ...]) -> list[_Day]:
    """Every day from the first reading to the last, each knowing only its past."""
    readings, days = dict(points), []
    known = kalman.start((points[0].kg, 0, 0), (10, _FIRST_SLOPE, _WATER))
    for day in range(points[0].day, points[-1].day + 1):
        expected = known = known.stepped(_STEP, _NOISE)
        surprise = None
        if day in readings:
            expected = expected.ready_for(readings[day])
            known, surprise = expected.weighed(readings[day])
        days.append(_Day(expected, known, surprise))
    return days


def _recent(points: Sequence[Point]) -> tuple[Point, ...]:
    """The sound readings that still have a say."""
    recent = points[bisect_left(points, (points[-1].day - MEMORY_DAYS,)) :]
    ignored = outliers.outlier_days(recent)
    return tuple(point for point in recent if point.day not in ignored)


def level(points: Sequence[Point]) -> float:
    """The trend weight on the last day weighed, from each day's first reading, oldest first."""
    recent = _recent(points)
    kgs = [point.kg for point in recent]
    # A slope carries the level on, but never to a weight that the scale has not shown.
    return min(max(_filtered(recent)[-1].known.mean[0], min(kgs)), max(kgs))


def shows_a_rate(points: Sequence[Point]) -> bool:
    """Whether these sound readings are enough to tell anyone which way their weight is going."""
    return len(points) >= _FEWEST_READINGS and points[-1].day - points[0].day >= _SHORTEST_SPAN_DAYS


def weekly_rate(points: Sequence[Point], days: int = RATE_DAYS) -> Rate:
    """The trend's mean rate over the `days` up to the last reading, or since the first."""
    filtered = _filtered(_recent(points))[-days - 1 :]
    if len(filtered) == 1:
        margin = 7 * kalman.Z90 * _FIRST_SLOPE
        return Rate(0, -margin, margin)
    # Each later reading also corrects the level at the start, through their covariance.
    first, last = filtered[0].known, filtered[-1].known
    then, variance, link = first.mean[0], first.covariance[0][0], first.covariance[0]
    for _, _, surprise in filtered[1:]:
        link = x, y, z = kalman.times(_STEP, link)
        if surprise:
            then += (x + z) * surprise.miss / surprise.variance
            variance -= (x + z) ** 2 / surprise.variance
            p, q, r = surprise.gain
            link = x - p * (x + z), y - q * (x + z), z - r * (x + z)
    change = last.mean[0] - then
    margin = kalman.Z90 * (variance + last.covariance[0][0] - 2 * link[0]) ** 0.5
    weeks = (len(filtered) - 1) / 7
    return Rate(change / weeks, (change - margin) / weeks, (change + margin) / weeks)


def _in_hindsight(points: tuple[Point, ...]) -> list[Point]:
    """The backward pass of the Bryson-Frazier smoother."""
    levels, x, y, z = [], 0.0, 0.0, 0.0  # What the later readings say against each state.
    for place, (expected, _, surprise) in reversed(list(enumerate(_filtered(points)))):
        if surprise:
            p, q, r = surprise.gain
            pull = surprise.miss / surprise.variance - (p * x + q * y + r * z)
            x, z = x + pull, z + pull
            kg = expected.mean[0] + kalman.times(expected.covariance, (x, y, z))[0]
            levels.append(Point(points[0].day + place, kg))
        y, z = x + y, _WATER_KEPT * z
    return levels[::-1]


def smoothed(points: Sequence[Point]) -> list[Point]:
    """The level on each day weighed, knowing the later days too. `points` has no wild reading."""
    runs: list[list[Point]] = []
    for point in points:
        if not runs or point.day - runs[-1][-1].day > MEMORY_DAYS:
            runs.append([])
        runs[-1].append(point)
    return [point for run in runs for point in _in_hindsight(tuple(run))]
