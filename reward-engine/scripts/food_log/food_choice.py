"""From what was asked to an item: whose figures are stored. A loose match is never taken."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from coachkit.command.errors import CoachError, shown, warn
from coachkit.nutrition import Nutrients
from coachkit.records.meal_items import Item
from coachkit.records.own_foods import full_name, key_for
from food_log import helpings
from food_log.item_input import ItemInput
from food_log.pantry import Pantry
from food_log.sources import Source

# The widest factor from the model's estimate at which another figure is taken for the same food.
# The table is surer of a weight than of what one slice or one serving weighs.
WEIGHED, COUNTED, CORRECTED = 1.5, 1.2, 1.5
_SAME_RECIPE = 1.2  # Within this factor of calories, a food is taken to have the same macros.
_SLIGHT_KCAL = 10  # Black coffee is 2 kcal in the table and 5 in an estimate.
_SLIGHT_G = 1
_ADDED_IN_COOKING = ("sugar", "sodium_mg")  # The model may know of more than the table's recipe.
_CANDIDATES = 5
_COUNTS = ("", "item", "piece", "serving")
_MENDED_BY_AN_ESTIMATE = ("no_match", "unknown_portion", "ambiguous_unit", "missing_field")


def items(asked: Sequence[ItemInput], pantry: Pantry) -> list[Item]:
    """All of them, or one error that names every food that is in doubt, with candidates."""
    understood: list[Item] = []
    errors: list[CoachError] = []
    candidates: list[Mapping[str, object]] = []
    for each in asked:
        source = source_for(each, pantry)
        try:
            understood.append(_item(each, source, pantry))
        except CoachError as error:
            if error.code not in _MENDED_BY_AN_ESTIMATE:
                raise
            name = each.food or each.food_id or ""
            found = [source] if source else pantry.search(name, _CANDIDATES)
            candidates += (candidate.row(pantry.language) for candidate in found)
            names = "; ".join(f"{s.food.name} ({s.food.id})" for s in found if not source)
            message = f"{error} Candidates: {names}." if names else str(error)
            errors.append(CoachError(message, error.code))
    if errors:
        advice = "Give a food_id and an amount that it has, or your own calories."
        message = " ".join([*map(str, errors), "Nothing was saved.", advice])
        raise CoachError(message, errors[0].code, candidates=candidates)
    return understood


def source_for(asked: ItemInput, pantry: Pantry) -> Source | None:
    """The table knows no brand's recipe, so it stands in for one only when there is no estimate."""
    if asked.food_id:
        return pantry.by_id(asked.food_id)
    name = asked.food or ""
    if not asked.brand:
        return pantry.sure(name)
    whole = full_name(name, asked.brand)
    if asked.figures.calories is not None:
        return pantry.own(whole)
    return pantry.sure(whole) or pantry.sure(name)


def agree(one: float | None, other: float | None, within: float) -> bool:
    low, high = sorted((one or 0, other or 0))
    return high <= within * low or high - low <= _SLIGHT_KCAL


def fitting(figures: Nutrients, calories: float | None) -> Nutrients:
    """The figures that still hold if the calories are really these.

    Much more or less energy means other fat or carbohydrate, and nothing says which.
    """
    if None in (calories, figures.calories) or agree(figures.calories, calories, _SAME_RECIPE):
        return figures
    return figures._replace(fat=None, saturated_fat=None, carbs=None, sugar=None)


def possible(figures: Nutrients) -> Nutrients:
    """Without a part that exceeds its whole, as figures from two sources can."""
    for part, whole in (("sugar", "carbs"), ("saturated_fat", "fat")):
        grams, most = getattr(figures, part), getattr(figures, whole)
        if None not in (grams, most) and grams > most + _SLIGHT_G:
            figures = figures._replace(**{part: None})
    return figures


def bare(asked: ItemInput, meal: str, pantry: Pantry) -> Item:
    """Calories with no name or with no amount. The table has no say in these."""
    if asked.food:
        return _item(asked, pantry.own(full_name(asked.food, asked.brand)), pantry)
    named = for_amount_eaten(asked._replace(food=asked.brand or meal), pantry.language)
    return as_given(named, None, pantry.language)


def _item(asked: ItemInput, source: Source | None, pantry: Pantry) -> Item:
    if not (source or asked.food):
        raise CoachError(f"No food has the id {shown(asked.food_id)}.", "no_match")
    asked = for_amount_eaten(asked, pantry.language)
    if asked.label:
        return as_given(asked, source, pantry.language)
    known = _as_corrected(asked, source, pantry) or _looked_up(asked, source, pantry.language)
    is_renamed = asked.food and key_for(asked.food) != key_for(known.name or "")
    estimate = fitting(asked.figures, known.figures.calories)
    figures = estimate.overlaid(known.figures)
    for name in _ADDED_IN_COOKING if known.basis == "table" else ():
        if (getattr(estimate, name) or 0) > (getattr(figures, name) or 0):
            figures = figures._replace(**{name: getattr(estimate, name)})
    return known._replace(
        figures=possible(figures),
        said=asked.food if is_renamed else None,
        brand=asked.brand or known.brand,
        contains=tuple(dict.fromkeys((*asked.contains, *known.contains))),
    )


