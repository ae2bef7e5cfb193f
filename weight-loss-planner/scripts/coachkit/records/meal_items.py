"""One food of a logged meal, and its stored form."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, Literal, NamedTuple, get_args

from coachkit.command.errors import CoachError
from coachkit.nutrition import Nutrients, tidy
from coachkit.parsing import values
from coachkit.records import meal_figures
from coachkit.records.meal_figures import SPELLINGS, own_keys

WEIGHT_G = values.Range(0.01, 5000, "g")

_KEYS = {
    **SPELLINGS,
    "name": ("name", "food", "dish", "dish_name"),
    "grams": ("grams", "amount_g", "weight_g", "total_g"),
    "amount": ("amount", "portion"),
}


Basis = Literal["label", "own", "table", "estimate"]


class Item(NamedTuple):
    """`said` is the name as it was typed, where the food table has another for it.

    `basis` says whose the figures are, and is None for another skill's food. `contains` has the
    model's words for what is in it. `edit_id` is the message id of its latest edit.
    """

    name: str | None
    figures: Nutrients
    grams: float | None = None
    amount: str | None = None
    food_id: str | None = None
    basis: Basis | None = None
    brand: str | None = None
    contains: tuple[str, ...] = ()
    said: str | None = None
    logged_at: str | None = None
    message_id: str | None = None
    edit_id: str | None = None

    @property
    def estimated(self) -> bool:
        return self.basis == "estimate"


def _spelling(entry: object, field: str) -> list[str]:
    return own_keys(entry, _KEYS.get(field, (field,)))


def text_of(food: Any, field: str) -> str | None:
    found = (food[key] for key in _spelling(food, field))
    return next((values.one_line(each) for each in found if isinstance(each, str)), None)


def _basis_of(food: Any) -> Basis | None:
    """Release 1.1.0 stored no basis, but `estimated` and the id tell it."""
    said, food_id = text_of(food, "basis"), text_of(food, "food_id")
    known: tuple[Basis, ...] = get_args(Basis)
    if said in known:
        return known[known.index(said)]
    if any(food[key] is True for key in _spelling(food, "estimated")):
        return "estimate"
    if food_id is None:
        return None
    return "own" if food_id.startswith("own:") else "table"


def _contents_of(food: Any) -> tuple[str, ...]:
    lists = (food[key] for key in _spelling(food, "contains") if isinstance(food[key], list))
    return tuple(word for words in lists for word in words if isinstance(word, str))


def read(food: Any) -> Item:
    """A food is an object, or only its name, or only its calories."""
    if isinstance(food, str):
        return Item(values.one_line(food), Nutrients())
    weight = None
    for key in _spelling(food, "grams")[:1]:
        with suppress(CoachError):
            weight = tidy(meal_figures.grams(food[key], key, WEIGHT_G))
    texts = ("amount", "food_id", "brand", "said", "logged_at", "message_id", "edit_id")
    return Item(
        text_of(food, "name"),
        meal_figures.figures_of(food),
        weight,
        basis=_basis_of(food),
        contains=_contents_of(food),
        **{field: text_of(food, field) for field in texts},
    )


def _fields(item: Item) -> dict[str, object]:
    rest = {**item._asdict(), "contains": list(item.contains), "estimated": item.estimated}
    filled = {key: value or None for key, value in rest.items() if key != "figures"}
    return {"name": item.name, **meal_figures.by_name(item.figures), **filled}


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
