"""A food, what is in it, and the units that it is measured in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple, cast

from coachkit.nutrition import Nutrients

Content = Literal[
    "meat",
    "pork",
    "beef",
    "lamb",
    "poultry",
    "fish",
    "shellfish",
    "dairy",
    "egg",
    "gluten",
    "peanuts",
    "tree_nuts",
    "soy",
    "sesame",
    "alcohol",
    "honey",
    "gelatin",
    "celery",
    "mustard",
    "lupin",
    "sulphites",
    "molluscs",
]
# What a food contains by containing the first: pork is meat, and a clam is shellfish.
KINDS: dict[Content, Content] = {
    "pork": "meat",
    "beef": "meat",
    "lamb": "meat",
    "poultry": "meat",
    "molluscs": "shellfish",
}
# Marks a diet, such as kosher, that asks more than leaving things out.
PARTLY = "?"

GRAMS = {"g": 1.0, "kg": 1000.0, "oz": 28.3495, "lb": 453.592, "jin": 500.0, "liang": 50.0}
MILLILITRES = {"ml": 1, "cl": 10, "dl": 100, "l": 1000, "tsp": 5, "tbsp": 15, "fl_oz": 30}
MILLILITRES |= {"cup": 240, "pint": 480, "quart": 960, "gallon": 3840}
SIZES = {"small": 0.75, "medium": 1.0, "large": 1.3}


def with_kinds(contents: Iterable[str]) -> frozenset[Content]:
    listed = cast("frozenset[Content]", frozenset(contents))
    return listed | {KINDS[each] for each in listed if each in KINDS}


class Portion(NamedTuple):
    """The edible weight of one `unit`: an `item`, a `slice`, a `cup`, a `bowl` and so on."""

    unit: str
    grams: float


class Food(NamedTuple):
    """The usual portion is first. `contains` is None when it is unknown.

    `source` is `fndds`, `sr28` or `recipe`, and `entry` is USDA's name for the figures.
    """

    id: str
    name: str
    per_100g: Nutrients
    portions: tuple[Portion, ...] = ()
    contains: frozenset[Content] | None = None
    source: str = ""
    entry: str = ""

    @property
    def is_uncooked(self) -> bool:
        return self.id.startswith(("raw-", "dry-", "uncooked-"))

    def nutrients(self, grams: float) -> Nutrients:
        return self.per_100g * (grams / 100)
