"""The nutrients of one entry of a meal file, a meal or a food, however it spells them."""

from __future__ import annotations

import math
import re
from contextlib import suppress
from typing import Any

from coachkit.command.errors import CoachError
from coachkit.nutrition import KJ_PER_KCAL, Nutrients, known_sum, tidy
from coachkit.parsing import values

CALORIE_KEYS = ("calories", "cal", "total_calories", "kcal")
ITEM_KEYS = ("items", "foods", "dishes")
# The nutrients that the diary keeps.
SPELLINGS = {
    "calories": CALORIE_KEYS,
    "protein": ("protein", "protein_g", "p", "total_protein"),
    "fat": ("fat", "fat_g", "f", "total_fat"),
    "carbs": ("carbs", "carbs_g", "c", "carb", "total_carbs"),
    "fiber": ("fiber", "fiber_g", "fibre", "fibre_g", "total_fiber"),
    "sugar": ("sugar", "sugar_g", "sugars", "total_sugar"),
    "saturated_fat": ("saturated_fat", "saturated_fat_g", "sat_fat"),
    "sodium_mg": ("sodium_mg", "sodium", "total_sodium"),
}
MACRO_G = values.Range(0, 2500, "g")
MINERAL_MG = values.Range(0, 100_000, "mg")
_MEAL_KJ = values.Range(0, 41_840, "kJ")


def figure(value: object, field: str) -> float:
    """The calories of one meal or food: `450`, `"450 kcal"`, `"约450大卡"` or `"1880 kJ"`."""
    if isinstance(value, str):
        if joules := re.fullmatch(r"(.+?) ?(?:kj|千焦耳?)", values.fold(value)):
            return round(_MEAL_KJ.parse(joules[1], field) / KJ_PER_KCAL)
        value = re.sub(
            r"^[~≈约約] ?| ?(?:k?cals?|calor[ií][ae]s|[大千]?卡)$", "", values.fold(value)
        )
    return values.MEAL_KCAL.parse(value, field)


def grams(value: object, field: str, allowed: values.Range = MACRO_G) -> float:
    """`30`, `"30 g"` or `"约30克"`."""
    if isinstance(value, str):
        value = values.fold(value).lstrip("~≈约約 ").removesuffix("克").removesuffix("公")
    return allowed.parse(value, field)


def amount_of(nutrient: str, value: object, field: str) -> float:
    """A typed amount of any nutrient, in that nutrient's unit."""
    if nutrient == "calories":
        return figure(value, field)
    if nutrient.endswith("_mg"):
        return grams(
            value.removesuffix("毫克") if isinstance(value, str) else value, field, MINERAL_MG
        )
    return grams(value, field)


def by_name(figures: Nutrients) -> dict[str, float | None]:
    """Those of the figures that the diary keeps."""
    return {name: getattr(figures, name) for name in SPELLINGS}


def calories_of(entry: object, label: str) -> float | None:
    """An entry's own figure or, if that is absent or 0, the sum over its foods."""
    if isinstance(entry, str) and not re.match(r"\s*[-~≈约約]? ?\d", entry):
        return None  # Only a description.
    if not isinstance(entry, dict):
        return None if entry is None else figure(entry, f"The calories of {label}")
    fields = values.mapping(entry, label)
    found = None
    for key in (*CALORIE_KEYS, *ITEM_KEYS):
        if not found and not values.is_blank(value := fields.get(key)):
            is_own = key in CALORIE_KEYS
            amount = figure(value, f"{key} of {label}") if is_own else _sum(value, label)
            found = found if amount is None else amount
    return found


def _sum(foods: object, label: str) -> float | None:
    if isinstance(foods, dict):
        is_one_food = any(values.slug(key) in CALORIE_KEYS for key in foods)
        foods = [foods] if is_one_food else list(foods.values())
    if not isinstance(foods, list):
        return None
    # A food that is only text, such as "2 eggs", has no figure.
    amounts = (calories_of(food, label) for food in foods if not isinstance(food, str))
    known = [amount for amount in amounts if amount is not None]
    return values.MEAL_KCAL.check(math.fsum(known), f"The sum of {label}") if known else None


def own_keys(entry: object, wanted: tuple[str, ...]) -> list[str]:
    """An object's own spellings of the wanted keys, in the order of `wanted`."""
    spelt = {values.slug(key): key for key in entry} if isinstance(entry, dict) else {}
    return [spelt[key] for key in wanted if key in spelt]


def foods_key(entry: Any) -> str | None:
    """The key of an entry's list of foods. Of several, it is the one that has figures."""
    keys = [key for key in own_keys(entry, ITEM_KEYS) if isinstance(entry[key], list)]

    def worth(key: str) -> tuple[bool, bool]:
        return any(own_keys(food, CALORIE_KEYS) for food in entry[key]), bool(entry[key])

    return max(keys, key=worth) if len(keys) > 1 else next(iter(keys), None)


def foods_of(entry: Any) -> list[Any]:
    key = foods_key(entry)
    return entry[key] if key else []


def macro_of(entry: Any, macro: str) -> float | None:
    """An entry's own grams or, if those are absent or 0, the sum over the foods that have any.

    One that cannot be read is unknown: it is no reason to refuse the day's calories.
    """
    own = None
    for key in own_keys(entry, SPELLINGS[macro]):
        with suppress(CoachError):
            own = own or amount_of(macro, entry[key], macro)
    foods = [] if own else foods_of(entry)
    return known_sum(macro_of(food, macro) for food in foods) if foods else own


def figures_of(entry: object) -> Nutrients:
    """An entry's figures. Calories that cannot be read are unknown here too."""
    calories = None
    with suppress(CoachError):
        calories = calories_of(entry, "a food")
    found = {name: macro_of(entry, name) for name in SPELLINGS if name != "calories"}
    found["calories"] = calories
    return Nutrients(**{name: tidy(each) for name, each in found.items() if each is not None})


def is_complete(entry: object, nutrient: str) -> bool:
    """Whether an entry's amount of a nutrient covers every food of it that has calories."""
    whole = macro_of(entry, nutrient)
    if whole is None:
        return figures_of(entry).calories == 0
    foods = foods_of(entry)
    is_own = tidy(whole) > (known_sum(macro_of(food, nutrient) for food in foods) or 0)
    return is_own or all(is_complete(food, nutrient) for food in foods)
