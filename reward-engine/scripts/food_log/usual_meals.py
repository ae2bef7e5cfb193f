"""A person's own meals of late that fit what is left of the day."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from coachkit.foods import NamedFoods
from coachkit.nutrition import tidy
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records import meal_file, meals
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog
from coachkit.records.own_foods import full_name
from food_log import entry_lookup, food_contents
from food_log.pantry import Pantry

_LOOK_BACK_DAYS = 60
_MOST_USUALS = 3
_LEAST_MEAL_KCAL = 100


class Usual(NamedTuple):
    """`entries` are all that `repeat` copies of this meal, which a file may hold in several."""

    day: date
    meal: str
    entries: DayLog
    items: list[Item]

    @property
    def foods(self) -> frozenset[str]:
        return frozenset(values.fold(full_name(item.name, item.brand)) for item in self.items)


def _eaten_lately(person: Person, today: date, kind: str | None) -> Iterator[Usual]:
    """The latest first. A meal that is only a number, or only a coffee, is nothing to suggest."""
    two_meals = entry_lookup.eats_two_meals(person)
    for ago in range(_LOOK_BACK_DAYS + 1):
        log = person.logs.day(day := today - timedelta(ago)) or DayLog()
        for meal in reversed(log.meals):
            entries = DayLog(tuple(meal_file.named(log, meal.name, two_meals)))
            is_enough = entries.calories > (
                _LEAST_MEAL_KCAL if meal.kind in meals.MAIN_MEALS else 0
            )
            if meal is entries.meals[0] and is_enough and kind in (None, meal.kind):
                items = [item for _, item in meal_file.named_items(entries.meals)]
                names = [item.name or "" for item in items]
                if not any(name == meal.name or meals.names_a_meal(name) for name in names):
                    yield Usual(day, meal.name, entries, items)


def that_fit(
    person: Person, today: date, meal: str | None, left: float | None
) -> list[dict[str, object]]:
    """The most often eaten first, but any that they have had today last."""
    eaten = list(_eaten_lately(person, today, meals.kind_of(meal) if meal else None))
    times = Counter(usual.foods for usual in eaten)
    had_today = {usual.foods for usual in eaten if usual.day == today}
    fitting: dict[frozenset[str], Usual] = {}
    for usual in eaten:
        if left is None or usual.entries.calories <= left:
            fitting.setdefault(usual.foods, usual)
    ranked = sorted(fitting.values(), key=lambda u: (u.foods in had_today, -times[u.foods]))
    pantry, disliked = Pantry(person), NamedFoods(person.dislikes)

    def is_welcome(usual: Usual) -> bool:
        return not any(
            food_contents.against(item, person.avoided_foods, pantry)
            or food_contents.is_among(item, disliked)
            for item in usual.items
        )

    chosen = islice(filter(is_welcome, ranked), _MOST_USUALS)
    return [_row(usual, times[usual.foods]) for usual in chosen]


def _row(usual: Usual, times: int) -> dict[str, object]:
    names = [full_name(item.name, item.brand) for item in usual.items]
    return {
        "name": " + ".join(names),
        "items": names,
        "calories": tidy(usual.entries.calories),
        "protein": usual.entries.protein,
        "meal": usual.meal,
        "date": str(usual.day),
        "times": times,
    }
