"""More or less of a helping whose figures are known: a logged food, a label or a correction."""

from __future__ import annotations

import re
from contextlib import suppress

from coachkit import foods
from coachkit.command.errors import CoachError
from coachkit.foods import Food, Portion, table, text
from coachkit.foods.food import GRAMS, MILLILITRES, SIZES
from coachkit.nutrition import Nutrients, tidy
from coachkit.parsing import values
from coachkit.records.meal_items import Item

_DRINK_UNITS = ("ml", "l", "fl_oz", "pint")
_PLAIN = Food("", "it", Nutrients())
_UNWEIGHED_G = 100
_NOT_MEASURABLE = ("unknown_portion", "ambiguous_unit")


def weight_in(amount: str | None, language: str, food: Food = _PLAIN) -> float | None:
    """The grams in an amount, if they can be told. With no food that takes one such as `6 oz`."""
    try:
        return foods.parse_amount(amount, food, language) if amount else None
    except CoachError as error:
        if error.code not in _NOT_MEASURABLE:
            raise
        return None


def tidy_grams(weight: float) -> float:
    return tidy(round(weight, 1) or weight)


def grams_of(grams: float | None, amount: str | None, language: str) -> float | None:
    """The weight that was given, in either field."""
    weight = grams or weight_in(amount, language)
    return weight and tidy_grams(weight)


def _units_and_sizes(amount: str | None, language: str) -> list[str]:
    units = table.vocabulary("units", table.language_of(language))
    said = [units[word][0] for word in text.phrases(amount or "", units) if word in units]
    return [unit for unit in said if unit != "ambiguous"]  # The 两 of 两个 is a number.


def unit_in(amount: str | None, language: str) -> str | None:
    known = [unit for unit in _units_and_sizes(amount, language) if unit not in SIZES]
    return known[-1] if known else None


def are_other_sizes(one: str | None, other: str | None, language: str) -> bool:
    """Whether one is a small and the other a large, say. No rule gives a shop's ratio of those."""
    sizes = [set(_units_and_sizes(each, language)).intersection(SIZES) for each in (one, other)]
    return all(sizes) and sizes[0] != sizes[1]


def is_measured_alike(
    helping: Item, grams: float | None, amount: str | None, language: str
) -> bool:
    """Whether both are weighed, or both counted in one unit, or neither has an amount."""
    if grams_of(grams, amount, language):
        return helping.grams is not None
    if amount and helping.amount:
        return unit_in(amount, language) == unit_in(helping.amount, language)
    return not (amount or helping.amount or helping.grams)


def _unbracketed(amount: str | None) -> str | None:
    """`5 crackers` for `5 crackers (15 g)`, as labels put it."""
    return amount and " ".join(re.sub(r"[(（][^()（）]*[)）]", " ", amount).split())


def serving_weight(per: str, language: str) -> float | None:
    """The grams in a label's serving, whatever it calls the pieces in `5 crackers (15 g)`."""
    bracketed = re.search(r"[(（]([^()（）]*)[)）]$", per)
    return weight_in(bracketed[1] if bracketed else None, language) or weight_in(per, language)


def is_measure(amount: str | None, language: str) -> bool:
    """Whether an amount is a weight or a drink's volume, which no bare number can count."""
    return unit_in(_unbracketed(amount), language) in (*GRAMS, *_DRINK_UNITS)


def _count_and_rest(amount: str | None) -> tuple[float, str] | None:
    """2 and `grande` for `2 grande`, whether or not we know the word."""
    found = re.fullmatch(r"(\d+(?:\.\d{1,2})?)(?:/([1-9]))? ?([^\d.,/¼-¾⅐-⅞]*)", amount or "")
    if not found or not float(found[1]) or "半" in found[3] or " half" in found[3]:
        return None
    return float(found[1]) / int(found[2] or 1), found[3]


