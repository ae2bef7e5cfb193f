"""What one skill reads in another's JSON reply. A reply may have more keys than these."""

from __future__ import annotations

from typing import Literal, TypedDict


class WeighIn(TypedDict):
    """An item of weight-tracker.py's `load`."""

    key: str
    date: str
    value: float
    unit: Literal["kg", "lb", "jin", "st"]


class SavedWeight(TypedDict):
    """weight-tracker.py's `save` and `update`."""

    action: Literal["created", "updated"]
    key: str
    value: float
    unit: Literal["kg", "lb"]


class Expenditure(TypedDict):
    kcal: int
    low: int
    high: int
    food_days: int
    weigh_ins: int
    intake_kcal: int
    deficit_kcal: int


class EatingJson(TypedDict):
    average_calories: int
    over_target: int


class Revised(TypedDict):
    """planner-calc.py's `replan`."""

    status: Literal["adjusted", "maintenance", "too_soon", "unchanged"]
    basis: Literal["logs", "handoff", "formula"]
    expenditure: Expenditure | None
    eating: EatingJson | None
    previous_daily_cal: int
    change_kcal: int
    reason: str
    why: str
