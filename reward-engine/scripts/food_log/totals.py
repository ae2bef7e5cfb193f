"""The sums of a day and of several days, so that the model does none."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from coachkit import foods
from coachkit.body.macros import Grams
from coachkit.foods.food import MILLILITRES
from coachkit.nutrition import Nutrients, known_sum, tidy
from coachkit.person.targets import DayTarget
from coachkit.records import meal_figures, meal_file, meals
from coachkit.records.meal_figures import SPELLINGS, by_name
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog
from food_log import helpings

_WATERS = ("water", "sparkling-water")


def _water_ml(item: Item, language: str) -> float:
    """A gram of water is a millilitre. Only a food with no calories is looked up."""
    if item.figures.calories or not (item.grams or item.amount):
        return 0
    hits = foods.search(item.name or "", language, 1)
    food_id = hits[0].food.id if hits and hits[0].sure else item.food_id
    water = foods.lookup(food_id, language) if food_id in _WATERS else None
    if water is None:
        return 0
    count = helpings.count_in(item.amount, item.name, language)
    if count and count.unit in ("ml", "cl", "dl", "l"):  # The table would make 500 ml 494 g.
        return count.number * MILLILITRES[count.unit]
    return item.grams or helpings.weight_in(item.amount, language, water) or 0


def _eaten(log: DayLog) -> dict[str, float | None]:
    """With nothing logged each is 0. Otherwise one that no food has is unknown."""
    return by_name(log.nutrients) if log.meals else dict.fromkeys(SPELLINGS, 0)


def nutrient_totals(log: DayLog, language: str) -> dict[str, Any]:
    sums = {name: amount for name, amount in _eaten(log).items() if name != "calories"}
    items = meal_file.named_items(log.meals)
    return {
        "total_calories": tidy(log.calories),
        **sums,
        "incomplete": [name for name in sums if not log.has_all(name)],
        "water_ml": round(sum(_water_ml(item, language) for _, item in items)),
    }


def _carbs_by_meal(log: DayLog) -> dict[str, float | None]:
    by_meal: dict[str, float | None] = {}
    for meal in log.meals:
        name = meals.slot_of(meal.name) or meal.name
        by_meal[name] = known_sum([by_meal.get(name), meal_figures.macro_of(meal.entry, "carbs")])
    return by_meal


def _left(aim: Grams | None, eaten: float | None) -> float | None:
    return None if aim is None or eaten is None else tidy(aim["target"] - eaten)


def of_day(day: date, log: DayLog, target: DayTarget | None, language: str) -> dict[str, Any]:
    sums = nutrient_totals(log, language)
    return {
        "date": str(day),
        **sums,
        "main_meals": log.main_meals,
        "target": target.calories if target else None,
        "remaining_calories": tidy(target.calories - log.calories) if target else None,
        "protein_complete": "protein" not in sums["incomplete"],
        "protein_remaining": _left(target.protein if target else None, sums["protein"]),
        "carbs_remaining": _left(target.carbs if target else None, sums["carbs"]),
        "carbs_by_meal": _carbs_by_meal(log),
    }


def averages(logs: Sequence[DayLog]) -> dict[str, float | None]:
    """Each nutrient over those of the days that have any figure for it."""
    days, means = list(map(_eaten, logs)), {}
    for name in SPELLINGS:
        if known := [amount for day in days if (amount := day[name]) is not None]:
            means[name] = sum(known) / len(known)
    return by_name(Nutrients(**means).rounded())


def balance(
    eaten: Mapping[date, float], targets: Mapping[date, DayTarget | None]
) -> dict[str, int] | None:
    """What was eaten against the targets, on those of the days that had one."""
    pairs = [(kcal, target.calories) for day, kcal in eaten.items() if (target := targets.get(day))]
    if not pairs:
        return None
    calories, allowed = round(sum(kcal for kcal, _ in pairs)), sum(target for _, target in pairs)
    return {
        "days": len(pairs),
        "calories": calories,
        "target": allowed,
        "over_target": calories - allowed,
    }
