"""The JSON of the diary's replies."""

from __future__ import annotations

from typing import Literal, TypedDict

from coachkit.body.alerts import Alert

Action = Literal["create", "append", "duplicate", "updated", "deleted"]


class PortionRow(TypedDict):
    name: str
    grams: float | None


class FoodRow(TypedDict):
    id: str
    name: str
    calories: float | None
    protein: float | None
    fat: float | None
    carbs: float | None
    per: str
    portions: list[PortionRow]
    source: str


class ItemRow(TypedDict):
    meal: str
    name: str | None
    food_id: str | None
    amount: str | None
    grams: float | None
    calories: float | None
    protein: float | None
    fat: float | None
    carbs: float | None
    estimated: bool


class DatedItemRow(ItemRow):
    date: str


class MealRow(TypedDict):
    meal_type: str
    calories: float | None
    items: list[str | None]


class Totals(TypedDict):
    date: str
    total_calories: float
    main_meals: int
    remaining_calories: float | None
    protein: float | None
    protein_complete: bool


class DayStanding(TypedDict):
    target: int | None
    protein_target: float | None
    protein_min: float | None
    protein_is_limit: bool
    no_deficit: bool
    timezone_known: bool
    alerts: list[Alert]
    hide_numbers: bool


class ChangeReply(Totals, DayStanding):
    action: Action
    items: list[ItemRow]


class DayRow(Totals):
    target: int | None
    meals: list[MealRow]


class DayReply(Totals, DayStanding):
    meals: list[MealRow]
    foods: list[DatedItemRow]


class SpanReply(DayStanding):
    days: list[DayRow]
    foods: list[DatedItemRow]
    total_calories: float
    remaining_calories: None
    protein: float | None


class Remembered(TypedDict):
    action: Literal["created", "updated"]
    food: FoodRow
    serving: dict[str, float | None]
    items: list[ItemRow]
    hide_numbers: bool
