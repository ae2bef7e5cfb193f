"""What is in some food: one value that adds and scales, for the table, the menus and the diary."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

KJ_PER_KCAL = 4.184


class Nutrients(NamedTuple):
    """Kilocalories and grams, or milligrams where the name says so. None is unknown, not 0.

    `+` and `total` add up what is known. `complete_total` leaves unknown what any part lacks.
    """

    calories: float | None = None
    protein: float | None = None
    fat: float | None = None
    carbs: float | None = None
    fiber: float | None = None
    sugar: float | None = None
    saturated_fat: float | None = None
    sodium_mg: float | None = None
    calcium_mg: float | None = None

    def __add__(self, other: Nutrients) -> Nutrients:  # type: ignore[override]
        pairs = zip(self, other)
        return Nutrients(
            *(theirs if mine is None else mine + (theirs or 0) for mine, theirs in pairs)
        )

    def __mul__(self, factor: float) -> Nutrients:  # type: ignore[override]
        return Nutrients(*(None if each is None else each * factor for each in self))

    def __rmul__(self, factor: float) -> Nutrients:  # type: ignore[override]
        return self * factor

    def energy_and_macros(self) -> tuple[float, float, float, float]:
        """Calories, protein, fat and carbohydrate for arithmetic, with 0 for an unknown."""
        return self.calories or 0, self.protein or 0, self.fat or 0, self.carbs or 0

    def overlaid(self, other: Nutrients) -> Nutrients:
        """These figures, with those that `other` knows in their place."""
        return Nutrients(*(mine if new is None else new for mine, new in zip(self, other)))

    def rounded(self) -> Nutrients:
        """As precise as a food table is: whole calories and milligrams, and grams to a tenth."""
        rounded = {}
        for name, amount in self._asdict().items():
            if amount is not None:
                is_whole = name == "calories" or name.endswith("_mg")
                rounded[name] = tidy(round(amount, 0 if is_whole else 1))
        return Nutrients(**rounded)


def tidy(number: float) -> float:
    """To two decimals, and whole where it can be, for JSON."""
    number = round(number, 2)
    return int(number) if number == int(number) else number


def known_sum(amounts: Iterable[float | None]) -> float | None:
    known = [amount for amount in amounts if amount is not None]
    return tidy(math.fsum(known)) if known else None


def total(parts: Iterable[Nutrients]) -> Nutrients:
    """Each nutrient summed over the parts that have it, to two decimals."""
    return Nutrients(*map(known_sum, zip(*parts)))


def complete_total(parts: Iterable[Nutrients]) -> Nutrients:
    """Each nutrient summed, to two decimals, where every part has it."""
    return Nutrients(*(None if None in column else known_sum(column) for column in zip(*parts)))
