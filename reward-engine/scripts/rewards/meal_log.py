"""Editing a day's meal file. A file that another skill wrote keeps its shape and its keys."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from coachkit.command.errors import CoachError, shown
from coachkit.files import writing
from coachkit.files.store import JsonStore
from coachkit.parsing import values
from coachkit.workspace import meals
from coachkit.workspace.meals import DayLog, Meal

_NUMBERED = ("meal_1", "meal_2", "meal_3")


def meal_name(value: str) -> str:
    """The name that `--meal` is stored under."""
    name = values.text(value, "--meal")
    kind = None if values.slug(name) in _NUMBERED else meals.kind_of(name)
    return values.choice(kind or name, "--meal", (*meals.MAIN_MEALS, meals.SNACK, *_NUMBERED))


def add(path: Path, meal: str, calories: float, food: str | None) -> dict[str, Any]:
    """Add a food to a meal: `create` for the meal's first, `append` for a later one."""
    item = {"name": food or meal, "calories": _tidy(calories)}
    with _editing(path) as (store, document, log):
        same = [each for each in log.meals if each.kind == meals.kind_of(meal)]
        meals_so_far = _meal_container(document)
        if isinstance(meals_so_far, dict):
            key = next((key for key in meals_so_far if values.slug(key) == meal), meal)
            meals_so_far[key] = _with_item(meals_so_far.get(key), item)
        elif same and _is_sum_of_items(entry := _at(document, same[-1].place)):
            entry["items"].append(item)
        else:
            meals_so_far.append({"meal_type": meal, "items": [item]})
        return {"action": "append" if same else "create", **_save(store, document)}


def delete(path: Path, meal: str, food: str | None) -> dict[str, Any]:
    """Remove a whole meal or, given `food`, its latest food of that name."""
    if not path.exists():
        raise CoachError(f"Nothing is logged on {path.stem}.", "not_found")
    with _editing(path) as (store, document, log):
        exact = [each for each in log.meals if values.slug(each.name) == values.slug(meal)]
        kind = meals.kind_of(meal)
        alike = [each for each in log.meals if kind and each.kind == kind]
        same = alike if kind in meals.MAIN_MEALS else exact or alike
        if not same:
            raise CoachError(f"No {shown(meal)} is logged on {path.stem}.", "not_found")
        if food is not None:
            _remove_food(document, same, food)
        else:
            for each in reversed(same):
                _remove(document, each.place)
        try:
            meals.parse(document)
        except CoachError:  # Only facts about the day are left, so say that it has no meals.
            document["meals"] = []
        return {"action": "deleted", **_save(store, document)}


def listing(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {**_totals(DayLog()), "meals": []}
    try:
        document, log = meals.read_document(path)
    except CoachError:
        with _editing(path) as (_, document, log):
            pass
    rows = [
        {
            "meal_type": meal.name,
            "calories": None if meal.calories is None else _tidy(meal.calories),
            "items": [_food_name(food) for food in _foods(_at(document, meal.place))],
        }
        for meal in log.meals
    ]
    return {**_totals(log), "meals": rows}


@contextmanager
def _editing(path: Path) -> Iterator[tuple[JsonStore[Any], Any, DayLog]]:
    """Lock a day and yield it. Its copy may replace only a file that is no longer JSON.

    Other skills write and delete these files without renewing the copy. So a day that was
    deleted stays deleted, and JSON that we cannot understand is refused, not overwritten.
    """
    store: JsonStore[Any] = JsonStore(path, lambda document: document, list)
    with writing.locked(path):
        if not path.exists():
            store.copy.unlink(missing_ok=True)
    with store.editing():
        yield (store, *meals.read_document(path)) if path.exists() else (store, [], DayLog())


def _save(store: JsonStore[Any], document: Any) -> dict[str, Any]:
    totals = _totals(meals.parse(document))  # Refuses a file that we could not read back.
    store.write(document)
    return totals


def _totals(log: DayLog) -> dict[str, Any]:
    return {"total_calories": _tidy(log.calories), "main_meals": log.main_meals}


def _tidy(calories: float) -> float:
    return int(calories) if calories == int(calories) else round(calories, 2)


def _at(document: Any, place: meals.Place) -> Any:
    for step in place:
        document = document[step]
    return document


def _remove(document: Any, place: meals.Place) -> None:
    del _at(document, place[:-1])[place[-1]]


def _keys(entry: object, wanted: tuple[str, ...]) -> list[str]:
    """An object's own spellings of the wanted keys, in the order of `wanted`."""
    spelt = {values.slug(key): key for key in entry} if isinstance(entry, dict) else {}
    return [spelt[key] for key in wanted if key in spelt]


def _meal_container(document: Any) -> Any:
    for key in _keys(document, ("meals",)):
        if document[key] is None:
            document[key] = []
        return _meal_container(document[key])
    return document


def _foods(entry: Any) -> list[Any]:
    lists = [entry[key] for key in _keys(entry, meals.ITEM_KEYS) if isinstance(entry[key], list)]
    return next(filter(None, lists), lists[0] if lists else [])


def _food_name(food: Any) -> str | None:
    names = [food[key] for key in _keys(food, ("name",))] if isinstance(food, dict) else [food]
    return next((name for name in names if isinstance(name, str)), None)


def _is_sum_of_items(entry: Any) -> bool:
    """Whether a meal has the form that we write, whose total follows its `items`."""
    only_items = _keys(entry, (*meals.CALORIE_KEYS, *meals.ITEM_KEYS)) == ["items"]
    return only_items and isinstance(entry["items"], list)


def _with_item(entry: Any, item: dict[str, Any]) -> Any:
    """A keyed day's meal with one more food. What it held becomes a food, if need be."""
    if isinstance(entry, list):
        return [*entry, item]
    if _is_sum_of_items(entry):
        return {**entry, "items": [*entry["items"], item]}
    if isinstance(entry, dict) or entry is None:
        return {"items": [entry, item] if entry else [item]}
    key = "name" if meals.calories_of(entry, "the meal") is None else "calories"
    return {"items": [{key: entry}, item]}


def _remove_food(document: Any, same: list[Meal], name: str) -> None:
    def matches(food: Any) -> bool:
        return bool(name) and values.fold(_food_name(food) or "") == values.fold(name)

    for meal in reversed(same):
        entry = _at(document, meal.place)
        foods = _foods(entry)
        for index in reversed(range(len(foods))):
            if matches(foods[index]):
                food = foods.pop(index)
                rest = (meal.calories or 0) - (meals.calories_of(food, shown(name)) or 0)
                for key in _keys(entry, meals.CALORIE_KEYS):
                    if not values.is_blank(entry[key]):
                        entry[key] = _tidy(max(rest, 0))
                if not foods and rest <= 0:
                    _remove(document, meal.place)
                return
        if matches(entry):
            _remove(document, meal.place)
            return
    raise CoachError(f"That meal has no food named {shown(name)}; `list` shows them.", "not_found")
