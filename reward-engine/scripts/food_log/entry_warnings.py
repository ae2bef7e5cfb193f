"""Warnings about foods that have just been logged. None of them undoes it."""

from __future__ import annotations

from collections.abc import Sequence

from coachkit.command.errors import CoachError, shown, warn
from coachkit.person.facts import Person
from coachkit.records.meal_items import Item
from food_log import food_contents
from food_log.pantry import Pantry

_MACRO_MARGIN, _SLIGHT_KCAL = 1.3, 30  # Fibre and rounding put honest labels a little over.


def about_macros(items: Sequence[Item]) -> None:
    """The table's figures need no such check."""
    for item in (each for each in items if each.basis != "table"):
        calories, protein, fat, carbs = item.figures.energy_and_macros()
        burnt = 4 * (protein + max(carbs - (item.figures.fiber or 0), 0)) + 9 * fat
        if burnt > _MACRO_MARGIN * calories + _SLIGHT_KCAL:
            warn(f"The macros of {shown(item.name)} hold more energy than its calories.")


def about_restrictions(items: Sequence[Item], person: Person) -> None:
    try:
        avoided, pantry = person.avoided_foods, Pantry(person)
        for item in items:
            if broken := "; ".join(food_contents.against(item, avoided, pantry)):
                name = shown(item.name)
                warn(f"{name} may go against a food restriction: {broken}. Recipes differ.")
    except CoachError as error:
        warn(f"Their food restrictions were not checked. {error}")
