"""What is in a logged food, and which restrictions it goes against. None never means safe."""

from __future__ import annotations

from collections.abc import Sequence

from coachkit import foods
from coachkit.command.errors import shown
from coachkit.foods import Content, NamedFoods
from coachkit.records.meal_items import Item
from food_log.pantry import Pantry


def _names(item: Item) -> list[str]:
    return [name for name in (item.name, item.said) if name]


def tags_of(item: Item, pantry: Pantry) -> set[Content]:
    """The table's tags for a food, those that its names suggest, and the model's, all together."""
    source = pantry.by_id(item.food_id) if item.food_id else pantry.sure(item.name or "")
    found = set(foods.parse_contents(item.contains))
    if source:
        found.update(source.food.contains or ())
        found.update(foods.parse_contents(source.serving.contains if source.serving else ()))
    return found.union(*(foods.contents_named(name, pantry.language) for name in _names(item)))


def is_among(item: Item, named: NamedFoods) -> bool:
    """By its names, the table's recipe for it, or the words of its `contains`."""
    is_named = any(named.includes(name, item.food_id) for name in _names(item))
    return is_named or any(map(named.includes, item.contains))


def against(item: Item, typed: Sequence[str], pantry: Pantry) -> list[str]:
    """The restrictions that a food goes against. One with no tag, such as "kiwi", goes by name."""
    inside = tags_of(item, pantry) if typed else set()
    broken = []
    for said in typed:
        avoid, unread = foods.parse_restrictions(said)
        if found := ", ".join(sorted(avoid & inside)).replace("_", " "):
            broken.append(f"{shown(said)} ({found})")
        elif is_among(item, NamedFoods(unread)):
            broken.append(shown(said))
    return broken
