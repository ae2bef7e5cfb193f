"""Putting foods in the diary, afresh or from another day."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from coachkit.command.errors import shown, warn
from coachkit.nutrition import Nutrients
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records import meal_file, meals
from coachkit.records.meal_figures import figures_of
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog
from food_log import entry_lookup, entry_warnings
from food_log.replies import DiaryChange

_TWICE_WITHIN = timedelta(minutes=2)


class MealAddition(NamedTuple):
    """Foods for one meal. `whole` has the figures of a copied meal, which its foods may lack."""

    meal: str
    items: Sequence[Item]
    whole: Nutrients | None = None


def add(
    person: Person, day: date, servings: Sequence[MealAddition], message_id: str | None
) -> DiaryChange:
    stamp, two_meals = person.now.isoformat(), entry_lookup.eats_two_meals(person)
    added: list[tuple[str, Item]] = []
    path = meals.path_for(person.workspace.data, day)
    with meal_file.editing(path, person.workspace.read_only) as file:
        lately = set() if message_id else _just_logged(file.log, person)
        were_there = [meal_file.named(file.log, each.meal, two_meals) for each in servings]
        for meal, items, whole in servings:
            items = [
                each._replace(logged_at=stamp, message_id=message_id, edit_id=None)
                for each in items
            ]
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
    entry_warnings.about_macros([item for _, item in added])
    entry_warnings.about_restrictions([item for _, item in added], person)
    return DiaryChange("append" if all(were_there) else "create", day, file.log, added)


def day_for(person: Person, meal: str | None) -> date:
    """The day of an undated meal. After night shifts, a morning's breakfast begins a new one."""
    running = person.diary_day()
    is_breakfast = meal is not None and meals.kind_of(meal) == "breakfast"
    if is_breakfast and running < person.today and person.now.time() >= meals.EARLIEST_NEW_DAY:
        log = person.logs.day(running)
        if meals.has_meal(log, ["breakfast"]) and meals.has_meal(log, ["lunch", "dinner"]):
            return person.today
    return running


def _identity(item: Item) -> str:
    return item.food_id or values.fold(f"{item.brand} {item.name}")


def _just_logged(log: DayLog, person: Person) -> set[tuple[str | None, str]]:
    found = set()
    for meal, item in meal_file.named_items(log.meals):
        with suppress(ValueError, TypeError):  # Another skill's item has no time, or no zone.
            if abs(person.now - datetime.fromisoformat(item.logged_at or "")) <= _TWICE_WITHIN:
                found.add((meals.kind_of(meal), _identity(item)))
    return found


def copies(
    person: Person, day: date, meal: str | None, food: str | None, to_meal: str | None
) -> list[MealAddition]:
    """A day's meals, or one of them, or one food, as they were logged."""
    log = meal_file.read_or_restore(meals.path_for(person.workspace.data, day))
    chosen = entry_lookup.meals_named(person, day, log, meal)

    def name_for(name: str) -> str:
        return to_meal or meals.slot_of(name) or meals.SNACK

    if food is not None:
        logged = entry_lookup.food_named(chosen, food, person)
        return [MealAddition(name_for(logged.meal.name), [logged.item])]
    return [
        MealAddition(name_for(m.name), [e.item for e in meal_file.items_of(m)], figures_of(m.entry))
        for m in chosen
    ]
