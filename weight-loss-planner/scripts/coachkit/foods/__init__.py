"""The food table: search, household amounts and restrictions, offline and in any of its languages.

A `language` is a tag such as `en`, `es-MX` or `zh-TW`. One that the table lacks means English.
"""

from coachkit.foods.amounts import parse_amount, portion_text
from coachkit.foods.food import Content, Food, Portion
from coachkit.foods.matching import Hit, search
from coachkit.foods.mentions import NamedFoods, contents_named
from coachkit.foods.restrictions import (
    Restrictions,
    allergies,
    parse_contents,
    parse_restrictions,
    unclear,
)
from coachkit.foods.table import everyday_foods, lookup
from coachkit.nutrition import Nutrients

__all__ = [
    "Content",
    "Food",
    "Hit",
    "NamedFoods",
    "Nutrients",
    "Portion",
    "Restrictions",
    "allergies",
    "contents_named",
    "everyday_foods",
    "lookup",
    "parse_amount",
    "parse_contents",
    "parse_restrictions",
    "portion_text",
    "search",
    "unclear",
]
