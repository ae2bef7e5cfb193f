"""What every row must satisfy."""

from __future__ import annotations

from coachkit.foods.food import MILLILITRES, Portion
from coachkit.nutrition import Nutrients

_MOST_CALORIES = 2500
_GRAMS_PER_ML = (0.03, 1.6)  # From popcorn to honey.
_GRAMS: dict[str, tuple[float, float]] = {
    "item": (0.1, 3500),
    "piece": (0.5, 500),
    "slice": (1, 400),
    "egg": (30, 80),
    "handful": (5, 100),
    "scoop": (5, 150),
    "shot": (25, 60),
    "glass": (100, 750),
    "bowl": (20, 900),
    "plate": (50, 800),
}
_ANY_OTHER = (0.5, 1000)


class BuildError(Exception):
    """A fault in the sources or in our layer, worded for whoever edits it."""


def energy_fault(per_100g: Nutrients, alcoholic: bool) -> str:
    """Why these figures cannot be right, or nothing.

    Carbohydrate gives 4 kcal a gram, but far less as fibre or sugar alcohol. The 20 kcal
    over are for acids, as in vinegar.
    """
    calories, protein, fat, carbs = per_100g.energy_and_macros()
    least = 0.8 * (4 * protein + 9 * fat) + carbs - 10
    most = 1.1 * (4 * protein + 9 * fat + 4 * carbs) + 20 + (300 if alcoholic else 0)
    if min(each or 0 for each in per_100g) < 0 or protein + fat + carbs > 102:
        return f"100 g cannot hold {protein:g} g of protein, {fat:g} of fat and {carbs:g} of carbs"
    if not least <= calories <= most:
        return f"{calories:g} kcal, where its macros give {max(least, 0):.0f} to {most:.0f}"
    return ""


def portion_fault(portion: Portion, per_100g: Nutrients) -> str:
    """Why this is no household portion, or nothing."""
    unit, grams = portion
    least, most = _GRAMS.get(unit, _ANY_OTHER)
    if unit in MILLILITRES:
        least, most = (MILLILITRES[unit] * density for density in _GRAMS_PER_ML)
    if not least <= grams <= most:
        return f"one {unit} weighs {least:g} to {most:g} g, not {grams:g}"
    if (per_100g.calories or 0) * grams / 100 > _MOST_CALORIES:
        return f"one {unit} of {grams:g} g has over {_MOST_CALORIES} kcal"
    return ""
