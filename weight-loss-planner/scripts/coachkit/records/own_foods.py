"""`data/my-foods.json`: a person's own foods and recipes, each as one serving."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from coachkit.command.errors import CoachError, shown
from coachkit.foods import Content, text
from coachkit.parsing import values
from coachkit.records import meal_items
from coachkit.records.meal_items import Item
from coachkit.records.store_kind import StoreKind

ORIGIN = "own"


def id_for(name: str, origin: str = ORIGIN) -> str:
    return f"{origin}:{values.slug(name)}"


@cache
def key_for(name: str) -> str:
    """What two spellings of one name share, whatever their case, accents or number."""
    return text.phrase(name) or values.fold(name)


class OwnFoods:
    """The stored document. Keys that are not ours are kept."""

    def __init__(self, document: Any) -> None:
        listed = document.get("foods") if isinstance(document, dict) else None
        if not isinstance(listed, list) or not all(map(_has_name, listed)):
            raise CoachError('It must hold {"foods": […]}, and each food a name.')
        self.document, self._listed = document, listed

    def names(self) -> list[str]:
        """The latest first."""
        return [food["name"] for food in reversed(self._listed)]

    def serving(self, name: str) -> tuple[Item, frozenset[Content] | None]:
        """The food of a name that `names` gave, and what it is known to contain."""
        stored = next(food for food in reversed(self._listed) if food["name"] == name)
        item, contains = meal_items.read(stored), stored.get("contains")
        if item.figures.calories is None:
            message = f"Their own food {shown(name)} has no calories; remember it again."
            raise CoachError(message, "missing_field")
        return item, frozenset(contains) if isinstance(contains, list) else None

    def forget(self, name: str) -> bool:
        """Whether there was such a food."""
        count, key = len(self._listed), key_for(name)
        self._listed[:] = [food for food in self._listed if key_for(food["name"]) != key]
        return len(self._listed) < count

    def keep(self, serving: Item, ingredients: Sequence[Item], contains: Iterable[Content]) -> None:
        stored = meal_items.stored(serving)
        if ingredients:
            stored["ingredients"] = [meal_items.stored(item) for item in ingredients]
            stored["contains"] = sorted(contains)
        self._listed.append(stored)


def _has_name(food: object) -> bool:
    return isinstance(food, dict) and isinstance(food.get("name"), str)


KIND = StoreKind("my-foods.json", OwnFoods, lambda: {"foods": []})