def for_amount_eaten(asked: ItemInput, language: str) -> ItemInput:
    """Turn figures that are `per` another amount into those of the amount that was eaten."""
    if asked.per is None:
        return asked
    stated = Item(
        asked.food, asked.figures, helpings.serving_weight(asked.per, language), asked.per
    )
    # Nothing says how much of a label's 100 g is one bar or one serving.
    is_counted = not asked.grams and helpings.unit_in(asked.amount, language) in _COUNTS
    is_comparable = asked.has_amount and not (
        is_counted and helpings.is_measure(asked.per, language)
    )
    eaten = is_comparable and helpings.resized(stated, asked.grams, asked.amount, language)
    if not eaten:
        raise CoachError(
            f"The figures of {shown(asked.food)} are per {shown(asked.per)}. Give per as a plain "
            "amount, such as '100 g', and the amount eaten in that unit too.",
            "invalid_input",
        )
    return asked._replace(figures=eaten.figures, per=None)


def _as_corrected(asked: ItemInput, source: Source | None, pantry: Pantry) -> Item | None:
    """Their earlier correction of this food, or the label that they read, in the new amount."""
    food = source.food if source and not source.serving and not asked.brand else None
    name = full_name(asked.food, asked.brand) or (source.food.name if source else "")
    guess, language = asked.figures.calories, pantry.language
    for learned in pantry.corrections(name, food.id if food else None):
        amount = asked.amount
        is_exact = helpings.exact_factor(learned, asked.grams, amount, language) is not None
        if guess is not None and not (learned.amount or learned.grams or is_exact):
            # What they corrected had no amount, and may well have been this "1 bowl".
            count = helpings.count_in(amount, name, language)
            amount = None if count and count.number == 1 else amount
        if item := helpings.resized(learned, asked.grams, amount, language, food):
            # One unbranded name can stand for many dishes, so there the estimate must bear it out.
            is_product = asked.brand or learned.brand
            leeway = is_product and helpings.leeway(learned, asked.grams, asked.amount, language)
            within = leeway or CORRECTED
            if guess is None or within == math.inf or agree(guess, item.figures.calories, within):
                amount = asked.amount if asked.has_amount else learned.amount
                return item._replace(basis="own", amount=amount)
            break
    return None


def _looked_up(asked: ItemInput, source: Source | None, language: str) -> Item:
    """Their own food's figures; else the table's, where the estimate bears them out."""
    guess = asked.figures.calories
    try:
        item = _measured(asked, source, language)
    except CoachError as error:
        if guess is None or error.code not in _MENDED_BY_AN_ESTIMATE:
            raise
        return as_given(asked, source, language)
    if guess is None:
        if asked.brand and full_name(item.name, asked.brand) != item.name:
            warn(f"The plain {shown(item.name)} was logged, and {shown(asked.brand)} may differ.")
        return item
    if asked.brand and item.basis == "table":
        return as_given(asked, source, language)
    is_weighed = helpings.grams_of(asked.grams, asked.amount, language) is not None
    if agree(guess, item.figures.calories, WEIGHED if is_weighed else COUNTED):
        return item
    if item.basis == "table":
        # At a known weight, such a gap means that the table's food is another one.
        return as_given(asked, None if is_weighed and asked.food else source, language)
    if not agree(guess, item.figures.calories, 2):
        warn(f"Their saved {shown(item.name)} was logged, and is far from your estimate. Check it.")
    return item


def _measured(asked: ItemInput, source: Source | None, language: str) -> Item:
    if source is None:
        raise CoachError(f"No food is surely {shown(asked.food)}.", "no_match")
    if not (asked.has_amount or source.serving):
        raise CoachError(f"{shown(source.food.name)} needs grams or an amount.", "missing_field")
    return source.helping(asked.grams, asked.amount, language)


def as_given(asked: ItemInput, source: Source | None, language: str) -> Item:
    """A label's figures, or the model's. A known food fills in what an estimate leaves out."""
    figures, name = asked.figures, asked.food or (source.food.name if source else None)
    if figures.calories is None:
        raise CoachError(f"The label of {shown(name)} needs its calories.", "missing_field")
    food = source.food if source and not asked.label else None
    if food and food.per_100g.calories:
        share = figures.calories / food.per_100g.calories
        figures = (food.per_100g * share).rounded().overlaid(figures)
    return Item(
        name,
        figures,
        helpings.grams_of(asked.grams, asked.amount, language),
        asked.amount,
        food.id if food else None,
        "label" if asked.label else "estimate",
        asked.brand,
        asked.contains,
    )
