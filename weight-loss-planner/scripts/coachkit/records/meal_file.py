"""The one writer of a day's meals. A file that another skill wrote keeps its shape and its keys."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError, warn
from coachkit.files import writing
from coachkit.files.store import NOT_DAMAGE, JsonStore
from coachkit.nutrition import Nutrients, total
from coachkit.parsing import values
from coachkit.records import meal_items, meals
from coachkit.records.meal_figures import (
    ITEM_KEYS,
    SPELLINGS,
    by_name,
    figures_of,
    foods_key,
    foods_of,
    own_keys,
)
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog, Meal
from coachkit.records.store_kind import Row, Sheet

_MAIN_FIGURES = ("calories", "protein", "fat", "carbs")
_OUR_MEAL_KEYS = {"meal_type", "name", "items", *_MAIN_FIGURES}


class Logged(NamedTuple):
    """An item and where it is. A meal that lists no foods is its own item, with no `position`."""

    meal: Meal
    position: int | None
    item: Item


def items_of(meal: Meal) -> list[Logged]:
    if foods := foods_of(meal.entry):
        return [Logged(meal, n, meal_items.read(food)) for n, food in enumerate(foods)]
    item = meal_items.read(meal.entry)
    if meal.calories is not None and not isinstance(meal.entry, dict):
        item = Item(None, figures_of(meal.entry))
    return [Logged(meal, None, item._replace(name=item.name or meal.name))]


def named_items(among: Iterable[Meal]) -> list[tuple[str, Item]]:
    """Every food of some meals, each with its meal's name."""
    return [(meal.name, each.item) for meal in among for each in items_of(meal)]


def named(log: DayLog, name: str, two_meals: bool = False) -> list[Meal]:
    """The entries that a meal's name stands for. With two meals a day, `meal_2` is not lunch."""
    kind, slot = meals.kind_of(name), meals.slot_of(name)
    exact = [meal for meal in log.meals if values.slug(meal.name) == values.slug(name)]
    in_slot = [meal for meal in log.meals if slot and meals.slot_of(meal.name) == slot]
    alike = [meal for meal in log.meals if kind and meal.kind == kind]
    if kind in meals.MAIN_MEALS:
        return in_slot if two_meals else alike
    return exact or in_slot or (alike if slot == meals.SNACK else [])


