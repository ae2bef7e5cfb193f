"""Readings that cannot be the person's: a slip of the unit, a typo, someone else on the scale."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from statistics import median

Reading = tuple[int, float]  # A date's ordinal, and kg.

_FAR_KG = 2.0
_NEIGHBOURS = 8
_NEIGHBOUR_DAYS, _YEAR_DAYS = 28, 365
_ODD_RATIO, _UNIT_RATIO = 1.15, 1.8  # Within weeks, and across any gap.
_MAD_TO_SIGMA = 1.4826


@lru_cache(256)  # The trend, its rate and the alerts each ask about the same readings.
def _resistant_residuals(points: tuple[Reading, ...]) -> tuple[float, ...]:
    """Distances from Siegel's repeated-median line, which one reading in four cannot move."""
    slope = median(
        median([(other - kg) / (then - day) for then, other in points if then != day])
        for day, kg in points
    )
    levels = [kg - slope * (day - points[0][0]) for day, kg in points]
    level = median(levels)
    return tuple(each - level for each in levels)


def _is_outlier(points: Sequence[Reading], index: int) -> bool:
    day, kg = points[index]
    if all(abs(other - kg) < _FAR_KG / 2 for _, other in points[max(index - 1, 0) : index + 2]):
        return False
    around = points[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
    nearest = sorted(around, key=lambda other: abs(other[0] - day))[: _NEIGHBOURS + 1]
    near = [other for other in nearest if abs(other[0] - day) <= _NEIGHBOUR_DAYS]
    if len(nearest) == 2:
        # Either of two may be the slip. Doubting the heavier one cannot lead to an unsafe plan.
        other_day, other_kg = nearest[1]
        return abs(other_day - day) <= _YEAR_DAYS and kg / other_kg > _UNIT_RATIO
    if len(near) < 4:  # Too few for a line; only a slip of the unit stands out.
        ratio = kg / median(other for _, other in nearest[:3])
        limit = _ODD_RATIO if len(near) == 3 else _UNIT_RATIO
        return len(nearest) > 2 and max(ratio, 1 / ratio) > limit
    residuals = _resistant_residuals(tuple(near))
    noise = _MAD_TO_SIGMA * median(map(abs, residuals))
    return abs(residuals[0]) > max(_FAR_KG, 3 * noise)


def outlier_days(points: Sequence[Reading]) -> set[int]:
    """The days whose reading is far off the line through its neighbours."""
    found = {day for index, (day, _) in enumerate(points) if _is_outlier(points, index)}
    return found if len(found) < len(points) else set()
