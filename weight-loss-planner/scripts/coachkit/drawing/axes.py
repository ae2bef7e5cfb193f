"""Round ticks for the chart's weights and dates."""

from __future__ import annotations

import math
from datetime import date

_MOST_WEIGHT_STEPS = 5
_MOST_DATE_TICKS = 5


def weight_ticks(low: float, high: float, in_stone: bool = False) -> list[int]:
    """Whole numbers inside a range. For stone they are pounds, on half and whole stones."""
    steps = (1, 2, 7, 14, 28, 70, 140, 280) if in_stone else (1, 2, 5, 10, 20, 25, 50, 100, 200)
    for step in steps:
        first, last = math.ceil(low / step), math.floor(high / step)
        if last - first <= _MOST_WEIGHT_STEPS:
            break
    return [step * count for count in range(first, last + 1)]


def date_ticks(first: int, last: int) -> tuple[str, list[date]]:
    """Ticks between two ordinals, and whether they mark a "day", a "month" or a "year"."""
    for step in (1, 2, 3, 7, 14, 21):
        if (last - first) // step < _MOST_DATE_TICKS:
            return "day", [date.fromordinal(day) for day in range(first, last + 1, step)]
    start, end = date.fromordinal(first - 1), date.fromordinal(last)
    months = range(start.year * 12 + start.month, end.year * 12 + end.month)
    for step in (1, 2, 3, 6, 12, 24, 36, 60, 120, 600):
        ticks = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
        if len(ticks) <= _MOST_DATE_TICKS:
            break
    return "month" if step < 12 else "year", ticks
