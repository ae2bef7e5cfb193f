"""The JSON of the diary's replies."""

from __future__ import annotations

from typing import Literal, TypedDict

from coachkit.body.alerts import Alert
from coachkit.records.day_marks import Mark
from coachkit.records.meal_items import Basis

Action = Literal["create", "append", "duplicate", "updated", "deleted"]


class PortionRow(TypedDict):
    name: str
    grams: float | None


class MoreNutrients(TypedDict):
    fiber: float | None
    sugar: float | None
    saturated_fat: float | None
    sodium_mg: float | None


class FoodRow(MoreNutrients):
    id: str
    name: str
    calories: float | None
    protein: float | None
    fat: float | None
    carbs: float | None
    per: str
    portions: list[PortionRow]
    source: str


class Branded(TypedDict, total=False):
    brand: str


class ItemRow(Branded):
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
    basis: Basis | None


class DatedItemRow(ItemRow, MoreNutrients):
    date: str


class MealRow(TypedDict):
    meal_type: str
    calories: float | None
    items: list[str | None]


class NutrientTotals(MoreNutrients):
    total_calories: float
    protein: float | None
    carbs: float | None
    fat: float | None
    incomplete: list[str]
    water_ml: int


class Totals(NutrientTotals):
    date: str
    main_meals: int
    remaining_calories: float | None
    protein_complete: bool
    protein_remaining: float | None
    carbs_remaining: float | None
    carbs_by_meal: dict[str, float | None]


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
    items_total: dict[str, float | None]


class ChangeReplyWithBadge(ChangeReply):
    badge: dict[str, object]


class DayRow(Totals):
    target: int | None
    meals: list[MealRow]


class DayReply(Totals, DayStanding):
    meals: list[MealRow]
    foods: list[DatedItemRow]


class Balance(TypedDict):
    days: int
    calories: int
    target: int
    over_target: int


class SpanReply(NutrientTotals, DayStanding):
    days: list[DayRow]
    foods: list[DatedItemRow]
    remaining_calories: None
    full_days: int
    averages: dict[str, float | None] | None
    balance: Balance | None


class ClosedReply(Totals, DayStanding):
    action: Literal["marked"]
    mark: Mark
    meals: list[MealRow]


class UsualRow(TypedDict):
    name: str
    items: list[str]
    calories: float
    protein: float | None
    meal: str
    date: str
    times: int


class SuggestReply(Totals, DayStanding):
    avoid: list[str]
    dislikes: list[str]
    usuals: list[UsualRow]


class Remembered(TypedDict):
    action: Literal["created", "updated"]
    food: FoodRow
    serving: dict[str, float | None]
    items: list[ItemRow]
    hide_numbers: bool
