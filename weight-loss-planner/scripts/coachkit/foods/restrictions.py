"""What a person avoids, read from their own words, and whether a food goes against it."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple, cast

from coachkit.foods import table, text
from coachkit.foods.food import Content, Food

# Marks a diet, such as kosher, that asks more than leaving things out.
PARTLY = "?"

_COMMAS = dict.fromkeys(map(ord, ";\n，；、。"), ",")


class Restrictions(NamedTuple):
    """`not_understood` has each part of the text that says more than `avoid` holds."""

    avoid: frozenset[Content] = frozenset()
    not_understood: tuple[str, ...] = ()

    def conflicts(self, food: Food) -> frozenset[Content]:
        """What is avoided and in the food, going by its name where its contents are unknown.

        This is a reminder. That there is none never means that a food is safe.
        """
        if food.contains is not None:
            return self.avoid & food.contains
        ingredients = table.vocabulary("ingredients")
        said = text.phrases(food.name, {*ingredients, *table.vocabulary("diets")})
        named = {content for word in said for content in ingredients.get(word, ())}
        return self.avoid.intersection(named)

    def allows(self, food: Food) -> bool:
        """Whether we may suggest the food: all is understood, and it is known to be free of it."""
        unknown = bool(self.avoid) and food.contains is None
        return not (self.not_understood or unknown or self.conflicts(food))


def parse_restrictions(typed: str | Iterable[str]) -> Restrictions:
    """Read "vegetarian, nut allergy", 海鲜过敏 or a list of such, in any of our languages."""
    whole = typed if isinstance(typed, str) else "\n".join(typed)
    meanings = {
        **table.vocabulary("restriction asides"),
        **table.vocabulary("ingredients"),
        **table.vocabulary("diets"),
    }
    avoid: set[str] = set()
    unread = []
    for part in whole.translate(_COMMAS).split(","):
        said = list(text.phrases(part, meanings))
        if " ".join(said) in table.vocabulary("no restriction"):
            continue
        found = {content for word in said for content in meanings.get(word, [PARTLY])}
        avoid |= found
        # "Allergies" alone, or a picture of a peanut, stands for something that we cannot read.
        pictured = any(unicodedata.category(character) == "So" for character in part)
        if PARTLY in found or pictured or (said and not found):
            unread.append(part.strip())
    contents = cast("frozenset[Content]", frozenset(avoid - {PARTLY}))
    return Restrictions(contents, tuple(unread))
