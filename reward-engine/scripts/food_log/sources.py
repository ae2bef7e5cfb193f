"""Anything that an amount can be taken of: a food of the table, or a helping of known figures."""

from __future__ import annotations

from typing import NamedTuple

from coachkit import foods
from coachkit.command.errors import CoachError, shown
from coachkit.foods import Food
from coachkit.nutrition import tidy
from coachkit.records.meal_figures import by_name
from coachkit.records.meal_items import Item
from food_log import helpings

_PIECES = ("", "item", "piece", "slice")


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
        is_in_pieces = helpings.unit_in(serving.amount, language) in _PIECES
        if not (is_in_pieces or helpings.unit_in(amount, language)):
            serving = serving._replace(amount=None)  # "1" of a shake of 2 scoops is one shake.
        if item := helpings.resized(serving, grams, amount, language):
            return item
        known = ", ".join(self._portions(language))
        message = f"{shown(self.food.name)} cannot be measured in that way. It has {known}."
        raise CoachError(message, "unknown_portion")

    def _portions(self, language: str) -> dict[str, float]:
        return {
            foods.portion_text(self.food, unit, 1, language): tidy(grams)
            for unit, grams in self.food.portions
        }

    def row(self, language: str) -> dict[str, object]:
        is_weighed = self.serving is None or self.serving.grams is not None
        portions = [
            {"name": name, "grams": grams if is_weighed else None}
            for name, grams in self._portions(language).items()
        ]
        return {
            "id": self.food.id,
            "name": self.food.name,
            **by_name(self.food.per_100g.rounded()),
            "per": "100 g" if is_weighed else "serving",
            "portions": portions,
            "source": self.food.source,
        }


def of_helping(item: Item, origin: str, language: str) -> Source:
    per_100g = item.figures * (100 / item.grams) if item.grams else item.figures
    portions = helpings.portions_of(item, language)
    return Source(Food(item.food_id or "", item.name or "", per_100g, portions, None, origin), item)
