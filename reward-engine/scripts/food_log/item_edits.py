"""What an edit makes of one logged food. It scales what is stored, unless it names another food."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from coachkit.command.errors import CoachError, shown, warn
from coachkit.foods import Food
from coachkit.nutrition import Nutrients
from coachkit.records.meal_figures import by_name
from coachkit.records.meal_items import Basis, Item
from coachkit.records.own_foods import key_for
from food_log import entry_lookup, food_choice, helpings
from food_log.item_input import ItemInput
from food_log.pantry import Pantry
from food_log.sources import Source

_SAME_SIZE = 0.25


def replaced(pantry: Pantry, listed: Sequence[ItemInput], item: Item) -> list[Item]:
    """The foods of an items file, in place of one. Their figures are estimates, as in `add`."""
    if len(listed) == 1 and _is_more_of(item, listed[0]):
        return [edited(item, listed[0], None, pantry)]
    return food_choice.items(listed, pantry)


def _is_more_of(item: Item, asked: ItemInput) -> bool:
    """Whether a food is named only to give a new amount of it, so that what is stored is scaled."""
    if asked.figures.calories is not None or item.figures.calories is None or not asked.has_amount:
        return False
    is_same_brand = asked.brand is None or key_for(asked.brand) == key_for(item.brand or "")
    return is_same_brand and entry_lookup.is_called(item, asked.food_id or asked.food or "")


def edited(item: Item, asked: ItemInput, scale: float | None, pantry: Pantry) -> Item:
    """Figures that are given are the person's word, unless they stand in for what we cannot tell.

    That is so with another food, and with an amount that cannot be compared with the old one.
    """
    if asked.per and not asked.has_amount:
        asked = asked._replace(grams=item.grams, amount=item.amount)
    asked = food_choice.for_amount_eaten(asked, pantry.language)
    basis: Basis | None = "own" if _is_a_correction(item.figures, asked.figures) else None
    if (asked.food or asked.food_id) and not _is_more_of(item, asked):
        item, basis = _other_food(item, asked, pantry), None
    elif asked.has_amount:
        weight = helpings.grams_of(asked.grams, asked.amount, pantry.language)
        resized = _other_amount(item, asked, pantry)
        if resized is None:
            resized, basis = item._replace(grams=weight, amount=asked.amount), "estimate"
        item = resized
    if scale is not None:
        if item.figures == Nutrients():
            raise _no_figure(item)
        item = helpings.scaled(item, scale)
    figures = item.figures.overlaid(asked.figures)
    if item.basis and item.logged_at:  # Another skill's figures are never dropped.
        kept = food_choice.fitting(item.figures, asked.figures.calories).overlaid(asked.figures)
        kept = food_choice.possible(kept).overlaid(asked.figures)
        if lost := [name for name, old in by_name(figures).items() if old != getattr(kept, name)]:
            warn(f"Those figures leave its {', '.join(lost)} unknown. Add what you can with edit.")
        figures = kept
    return item._replace(
        figures=figures,
        basis="label" if asked.label else basis or item.basis,
        brand=asked.brand or item.brand,
        contains=asked.contains or item.contains,
    )


def _is_a_correction(stored: Nutrients, given: Nutrients) -> bool:
    """Filling in a missing fibre or sodium, to complete a total, corrects nothing."""
    is_main = given.calories is not None or given.protein is not None
    return is_main or any(None not in pair for pair in zip(stored, given))


def _no_figure(item: Item) -> CoachError:
    message = f"{shown(item.name)} has no figure of its own to scale"
    return CoachError(f"{message}. Give --calories, or --scale its whole meal.", "missing_field")


def _other_food(item: Item, asked: ItemInput, pantry: Pantry) -> Item:
    """The same amount of it, unless another is given: two slices stay two slices."""
    if asked.figures.calories is not None:
        if not asked.has_amount:
            asked = asked._replace(amount=item.amount, grams=None if item.amount else item.grams)
        return food_choice.as_given(asked, food_choice.source_for(asked, pantry), pantry.language)
    if not asked.has_amount:
        with suppress(CoachError):
            [new] = food_choice.items([asked._replace(amount=item.amount)], pantry)
            if item.grams and new.grams and abs(new.grams / item.grams - 1) > _SAME_SIZE:
                warn(
                    f"That amount of {shown(new.name)} is {new.grams:g} g, where it was "
                    f"{item.grams:g} g. If the size was the same, edit --grams."
                )
            return new
        asked = asked._replace(grams=item.grams)
    return food_choice.items([asked], pantry)[0]


def _portions_for(item: Item, pantry: Pantry) -> Food | None:
    """The table's food, if its portions can be trusted to weigh this item."""
    if item.brand or item.basis == "label":
        return None
    known = pantry.by_id(item.food_id) if item.food_id else pantry.sure(item.name or "")
    if known is None or known.serving:
        return None
    if item.grams:
        return known.food
    weight = helpings.weight_in(item.amount, pantry.language, known.food)
    tables_kcal = known.food.nutrients(weight).calories if weight else None
    is_borne_out = food_choice.agree(tables_kcal, item.figures.calories, food_choice.WEIGHED)
    return known.food if is_borne_out else None


def _is_still_the_tables(item: Item, food: Food) -> bool:
    """If so, the table's unrounded figures scale more exactly than the stored ones."""
    tables = by_name(food.nutrients(item.grams or 0).rounded())
    return item.basis == "table" and tables == by_name(item.figures)


def _other_amount(item: Item, asked: ItemInput, pantry: Pantry) -> Item | None:
    """None if the amounts cannot be compared, and the edit has calories of its own."""
    food, new = _portions_for(item, pantry), None
    if item.figures.calories is not None:
        new = helpings.resized(item, asked.grams, asked.amount, pantry.language, food)
    if new and new.grams and food and _is_still_the_tables(item, food):
        return new._replace(figures=food.nutrients(new.grams).rounded())
    if new or asked.figures.calories is not None:
        return new
    if item.figures.calories is None:
        raise _no_figure(item)
    raise CoachError(
        f"{shown(item.name)} cannot be measured in that way. Give --scale, or --calories too.",
        "unknown_portion",
        candidates=[Source(food).row(pantry.language)] if food else [],
    )
