"""Anything that an amount can be taken of: a food of the table, or a helping of known figures."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from coachkit import foods
from coachkit.command.errors import CoachError, shown
from coachkit.foods import Food, Portion, table, text
from coachkit.foods.food import GRAMS
from coachkit.nutrition import Nutrients, tidy
from coachkit.records import own_foods
from coachkit.records.meal_items import Item
from coachkit.records.own_foods import OwnFoods

if TYPE_CHECKING:
    from food_log.reply_types import FoodRow, PortionRow

_SIZES = ("small", "medium", "large")
_PLAIN = Food("", "it", Nutrients())


class Source(NamedTuple):
    """A helping that nobody weighed is reckoned as 100 g, a weight that is never shown."""

    food: Food
    per_100g: Nutrients
    is_weighed: bool = True

    def helping(self, grams: float | None, amount: str | None, language: str) -> Item:
        """So much of it. Raises `unknown_portion` for an amount that it cannot be measured in."""
        if not self.is_weighed and (grams or _unit_in(amount or "", language) in GRAMS):
            if not (grams and amount):
                message = f"The weight of {shown(self.food.name)} is not known; give servings."
                raise CoachError(message, "unknown_portion")
            return self.helping(None, amount, language)
        weight = grams or foods.parse_amount(amount or "1 serving", self.food, language)
        figures = (self.per_100g * (weight / 100)).rounded()
        shown_weight = tidy(round(weight, 1) or weight) if self.is_weighed else None
        return Item(self.food.name, figures, shown_weight, amount, self.food.id or None)

    def row(self, language: str) -> FoodRow:
        portions: list[PortionRow] = [
            {
                "name": foods.portion_text(self.food, unit, 1, language),
                "grams": tidy(grams) if self.is_weighed else None,
            }
            for unit, grams in self.food.portions
        ]
        calories, protein, fat, carbs, *_ = self.per_100g.rounded()
        return {
            "id": self.food.id,
            "name": self.food.name,
            "calories": calories,
            "protein": protein,
            "fat": fat,
            "carbs": carbs,
            "per": "100 g" if self.is_weighed else "serving",
            "portions": portions,
            "source": self.food.source,
        }


def of_table(food: Food) -> Source:
    return Source(food, food.per_100g)


def of_helping(item: Item, food_id: str, origin: str, language: str) -> Source:
    """A helping as one serving. If it was "2 slices", a slice is half of it."""
    food = _PLAIN._replace(id=food_id, name=item.name or "", source=origin)
    weight = item.grams or 100
    portions = {"serving": weight}
    unit = _unit_in(item.amount or "", language) or "item"
    if item.amount and unit not in GRAMS:
        with suppress(CoachError):
            single = food._replace(portions=(Portion(unit, 1),))
            portions[unit] = weight / foods.parse_amount(item.amount, single, language)
    food = food._replace(portions=tuple(map(Portion._make, portions.items())))
    return Source(food, item.figures * (100 / weight), item.grams is not None)


def weight_in(amount: str | None, language: str) -> float | None:
    """The grams in an amount such as `6 oz`, which needs no knowledge of the food."""
    with suppress(CoachError):
        return tidy(round(foods.parse_amount(amount, _PLAIN, language), 1)) if amount else None
    return None


def _unit_in(amount: str, language: str) -> str | None:
    units = table.vocabulary("units", table.language_of(language))
    said = [units[word][0] for word in text.phrases(amount, units) if word in units]
    known = [unit for unit in said if unit not in (*_SIZES, "ambiguous")]
    return known[-1] if known else None  # The 两 of 两个 is a number.


def of_own(own: OwnFoods, name: str, language: str) -> Source:
    item, contains = own.serving(name)
    source = of_helping(item, own_foods.id_for(name), own_foods.ORIGIN, language)
    return source._replace(food=source.food._replace(contains=contains))
