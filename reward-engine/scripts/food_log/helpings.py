"""More or less of a helping whose figures are known: a logged food, a label or a correction."""

from __future__ import annotations

import math
import re
from contextlib import suppress
from typing import NamedTuple

from coachkit import foods
from coachkit.command.errors import CoachError
from coachkit.foods import Food, Portion, table, text
from coachkit.foods.food import GRAMS, MILLILITRES, SIZES
from coachkit.nutrition import Nutrients, tidy
from coachkit.parsing import values
from coachkit.records.meal_items import Item

_WHOLES = ("", "item")  # The units of "2" and of "2 bars".
_DRINK_UNITS = ("ml", "cl", "dl", "l", "fl_oz", "pint")
_MEASURES = (*GRAMS, *_DRINK_UNITS)
_MOST_SERVINGS = 4  # A higher count, as in "20 almonds", is of the pieces in one serving.
_BARE_COUNT_LEEWAY = 2.5
_PLAIN = Food("", "it", Nutrients())
_UNWEIGHED_G = 100
_BRACKETS = r"[(（]([^()（）]*)[)）]"
_NUMBER_AND_WORDS = r"(\d+(?:\.\d{1,2})?)(?:/([1-9]))? ?(?!.*(?:半|half))([^\d.,/¼-¾⅐-⅞]*)"


class Count(NamedTuple):
    """`unit` is one of the table's, or a word that it lacks, such as "wedge". Either may be ""."""

    number: float
    unit: str
    size: str = ""


def weight_in(amount: str | None, language: str, food: Food = _PLAIN) -> float | None:
    """The grams in an amount, if they can be told. With no food that takes one such as `6 oz`."""
    with suppress(CoachError):
        return foods.parse_amount(amount, food, language) if amount else None
    return None


def tidy_grams(weight: float) -> float:
    return tidy(round(weight, 1) or weight)


def grams_of(grams: float | None, amount: str | None, language: str) -> float | None:
    """The weight that was just given, in either field. One that nobody could eat is refused."""
    try:
        weight = grams or (foods.parse_amount(amount, _PLAIN, language) if amount else None)
    except CoachError as error:
        if error.code == "out_of_range":
            raise
        return None
    return weight and tidy_grams(weight)


def serving_weight(per: str, language: str) -> float | None:
    """The grams in a label's serving, whatever it calls the pieces in `5 crackers (15 g)`."""
    bracketed = re.search(f"{_BRACKETS}$", per)
    return weight_in(bracketed and bracketed[1], language) or weight_in(per, language)


def _unbracketed(amount: str | None) -> str:
    return " ".join(re.sub(_BRACKETS, " ", amount or "").split())


def _units_and_sizes(amount: str | None, language: str) -> list[str]:
    units = table.vocabulary("units", table.language_of(language))
    said = [units[word][0] for word in text.phrases(amount or "", units) if word in units]
    return [unit for unit in said if unit != "ambiguous"]  # The 两 of 两个 is a number.


def unit_in(amount: str | None, language: str) -> str:
    known = [unit for unit in _units_and_sizes(amount, language) if unit not in SIZES]
    return known[-1] if known else ""


def is_measure(amount: str | None, language: str) -> bool:
    """Whether an amount is a weight or a drink's volume, which no bare number can count."""
    return unit_in(_unbracketed(amount), language) in _MEASURES


def _number_and_words(amount: str | None) -> tuple[float, str] | None:
    """2 and `wedges` for `2 wedges`, whether or not we know the word."""
    found = re.fullmatch(_NUMBER_AND_WORDS, _unbracketed(amount))
    if not found or not float(found[1]):
        return None
    return float(found[1]) / int(found[2] or 1), found[3]


def count_in(amount: str | None, name: str | None, language: str) -> Count | None:
    """How many of what. An amount that names the food itself, as "half a pizza" does, is items."""
    amount = _unbracketed(amount)
    unit = unit_in(amount, language)
    size = next((each for each in _units_and_sizes(amount, language) if each in SIZES), "")
    one = _PLAIN._replace(portions=(Portion(unit or "item", 1),))
    for food, counted in (one, unit), (one._replace(name=name or ""), unit or "item"):
        if weight := weight_in(amount, language, food):
            return Count(weight / GRAMS.get(unit, SIZES.get(size, 1)), counted, size)
    unknown = _number_and_words(amount)
    return unknown and Count(unknown[0], text.phrase(unknown[1]))


