"""The three conditions that make a day count."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from coachkit import old_names
from coachkit.records.meals import DayLog

_FLOOR_SHARE_OF_BMR = 0.8
_FLOOR_WITHOUT_BMR = 1000


def safety_floor(bmr: float | None) -> float:
    return round(bmr * _FLOOR_SHARE_OF_BMR, 2) if bmr else _FLOOR_WITHOUT_BMR


class Rules(NamedTuple):
    """`estimate_bmr` is asked only when the answer can decide the day."""

    main_meals: int
    calorie_range: tuple[float, float]
    stored_bmr: float | None
    estimate_bmr: Callable[[], float | None]
    least_kcal: float = 0  # Under this the diary would ask whether they eat enough.

    def objections(self, log: DayLog | None) -> list[str]:
        """Why a day does not qualify; empty if it does."""
        if log is None or not log.meals:
            return ["no_meals_logged"]
        low, high = self.calorie_range
        failed = {
            "incomplete_meals": log.main_meals < self.main_meals,
            "meal_without_calories": bool(log.unmeasured),
            "calories_below_range": log.calories < low,
            "calories_above_range": log.calories > high,
        }
        if self.stored_bmr or not any(failed.values()):
            floor = safety_floor(self.stored_bmr or self.estimate_bmr())
            failed["below_safety_floor"] = log.calories < max(floor, self.least_kcal)
        return [reason for reason, applies in failed.items() if applies]


__getattr__ = old_names.kept_by(__name__)
