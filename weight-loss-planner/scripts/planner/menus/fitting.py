"""Choosing meals, and the amounts in them, so that a day adds up.

Each meal in turn is fitted to what the others leave, by stepping its amounts up and down while
that lowers a cost. A few rounds settle the day. Nothing is random.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from operator import add, sub
from typing import NamedTuple, Optional

from planner.menus.servings import Serving

# Of the day's calories, for the day and for each meal. Rounding each item stays within 5 %.
_CALORIE_TOLERANCE, _SHARE_TOLERANCE = 0.04, 0.045
MOST_SODIUM_MG, MOST_FIBER_G, LEAST_CALCIUM_MG = 2300, 60, 600
# Where each starts to cost. The table lacks a cook's salt, so sodium keeps well clear of its limit.
_SODIUM_AIM, _FIBER_AIM, _CALCIUM_AIM = 1900, 48, 750

_ROUNDS = 6
_GOOD_ENOUGH, _SIDE_DISH_COST = 4, 0.5
_SMALL_MEAL_KCAL, _LARGE_MEAL_KCAL = 250, 1400
_MARGIN = 0.3  # Grams kept clear of a limit, since each item's figures are rounded.

Ladder = Sequence[Optional[Serving]]  # A part's amounts, smallest first. None leaves it out.
Cost = Callable[[Iterable[float]], float]


class Figures(NamedTuple):
    """What a day is fitted by. A nutrient that the table lacks for a food counts as 0."""

    calories: float = 0
    protein: float = 0
    fat: float = 0
    carbs: float = 0
    sodium_mg: float = 0
    fiber: float = 0
    calcium_mg: float = 0
    grams: float = 0


class DayAim(NamedTuple):
    """`macros` has the ranges of protein, fat and carbohydrate. `grams` is the most to eat."""

    calories: float
    shares: tuple[float, ...]
    macros: Sequence[tuple[float, float]]
    grams: float


class Option(NamedTuple):
    """A meal whose foods are chosen. `handicap` is what it costs to prefer it to the first."""

    form: str
    ladders: Sequence[Ladder]
    handicap: float


class FittedMeal(NamedTuple):
    form: str
    servings: list[Serving]


def _figures(served: Serving) -> Figures:
    each = served.nutrients
    others = each.sodium_mg or 0, each.fiber or 0, each.calcium_mg or 0
    return Figures(*each.energy_and_macros(), *others, served.grams)


def _sum(parts: Iterable[Sequence[float]]) -> Figures:
    return Figures(*map(sum, zip(*parts)))


def _fits(meals: Sequence[Figures], aim: DayAim) -> bool:
    day = _sum(meals)
    macros = zip((day.protein, day.fat, day.carbs), aim.macros)
    return (
        abs(day.calories / aim.calories - 1) <= _CALORIE_TOLERANCE
        and all(least + _MARGIN <= grams <= most - _MARGIN for grams, (least, most) in macros)
        and day.sodium_mg < MOST_SODIUM_MG
        and day.fiber < MOST_FIBER_G
        and day.calcium_mg >= LEAST_CALCIUM_MG
        and all(
            abs(meal.calories / aim.calories - share) <= _SHARE_TOLERANCE
            for meal, share in zip(meals, aim.shares)
        )
    )


def _cost(ideal: Figures, aim: DayAim, share: float, others: Figures, strictness: float) -> Cost:
    """How far a meal's figures leave the day from its aim. `odd` is the cost of its amounts."""
    left_kcal, left_protein, left_fat, left_carbs, *left = map(sub, ideal, others)
    left_sodium, left_fiber, left_calcium, left_grams = left
    own_kcal, own_protein = ideal.calories * share, ideal.protein * share
    kcal_step = ideal.calories * 0.02
    protein_reach, fat_reach, carb_reach = ((most - least) / 2 for least, most in aim.macros)

    def cost(figures: Iterable[float]) -> float:
        kcal, protein, fat, carbs, sodium, fiber, calcium, grams, odd = figures
        total = ((kcal - own_kcal) ** 2 + (kcal - left_kcal) ** 2) / kcal_step**2
        # Fourth powers leave the middle of a range free, so that portions can stay natural.
        total += ((protein - left_protein) / protein_reach) ** 4 * 8
        total += ((fat - left_fat) / fat_reach) ** 4 * 8
        total += ((carbs - left_carbs) / carb_reach) ** 4 * 8
        if sodium > left_sodium:
            total += ((sodium - left_sodium) / 200) ** 2
        if fiber > left_fiber:
            total += ((fiber - left_fiber) / 6) ** 2
        if calcium < left_calcium:
            total += ((calcium - left_calcium) / 80) ** 2
        if grams > left_grams:
            odd += ((grams - left_grams) / 80) ** 2
        return float(total * strictness + ((protein / own_protein - 1) * 2) ** 2 + odd)

    return cost


