"""Expenditure from the logs: a Kalman filter of tissue, expenditure and water.

The second state is how far expenditure lies from the prior at the present weight, so where the
logs are silent the estimate is the prior.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping
from datetime import date
from typing import NamedTuple

from coachkit.body import kalman, outliers
from coachkit.body.energy import KCAL_PER_KG

LOOK_BACK_DAYS = 180

# Standard deviations, in kcal, kg and days. docs/trend.md gives the reasons.
_PRIOR_KCAL = 250
_DRIFT_KCAL = 13
_UNLOGGED_KCAL = 1000
_TISSUE_DRIFT = 0.02
_FIRST_WATER = 0.7
_WATER = 0.55

_WATER_KEPT = 0.8  # The share of a day's water that is still there the next.
_WATER_PER_KCAL = 0.0001
_ADAPTATION_PER_KG = 36  # With the formula's own 14 or so, expenditure falls 50 kcal a kg lost.
_USUAL_DAYS = 14
_LAPSE_DAYS = 14
_KEPT_IN_LAPSE = 0.985  # Of what the logs had shown, each day.


class Estimate(NamedTuple):
    """Daily kcal with a 90 % interval, and what it rests on."""

    kcal: int
    low: int
    high: int
    food_days: int
    weigh_ins: int
    intake_kcal: int
    deficit_kcal: int


def _fed(belief: kalman.Belief, over_prior: float, unlogged_days: int) -> kalman.Belief:
    """A day on which the person ate `over_prior` kcal more than the prior expenditure."""
    adapting = _ADAPTATION_PER_KG / KCAL_PER_KG
    step = ((1, -1 / KCAL_PER_KG, 0), (0, 1 - adapting, 0), (0, -_WATER_PER_KCAL, _WATER_KEPT))
    push = (over_prior / KCAL_PER_KG, over_prior * adapting, over_prior * _WATER_PER_KCAL)
    # Unlogged days in a row, such as a holiday, err the same way: n of them add n² of doubt.
    unknown = max(2 * unlogged_days - 1, 0) * (_UNLOGGED_KCAL / KCAL_PER_KG) ** 2
    noise = (_TISSUE_DRIFT**2 + unknown, _DRIFT_KCAL**2, _WATER**2 * (1 - _WATER_KEPT**2))
    return belief.stepped(step, noise, push)


def _lapsed(belief: kalman.Belief) -> kalman.Belief:
    """A day long after the last log: weight says nothing of expenditure, which is forgotten."""
    step = ((1, 0, 0), (0, _KEPT_IN_LAPSE, 0), (0, 0, _WATER_KEPT))
    noise = (1, _PRIOR_KCAL**2 * (1 - _KEPT_IN_LAPSE**2), _WATER**2 * (1 - _WATER_KEPT**2))
    return belief.stepped(step, noise)


def estimate(
    weights: Mapping[date, float],
    intake: Mapping[date, float],
    today: date,
    prior: Callable[[float], float],
) -> Estimate | None:
    """None until a fully logged day lies between two weigh-ins.

    `weights` has each day's first kg, `intake` the kcal of each fully logged past day, and
    `prior` gives the hand-off's TDEE or the formula's at a weight.
    """
    end = today.toordinal()
    eaten = {d.toordinal(): k for d, k in intake.items() if 0 < (today - d).days <= LOOK_BACK_DAYS}
    logged = sorted(eaten)
    since = min(logged, default=end) - _LAPSE_DAYS
    readings = sorted((d.toordinal(), kg) for d, kg in weights.items())
    readings = [each for each in readings if since <= each[0] <= end]
    ignored = outliers.outlier_days(readings)
    sound = {day: kg for day, kg in readings if day not in ignored}
    first, last = min(sound, default=end), max(sound, default=end)
    if not any(first <= day < last for day in logged):
        return None

    def usual(day: int) -> float:
        """An unlogged day counts as an ordinary one, never as a fast."""
        lately = logged[max(bisect_right(logged, day) - _USUAL_DAYS, 0) :][:_USUAL_DAYS]
        return sum(eaten[each] for each in lately) / len(lately)

    belief, unlogged = kalman.start((sound[first], 0, 0), (10, _PRIOR_KCAL, _FIRST_WATER)), 0
    for day in range(first, last + 1):
        if day in sound:
            belief, _ = belief.ready_for(sound[day]).weighed(sound[day])
        unlogged = 0 if day in eaten else unlogged + 1
        if unlogged > _LAPSE_DAYS and day < last:
            belief = _lapsed(belief)
        elif day < last:
            kcal = usual(day) if unlogged else eaten[day]
            belief = _fed(belief, kcal - prior(belief.mean[0]), unlogged)
    for _ in range(last + _LAPSE_DAYS, end):  # Food alone moves nothing: it waits for a weigh-in.
        belief = _lapsed(belief)

    burnt = round(prior(belief.mean[0]) + belief.mean[1])
    margin, mean = round(kalman.Z90 * belief.covariance[1][1] ** 0.5), round(usual(end))
    return Estimate(
        burnt, burnt - margin, burnt + margin, len(eaten), len(sound), mean, burnt - mean
    )
