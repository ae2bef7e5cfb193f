"""`data/my-foods.json`: a person's own foods and recipes, and the figures they corrected."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from coachkit.command.errors import CoachError, shown
from coachkit.foods import text
from coachkit.parsing import values
from coachkit.records import meal_items
from coachkit.records.meal_items import Item
from coachkit.records.store_kind import StoreKind

ORIGIN = "own"
CORRECTIONS_KEPT = 500


def id_for(name: str, origin: str = ORIGIN) -> str:
    return f"{origin}:{values.slug(name)}"


@cache
def key_for(name: str) -> str:
    """What two spellings of one name share, whatever their case, accents or number."""
    return text.phrase(name) or values.fold(name)


def full_name(name: str | None, brand: str | None) -> str:
    """The name with its brand, once: the model may put a brand in either field, or in both."""
    if brand and name and key_for(brand) not in key_for(name):
        return f"{brand} {name}"
    return name or brand or ""


def _corrects(stored: Any, key: str) -> bool:
    names = (stored["name"], stored.get("said"))
    return any(name and key_for(full_name(name, stored.get("brand"))) == key for name in names)


def _unit(amount: object) -> str:
    return key_for("".join(filter(str.isalpha, str(amount or ""))))


class OwnFoods:
    """The stored document. Keys that are not ours are kept."""

    def __init__(self, document: Any) -> None:
        listed = document.get("foods") if isinstance(document, dict) else None
        if not isinstance(listed, list) or not all(map(_has_name, listed)):
            raise CoachError('It must hold {"foods": […]}, and each food a name.')
        corrections = document.get("corrections", [])
        if not isinstance(corrections, list) or not all(map(_is_correction, corrections)):
            raise CoachError('Its "corrections" must be a list of foods, each with a name.')
        self.document, self._listed, self._corrections = document, listed, corrections

    def names(self) -> list[str]:
        """The latest first."""
        return [food["name"] for food in reversed(self._listed)]

    def serving(self, name: str) -> Item:
        """The food of a name that `names` gave."""
        item = meal_items.read(
            next(food for food in reversed(self._listed) if food["name"] == name)
        )
        if item.figures.calories is None:
            message = f"Their own food {shown(name)} has no calories; remember it again."
            raise CoachError(message, "missing_field")
        return item._replace(food_id=id_for(name), basis="own")

    def forget(self, name: str) -> bool:
        """Drop the food and the correction of this name, and say whether there was either."""
        count, key = len(self._listed) + len(self._corrections), key_for(name)
        self._corrections[:] = [each for each in self._corrections if not _corrects(each, key)]
        self._listed[:] = [food for food in self._listed if key_for(food["name"]) != key]
        return len(self._listed) + len(self._corrections) < count

    def corrections(self, name: str, food_id: str | None = None) -> list[Item]:
        """The helpings that they gave figures for, by `full_name` or table id, the latest first."""
        key = key_for(name)
        return [
            meal_items.read(stored)
            for stored in reversed(self._corrections)
            if _corrects(stored, key)
            or (food_id and stored.get("food_id") == food_id and not stored.get("brand"))
        ]

    def learn(self, helping: Item) -> None:
        """It takes the place of one in the same unit, so a large and a small are both kept."""
        key, unit = key_for(full_name(helping.name, helping.brand)), _unit(helping.amount)
        others = [
            each
            for each in self._corrections
            if not (_corrects(each, key) and _unit(each.get("amount")) == unit)
        ]
        stored = meal_items.stored(helping._replace(logged_at=None, message_id=None, edit_id=None))
        self._corrections = self.document["corrections"] = [*others, stored][-CORRECTIONS_KEPT:]

    def keep(self, serving: Item, ingredients: Sequence[Item]) -> None:
        stored = meal_items.stored(serving)
        if ingredients:
            stored["ingredients"] = [meal_items.stored(item) for item in ingredients]
        self._listed.append(stored)


def _has_name(food: object) -> bool:
    return isinstance(food, dict) and isinstance(food.get("name"), str)


def _is_correction(food: Any) -> bool:
    return _has_name(food) and all(isinstance(food.get(key, ""), str) for key in ("said", "brand"))


KIND = StoreKind("my-foods.json", OwnFoods, lambda: {"foods": []})