class MealFile:
    """A day that is being edited. A `Meal` or `Logged` is good until the next change.

    With no `store` it is a draft, which `save` does not write.
    """

    def __init__(self, store: JsonStore[Any] | None, document: Any) -> None:
        self._store, self._document = store, document
        self.log = meals.parse(document)
        self._before = self.log.nutrients

    def add(
        self, name: str, items: Sequence[Item], two_meals: bool = False, by: Nutrients | None = None
    ) -> bool:
        """Add foods to a meal, and say whether it was there already.

        Its figures rise by those of the foods, or else `by` those given.
        """
        meal = self._joinable(name, two_meals)
        like = meal and (foods_of(meal.entry) or [meal.entry])[0]
        foods = [meal_items.stored(item, like) for item in items]
        self._put(meal, name, foods, by or total(item.figures for item in items))
        return meal is not None

    def _joinable(self, name: str, two_meals: bool) -> Meal | None:
        other_snacks = {*meals.TIMED_SNACKS} - {name}
        same = reversed(named(self.log, name, two_meals))
        return next((meal for meal in same if meals.slot_of(meal.name) not in other_snacks), None)

    def _put(self, meal: Meal | None, name: str, foods: Sequence[object], by: Nutrients) -> None:
        if meal:
            self._extend(meal, name, foods, by)
        else:
            self._insert(name, _new_meal(name, foods, by))
        self._reread()

    def _insert(self, name: str, entry: object) -> None:
        day = _container(self._document)
        if isinstance(day, list):
            day.append(entry)
            return
        key = next(iter(own_keys(day, (name,))), name)
        there = day.get(key)
        if isinstance(there, list):
            there.append(entry)
        else:
            day[key] = entry if there in (None, {}) else [there, entry]

    def _extend(self, meal: Meal, name: str, foods: Sequence[object], by: Nutrients) -> None:
        holder, step = self._holder(meal)
        entry, held = meal.entry, items_of(meal)[0].item
        after = total([figures_of(entry), by])
        is_food = isinstance(holder, list) and holder is not _container(self._document)
        if is_food and not foods_key(entry):
            holder.extend(foods)  # As in {"lunch": [food, food]}.
        elif not isinstance(entry, dict):
            holder[step] = _new_meal(name, [meal_items.stored(held), *foods], after)
        elif own_keys(entry, ITEM_KEYS) and not foods_key(entry):
            holder[step] = _new_meal(name, [entry, *foods], after)
        else:
            listed = entry.setdefault(foods_key(entry) or "items", [])
            if not listed and held.figures.calories is not None:
                listed.append(meal_items.stored(held, entry))
            listed.extend(foods)
            _settle(entry, after)

    def replace(self, old: Logged, new: Sequence[Item]) -> None:
        """Put any number of items in one's place. The first keeps its keys that are not ours."""
        meal, position, was = old
        entry, (holder, step) = meal.entry, self._holder(meal)
        gained = total(item.figures for item in new)
        if position is not None:
            foods = foods_of(entry)
            food, unlisted = foods[position], _unlisted_without(entry, was.figures, gained)
            foods[position : position + 1] = [meal_items.stored(item, food) for item in new]
            if new and isinstance(food, dict):
                meal_items.rewrite(food, was, new[0])
                foods[position] = food
            after = total([unlisted, *map(figures_of, foods)])
            _settle(entry, after)
            if not foods and (after.calories or 0) <= 0:
                del holder[step]
        elif not new:
            del holder[step]
        elif isinstance(entry, dict) and [item.name for item in new] == [was.name]:
            meal_items.rewrite(entry, was, new[0])
        elif isinstance(entry, dict):
            key = next(iter(own_keys(entry, ITEM_KEYS)), "items")
            if entry.get(key):  # A description, or foods that are not in a list.
                entry["replaced"] = entry[key]
            entry[key] = [meal_items.stored(item, entry) for item in new]
            _settle(entry, (was.figures * 0).overlaid(gained))
        elif [item[:2] for item in new] == [(was.name, Nutrients(gained.calories))]:
            holder[step] = gained.calories
        else:
            holder[step] = _new_meal(meal.name, [meal_items.stored(item) for item in new], gained)
        self._reread()

    def scale(self, meal: Meal, factor: float, scaled: Callable[[Item], Item]) -> None:
        """Change each food, and multiply what the meal's own figures hold beyond its foods."""
        unlisted = _unlisted(meal.entry)
        for logged in items_of(meal):
            if logged.item.figures != Nutrients():
                self.replace(logged, [scaled(logged.item)])
        if foods := foods_of(meal.entry):
            _settle(meal.entry, total([unlisted * factor, *map(figures_of, foods)]))
            self._reread()

    def move(self, whole: Sequence[Meal], name: str, two_meals: bool) -> None:
        """Put meals under another name. One that has keys of its own stays an entry of its own."""
        self.remove(whole)
        for meal in whole:
            entry, there = meal.entry, self._joinable(name, two_meals)
            if there and foods_of(entry) and _has_only_our_keys(entry):
                self._put(there, name, foods_of(entry), figures_of(entry))
            else:
                self._insert(name, self._renamed(meal, name))
                self._reread()

    def _renamed(self, meal: Meal, name: str) -> object:
        entry, is_listed = meal.entry, isinstance(_container(self._document), list)
        if not isinstance(entry, dict):
            held = items_of(meal)[0].item
            return _new_meal(name, [meal_items.stored(held)], held.figures) if is_listed else entry
        naming = [key for key in own_keys(entry, meals.NAME_KEYS) if meals.kind_of(str(entry[key]))]
        if is_listed and not naming:
            naming = ["meal_type"]
        return {**entry, **dict.fromkeys(naming, name)}

    def move_food(self, logged: Logged, name: str, two_meals: bool) -> None:
        """Put a food, as it is stored, in another meal. An only food takes its entry with it."""
        foods = foods_of(logged.meal.entry)
        if logged.position is None or len(foods) == 1:
            self.move([logged.meal], name, two_meals)
            return
        food = foods[logged.position]
        self.replace(logged, [])
        self._put(self._joinable(name, two_meals), name, [food], logged.item.figures)

    def remove(self, whole: Sequence[Meal]) -> None:
        for meal in reversed(whole):
            holder, step = self._holder(meal)
            del holder[step]
        self._reread()

    def save(self) -> None:
        """Write the day, with totals on every meal of ours and any total for the day kept right."""
        for meal in self.log.meals:
            if isinstance(meal.entry, dict) and meal.entry.keys() == {"meal_type", "items"}:
                meal.entry.update(_new_meal(meal.name, meal.entry["items"], figures_of(meal.entry)))
        for nutrient, after in by_name(self.log.nutrients).items():
            for key in own_keys(self._document, SPELLINGS[nutrient]):
                # A figure that was not the day's total may be a target.
                if self._document[key] == (getattr(self._before, nutrient) or 0):
                    self._document[key] = after or 0
        if self._store:
            self._store.write(self._document)

    def _holder(self, meal: Meal) -> tuple[Any, Any]:
        holder = self._document
        for step in meal.place[:-1]:
            holder = holder[step]
        return holder, meal.place[-1]

    def _reread(self) -> None:
        """This refuses a change that we could not read back."""
        try:
            self.log = meals.parse(self._document)
        except CoachError as error:
            if error.code != "invalid_input":
                raise
            self._document["meals"] = []  # Only facts about the day are left.
            self.log = meals.parse(self._document)