def _rungs(ladder: Ladder, size: float) -> list[tuple[float, ...]]:
    """Each amount's figures, and how odd it is in a meal of this size. Small meals stay plain."""
    extra = (1 - size) * _SIDE_DISH_COST if ladder[0] is None else 0
    rungs: list[tuple[float, ...]] = []
    for step, served in enumerate(ladder):
        odd = 3 * (step / (len(ladder) - 1) - size) ** 2 if len(ladder) > 1 else 0
        rungs.append((*_figures(served), odd + extra) if served else (*Figures(), odd))
    return rungs


def _settle(ladders: Sequence[Ladder], size: float, cost: Cost) -> tuple[float, list[Serving]]:
    """The best amounts near those that are usual in a meal of this size, from 0 to 1."""
    rungs = [_rungs(ladder, size) for ladder in ladders]
    steps = [round(size * (len(ladder) - 1)) for ladder in ladders]
    while True:
        now = [rung[step] for rung, step in zip(rungs, steps)]
        meal = [*map(sum, zip(*now))]
        best, chosen = cost(meal) - 1e-9, None
        moves = []
        for part, rung in enumerate(rungs):
            for step in (steps[part] - 1, steps[part] + 1):
                if 0 <= step < len(rung):
                    change = [*map(sub, rung[step], now[part])]
                    after = [*map(add, meal, change)]
                    moves.append((part, step, change, after))
                    if (trial := cost(after)) < best:
                        best, chosen = trial, [(part, step)]
        # Where no one step helps, more of one food and less of another may.
        pairs = () if chosen else combinations(moves, 2)
        for (part, step, change, after), (other, its_step, its_change, _) in pairs:
            is_swap = part != other and change[0] * its_change[0] < 0
            if is_swap and (trial := cost(map(add, after, its_change))) < best:
                best, chosen = trial, [(part, step), (other, its_step)]
        if not chosen:
            return best, [served for ladder, at in zip(ladders, steps) if (served := ladder[at])]
        for part, step in chosen:
            steps[part] = step


def fit(
    aim: DayAim, options: Callable[[int, list[Serving]], Iterable[Option]]
) -> list[FittedMeal] | None:
    """A day that meets the aim, or None.

    `options` gives the choices for a meal, by its number and what the other meals have.
    """
    protein, fat, carbs = (sum(span) / 2 for span in aim.macros)
    ideal = Figures(
        aim.calories, protein, fat, carbs, _SODIUM_AIM, _FIBER_AIM, _CALCIUM_AIM, aim.grams
    )
    day = [FittedMeal("", []) for _ in aim.shares]
    # A meal that is not yet chosen counts as its share of the ideal day.
    totals = [Figures(*(each * share for each in ideal)) for share in aim.shares]
    for round_number in range(_ROUNDS):
        for index, share in enumerate(aim.shares):
            rest = [at for at in range(len(day)) if at != index]
            cost = _cost(ideal, aim, share, _sum(totals[at] for at in rest), 3**round_number)
            span = (aim.calories * share - _SMALL_MEAL_KCAL) / (_LARGE_MEAL_KCAL - _SMALL_MEAL_KCAL)
            lowest = float("inf")
            for option in options(index, [served for at in rest for served in day[at].servings]):
                if lowest <= _GOOD_ENOUGH:
                    break
                if option.handicap >= lowest:
                    continue
                found, meal = _settle(option.ladders, min(max(span, 0), 1), cost)
                if found + option.handicap < lowest:
                    lowest, day[index] = found + option.handicap, FittedMeal(option.form, meal)
            if not day[index].servings:
                return None
            totals[index] = _sum(map(_figures, day[index].servings))
            if all(meal.servings for meal in day) and _fits(totals, aim):
                return day
    return None