def is_one(amount: str | None) -> bool:
    """Whether an amount is one of something, such as `1 bar`, and not a weight or a volume."""
    counted = _count_and_rest(amount)
    return bool(counted and counted[0] == 1 and counted[1] not in (*GRAMS, *MILLILITRES))


def portions_of(helping: Item, language: str) -> tuple[Portion, ...]:
    """A helping as one serving. If it was "2 slices", a slice is half of it.

    One that nobody weighed is reckoned as 100 g, a weight that is never shown.
    """
    weight = helping.grams or _UNWEIGHED_G
    portions = {"serving": weight}
    amount = _unbracketed(helping.amount)
    unit = unit_in(amount, language) or "item"
    if amount and unit not in GRAMS:
        single = _PLAIN._replace(name=helping.name or "", portions=(Portion(unit, 1),))
        with suppress(CoachError):
            portions[unit] = weight / foods.parse_amount(amount, single, language)
            if unit in _DRINK_UNITS:  # A food that has a glass takes `oz` as fluid ounces.
                portions["glass"] = portions[unit] / MILLILITRES[unit] * MILLILITRES["cup"]
    return tuple(map(Portion._make, portions.items()))


def factor(
    helping: Item, grams: float | None, amount: str | None, language: str, food: Food | None = None
) -> float | None:
    """How many times the helping a new amount is; None if the two cannot be compared.

    `food` is the table's, whose portions can turn a cup or a slice into grams.
    """
    new_grams = grams or weight_in(amount, language)
    if new_grams and helping.grams:
        return new_grams / helping.grams
    if not (grams or amount):
        return 1
    if amount and values.fold(amount) == values.fold(helping.amount or ""):
        return 1
    old, new = _count_and_rest(_unbracketed(helping.amount)), _count_and_rest(amount)
    if old and new:
        # "2" after "1 large" is two large ones, but after "150 g" it is no weight.
        is_count = not new[1] and not is_measure(helping.amount, language)
        if is_count or text.phrase(old[1]) == text.phrase(new[1]):
            return new[0] / old[0]
    if food:
        new_grams = grams or weight_in(amount, language, food)
        old_grams = helping.grams or weight_in(helping.amount, language, food)
        if new_grams and old_grams:
            return new_grams / old_grams
    return _by_its_own_portions(helping, amount, language) if amount else None


def _by_its_own_portions(helping: Item, amount: str, language: str) -> float | None:
    portions, unit = portions_of(helping, language), unit_in(amount, language)
    is_fluid_ounces = unit == "oz" and "glass" in dict(portions)
    if unit in GRAMS and not is_fluid_ounces:
        return None
    if unit is None and len(portions) > 1 and not is_measure(helping.amount, language):
        # "Half" after "2 cups" is half a cup, as "1" is one cup.
        portions = (Portion("item", portions[1].grams),)
    itself = _PLAIN._replace(name=helping.name or "", portions=portions)
    weight = weight_in(amount, language, itself)
    return weight and weight / (helping.grams or _UNWEIGHED_G)


def resized(
    helping: Item, grams: float | None, amount: str | None, language: str, food: Food | None = None
) -> Item | None:
    """The helping in a new amount; None if the two cannot be compared."""
    times = factor(helping, grams, amount, language, food)
    if times is None:
        return None
    new = scaled(helping, times)
    return new._replace(grams=grams or new.grams, amount=amount)


def scaled(helping: Item, times: float) -> Item:
    """Its amount follows, so that a later edit or a correction still knows how much this was."""
    amount = helping.amount
    if counted := _count_and_rest(_unbracketed(amount)):
        amount = f"{tidy(counted[0] * times):g} {counted[1]}".strip()
    elif amount:
        amount = f"{times:g} x {amount}"
    elif helping.basis and not helping.grams:
        amount = f"{times:g} serving"
    grams = helping.grams and tidy_grams(helping.grams * times)
    return helping._replace(figures=(helping.figures * times).rounded(), grams=grams, amount=amount)