def _container(document: Any) -> Any:
    for key in own_keys(document, ("meals",)):
        if document[key] is None:
            document[key] = []
        return _container(document[key])
    return document


def _has_only_our_keys(entry: dict[str, Any]) -> bool:
    is_dish = not meals.kind_of(str(entry.get("name", meals.SNACK)))
    return entry.keys() <= _OUR_MEAL_KEYS and not is_dish


def _new_meal(name: str, foods: Sequence[object], figures: Nutrients) -> dict[str, object]:
    """Other skills match `name` and add up the figures, so an unknown macro is 0 and not null."""
    macros = dict(zip(_MAIN_FIGURES, figures.energy_and_macros()))
    entry: dict[str, object] = {
        "meal_type": name,
        "name": name,
        **macros,
        "calories": figures.calories,
        "items": foods,
    }
    _settle(entry, figures)
    return entry


def _unlisted(entry: Any) -> Nutrients:
    """What a meal's own figures hold beyond those of its foods."""
    return figures_of(entry) + total(map(figures_of, foods_of(entry))) * -1


def _unlisted_without(entry: Any, was: Nutrients, gained: Nutrients) -> Nutrients:
    """What is left of that once a food has new figures.

    A food that had no figure was already part of the meal's own, so its new one is not more food.
    """
    left = by_name(_unlisted(entry))
    for nutrient, amount in left.items():
        if amount and amount > 0 and getattr(was, nutrient) is None:
            left[nutrient] = max(amount - (getattr(gained, nutrient) or 0), 0)
    return Nutrients(**left)


def _settle(entry: dict[str, Any], figures: Nutrients) -> None:
    """Make a meal read as these figures: in its own keys, and in a new one only if need be."""
    read = by_name(figures_of(entry))
    for nutrient, value in by_name(figures).items():
        if value is not None:
            new_keys = [nutrient] if value != (read[nutrient] or 0) else []
            for key in own_keys(entry, SPELLINGS[nutrient]) or new_keys:
                entry[key] = max(value, 0)


def _draft(store: JsonStore[Any]) -> MealFile:
    """What `editing` would yield, with nothing locked, restored or written."""
    if not store.path.exists():
        return MealFile(None, [])
    try:
        store.load(store.path)
    except CoachError as error:
        if error.code not in NOT_DAMAGE and store.copy.exists():
            warn(f"{store.path.name} is damaged, so its last good copy was read.")
            return MealFile(None, meals.read_document(store.copy)[0])
    return MealFile(None, meals.read_document(store.path)[0])


@contextmanager
def editing(path: Path, read_only: bool = False) -> Iterator[MealFile]:
    """Lock a day and yield it. Its copy may replace only a file that is no longer JSON.

    Other skills write and delete these files without renewing the copy. So a day that was
    deleted stays deleted, and JSON that we cannot understand is refused, not overwritten.
    """
    store: JsonStore[Any] = JsonStore(path, lambda document: document, list)
    if read_only:
        yield _draft(store)
        return
    if not path.exists():
        with writing.locked(path):
            if not path.exists():
                store.copy.unlink(missing_ok=True)
    with store.editing():
        yield MealFile(store, meals.read_document(path)[0] if path.exists() else [])


def read_or_restore(path: Path, read_only: bool = False) -> DayLog:
    """A day, for the diary to show. A file that is no longer JSON gives way to its copy."""
    if not path.exists():
        return DayLog()
    try:
        return meals.read_document(path)[1]
    except CoachError:
        with editing(path, read_only) as day:
            return day.log


def _rows(data_dir: Path, _: tzinfo) -> Iterator[Row]:
    for day in meals.logged_days(data_dir):
        try:
            log = meals.read_day(data_dir, day) or DayLog()
        except CoachError as error:
            warn(f"{error} It is in the zip file, but not in meals.csv.")
            continue
        for meal in log.meals:
            foods = "; ".join(each.item.name for each in items_of(meal) if each.item.name)
            yield day, meal.name, meal.calories, meal.protein, foods


SHEET = Sheet("meals.csv", ("date", "meal", "calories", "protein", "foods"), _rows)
