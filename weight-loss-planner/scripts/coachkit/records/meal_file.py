"""The one writer of a day's meals. A file that another skill wrote keeps its shape and its keys."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError, warn
from coachkit.files import writing
from coachkit.files.store import JsonStore
from coachkit.nutrition import Nutrients, total
from coachkit.parsing import values
from coachkit.records import meal_items, meals
from coachkit.records.meal_figures import (
    ITEM_KEYS,
    SPELLINGS,
    figures_of,
    foods_key,
    foods_of,
    own_keys,
)
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog, Meal
from coachkit.records.store_kind import Row, Sheet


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
    """A day that is locked for editing. A `Meal` or `Logged` is good until the next change."""

    def __init__(self, store: JsonStore[Any], document: Any) -> None:
        self._store, self._document = store, document
        self.log = meals.parse(document)
        self._before = self._total()

    def add(
        self, name: str, items: Sequence[Item], two_meals: bool = False, by: Nutrients | None = None
    ) -> bool:
        """Add foods to a meal, and say whether it was there already.

        Its figures rise by those of the foods, or else `by` those given.
        """
        by = by or total(item.figures for item in items)
        same = named(self.log, name, two_meals)
        same = [
            meal for meal in same if meals.slot_of(meal.name) not in {*meals.TIMED_SNACKS} - {name}
        ]
        if same:
            self._extend(same[-1], name, items, by)
        else:
            entry = _new_meal(name, [meal_items.stored(item) for item in items], by)
            day = _container(self._document)
            if isinstance(day, list):
                day.append(entry)
            else:
                day[next(iter(own_keys(day, (name,))), name)] = entry
        self._reread()
        return bool(same)

    def _extend(self, meal: Meal, name: str, items: Sequence[Item], by: Nutrients) -> None:
        holder, step = self._holder(meal)
        entry, held = meal.entry, items_of(meal)[0].item
        after = total([figures_of(entry), by])
        like = (foods_of(entry) or [entry])[0]
        foods = [meal_items.stored(item, like) for item in items]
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
                listed.append(meal_items.stored(held, like))
            listed.extend(foods)
            _settle(entry, after)

    def replace(self, old: Logged, new: Sequence[Item]) -> None:
        """Put any number of items in one's place. The first keeps its keys that are not ours."""
        meal, position, was = old
        entry, (holder, step) = meal.entry, self._holder(meal)
        after = total([figures_of(entry), was.figures * -1, *(item.figures for item in new)])
        if position is not None:
            foods = foods_of(entry)
            food = foods[position]
            foods[position : position + 1] = [meal_items.stored(item, food) for item in new]
            if new and isinstance(food, dict):
                meal_items.rewrite(food, was, new[0])
                foods[position] = food
            _settle(entry, after)
            if not foods and (after.calories or 0) <= 0:
                del holder[step]
        elif not new:
            del holder[step]
        elif isinstance(entry, dict) and [item.name for item in new] == [was.name]:
            meal_items.rewrite(entry, was, new[0])
        elif isinstance(entry, dict) and not own_keys(entry, ITEM_KEYS):
            entry["items"] = [meal_items.stored(item, entry) for item in new]
            _settle(entry, after)
        elif [item[:2] for item in new] == [(was.name, Nutrients(after.calories))]:
            holder[step] = after.calories
        else:
            holder[step] = _new_meal(meal.name, [meal_items.stored(item) for item in new], after)
        self._reread()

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
        for keys, before, after in zip(SPELLINGS.values(), self._before, self._total()):
            for key in own_keys(self._document, keys):
                if self._document[key] == (before or 0):  # Any other may be a target.
                    self._document[key] = after or 0
        self._store.write(self._document)

    def _total(self) -> Nutrients:
        return total(figures_of(meal.entry) for meal in self.log.meals)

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


def _new_meal(name: str, foods: Sequence[object], figures: Nutrients) -> dict[str, object]:
    """Other skills match `name` and add up the figures, so an unknown macro is 0 and not null."""
    macros = dict(zip(("calories", "protein", "fat", "carbs"), figures.energy_and_macros()))
    return {"meal_type": name, "name": name, **macros, "calories": figures.calories, "items": foods}


def _settle(entry: dict[str, Any], figures: Nutrients) -> None:
    """Make a meal read as these figures: in its own keys, and in a new one only if need be."""
    for (field, keys), value, read in zip(SPELLINGS.items(), figures, figures_of(entry)):
        if value is not None:
            new_keys = [field] if value != (read or 0) else []
            for key in own_keys(entry, keys) or new_keys:
                entry[key] = max(value, 0)


@contextmanager
def editing(path: Path) -> Iterator[MealFile]:
    """Lock a day and yield it. Its copy may replace only a file that is no longer JSON.

    Other skills write and delete these files without renewing the copy. So a day that was
    deleted stays deleted, and JSON that we cannot understand is refused, not overwritten.
    """
    store: JsonStore[Any] = JsonStore(path, lambda document: document, list)
    if not path.exists():
        with writing.locked(path):
            if not path.exists():
                store.copy.unlink(missing_ok=True)
    with store.editing():
        yield MealFile(store, meals.read_document(path)[0] if path.exists() else [])


def read_or_restore(path: Path) -> DayLog:
    """A day, for the diary to show. A file that is no longer JSON gives way to its copy."""
    if not path.exists():
        return DayLog()
    try:
        return meals.read_document(path)[1]
    except CoachError:
        with editing(path) as day:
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
