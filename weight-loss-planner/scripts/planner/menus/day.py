"""From a plan to `sample_meals`: what the day must add up to, and what may be in it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from coachkit import foods, language
from coachkit.body import macros
from coachkit.command.errors import shown, warn
from coachkit.foods import Food
from coachkit.language.formats import Style
from coachkit.person.plan_reply import SampleMealJson
from planner import plans
from planner.menus import cuisine, fitting, servings
from planner.menus.fitting import Ladder, Meal, Option

# A kidney plan's protein is one figure, and a limit. These shares of it make its range.
SINGLE_FIGURE_RANGE = (0.9, 1.03)

_KINDS = {
    "keto": ("keto", "spare keto"),
    "low_carb": ("everyday", "keto", "spare", "spare keto"),
    "mediterranean": ("mediterranean", "everyday", "spare"),
}
_MODE_AVOIDS = {"plant_based": "vegan", "mediterranean": "red meat"}
_TIMES = {"meal_1": "lunch", "meal_2": "dinner"}
_TAKE_TURNS = 3  # So many of a meal's first choices rotate, so that a new target brings new food.
_STAPLES = ("white-rice", "brown-rice", "corn-tortilla", "olive-oil", "cooking-oil", "butter")
_ONCE_A_DAY = frozenset(("egg", "poultry", "beef", "pork", "fish", "shellfish"))
_LATER_KIND_COST, _LATER_CHOICE_COST, _REPEAT_COST = 6, 0.4, 2.5


def _aim(plan: plans.Plan) -> fitting.MealAim | None:
    wanted = plans.macro_targets(plan)
    if not wanted["protein"]:  # Only their kidney team can say how much.
        return None
    least, most = wanted["protein"]["min"], wanted["protein"]["max"]
    if least == most:
        least, most = (most * share for share in SINGLE_FIGURE_RANGE)
    return fitting.MealAim(
        plan.target.daily_cal,
        tuple(share["pct"] / 100 for share in wanted["allocation"]),
        (least, most),
        (wanted["fat"]["min"], wanted["fat"]["max"]),
        macros.MODES[plan.diet_mode].carb_limit_g,
    )


def _restrictions(plan: plans.Plan) -> foods.Restrictions:
    """What they said, what their diet mode or a flag such as "coeliac" implies, and alcohol."""
    said = foods.parse_restrictions(plan.request.food_restrictions)
    for text in said.not_understood:
        warn(f"The restriction {shown(text)} is not fully understood, so there is no sample day.")
    implied = ("alcohol", _MODE_AVOIDS.get(plan.diet_mode, ""), *plan.request.person.health_flags)
    return said._replace(avoid=said.avoid | foods.parse_restrictions(implied).avoid)


def _kinds(plan: plans.Plan) -> tuple[str, ...]:
    """The kinds of meal to draw on, the most fitting first."""
    usual = _KINDS.get(plan.diet_mode, ("everyday", "spare"))
    if not {"kidney_disease", "dialysis"}.intersection(plan.request.conditions):
        return usual
    return ("kidney", "spare kidney", *(kind for kind in usual if "keto" in kind))


def _likeness(food: Food) -> frozenset[str]:
    """What makes a second food feel like the same again: eggs twice, or chicken twice."""
    if food.id in _STAPLES:
        return frozenset()
    return _ONCE_A_DAY.intersection(food.contains or ()) | {food.id}


class _Kitchen:
    """The meals that one person may be offered."""

    def __init__(self, plan: plans.Plan, style: Style, name: str, times: list[str]) -> None:
        self._cuisine, self._times, self._style = name, times, style
        self._kinds, self._turn = _kinds(plan), plan.target.daily_cal
        self._restrictions = _restrictions(plan)
        named = plan.request.conditions
        self._left_out = {food_id for name in named for food_id in cuisine.left_out(name)}
        self._allowed, self._ladder = cache(self._look_up), cache(self._measure)

    def _look_up(self, food_id: str) -> Food | None:
        food = None if food_id in self._left_out else foods.lookup(food_id, self._style.language)
        return food if food and self._restrictions.allows(food) else None

    def _measure(self, food: Food, kind: str) -> Ladder:
        amounts = cuisine.portions(self._cuisine, kind)[food.id]
        metric = self._style.customary.unit != "lb"
        return [servings.serving(food, amount, metric) for amount in amounts]

    def _is_possible(self, template: cuisine.Template) -> bool:
        return all(part.optional or any(map(self._allowed, part.food_ids)) for part in template)

    def _option(self, template: cuisine.Template, kind: str, eaten: set[str]) -> Option:
        """Each part takes the first food that is allowed and, if it can, not yet eaten that day."""
        ladders: list[Ladder] = []
        repeats, on_plate = 0, set()
        for part in template:
            allowed = [food for food in map(self._allowed, part.food_ids) if food]
            allowed = [food for food in allowed if food.id not in on_plate]
            fresh = [food for food in allowed if not _likeness(food) & eaten]
            if food := next(iter(fresh if part.optional else fresh or allowed), None):
                ladders.append([*[None] * part.optional, *self._ladder(food, kind)])
                repeats += not fresh
                on_plate.add(food.id)
        return Option(ladders, repeats * _REPEAT_COST)

    def options(self, index: int, others: Meal) -> Iterator[Option]:
        eaten = {like for served in others for like in _likeness(served.food)}
        for rank, kind in enumerate(self._kinds):
            templates = cuisine.templates(self._cuisine, kind, self._times[index])
            possible = list(filter(self._is_possible, templates))
            turn = self._turn // _TAKE_TURNS**index % min(_TAKE_TURNS, len(possible) or 1)
            for place, template in enumerate([*possible[turn:], *possible[:turn]]):
                ladders, handicap = self._option(template, kind, eaten)
                handicap += rank * _LATER_KIND_COST + place * _LATER_CHOICE_COST
                yield Option(ladders, handicap)


def sample_meals(
    plan: plans.Plan, style: Style, cuisine_name: str | None = None
) -> list[SampleMealJson] | None:
    """The fitted day, in the catalogue's cuisine unless another is named. None if there is none.

    Nobody with an eating disorder is given portions, and after bariatric surgery a day's food
    cannot be eaten in two or three sittings.
    """
    if {"eating_disorder", "bariatric_surgery"}.intersection(plan.request.conditions):
        return None
    meals = [share["meal"] for share in plans.macro_targets(plan)["allocation"]]
    name = cuisine_name or language.strings(style.language, "menu")["cuisine"]
    kitchen = _Kitchen(plan, style, name, [_TIMES.get(meal, meal) for meal in meals])
    aim = _aim(plan)
    day = fitting.fit(aim, kitchen.options) if aim else None
    if day is None:
        return None
    listed = ([servings.as_json(served, style) for served in meal] for meal in day)
    return [
        {"meal": meal, "calories": sum(item["calories"] for item in items), "items": items}
        for meal, items in zip(meals, listed)
    ]
