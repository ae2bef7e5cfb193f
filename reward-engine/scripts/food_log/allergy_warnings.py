"""Reminders of what a person avoids. That there is none never means that a food is safe."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import get_args

from coachkit import foods
from coachkit.command.errors import shown, warn
from coachkit.foods import Content, Food, Restrictions, table, text
from coachkit.nutrition import Nutrients
from coachkit.records.meal_items import Item
from food_log.pantry import Pantry

_EVERYTHING = Restrictions(frozenset(get_args(Content)))


def contents(items: Iterable[Item], pantry: Pantry) -> set[Content]:
    """What these are known to contain or, failing that, what their names suggest."""
    found: set[Content] = set()
    for item in items:
        name = item.name or ""
        source = pantry.by_id(item.food_id) if item.food_id else pantry.sure(name)
        found |= _EVERYTHING.conflicts(source.food if source else Food("", name, Nutrients()))
    return found


def _telling_words(words: str) -> set[str]:
    """One Chinese character says too little, unless it is the whole name."""
    split = text.split(words)
    terms = {term for term in text.terms(split) if len(term) > 1 or len(split) == 1}
    return terms - {*table.vocabulary("restriction asides"), *table.vocabulary("grammar")}


def remind(items: Sequence[Item], typed: Sequence[str], pantry: Pantry) -> None:
    """A restriction that is no allergen or diet, such as "kiwi", is looked for in the name."""
    restrictions = {each: foods.parse_restrictions(each) for each in typed}
    for item in items:
        inside = contents([item], pantry)
        words = _telling_words(item.name or "") | _telling_words(item.said or "")
        against = []
        for said, (avoid, unread) in restrictions.items():
            if found := ", ".join(sorted(avoid & inside)).replace("_", " "):
                against.append(f"{shown(said)} ({found})")
            elif any(words & text.terms(text.split(part)) for part in unread):
                against.append(shown(said))
        if against:
            warn(
                f"{shown(item.name)} may go against a food restriction: {'; '.join(against)}. "
                "It was logged. This is only a reminder, since recipes and brands differ."
            )