def portions_of(helping: Item, language: str) -> tuple[Portion, ...]:
    """A helping as one serving. If it was "2 slices", a slice is half of it.

    One that nobody weighed is reckoned as 100 g, a weight that is never shown.
    """
    weight = helping.grams or _UNWEIGHED_G
    portions = {"serving": weight}
    count = count_in(helping.amount, helping.name, language)
    if count and count.unit in (*_WHOLES, unit_in(helping.amount, language)):
        each = weight / count.number / SIZES.get(count.size, 1)
        if count.unit not in GRAMS:
            portions[count.unit or "item"] = each
        if count.unit in _DRINK_UNITS:  # A food that has a glass takes `oz` as fluid ounces.
            portions["glass"] = each / MILLILITRES[count.unit] * MILLILITRES["cup"]
    return tuple(map(Portion._make, portions.items()))


def exact_factor(
    helping: Item, grams: float | None, amount: str | None, language: str
) -> float | None:
    """How many times the helping a new amount is, where both are weighed or counted alike."""
    new_grams = grams or weight_in(amount, language)
    if new_grams and helping.grams:
        return new_grams / helping.grams
    if amount and values.fold(amount) == values.fold(helping.amount or ""):
        return 1
    old, new = (count_in(each, helping.name, language) for each in (helping.amount, amount))
    if not (amount or grams):
        new = Count(1, "") if old is None or old.number == 1 else None
    if new and not (helping.amount or helping.grams):
        old = Count(1, "") if new.number <= _MOST_SERVINGS else None
    if not (old and new) or new.size not in ("", old.size):
        return None
    if old.unit in MILLILITRES and new.unit in MILLILITRES:
        return new.number * MILLILITRES[new.unit] / (old.number * MILLILITRES[old.unit])
    is_same_unit = (
        new.unit == old.unit
        or (old.unit in _WHOLES and new.unit in _WHOLES)
        or (old.unit in _WHOLES and new.unit == "serving" and old.number == 1)
        # "Half" after "2 cups" is half a cup, but after "150 g" it is no weight.
        or (new.unit == "" and old.unit not in _MEASURES)
    )
    return new.number / old.number if is_same_unit else None


def _is_cooked(amount: str | None) -> bool:
    asides = table.vocabulary("amount asides")
    return any(asides.get(word) == ["cooked"] for word in text.phrases(amount or "", asides))


def leeway(helping: Item, grams: float | None, amount: str | None, language: str) -> float | None:
    """How far from an estimate a product's own figures can be, in a new amount, and still be meant.

    It is None where the amounts cannot be compared, as dry pasta's cannot with cooked pasta's.
    """
    is_comparable = _is_cooked(amount) == _is_cooked(helping.amount)
    if not is_comparable or exact_factor(helping, grams, amount, language) is None:
        return None
    old, new = (count_in(each, helping.name, language) for each in (helping.amount, amount))
    # After "1 pack" a bare "2" is two packs, but a bare "12" may count what is in one.
    is_bare = not (grams or (new and new.unit))
    return _BARE_COUNT_LEEWAY if is_bare and old and old.unit not in _WHOLES else math.inf


def _factor(
    helping: Item, grams: float | None, amount: str | None, language: str, food: Food | None
) -> float | None:
    """Failing an exact factor, go by the table's portions of `food`, and then the helping's own."""
    if exact := exact_factor(helping, grams, amount, language):
        return exact
    if food:
        new_grams = grams or weight_in(amount, language, food)
        old_grams = helping.grams or weight_in(helping.amount, language, food)
        if new_grams and old_grams:
            return new_grams / old_grams
    if not amount:
        return None if grams else 1
    portions, new = portions_of(helping, language), count_in(amount, helping.name, language)
    units, unit = dict(portions), unit_in(amount, language)
    if unit in GRAMS and not (unit == "oz" and "glass" in units):
        return None
    if new and new.size and (helping.brand or helping.basis == "label"):
        return None  # No rule gives the ratio of a shop's large to its small.
    if new and new.unit == "item" and "slice" in units:
        return None  # Nothing says how many slices the whole has.
    weight = weight_in(
        amount, language, _PLAIN._replace(name=helping.name or "", portions=portions)
    )
    return weight and weight / (helping.grams or _UNWEIGHED_G)


def resized(
    helping: Item, grams: float | None, amount: str | None, language: str, food: Food | None = None
) -> Item | None:
    """The helping in a new amount; None if the two cannot be compared."""
    times = _factor(helping, grams, amount, language, food)
    if times is None:
        return None
    new = scaled(helping, times)
    return new._replace(grams=grams or new.grams, amount=amount)


def scaled(helping: Item, times: float) -> Item:
    """Its amount follows, so that a later edit or a correction still knows how much this was."""
    amount = helping.amount
    if counted := _number_and_words(amount):
        amount = f"{tidy(counted[0] * times):g} {counted[1]}".strip()
    elif amount:
        amount = f"{times:g} x {amount}"
    elif helping.basis and not helping.grams:
        amount = f"{times:g} serving"
    grams = helping.grams and tidy_grams(helping.grams * times)
    return helping._replace(figures=(helping.figures * times).rounded(), grams=grams, amount=amount)
