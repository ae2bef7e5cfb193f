"""Putting foods in the diary, afresh or from another day."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from coachkit.command.errors import shown, warn
from coachkit.parsing import values
from coachkit.workspace import meal_file, meals
from coachkit.workspace.meal_figures import Figures, figures_of
from coachkit.workspace.meal_items import Item
from coachkit.workspace.meals import DayLog
from coachkit.workspace.person import Person
from food_log import cautions, finding
from food_log.replies import Change

_TWICE_WITHIN = timedelta(minutes=2)


class Serving(NamedTuple):
    """Foods for one meal. `whole` has the figures of a copied meal, which its foods may lack."""

    meal: str
    items: Sequence[Item]
    whole: Figures | None = None


def add(
    person: Person, day: date, servings: Callable[[], Sequence[Serving]], message_id: str | None
) -> Change:
    """`servings` is not called for a retry, which must succeed whatever has changed since."""
    if message_id is None:
        return _add(person, day, servings(), None)
    from food_log import retries

    def again(logged_on: date) -> Change:
        log = meal_file.read_or_restore(meals.path_for(person.workspace.data, logged_on))
        logged = (each for meal in log.meals for each in meal_file.items_of(meal))
        items = [(e.meal.name, e.item) for e in logged if e.item.message_id == message_id]
        return Change("duplicate", logged_on, log, items)

    return retries.once(
        person.workspace.data,
        message_id,
        day,
        lambda: _add(person, day, servings(), message_id),
        again,
    )


def _add(person: Person, day: date, servings: Sequence[Serving], message_id: str | None) -> Change:
    stamp, two_meals = person.now.isoformat(), finding.eats_two_meals(person)
    added: list[tuple[str, Item]] = []
    with meal_file.editing(meals.path_for(person.workspace.data, day)) as file:
        lately = set() if message_id else _just_logged(file.log, person)
        were_there = [meal_file.named(file.log, each.meal, two_meals) for each in servings]
        for meal, items, whole in servings:
            items = [item._replace(logged_at=stamp, message_id=message_id) for item in items]
            file.add(meal, items, two_meals, whole)
            added += ((meal, item) for item in items)
        file.save()
    for meal, item in added:
        if (meals.kind_of(meal), _identity(item)) in lately:
            warn(
                f"{shown(item.name)} was already added to {meal} in the last two minutes. If this "
                "is a duplicate of that message and not a second helping, delete one."
            )
    for serving, there in zip(servings, were_there):
        if serving.whole and there and meals.kind_of(serving.meal) != meals.SNACK:
            warn(f"{serving.meal} had foods already on {day}, and the copy was added to them.")
    cautions.about_macros([item for _, item in added if item.estimated])
    cautions.about_restrictions([item for _, item in added], person)
    return Change("append" if all(were_there) else "create", day, file.log, added)


def _identity(item: Item) -> str:
    return item.food_id or values.fold(item.name or "")


def _just_logged(log: DayLog, person: Person) -> set[tuple[str | None, str]]:
    found = set()
    for meal in log.meals:
        for _, _, item in meal_file.items_of(meal):
            with suppress(ValueError, TypeError):  # Another skill's item has no time, or no zone.
                if abs(person.now - datetime.fromisoformat(item.logged_at or "")) <= _TWICE_WITHIN:
                    found.add((meal.kind, _identity(item)))
    return found


def copies(
    person: Person, day: date, meal: str | None, food: str | None, to_meal: str | None
) -> list[Serving]:
    """A day's meals, or one of them, or one food, as they were logged."""
    log = meal_file.read_or_restore(meals.path_for(person.workspace.data, day))
    chosen = finding.meals_named(person, day, log, meal)

    def name_for(name: str) -> str:
        return to_meal or meals.slot_of(name) or meals.SNACK

    if food is not None:
        logged = finding.food_named(chosen, food, person)
        return [Serving(name_for(logged.meal.name), [logged.item])]
    return [
        Serving(name_for(m.name), [e.item for e in meal_file.items_of(m)], figures_of(m.entry))
        for m in chosen
    ]
