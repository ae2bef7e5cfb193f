"""Expenditure from the logs: a Kalman filter of tissue, expenditure and water."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import date
from typing import NamedTuple

from coachkit.body import kalman, wild

LOOK_BACK_DAYS = 365
KCAL_PER_KG = 7700

_STEP = ((1, -1 / KCAL_PER_KG, 0), (0, 1 - 50 / KCAL_PER_KG, 0), (0, -0.0002, 0.9))


class Estimate(NamedTuple):
    """Daily kcal with a 90 % interval, and what it rests on."""

    kcal: int
    low: int
    high: int
    food_days: int
    weigh_ins: int
    intake_kcal: int
    deficit_kcal: int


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
    first = min(eaten, default=end)
    readings = sorted((d.toordinal(), kg) for d, kg in weights.items())
    readings = [each for each in readings if first - 7 <= each[0] <= end]
    ignored = wild.wild_days(readings)
    sound = {day: kg for day, kg in readings if day not in ignored}
    if not sound or not any(min(sound) <= day < max(sound) for day in eaten):
        return None
    kg = sound[min(sound)]
    belief, usual = kalman.start((kg, prior(kg), 0), (10, 400, 0.6)), eaten[first]
    for day in range(min(sound), end + 1):
        if day in sound:
            belief = belief.weighed(sound[day], 0.25**2)
        lately = [eaten[each] for each in range(day - 14, day + 1) if each in eaten]
        usual = sum(lately) / len(lately) if lately else usual
        if day < end:
            kcal, unknown = eaten.get(day, usual), 0 if day in eaten else 800 / KCAL_PER_KG
            noise = (0.03**2 + unknown**2, 12**2, 0.6**2 * (1 - 0.9**2))
            push = (kcal / KCAL_PER_KG, 50 * kcal / KCAL_PER_KG, 0.0002 * kcal)
            belief = belief.stepped(_STEP, noise, push)
    kcal, margin = round(belief.mean[1]), round(kalman.Z90 * belief.covariance[1][1] ** 0.5)
    return Estimate(
        kcal,
        kcal - margin,
        kcal + margin,
        len(eaten),
        len(sound),
        round(usual),
        kcal - round(usual),
    )
