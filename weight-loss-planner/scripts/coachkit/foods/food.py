"""A food, what is in it, and the units that it is measured in."""

from __future__ import annotations

from typing import Literal, NamedTuple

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
]

GRAMS = {"g": 1.0, "kg": 1000.0, "oz": 28.3495, "lb": 453.592, "jin": 500.0, "liang": 50.0}
MILLILITRES = {"ml": 1, "l": 1000, "fl_oz": 30, "pint": 480, "cup": 240, "tbsp": 15, "tsp": 5}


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

    def nutrients(self, grams: float) -> Nutrients:
        return self.per_100g * (grams / 100)
