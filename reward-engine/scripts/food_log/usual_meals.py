"""A person's own meals of late that fit what is left of the day."""

from __future__ import annotations

from collections import Counter
from datetime import date, timedelta
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from coachkit.foods import NamedFoods
from coachkit.nutrition import tidy
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records import meal_file, meals
from coachkit.records.meal_items import Item
from coachkit.records.meals import Meal
from coachkit.records.own_foods import full_name
from food_log import allergy_warnings
from food_log.pantry import Pantry

if TYPE_CHECKING:
    from food_log.reply_types import UsualRow

_LOOK_BACK_DAYS = 60
_MOST_USUALS = 3


class Usual(NamedTuple):
    day: date
    meal: Meal
    items: list[Item]


def _eaten_lately(person: Person, today: date, kind: str | None) -> list[Usual]:
    """The latest first. A meal that is only a number, or only water, is nothing to suggest."""
    found = []
    for ago in range(_LOOK_BACK_DAYS + 1):
        log = person.logs.day(day := today - timedelta(ago))
        for meal in reversed(log.meals if log else ()):
            if meal.calories and kind in (None, meal.kind):
                items = [each.item for each in meal_file.items_of(meal)]
                if all(item.name and not meals.names_a_meal(item.name) for item in items):
                    found.append(Usual(day, meal, items))
    return found


def _foods_of(usual: Usual) -> frozenset[str]:
    return frozenset(values.fold(full_name(item.name, item.brand)) for item in usual.items)


def that_fit(person: Person, today: date, meal: str | None, left: float | None) -> list[UsualRow]:
    """The most often eaten first, but any that they have had today last."""
    eaten = _eaten_lately(person, today, meals.kind_of(meal) if meal else None)
    times = Counter(map(_foods_of, eaten))
    had_today = {_foods_of(usual) for usual in eaten if usual.day == today}
    fitting: dict[frozenset[str], Usual] = {}
    for usual in eaten:
        if left is None or (usual.meal.calories or 0) <= left:
            fitting.setdefault(_foods_of(usual), usual)
    ranked = sorted(fitting, key=lambda names: (names in had_today, -times[names]))
    pantry, disliked = Pantry(person), NamedFoods(person.dislikes)

    def is_welcome(names: frozenset[str]) -> bool:
        return not any(
            allergy_warnings.against(item, person.avoided_foods, pantry)
            or allergy_warnings.is_among(item, disliked)
            for item in fitting[names].items
        )

    chosen = islice(filter(is_welcome, ranked), _MOST_USUALS)
    return [_row(fitting[names], times[names]) for names in chosen]


def _row(usual: Usual, times: int) -> UsualRow:
    names = [full_name(item.name, item.brand) for item in usual.items]
    return {
        "name": " + ".join(names),
        "items": names,
        "calories": tidy(usual.meal.calories or 0),
        "protein": usual.meal.protein,
        "meal": usual.meal.name,
        "date": str(usual.day),
        "times": times,
    }
