"""The statistics of noisy weigh-ins: wild readings, the smoothed weight and the weekly rate."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from coachkit.body.intervals import students_t

_SMOOTHING_DAYS = 7
_USUAL_NOISE_KG = 0.5
_USUAL_NOISE_WEIGHT = 4  # The usual noise counts as this many readings.
_WILD_KG = 2.0
_ODD_KG = 1.5
_NEIGHBOURS = 8
_NEIGHBOUR_DAYS = 28
_MAD_TO_SIGMA = 1.4826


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


def _resistant_residuals(points: Sequence[Point]) -> list[float]:
    """Distances from Siegel's repeated-median line, which one reading in four cannot move."""
    slope = median(
        median((other.kg - kg) / (other.day - day) for other in points if other.day != day)
        for day, kg in points
    )
    levels = [kg - slope * (day - points[0].day) for day, kg in points]
    level = median(levels)
    return [each - level for each in levels]


def _is_wild(points: Sequence[Point], index: int) -> bool:
    point = points[index]
    beside = points[max(index - 1, 0) : index + 2]
    if all(abs(other.kg - point.kg) < _WILD_KG / 2 for other in beside):
        return False
    around = points[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
    near = [other for other in around if abs(other.day - point.day) <= _NEIGHBOUR_DAYS]
    near = sorted(near, key=lambda other: abs(other.day - point.day))[: _NEIGHBOURS + 1]
    if len(near) < 4:  # Too few for a line; only a slip of the unit stands out.
        return len(near) == 3 and abs(point.kg / median(each.kg for each in near) - 1) > 0.15
    residuals = _resistant_residuals(near)
    noise = _MAD_TO_SIGMA * median(map(abs, residuals))
    return abs(residuals[0]) > max(_WILD_KG, 3 * noise)


def wild_days(points: Sequence[Point]) -> set[int]:
    """The days whose reading is far off the line through its neighbours."""
    wild = {point.day for index, point in enumerate(points) if _is_wild(points, index)}
    return wild if len(wild) < len(points) else set()


def smoothed(points: Sequence[Point]) -> list[Point]:
    """An exponential average in which a reading counts for more the longer the gap before it."""
    trend = list(points[:1])
    for day, kg in points[1:]:
        share = 1 - math.exp((trend[-1].day - day) / _SMOOTHING_DAYS)
        trend.append(Point(day, trend[-1].kg + share * (kg - trend[-1].kg)))
    return trend


def _line(points: Sequence[Point], weights: list[float]) -> tuple[float, float, list[float]]:
    """Weighted least squares: the slope, the spread of the days, and the residuals."""
    pairs = list(zip(weights, points))
    mid_day = sum(weight * point.day for weight, point in pairs) / sum(weights)
    mid_kg = sum(weight * point.kg for weight, point in pairs) / sum(weights)
    spread = sum(weight * (point.day - mid_day) ** 2 for weight, point in pairs)
    slope = sum(weight * (day - mid_day) * (kg - mid_kg) for weight, (day, kg) in pairs) / spread
    return slope, spread, [kg - mid_kg - slope * (day - mid_day) for day, kg in points]


def _without_the_oddest(points: Sequence[Point]) -> Sequence[Point]:
    """Among few readings, one at either end can tilt the line towards itself and so hide."""
    _, spread, residuals = _line(points, [1.0] * len(points))
    mid_day = sum(point.day for point in points) / len(points)
    misses = [  # How far each is from the line through the others.
        abs(residual) / (1 - 1 / len(points) - (point.day - mid_day) ** 2 / spread)
        for point, residual in zip(points, residuals)
    ]
    oddest = points[misses.index(max(misses))]
    return [each for each in points if each != oddest] if max(misses) > _ODD_KG else points


def weekly_rate(points: Sequence[Point]) -> Rate:
    """The slope of three or more days, with Huber's weights so that an odd one counts for less."""
    points = _without_the_oddest(points) if len(points) > 4 else points
    residuals = _resistant_residuals(points)
    limit = 1.5 * max(_USUAL_NOISE_KG, _MAD_TO_SIGMA * median(map(abs, residuals)))
    for _ in range(5):
        weights = [limit / max(limit, abs(residual)) for residual in residuals]
        slope, spread, residuals = _line(points, weights)

    squares = sum(weight * residual**2 for weight, residual in zip(weights, residuals))
    freedom = len(points) - 2 + _USUAL_NOISE_WEIGHT
    variance = (squares + _USUAL_NOISE_WEIGHT * _USUAL_NOISE_KG**2) / freedom
    # Water weight lingers for days, so a run of high readings is less evidence than it seems.
    lingering = sum(a * b for a, b in zip(residuals, residuals[1:])) / (variance * freedom)
    lingering = min(max(lingering, 0.0), 0.6)
    error = math.sqrt(variance / spread * (1 + lingering) / (1 - lingering))
    margin = students_t(freedom) * error
    return Rate(7 * slope, 7 * (slope - margin), 7 * (slope + margin))
