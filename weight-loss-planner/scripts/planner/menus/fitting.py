"""Choosing meals, and the amounts in them, so that a day adds up.

Each meal in turn is fitted to what the others leave, by stepping its amounts up and down while
that lowers a cost. A few rounds settle the day. Nothing is random.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, Optional

from coachkit.nutrition import Nutrients
from planner.menus.servings import Serving

CALORIE_TOLERANCE = 0.05
SHARE_TOLERANCE = 0.05  # Of the day's calories, so that a 30 % meal has 25 to 35 %.

_ROUNDS = 5
_GOOD_ENOUGH, _SIDE_DISH_COST = 3, 0.5
_SMALL_MEAL_KCAL, _LARGE_MEAL_KCAL = 250, 1400
_CARB_SHARE = 0.95  # Of a limit, where carbohydrate starts to cost.
_MARGIN = 0.4  # Grams kept clear of a limit, since each item's figures are rounded.

Ladder = Sequence[Optional[Serving]]  # A part's amounts, smallest first. None leaves it out.
Meal = list[Serving]


class MealAim(NamedTuple):
    calories: int
    shares: tuple[float, ...]
    protein: tuple[float, float]
    fat: tuple[float, float]
    most_carbs: float


class Option(NamedTuple):
    """A meal whose foods are chosen. `handicap` is what it costs to prefer it to the first."""

    ladders: Sequence[Ladder]
    handicap: float


def _total(servings: Iterable[Serving]) -> Nutrients:
    return sum((served.nutrients for served in servings), Nutrients())


def _fits(day: Sequence[Meal], aim: MealAim) -> bool:
    meals = [_total(meal) for meal in day]
    calories, protein, _, carbs = sum(meals, Nutrients()).energy_and_macros()
    return (
        abs(calories / aim.calories - 1) <= CALORIE_TOLERANCE * 0.8
        and aim.protein[0] + _MARGIN <= protein <= aim.protein[1] - _MARGIN
        and carbs <= aim.most_carbs - _MARGIN
        and all(
            abs((meal.calories or 0) / aim.calories - share) <= SHARE_TOLERANCE * 0.9
            for meal, share in zip(meals, aim.shares)
        )
    )


def _cost(aim: MealAim, share: float, others: Nutrients, strictness: float) -> Callable[..., float]:
    """How far a meal's calories, protein, fat and carbohydrate leave the day from its aim."""
    other_kcal, other_protein, other_fat, other_carbs = others.energy_and_macros()
    own_kcal, left_kcal = aim.calories * share, aim.calories - other_kcal
    kcal_step, fat_step = aim.calories * 0.02, aim.calories * 0.003
    middle, reach = sum(aim.protein) / 2, (aim.protein[1] - aim.protein[0]) / 2
    own_protein, left_protein = middle * share, middle - other_protein
    least_fat, most_fat = (grams - other_fat for grams in aim.fat)
    left_carbs = aim.most_carbs * _CARB_SHARE - other_carbs

    def cost(kcal: float, protein: float, fat: float, carbs: float) -> float:
        total = ((kcal - own_kcal) ** 2 + (kcal - left_kcal) ** 2) / kcal_step**2
        total += ((protein - left_protein) / reach) ** 2 * 2
        if carbs > left_carbs:
            total += ((carbs - left_carbs) / 2) ** 2
        total *= strictness
        if not least_fat <= fat <= most_fat:
            total += (max(least_fat - fat, fat - most_fat) / fat_step) ** 2
        return total + ((protein / own_protein - 1) * 2) ** 2

    return cost


def _rungs(ladder: Ladder, size: float) -> Iterator[tuple[float, ...]]:
    """Each amount's nutrients, and how odd it is in a meal of this size. Small meals stay plain."""
    extra = (1 - size) * _SIDE_DISH_COST if ladder[0] is None else 0
    for step, served in enumerate(ladder):
        odd = 3 * (step / (len(ladder) - 1) - size) ** 2 if len(ladder) > 1 else 0
        yield (*served.nutrients.energy_and_macros(), odd + extra) if served else (0, 0, 0, 0, odd)


def _settle(
    ladders: Sequence[Ladder], size: float, cost: Callable[..., float]
) -> tuple[float, Meal]:
    """The best amounts near those that are usual in a meal of this size, from 0 to 1."""
    rungs = [list(_rungs(ladder, size)) for ladder in ladders]
    steps = [round(size * (len(ladder) - 1)) for ladder in ladders]
    while True:
        now = [rung[step] for rung, step in zip(rungs, steps)]
        kcal, protein, fat, carbs, odd = map(sum, zip(*now))
        best, chosen = cost(kcal, protein, fat, carbs) + odd - 1e-9, None
        moves = [
            (part, step, [new - old for new, old in zip(rung[step], now[part])])
            for part, rung in enumerate(rungs)
            for step in (steps[part] - 1, steps[part] + 1)
            if 0 <= step < len(rung)
        ]
        for part, step, (k, p, f, c, o) in moves:
            if (trial := cost(kcal + k, protein + p, fat + f, carbs + c) + odd + o) < best:
                best, chosen = trial, [(part, step)]
        # Where no one step helps, more of one food and less of another may.
        for (part, step, a), (other, its_step, b) in () if chosen else combinations(moves, 2):
            if part != other and a[0] * b[0] < 0:
                trial = cost(
                    kcal + a[0] + b[0],
                    protein + a[1] + b[1],
                    fat + a[2] + b[2],
                    carbs + a[3] + b[3],
                )
                if (trial := trial + odd + a[4] + b[4]) < best:
                    best, chosen = trial, [(part, step), (other, its_step)]
        if not chosen:
            return best, [served for ladder, at in zip(ladders, steps) if (served := ladder[at])]
        for part, step in chosen:
            steps[part] = step


def fit(aim: MealAim, options: Callable[[int, Meal], Iterable[Option]]) -> list[Meal] | None:
    """A day that meets the aim, or None.

    `options` gives the choices for a meal, by its number and what the other meals have.
    """
    ideal = Nutrients(aim.calories, sum(aim.protein) / 2, sum(aim.fat) / 2, 0)
    if aim.most_carbs < aim.calories:
        ideal = ideal._replace(carbs=aim.most_carbs * _CARB_SHARE)
    day: list[Meal] = [[] for _ in aim.shares]
    for round_number in range(_ROUNDS):
        for index, share in enumerate(aim.shares):
            rest = [pair for at, pair in enumerate(zip(day, aim.shares)) if at != index]
            others = sum((_total(m) if m else ideal * part for m, part in rest), Nutrients())
            cost = _cost(aim, share, others, strictness=3**round_number)
            span = (aim.calories * share - _SMALL_MEAL_KCAL) / (_LARGE_MEAL_KCAL - _SMALL_MEAL_KCAL)
            lowest = float("inf")
            for option in options(index, [served for meal, _ in rest for served in meal]):
                if lowest > _GOOD_ENOUGH and option.handicap < lowest:
                    found, meal = _settle(option.ladders, min(max(span, 0), 1), cost)
                    if found + option.handicap < lowest:
                        lowest, day[index] = found + option.handicap, meal
            if not day[index]:
                return None
            if _fits(day, aim):
                return day
    return None
