"""Keeping the figures that a person gave, for the next time that they log that food."""

from __future__ import annotations

from collections.abc import Iterable

from coachkit.command.errors import CoachError, warn
from coachkit.person.facts import Person
from coachkit.records import meals, own_foods
from coachkit.records.meal_items import Item


def learn(person: Person, items: Iterable[Item]) -> None:
    """The meal is saved by now, so a failure here is only a warning."""
    foods = [
        item
        for item in items
        if item.name and not meals.names_a_meal(item.name) and item.figures.calories is not None
    ]
    if not foods or person.workspace.read_only:
        return
    store = own_foods.KIND.at(person.workspace.data)
    try:
        with store.editing() as own:
            for food in foods:
                own.learn(food)
            store.write(own.document)
    except CoachError as error:
        warn(f"These figures were logged, but not kept for the next time. {error}")
