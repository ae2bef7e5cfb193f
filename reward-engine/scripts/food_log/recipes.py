"""Keeping and forgetting a person's own foods and recipes."""

from __future__ import annotations

from collections.abc import Sequence

from coachkit.command.errors import CoachError, shown
from coachkit.nutrition import Nutrients, complete_total, tidy
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records import own_foods
from coachkit.records.meal_figures import by_name
from coachkit.records.meal_items import Item
from food_log import entry_warnings, food_choice, food_contents, helpings, replies, sources
from food_log.item_input import ItemInput
from food_log.pantry import Pantry

_KCAL_PER_100G = values.Range(0, 950, "kcal", values.KILOJOULES)  # Pure fat has 900.


def remember(
    person: Person, name: str, whole: ItemInput, recipe: Sequence[ItemInput], servings: float
) -> replies.Reply:
    """`whole` has the figures and weight of all the servings, and the amount of one."""
    name = own_foods.full_name(name, whole.brand)
    pantry, hide_numbers = Pantry(person), person.hide_numbers
    ingredients = food_choice.items(recipe, pantry)
    figures, weight = whole.figures, None
    if ingredients:  # A nutrient or a weight is known only if every ingredient's is.
        figures = complete_total(item.figures for item in ingredients)
        weights = [item.grams or 0 for item in ingredients]
        weight = sum(weights) if all(weights) else None
    each = helpings.grams_of(None, whole.amount, pantry.language)
    weight = whole.grams or (each * servings if each else weight)
    if weight:
        _KCAL_PER_100G.check(round((figures.calories or 0) / weight * 100), "Calories per 100 g")
    figures = Nutrients(*(each and tidy(each) for each in figures * (1 / servings)))
    serving = Item(name, figures, weight and tidy(weight / servings), whole.amount)
    entry_warnings.about_macros([serving])
    inside = set(whole.contains)
    if not (inside or ingredients) and (before := pantry.own(name)) and before.serving:
        inside.update(before.serving.contains)  # New figures say nothing of what is in it.
    for item in ingredients:
        inside.update(item.contains, food_contents.tags_of(item, pantry))
    store = own_foods.KIND.at(person.workspace.data)
    with store.editing() as own:
        was_known = own.forget(name)
        own.keep(serving._replace(contains=tuple(sorted(inside))), ingredients)
        store.write(own.document)
    source = sources.of_helping(own.serving(name), own_foods.ORIGIN, pantry.language)
    return {
        "action": "updated" if was_known else "created",
        "food": source.row(pantry.language),
        "serving": {**by_name(figures.rounded()), "grams": serving.grams},
        "items": [replies.item_row(name, item) for item in ingredients],
        "hide_numbers": hide_numbers,
    }


def forget(person: Person, name: str, brand: str | None) -> None:
    """What has been logged of it stays as it is."""
    store = own_foods.KIND.at(person.workspace.data)
    with store.editing() as own:
        if not own.forget(own_foods.full_name(name, brand)):
            message = (
                f"No food or correction of their own is named {shown(name)}; search shows them."
            )
            raise CoachError(message, "not_found")
        store.write(own.document)
