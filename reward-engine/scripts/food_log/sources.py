"""Anything that an amount can be taken of: a food of the table, or a helping of known figures."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from coachkit import foods
from coachkit.command.errors import CoachError, shown
from coachkit.foods import Food
from coachkit.nutrition import tidy
from coachkit.records.meal_items import Item
from food_log import helpings

if TYPE_CHECKING:
    from food_log.reply_types import FoodRow, PortionRow


class Source(NamedTuple):
    """`serving` is the known helping that `food` was made from; a food of the table has none."""

    food: Food
    serving: Item | None = None

    def helping(self, grams: float | None, amount: str | None, language: str) -> Item:
        """So much of it. Raises `unknown_portion` for an amount that it cannot be measured in."""
        if self.serving is None:
            weight = grams or foods.parse_amount(amount or "", self.food, language)
            figures = self.food.nutrients(weight).rounded()
            shown_weight = helpings.tidy_grams(weight)
            return Item(self.food.name, figures, shown_weight, amount, self.food.id, "table")
        serving = self.serving
        is_in_pieces = helpings.unit_in(serving.amount, language) in (
            None,
            "item",
            "piece",
            "slice",
        )
        if not (is_in_pieces or helpings.unit_in(amount, language)):
            serving = serving._replace(amount=None)  # "1" of a shake of 2 scoops is one shake.
        if item := helpings.resized(serving, grams, amount, language):
            return item
        known = ", ".join(portion["name"] for portion in self.row(language)["portions"])
        message = f"{shown(self.food.name)} cannot be measured in that way. It has {known}."
        raise CoachError(message, "unknown_portion")

    def row(self, language: str) -> FoodRow:
        is_weighed = self.serving is None or self.serving.grams is not None
        portions: list[PortionRow] = [
            {
                "name": foods.portion_text(self.food, unit, 1, language),
                "grams": tidy(grams) if is_weighed else None,
            }
            for unit, grams in self.food.portions
        ]
        figures = self.food.per_100g.rounded()
        return {
            "id": self.food.id,
            "name": self.food.name,
            "calories": figures.calories,
            "protein": figures.protein,
            "fat": figures.fat,
            "carbs": figures.carbs,
            "fiber": figures.fiber,
            "sugar": figures.sugar,
            "saturated_fat": figures.saturated_fat,
            "sodium_mg": figures.sodium_mg,
            "per": "100 g" if is_weighed else "serving",
            "portions": portions,
            "source": self.food.source,
        }


def of_helping(item: Item, origin: str, language: str) -> Source:
    per_100g = item.figures * (100 / item.grams) if item.grams else item.figures
    portions = helpings.portions_of(item, language)
    return Source(Food(item.food_id or "", item.name or "", per_100g, portions, None, origin), item)
