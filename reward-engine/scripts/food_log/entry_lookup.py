"""The logged meal or food that a name stands for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records import meal_file, meal_items, meals
from coachkit.records.meal_file import Logged
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog, Meal
from coachkit.records.own_foods import key_for
from food_log.pantry import Pantry


class Selection(NamedTuple):
    """What a command is aimed at: a day, and perhaps one meal and one food of it."""

    person: Person
    day: date
    meal: str | None
    food: str | None

    def meals_in(self, log: DayLog) -> list[Meal]:
        return meals_named(self.person, self.day, log, self.meal)

    def food_in(self, log: DayLog) -> Logged:
        return food_named(self.meals_in(log), self.food, self.person)


def eats_two_meals(person: Person) -> bool:
    with suppress(CoachError):  # A plan that cannot be read stops no meal; the reply warns of it.
        return person.main_meals == 2
    return False


def meals_named(person: Person, day: date, log: DayLog, name: str | None) -> list[Meal]:
    """The entries of one meal, or with no name those of the whole day."""
    found = list(log.meals) if name is None else meal_file.named(log, name, eats_two_meals(person))
    if found:
        return found
    names = ", ".join(dict.fromkeys(meal.name for meal in log.meals))
    message = f"No {shown(name)} is logged on {day}, only {names}."
    message = message if log.meals else f"Nothing is logged on {day}."
    if meals.path_for(person.workspace.data, after := day + timedelta(1)).exists():
        message += f" There are meals on {after}."
    raise CoachError(message, "not_found")


def is_called(item: Item, name: str) -> bool:
    names = (item.name, item.said, item.food_id, item.brand and f"{item.brand} {item.name}")
    return any(values.fold(name) == values.fold(each) for each in names if each)


def _matches(
    among: Sequence[Meal], foods: Sequence[Logged], name: str, person: Person
) -> Iterator[list[Logged]]:
    """The foods with this very name or id, and then those that it is another name for."""
    yield [each for each in foods if is_called(each.item, name)]
    if not meals.kind_of(name):  # Another skill may name an entry after its dish.
        dishes = (Logged(meal, None, meal_items.read(meal.entry)) for meal in among)
        yield [each for each in dishes if is_called(each.item, name)]
    yield [each for each in foods if key_for(each.item.name or "") == key_for(name)]
    if source := Pantry(person).sure(name):
        yield [each for each in foods if each.item.food_id == source.food.id]


def food_named(among: Sequence[Meal], name: str | None, person: Person) -> Logged:
    """The latest food of a name, or with no name the only food."""
    foods = [each for meal in among for each in meal_file.items_of(meal)]
    names = ", ".join(dict.fromkeys(shown(each.item.name) for each in foods))
    if name is None:
        if len(foods) > 1:
            raise CoachError(f"--name must say which food: {names}.", "missing_field")
        return foods[0]
    found = next(filter(None, _matches(among, foods, name, person)), None) if name else None
    if not found:
        raise CoachError(f"No food there is named {shown(name)}, only {names}.", "not_found")
    if len({each.meal.kind for each in found}) > 1:
        where = " and ".join(dict.fromkeys(each.meal.name for each in found))
        raise CoachError(f"{shown(name)} is in {where}; --meal must say which.", "missing_field")
    return found[-1]
