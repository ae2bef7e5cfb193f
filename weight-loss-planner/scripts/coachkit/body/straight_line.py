"""The least-squares line through dated figures, such as weigh-ins or a lift's maximums."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean


def slope_and_error(points: Sequence[tuple[int, float]]) -> tuple[float, float]:
    """The change a day, and its standard error. It takes three or more days' ordinals."""
    middle, level = (fmean(column) for column in zip(*points))
    centred = [(day - middle, value - level) for day, value in points]
    spread = sum(day**2 for day, _ in centred)
    slope = sum(day * value for day, value in centred) / spread
    scatter = sum((value - slope * day) ** 2 for day, value in centred) / (len(points) - 2)
    return slope, math.sqrt(scatter / spread)
