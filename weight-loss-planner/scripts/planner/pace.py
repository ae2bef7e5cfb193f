"""How fast to lose, and the calorie target that follows."""

from __future__ import annotations

from typing import NamedTuple

from coachkit.body import energy, protection
from coachkit.body.protection import calorie_floor as calorie_floor
from coachkit.command.errors import CoachError
from coachkit.parsing import values

KCAL_PER_KG = energy.KCAL_PER_KG
DAILY_KCAL_PER_WEEKLY_KG = KCAL_PER_KG // 7
ABSOLUTE_MINIMUM = protection.LEAST_KCAL
FASTEST_KG = protection.FASTEST_PACE_KG
SLOWEST_KG = 0.01


class PaceTable(NamedTuple):
    """Kilograms a week."""

    low: float
    default: float
    high: float


class Target(NamedTuple):
    daily_cal: int
    deficit: int | None = None  # Negative for a surplus.
    rate_kg: float | None = None
    floor_clamped: bool = False


def recommended(to_lose_kg: float | None) -> PaceTable:
    if to_lose_kg is None or to_lose_kg < 10:
        return PaceTable(0.2, 0.35, 0.5)
    return PaceTable(0.5, 0.6, 0.7) if to_lose_kg < 25 else PaceTable(0.5, 0.7, 1.0)


def in_pounds(kg: float) -> float:
    return round(kg / values.KG_PER_LB, 1)


def deficit_for(rate_kg: float) -> int:
    return round(rate_kg * DAILY_KCAL_PER_WEEKLY_KG)


def rate_for(deficit: float) -> float:
    return round(abs(deficit) / DAILY_KCAL_PER_WEEKLY_KG, 2)


def losing_target(tdee: int, rate_kg: float, floor: int) -> Target:
    """A target strictly under the TDEE, within the fastest safe pace and the floor."""
    if tdee <= floor:
        raise CoachError(
            f"A TDEE of {tdee:,} kcal is at or under the safety floor of {floor:,} kcal, so no "
            "safe deficit exists. Check the TDEE, the BMR and the activity, or plan to maintain.",
            "tdee_below_floor",
        )
    rate_kg = min(rate_kg, FASTEST_KG)
    deficit = max(deficit_for(rate_kg), 1)
    if tdee - deficit < floor:
        return Target(floor, tdee - floor, rate_for(tdee - floor), floor_clamped=True)
    return Target(tdee - deficit, deficit, rate_kg)
