"""What the model asks to log: an items file, or one food given by flags."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown, warn
from coachkit.files import reading
from coachkit.nutrition import Nutrients, tidy
from coachkit.parsing import values
from coachkit.records import meal_figures, meals
from coachkit.records.meal_figures import SPELLINGS
from coachkit.records.meal_items import WEIGHT_G

MOST_ITEMS = 100
_MOST_CONTENTS = 40
MEALS = (*meals.MAIN_MEALS, meals.SNACK, *meals.NUMBERED, *meals.TIMED_SNACKS)

_KEYS = {
    "food": ("food", "name", "dish_name"),
    "food_id": ("food_id", "id"),
    "grams": ("grams", "g"),
    "amount": ("amount", "quantity"),
    "unit": ("unit",),
    "brand": ("brand", "restaurant"),
    "label": ("label",),
    "per": ("per",),
    "contains": ("contains", "allergens"),
    **SPELLINGS,
}
_FIELDS = {key: field for field, keys in _KEYS.items() for key in keys}


class ItemInput(NamedTuple):
    """`figures` are the model's own or, with `label`, those that the person read.

    They are for the whole amount, unless `per` names another, such as a label's 100 g.
    """

    food: str | None = None
    food_id: str | None = None
    grams: float | None = None
    amount: str | None = None
    figures: Nutrients = Nutrients()
    brand: str | None = None
    label: bool = False
    per: str | None = None
    contains: tuple[str, ...] = ()

    @property
    def has_amount(self) -> bool:
        return bool(self.grams or self.amount)


def in_words(asked: Sequence[ItemInput]) -> dict[str, str]:
    """What tells one meal from another. A named food's estimate may differ on a retry."""
    named = []
    for each in asked:
        name = " ".join(filter(None, (each.brand, each.food or each.food_id)))
        unnamed = "none" if each.figures.calories is None else f"{each.figures.calories} kcal"
        weight = f"{each.grams} g" if each.grams else "none"
        named.append((name or unnamed, each.amount or weight))
    names, amounts = zip(*sorted(named))
    return {"foods": ", ".join(names), "amounts": ", ".join(amounts)}


def meal_name(value: str, flag: str = "--meal") -> str:
    """The name that a meal is stored under."""
    name = values.text(value, flag)
    return values.choice(meals.slot_of(name) or name, flag, MEALS)


def _contents(value: object, field: str) -> tuple[str, ...]:
    """A list of words, or one text with commas."""
    parts = value if isinstance(value, list) else [] if value is None else [value]
    listed = ",".join(values.fold(values.text(part, field)) for part in parts).replace("、", ",")
    words = dict.fromkeys(word.strip() for word in listed.split(",") if not values.is_blank(word))
    if len(words) > _MOST_CONTENTS:
        message = f"{field} has {len(words):,} entries; the limit is {_MOST_CONTENTS}."
        raise CoachError(message, "too_large")
    return tuple(words)


def _asked(given: Mapping[str, object], title: Callable[[str], str]) -> ItemInput:
    """`title` gives a field's name for an error."""

    def text(field: str) -> str | None:
        value = given.get(field)
        return values.optional_text(value, title(field)) or None

    figures = {
        name: tidy(meal_figures.amount_of(name, given[name], title(name)))
        for name in SPELLINGS
        if given.get(name) is not None
    }
    weight = given.get("grams")
    return ItemInput(
        text("food"),
        text("food_id"),
        None if weight is None else tidy(meal_figures.grams(weight, title("grams"), WEIGHT_G)),
        " ".join(filter(None, (text("amount"), text("unit")))) or None,
        Nutrients(**figures),
        text("brand"),
        values.boolean(given.get("label") or False, title("label")),
        text("per"),
        _contents(given.get("contains"), title("contains")),
    )


def from_flags(flags: Mapping[str, object]) -> ItemInput:
    return _asked(flags, lambda field: "--" + field.replace("_", "-"))


def _item(entry: object, name: str) -> ItemInput:
    given: dict[str, object] = {}
    for key, value in values.mapping(entry, name).items():
        if key not in _FIELDS:
            warn(f"{shown(key)} of an item was ignored; one takes {', '.join(_KEYS)}.")
        elif not values.is_blank(value) and given.setdefault(_FIELDS[key], value) not in [value]:
            raise CoachError(f"{name} gives {_FIELDS[key]} twice; keep one.", "duplicate_key")
    asked = _asked(given, lambda field: f"{field} of {name}")
    if not (asked.food or asked.food_id):
        raise CoachError(f"{name} needs a food or a food_id.", "missing_field")
    return asked


def from_file(path: str) -> list[ItemInput]:
    """A list of items, `{"items": […]}`, or one item."""
    entries = reading.read_input(path)
    if isinstance(entries, dict):
        entries = values.mapping(entries, "--items").get("items", [entries])
    if not isinstance(entries, list) or not entries:
        example = '[{"food": "egg", "amount": "2"}]'
        raise CoachError(f"--items must hold a list of one or more foods, such as {example}.")
    if len(entries) > MOST_ITEMS:
        message = f"--items has {len(entries):,} foods; the limit is {MOST_ITEMS}."
        raise CoachError(message, "too_large")
    return [_item(entry, f"item {number}") for number, entry in enumerate(entries, 1)]
