"""The words of one quantity, such as "one and a half large cups", as a count, a size and a unit."""

from __future__ import annotations

import re
from typing import NamedTuple

from coachkit.foods import table, text
from coachkit.foods.food import GRAMS, MILLILITRES, SIZES, Food

_PLACES = (1, 10, 100)
_NUMERAL = r"(\d+/\d+|\d*[.,]\d+|\d+)"
_THOUSANDS = r"[1-9]\d{0,2}[.,]\d{3}"


class UnreadableAmount(Exception):
    pass


class Quantity(NamedTuple):
    """`number` is None where none is said, and `units` are those that the word can mean.

    `is_named` says that the food's name is among the words, as in "2 eggs". `is_of_each` says that
    a measure is that of each of something, as in "400 g cans" or "28 g each".
    """

    number: float | None
    size: str
    units: list[str]
    is_named: bool
    is_of_each: bool

    @property
    def how_many(self) -> float:
        return 1 if self.number is None else self.number

    @property
    def is_measure(self) -> bool:
        return _is_measure(self.units)


def _is_measure(units: list[str]) -> bool:
    return bool(units) and (units[0] in GRAMS or units[0] in MILLILITRES)


def read(typed: str, food: Food, language: str) -> Quantity:
    numbers = table.vocabulary("numbers", language)
    query = "SELECT one FROM units WHERE food = ? AND food != ''"
    counters = {word: ["item"] for (word,) in table.rows(query, table.id_of(food))}
    units = {**table.vocabulary("units", language), **counters}
    names = _names(food)
    asides = table.vocabulary("amount asides")
    known = {*numbers, *units, *names, *asides}

    tokens: list[str] = []
    for at, part in enumerate(re.split(_NUMERAL, typed)):
        tokens += [part] if at % 2 else text.phrases(part, known)

    if food.is_uncooked and any(asides.get(token) == ["cooked"] for token in tokens):
        raise UnreadableAmount

    before: list[float] = []
    after: list[float] = []
    size, is_of_each = "", False
    meant: list[str] = []
    for previous, token, following in zip(["", *tokens], tokens, [*tokens[1:], ""]):
        counts = after if meant else before
        if re.fullmatch(_NUMERAL, token):
            counts.append(_numeral(token, units.get(following, [])))
        # 两 is "two" in 两个 and a weight in 二两.
        elif token in numbers and not (token in units and before):
            number = float(numbers[token][0])
            if number < 1 and counts and (previous in numbers or re.fullmatch(_NUMERAL, previous)):
                counts[-1] *= number  # "three quarters"
            else:
                counts.append(number)
        elif token in units and units[token][0] in SIZES and not size:
            size = units[token][0]
        elif token in units and (not meant or (meant == ["item"] and token not in names)):
            meant = units[token]
        elif token in units and _is_measure(meant) and not _is_measure(units[token]):
            if meant == ["liang"]:
                raise UnreadableAmount  # 一两个 is "one or two".
            is_of_each = True
        elif token not in names and token not in asides:
            raise UnreadableAmount
    # Only a half may follow the unit: "a cup and a half", 一碗半, "taza y media".
    if after not in ([], [0.5]):
        raise UnreadableAmount
    count = _count(before) + sum(after) if before or after else None
    return Quantity(count, size, meant, not names.isdisjoint(tokens), is_of_each)


def _numeral(digits: str, units: list[str]) -> float:
    """Three digits after a dot or a comma are thousands in "1.000 ml", but not in "1,250 kg"."""
    above, _, below = digits.partition("/")
    if below:
        return int(above) / int(below) if int(below) else 0.0
    if re.fullmatch(_THOUSANDS, digits):
        thousands = float(re.sub("[.,]", "", digits))
        if not units:
            raise UnreadableAmount
        if units[0] in ("g", "ml") and thousands < 10_000:
            return thousands
    return float(digits.replace(",", "."))


def _count(numbers: list[float]) -> float:
    """`1 1/2`, "one and a half", "half a dozen", "twenty five" or 一百五十 as one number."""
    if len(numbers) == 3 and numbers[1] == 100 and numbers[2] < 10:
        raise UnreadableAmount  # 一百五 is 150, and "one hundred five" 105.
    groups: list[float] = []
    for number in numbers:
        if groups and number in (10, 12, 100) and groups[-1] < 10:
            groups[-1] *= number
        elif not groups or any(groups[-1] % place == 0 and number < place for place in _PLACES):
            groups.append(number)
        else:
            raise UnreadableAmount
    return sum(groups) if groups else 1


def _names(food: Food) -> set[str]:
    """What the food itself may be called in an amount, as in "2 eggs" or "3 wings"."""
    query = "SELECT words FROM names JOIN foods ON number = food WHERE id = ? AND language != ''"
    stored = (words for (words,) in table.rows(query, table.id_of(food)))
    phrases = {text.phrase(food.name), *stored}
    return phrases | {name.split()[end] for name in phrases if name for end in (0, -1)}
