"""A food in each amount that it is served in, measured and worded as the person would."""

from __future__ import annotations

from typing import NamedTuple

from coachkit import foods, language
from coachkit.foods import Food
from coachkit.foods.food import GRAMS, MILLILITRES
from coachkit.language.formats import Style
from coachkit.nutrition import Nutrients
from coachkit.person.plan_reply import SampleItemJson
from planner.menus.cuisine import Amount


class Serving(NamedTuple):
    food: Food
    amount: Amount
    grams: float
    nutrients: Nutrients
    is_side: bool


def _round(number: float) -> float:
    """To a figure that someone would weigh out."""
    step = 5 if number < 50 else 10
    return step * round(number / step)


def serving(food: Food, amount: Amount, metric: bool, is_side: bool) -> Serving:
    """With `metric`, ounces and cups become round grams, or millilitres of a drink."""
    weights = {**GRAMS, **dict(food.portions)}
    grams = amount.number * weights[amount.unit]
    if metric and amount.unit == "cup" and "glass" in weights:
        amount = Amount(amount.number * MILLILITRES["cup"], "ml")
    elif metric and amount.unit in ("oz", "cup"):
        grams = _round(grams)
        amount = Amount(grams, "g")
    return Serving(food, amount, round(grams, 1), food.nutrients(round(grams, 1)), is_side)


def as_json(served: Serving, style: Style) -> SampleItemJson:
    food, (number, unit) = served.food, served.amount
    portion = foods.portion_text(food, unit, number, style.language)
    if unit == "item":
        count, _, counter = portion.partition(" ")
        pattern = language.strings(style.language, "menu")["counted"]
        portion = pattern.format(count=count, unit=counter)
    calories, protein, fat, carbs = served.nutrients.energy_and_macros()
    return {
        "food_id": food.id,
        "name": food.name,
        "portion": portion,
        "grams": served.grams,
        "calories": round(calories),
        "protein": round(protein, 1),
        "fat": round(fat, 1),
        "carbs": round(carbs, 1),
    }
