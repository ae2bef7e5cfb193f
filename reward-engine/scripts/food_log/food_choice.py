"""From what was asked to an item with figures. A loose match is never taken."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from coachkit.command.errors import CoachError, shown, warn
from coachkit.foods import table
from coachkit.nutrition import Nutrients, tidy
from coachkit.records.meal_items import Item
from coachkit.records.own_foods import key_for
from food_log import sources
from food_log.item_input import ItemInput
from food_log.pantry import Pantry
from food_log.sources import Source

if TYPE_CHECKING:
    from food_log.reply_types import FoodRow

_CANDIDATES = 5
_DISAGREEMENT = 2
_SLIGHT_KCAL = 10  # Black coffee is 2 kcal in the table and 5 in an estimate.
_SAME_SIZE = 0.25
_MENDED_BY_AN_ESTIMATE = ("no_match", "unknown_portion", "ambiguous_unit", "missing_field")


def items(asked: Sequence[ItemInput], pantry: Pantry) -> list[Item]:
    """All of them, or one error that names every food that is in doubt, with candidates."""
    understood: list[Item] = []
    errors: list[CoachError] = []
    candidates: list[FoodRow] = []
    for each in asked:
        source = _source(each, pantry)
        try:
            understood.append(_item(each, source, pantry.language))
        except CoachError as error:
            if error.code not in _MENDED_BY_AN_ESTIMATE:
                raise
            name = each.food or each.food_id or ""
            found = [source] if source else pantry.search(name, _CANDIDATES)
            candidates += (candidate.row(pantry.language) for candidate in found)
            names = "; ".join(f"{s.food.name} ({s.food.id})" for s in found if not source)
            errors.append(
                CoachError(f"{error} Candidates: {names}.", error.code) if names else error
            )
    if errors:
        advice = (
            "Nothing was saved. Give a food_id and an amount that it has, or your own calories."
        )
        message = " ".join([*map(str, errors), advice])
        raise CoachError(message, errors[0].code, candidates=candidates)
    return understood


def _source(asked: ItemInput, pantry: Pantry) -> Source | None:
    if asked.food_id:
        return pantry.by_id(asked.food_id)
    return pantry.sure(asked.food or "")


def _item(asked: ItemInput, source: Source | None, language: str) -> Item:
    guess = asked.figures.calories
    try:
        item = _measured(asked, source, language)
    except CoachError as error:
        if guess is None or error.code not in _MENDED_BY_AN_ESTIMATE or not (source or asked.food):
            raise
        return _estimated(asked, source, language)
    if guess is not None:
        low, high = sorted((guess, item.figures.calories or 0))
        if high > _DISAGREEMENT * low and high - low > _SLIGHT_KCAL:
            how = "over twice" if low == guess else "under half of"
            warn(
                f"The figure logged for {shown(item.name)} is {how} your estimate. Check the food "
                "and the amount (dry or cooked?), and edit it if it is wrong."
            )
    is_renamed = asked.food and key_for(asked.food) != key_for(item.name or "")
    figures = asked.figures.overlaid(item.figures)
    return item._replace(figures=figures, said=asked.food if is_renamed else None)


def _measured(asked: ItemInput, source: Source | None, language: str) -> Item:
    if source is None:
        raise CoachError(f"No food is surely {shown(asked.food_id or asked.food)}.", "no_match")
    if not asked.has_amount and source.food.source in table.SOURCES:
        raise CoachError(f"{shown(source.food.name)} needs grams or an amount.", "missing_field")
    return source.helping(asked.grams, asked.amount, language)


def _estimated(asked: ItemInput, source: Source | None, language: str) -> Item:
    """The model's figures. Where only the portion was in doubt, the table still gives macros."""
    figures, food_id = asked.figures, source.food.id if source else None
    if source and source.per_100g.calories:
        share = (figures.calories or 0) / source.per_100g.calories
        figures = (source.per_100g * share).rounded().overlaid(figures)
    name = asked.food or (source.food.name if source else None)
    grams = asked.grams or sources.weight_in(asked.amount, language)
    return Item(name, figures, grams, asked.amount, food_id, estimated=True)


def corrected(item: Item, asked: ItemInput, scale: float | None, pantry: Pantry) -> Item:
    """An item after an edit. Here a figure that is given is the person's word, and wins."""
    if asked.food or asked.food_id:
        item = _other_food(item, asked, pantry)
    elif asked.has_amount:
        item = _other_amount(item, asked, pantry)
    if scale is not None:
        grams = item.grams and tidy(item.grams * scale)
        item = item._replace(figures=(item.figures * scale).rounded(), grams=grams, amount=None)
    is_estimated = item.estimated or asked.figures != Nutrients()
    return item._replace(figures=item.figures.overlaid(asked.figures), estimated=is_estimated)


def _other_food(item: Item, asked: ItemInput, pantry: Pantry) -> Item:
    """The same amount of it, unless another is given: two slices stay two slices."""
    if asked.figures.calories is not None:
        return _estimated(asked, _source(asked, pantry), pantry.language)
    if not asked.has_amount:
        with suppress(CoachError):
            new = _item(asked._replace(amount=item.amount), _source(asked, pantry), pantry.language)
            if item.grams and new.grams and abs(new.grams / item.grams - 1) > _SAME_SIZE:
                warn(
                    f"That amount of {shown(new.name)} is {new.grams:g} g, where it was "
                    f"{item.grams:g} g. If the size was the same, edit --grams."
                )
            return new
        asked = asked._replace(grams=item.grams)
    return items([asked], pantry)[0]


def _other_amount(item: Item, asked: ItemInput, pantry: Pantry) -> Item:
    known = pantry.by_id(item.food_id) if item.food_id else pantry.sure(item.name or "")
    # Each way to the new figures, and what it starts from. Figures that were given come first.
    ways = [(known, item._replace(estimated=False, food_id=known.food.id))] if known else []
    if item.figures.calories is not None and (item.estimated or not (known and item.food_id)):
        logged = sources.of_helping(item, "", "", pantry.language)
        if known and known.is_weighed and item.grams:
            ways.insert(0, (known._replace(per_100g=logged.per_100g), item))
        # "1" after "2 cups" is one cup, and not the whole of it again.
        one = logged.food.portions[-1]
        counted = logged.food._replace(portions=(one,))
        ways.insert(len(ways) - bool(known), (logged._replace(food=counted), item))
    for source, start in ways:
        try:
            new = source.helping(asked.grams, asked.amount, pantry.language)
        except CoachError as error:
            if error.code not in _MENDED_BY_AN_ESTIMATE:
                raise
        else:
            return start._replace(figures=new.figures, grams=new.grams, amount=new.amount)
    if asked.figures.calories is None:
        raise CoachError(
            f"{shown(item.name)} cannot be measured in that way. Give --calories too, or --scale.",
            "unknown_portion",
            candidates=[known.row(pantry.language)] if known else [],
        )
    return item._replace(grams=asked.grams, amount=asked.amount)
