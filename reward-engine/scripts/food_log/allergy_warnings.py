"""Reminders of what a person avoids. That there is none never means that a food is safe."""

from __future__ import annotations

from collections.abc import Sequence
from typing import get_args

from coachkit import foods
from coachkit.command.errors import shown, warn
from coachkit.foods import Content, Food, Restrictions, table, text
from coachkit.nutrition import Nutrients
from coachkit.records.meal_items import Item
from food_log.pantry import Pantry

_EVERYTHING = Restrictions(frozenset(get_args(Content)))


def contents(item: Item, pantry: Pantry) -> set[Content]:
    """The table's tags for a food or else those that its name suggests, and the model's."""
    name = item.name or ""
    source = pantry.by_id(item.food_id) if item.food_id else pantry.sure(name)
    found = set(_EVERYTHING.conflicts(source.food if source else Food("", name, Nutrients())))
    words = (*item.contains, *(source.serving.contains if source and source.serving else ()))
    return found | foods.parse_restrictions([word.replace("_", " ") for word in words]).avoid


def _telling_words(words: str) -> set[str]:
    """One Chinese character says too little, unless it is the whole name."""
    split = text.split(words)
    terms = {term for term in text.terms(split) if len(term) > 1 or len(split) == 1}
    return terms - {*table.vocabulary("restriction asides"), *table.vocabulary("grammar")}


def against(item: Item, typed: Sequence[str], pantry: Pantry) -> list[str]:
    """The restrictions that a food goes against. One with no tag, such as "kiwi", goes by name."""
    inside = contents(item, pantry) if typed else set()
    words = _telling_words(" ".join([item.name or "", item.said or "", *item.contains]))
    broken = []
    for said in typed:
        avoid, unread = foods.parse_restrictions(said)
        if found := ", ".join(sorted(avoid & inside)).replace("_", " "):
            broken.append(f"{shown(said)} ({found})")
        elif any(words & text.terms(text.split(part)) for part in unread):
            broken.append(shown(said))
    return broken


def remind(items: Sequence[Item], typed: Sequence[str], pantry: Pantry) -> None:
    for item in items:
        if broken := "; ".join(against(item, typed, pantry)):
            warn(f"{shown(item.name)} may go against a food restriction: {broken}. Recipes differ.")
