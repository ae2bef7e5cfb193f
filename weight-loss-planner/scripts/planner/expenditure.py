"""Real expenditure from the logs: what was eaten, less the change in stored energy."""

from __future__ import annotations

import math
from collections.abc import Mapping
from datetime import date, timedelta
from itertools import accumulate, combinations
from statistics import fmean, median, variance
from typing import NamedTuple

from coachkit.body.intervals import students_t
from planner import pace

LOOK_BACK_DAYS = 49
LEAST_FOOD_DAYS = 14
LEAST_WEIGH_INS = 5
LEAST_SPAN_DAYS = 14
STALE_DAYS = 10
WIDEST_MARGIN_KCAL = 500

# A new diet sheds water first, which is not energy, so the opening days of a log are left out:
# two weeks of them when that leaves enough, and never fewer than the four that shed the most.
_FEWEST_SKIPPED, _MOST_SKIPPED, _WANTED_DAYS = 4, 14, 24
_LEAST_WHOLE_DAY_KCAL = 600
_WILD_KG = 2.0
_LEAST_NOISE_KG = 0.1

Points = list[tuple[int, float]]


class Estimate(NamedTuple):
    """Daily kcal with a 90 % interval, and what it rests on."""

    kcal: int
    low: int
    high: int
    food_days: int
    weigh_ins: int
    intake_kcal: int
    deficit_kcal: int


class ThinData(Exception):
    """The logs cannot carry an estimate. The message says what they lack."""


def _robust_line(points: Points) -> tuple[float, float]:
    """The Theil-Sen slope and intercept, which a wild reading cannot move."""
    slope = median((y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in combinations(points, 2))
    return slope, median(y - slope * x for x, y in points)


def _without_wild(points: Points) -> Points:
    slope, intercept = _robust_line(points)
    misses = [abs(y - slope * x - intercept) for x, y in points]
    limit = max(_WILD_KG, 6 * median(misses))
    return [point for point, miss in zip(points, misses) if miss <= limit]


def _slope_and_margin(points: Points) -> tuple[float, float]:
    """The least-squares slope, and half the width of its 90 % interval."""
    mean_x, mean_y = fmean(x for x, _ in points), fmean(y for _, y in points)
    spread = sum((x - mean_x) ** 2 for x, _ in points)
    slope = sum((x - mean_x) * (y - mean_y) for x, y in points) / spread
    freedom = len(points) - 2
    scatter = sum((y - mean_y - slope * (x - mean_x)) ** 2 for x, y in points) / freedom
    return slope, students_t(freedom) * math.sqrt(max(scatter, _LEAST_NOISE_KG**2) / spread)


def current_weight(weights: Mapping[date, float]) -> float:
    """The weight on the last day weighed, with the noise of single readings taken out."""
    last = max(weights)
    points = [((day - last).days, kg) for day, kg in weights.items() if (last - day).days <= 21]
    return round(_robust_line(points)[1], 1) if len(points) >= 4 else weights[last]


def _whole_days(intake: Mapping[date, float]) -> dict[date, float]:
    """Without the days so light that something must have gone unlogged."""
    least = max(_LEAST_WHOLE_DAY_KCAL, median(intake.values()) / 2) if intake else 0
    return {day: kcal for day, kcal in intake.items() if kcal >= least}


def estimate(weights: Mapping[date, float], intake: Mapping[date, float], today: date) -> Estimate:
    """`weights` has a morning's kg by day, and `intake` the kcal of each fully logged day."""
    eaten = _whole_days({d: k for d, k in intake.items() if 0 < (today - d).days <= LOOK_BACK_DAYS})
    first = min(eaten, default=today)
    skipped = min(max((today - first).days - _WANTED_DAYS, _FEWEST_SKIPPED), _MOST_SKIPPED)
    start = first + timedelta(days=skipped)
    eaten = {day: kcal for day, kcal in eaten.items() if day >= start}
    if len(eaten) < max(LEAST_FOOD_DAYS, (today - start).days / 2):
        raise ThinData(
            f"{len(eaten)} recent days are fully logged; an estimate needs {LEAST_FOOD_DAYS}, "
            "and at least every other day"
        )

    points = sorted(
        ((day - start).days, kg) for day, kg in weights.items() if start <= day <= today
    )
    points = _without_wild(points) if len(points) >= LEAST_WEIGH_INS else points
    if len(points) < LEAST_WEIGH_INS or points[-1][0] - points[0][0] < LEAST_SPAN_DAYS:
        raise ThinData(f"an estimate needs {LEAST_WEIGH_INS} weigh-ins over {LEAST_SPAN_DAYS} days")
    if (today - start).days - points[-1][0] > STALE_DAYS:
        raise ThinData(f"there is no weigh-in in the last {STALE_DAYS} days")

    # Take everything eaten off each weight, and what is left falls at the rate of expenditure.
    # An unlogged day counts as an ordinary one, never as a fast.
    days = [start + timedelta(days=offset) for offset in range(points[-1][0])]
    usual = fmean(eaten.values())
    so_far = [0.0, *accumulate(eaten.get(day, usual) for day in days)]
    slope, margin = _slope_and_margin([(x, kg - so_far[x] / pace.KCAL_PER_KG) for x, kg in points])
    gaps = sum(day not in eaten for day in days)
    gap_variance = variance(eaten.values()) * (gaps + gaps**2 / len(eaten)) / len(days) ** 2
    margin = math.hypot(margin * pace.KCAL_PER_KG, students_t() * math.sqrt(gap_variance))
    if margin > WIDEST_MARGIN_KCAL:
        raise ThinData("the weigh-ins are too few or too scattered for a useful estimate")
    kcal = -slope * pace.KCAL_PER_KG
    return Estimate(
        round(kcal),
        round(kcal - margin),
        round(kcal + margin),
        len(eaten),
        len(points),
        round(usual),
        round(kcal) - round(usual),
    )
