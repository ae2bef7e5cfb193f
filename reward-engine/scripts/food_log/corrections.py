"""Changing, moving and removing what is logged. Each change is saved whole or not at all."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from coachkit.person.facts import Person
from coachkit.records import meal_file, meals
from coachkit.records.meal_figures import figures_of
from coachkit.records.meal_file import Logged, MealFile
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog, Meal
from food_log import entry_lookup, entry_warnings
from food_log.replies import DiaryChange


class Selection(NamedTuple):
    """What a correction is aimed at: a day, and perhaps one meal and one food of it."""

    person: Person
    day: date
    meal: str | None
    food: str | None

    def meals_in(self, log: DayLog) -> list[Meal]:
        return entry_lookup.meals_named(self.person, self.day, log, self.meal)

    def food_in(self, log: DayLog) -> Logged:
        return entry_lookup.food_named(self.meals_in(log), self.food, self.person)


@contextmanager
def _editing(target: Selection) -> Iterator[MealFile]:
    path = meals.path_for(target.person.workspace.data, target.day)
    if not path.exists():
        target.meals_in(DayLog())  # Refuses, before a lock makes the folder.
    with meal_file.editing(path) as file:
        yield file
        file.save()


def _items(chosen: Sequence[Meal]) -> list[tuple[str, Item]]:
    return [(meal.name, each.item) for meal in chosen for each in meal_file.items_of(meal)]


def delete(target: Selection) -> DiaryChange:
    """Remove a whole meal, or its latest food of a name."""
    with _editing(target) as file:
        if target.food is None:
            chosen = target.meals_in(file.log)
            removed = _items(chosen)
            file.remove(chosen)
        else:
            logged = target.food_in(file.log)
            removed = [(logged.meal.name, logged.item)]
            file.replace(logged, [])
    return DiaryChange("deleted", target.day, file.log, removed)


def move(target: Selection, to_meal: str) -> DiaryChange:
    """Put a whole meal under another name."""
    with _editing(target) as file:
        chosen = target.meals_in(file.log)
        file.remove(chosen)
        for meal in chosen:
            items = [item for _, item in _items([meal])]
            file.add(
                to_meal, items, entry_lookup.eats_two_meals(target.person), figures_of(meal.entry)
            )
    return DiaryChange(
        "updated", target.day, file.log, [(to_meal, item) for _, item in _items(chosen)]
    )


def edit(
    changes: Sequence[tuple[Selection, Callable[[Item], Sequence[Item]]]], to_meal: str | None
) -> DiaryChange:
    """Replace each target's food with what its function makes of it. All are on one day."""
    person, day, _, _ = changes[0][0]
    edited: list[tuple[str, Item]] = []
    unseen: list[Item] = []
    with _editing(changes[0][0]) as file:
        for target, change in changes:
            old = target.food_in(file.log)
            stamps = old.item.logged_at, old.item.message_id
            new = [i._replace(logged_at=stamps[0], message_id=stamps[1]) for i in change(old.item)]
            file.replace(old, [] if to_meal else new)
            if to_meal:
                file.add(to_meal, new, entry_lookup.eats_two_meals(person))
            edited += ((to_meal or old.meal.name, item) for item in new)
            unseen += (item for item in new if item.name != old.item.name)
    entry_warnings.about_macros([item for _, item in edited if item.estimated])
    entry_warnings.about_restrictions(unseen, person)
    return DiaryChange("updated", day, file.log, edited)
