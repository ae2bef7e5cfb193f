"""One food of a logged meal, and its stored form."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError
from coachkit.nutrition import Nutrients, tidy
from coachkit.parsing import values
from coachkit.records import meal_figures
from coachkit.records.meal_figures import SPELLINGS, own_keys

WEIGHT_G = values.Range(0.01, 5000, "g")

_KEYS = {
    **SPELLINGS,
    "name": ("name", "food", "dish"),
    "grams": ("grams", "amount_g", "weight_g", "total_g"),
    "amount": ("amount", "portion"),
}


class Item(NamedTuple):
    """`said` is the name as it was typed, where the food table has another for it."""

    name: str | None
    figures: Nutrients
    grams: float | None = None
    amount: str | None = None
    food_id: str | None = None
    estimated: bool = False
    said: str | None = None
    logged_at: str | None = None
    message_id: str | None = None


def _spelling(entry: object, field: str) -> list[str]:
    return own_keys(entry, _KEYS.get(field, (field,)))


def text_of(food: Any, field: str) -> str | None:
    found = (food[key] for key in _spelling(food, field))
    return next((values.one_line(each) for each in found if isinstance(each, str)), None)


def read(food: Any) -> Item:
    """A food is an object, or only its name, or only its calories."""
    if isinstance(food, str):
        return Item(values.one_line(food), Nutrients())
    weight = None
    for key in _spelling(food, "grams")[:1]:
        with suppress(CoachError):
            weight = tidy(meal_figures.grams(food[key], key, WEIGHT_G))
    return Item(
        text_of(food, "name"),
        meal_figures.figures_of(food),
        weight,
        text_of(food, "amount"),
        text_of(food, "food_id"),
        any(food[key] is True for key in _spelling(food, "estimated")),
        text_of(food, "said"),
        text_of(food, "logged_at"),
        text_of(food, "message_id"),
    )


def _fields(item: Item) -> dict[str, object]:
    rest = {key: value or None for key, value in item._asdict().items() if key != "figures"}
    figures = {name: getattr(item.figures, name) for name in SPELLINGS}
    return {"name": item.name, **figures, **rest}


def stored(item: Item, like: object = None) -> dict[str, object]:
    """What is known of an item, under the keys that its neighbour `like` uses."""
    known = {field: value for field, value in _fields(item).items() if value is not None}
    return {next(iter(_spelling(like, field)), field): value for field, value in known.items()}


def rewrite(food: dict[str, Any], old: Item, new: Item) -> None:
    """Change in a stored food what differs between `old` and `new`, and nothing else."""
    before = _fields(old)
    for field, value in _fields(new).items():
        if value != before[field]:
            for key in _spelling(food, field) or [field]:
                food[key] = value
                if value is None:
                    del food[key]
