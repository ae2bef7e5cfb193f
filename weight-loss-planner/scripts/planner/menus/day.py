"""From a plan to `sample_meals`: what the day must add up to, and what may be in it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache

from coachkit import foods, language
from coachkit.body import macros
from coachkit.command.errors import shown, warn
from coachkit.foods import Content, Food
from coachkit.language.formats import Style
from coachkit.person.plan_reply import SampleMealJson
from planner import plans
from planner.menus import cuisine, dishes, fitting, servings
from planner.menus.fitting import Ladder, Option
from planner.menus.servings import Serving

# Some ranges are in effect one figure, such as a kidney plan's protein, or carbohydrate at its
# limit. These shares of that figure make its range.
SINGLE_FIGURE_RANGE = (0.9, 1.03)
_NARROWEST_RANGE_G = 4
_DIABETES_CARB_SHARE = 1.03  # Of the figure that the card tells them to aim for.
_SMALL_DAY_GRAMS_PER_KCAL = 0.68
_PROTEIN_RICH_SHARE, _PROTEIN_FOOD_G = 0.22, 5  # Of the calories; in 100 g.

_KINDS = {
    "keto": ("keto", "spare keto"),
    "low_carb": ("everyday", "keto", "spare", "spare keto"),
    "mediterranean": ("mediterranean", "everyday", "spare"),
}
_MODE_AVOIDS = {"plant_based": "vegan", "mediterranean": "red meat"}
_NUTS: frozenset[Content] = frozenset(("peanuts", "tree_nuts"))
_TIMES = {"meal_1": "lunch", "meal_2": "dinner"}
_TAKE_TURNS = 3  # So many of a meal's first choices rotate, so that a new target brings new food.
_STAPLES = ("white-rice", "brown-rice", "corn-tortilla", "olive-oil", "cooking-oil", "butter")
_ONCE_A_DAY = frozenset(("egg", "poultry", "beef", "pork", "fish", "shellfish"))
_LATER_KIND_COST, _LATER_CHOICE_COST, _REPEAT_COST = 6, 0.4, 2.5


def _is_protein_first(plan: plans.Plan) -> bool:
    """A weight-loss drug leaves little appetite. Kidney disease still limits protein."""
    return "weight_loss_drug" in plan.request.conditions and not _is_kidney(plan)


def _is_kidney(plan: plans.Plan) -> bool:
    return bool({"kidney_disease", "dialysis"}.intersection(plan.request.conditions))


def _span(grams: macros.Grams) -> tuple[float, float]:
    least, most = grams["min"], grams["max"]
    if most - least < _NARROWEST_RANGE_G:
        return most * SINGLE_FIGURE_RANGE[0], most * SINGLE_FIGURE_RANGE[1]
    return least, most


def _aim(plan: plans.Plan) -> fitting.DayAim | None:
    wanted, named = plans.macro_targets(plan), plan.request.conditions
    if not wanted["protein"]:  # Only their kidney team can say how much.
        return None
    protein, fat, carbs = map(_span, (wanted["protein"], wanted["fat"], wanted["carb"]))
    most_carbs = min(carbs[1], macros.MODES[plan.diet_mode].carb_limit_g)
    # Diabetes without such a drug is among the other clinical conditions.
    if {"glucose_lowering_drug", "other_clinical"}.intersection(named):
        most_carbs = min(most_carbs, wanted["carb"]["target"] * _DIABETES_CARB_SHARE)
    if most_carbs <= carbs[0]:  # On keto, a high protein target can leave room for none at all.
        return None
    calories, grams = float(plan.target.daily_cal), math.inf
    if "weight_loss_drug" in named:
        grams = calories * _SMALL_DAY_GRAMS_PER_KCAL
    if _is_protein_first(plan):
        protein = (protein[0] + (protein[1] - protein[0]) / 3, protein[1])
    shares = tuple(share["pct"] / 100 for share in wanted["allocation"])
    return fitting.DayAim(calories, shares, (protein, fat, (carbs[0], most_carbs)), grams)


def _avoided(plan: plans.Plan) -> foods.Restrictions:
    """The tags that they, their diet mode or any of their health flags rule out, and alcohol."""
    request = plan.request
    implied = ("alcohol", _MODE_AVOIDS.get(plan.diet_mode, ""), *request.person.health_flags)
    avoid = foods.parse_restrictions((*request.food_restrictions, *implied)).avoid
    # Peanuts and tree nuts are packed on the same lines, so either one rules out both.
    return foods.Restrictions(avoid | _NUTS if avoid & _NUTS else avoid)


def _kinds(plan: plans.Plan, aim: fitting.DayAim) -> tuple[str, ...]:
    """The kinds of meal to draw on, the most fitting first."""
    usual = _KINDS.get(plan.diet_mode, ("everyday", "spare"))
    if _is_kidney(plan):
        return ("kidney", "spare kidney", *(kind for kind in usual if "keto" in kind))
    least_protein, _ = aim.macros[0]
    is_rich = least_protein * 4 > aim.calories * _PROTEIN_RICH_SHARE
    return (usual[0], "lean", *usual[1:]) if is_rich else (*usual, "lean")


def _likeness(food: Food) -> frozenset[str]:
    """What makes a second food feel like the same again: eggs twice, or chicken twice."""
    if food.id in _STAPLES:
        return frozenset()
    return _ONCE_A_DAY.intersection(food.contains or ()) | {food.id}


def _is_protein(food: Food) -> bool:
    calories, protein, _, _ = food.per_100g.energy_and_macros()
    return protein * 4 >= calories * _PROTEIN_RICH_SHARE and protein >= _PROTEIN_FOOD_G


class _Kitchen:
    """The meals that one person may be offered."""

    def __init__(self, plan: plans.Plan, aim: fitting.DayAim, style: Style, name: str) -> None:
        request = plan.request
        self.meals = [share["meal"] for share in plans.macro_targets(plan)["allocation"]]
        self._cuisine, self._style = name, style
        self._kinds, self._turn = _kinds(plan, aim), plan.target.daily_cal
        self._is_protein_first = _is_protein_first(plan)
        self._restrictions = _avoided(plan)
        said = (*request.food_restrictions, *foods.allergies(request.person.health_flags))
        self._untagged = foods.NamedFoods(foods.parse_restrictions(said).not_understood)
        self._dislikes = foods.NamedFoods(request.dislikes)
        self._left_out = {each for name in request.conditions for each in cuisine.left_out(name)}
        self._allowed, self._ladder = cache(self._look_up), cache(self._measure)

    def _look_up(self, food_id: str) -> Food | None:
        food = None if food_id in self._left_out else foods.lookup(food_id, self._style.language)
        if not (food and self._restrictions.allows(food)):
            return None
        # Someone who dislikes olives does not mean olive oil.
        is_disliked = not food_id.endswith("-oil") and self._dislikes.includes(food.name, food_id)
        return None if is_disliked or self._untagged.includes(food.name, food_id) else food

    def _measure(self, food_id: str, kind: str, is_side: bool) -> Ladder:
        food, amounts = self._allowed(food_id), cuisine.portions(self._cuisine, kind)[food_id]
        metric = self._style.customary.unit != "lb"
        return [servings.serving(food, amount, metric, is_side) for amount in amounts if food]

    def _is_possible(self, template: cuisine.Template) -> bool:
        parts = template.parts
        leads = filter(None, map(self._allowed, parts[0].food_ids))
        if self._is_protein_first and not any(map(_is_protein, leads)):
            return False
        return all(part.optional or any(map(self._allowed, part.food_ids)) for part in parts)

    def _option(self, template: cuisine.Template, kind: str, eaten: set[str]) -> Option:
        """Each part takes the first food that is allowed and, if it can, not yet eaten that day."""
        ladders: list[Ladder] = []
        repeats, on_plate = 0, set()
        for part in template.parts:
            allowed = [food for food in map(self._allowed, part.food_ids) if food]
            allowed = [food for food in allowed if food.id not in on_plate]
            fresh = [food for food in allowed if not _likeness(food) & eaten]
            if food := next(iter(fresh if part.optional else fresh or allowed), None):
                ladder = self._ladder(food.id, kind, part.is_side)
                ladders.append([None, *ladder] if part.optional else ladder)
                repeats += not fresh
                on_plate.add(food.id)
        return Option(template.form, ladders, repeats * _REPEAT_COST)

    def options(self, index: int, others: list[Serving]) -> Iterator[Option]:
        eaten = {like for served in others for like in _likeness(served.food)}
        time = _TIMES.get(self.meals[index], self.meals[index])
        for rank, kind in enumerate(self._kinds):
            possible = list(filter(self._is_possible, cuisine.templates(self._cuisine, kind, time)))
            turn = self._turn // _TAKE_TURNS**index % min(_TAKE_TURNS, len(possible) or 1)
            for place, template in enumerate([*possible[turn:], *possible[:turn]]):
                option = self._option(template, kind, eaten)
                later = rank * _LATER_KIND_COST + place * _LATER_CHOICE_COST
                yield option._replace(handicap=option.handicap + later)


def sample_meals(
    plan: plans.Plan, style: Style, cuisine_name: str | None = None
) -> list[SampleMealJson] | None:
    """The fitted day, in the catalogue's cuisine unless another is named. None if there is none.

    Nobody with an eating disorder is given portions, and after bariatric surgery a day's food
    cannot be eaten in two or three sittings.
    """
    aim = _aim(plan)
    if not aim or {"eating_disorder", "bariatric_surgery"}.intersection(plan.request.conditions):
        return None
    if unclear := foods.unclear(plan.request.food_restrictions):
        for text in unclear:
            warn(
                f"The restriction {shown(text)} is not fully understood, so there is no sample day."
            )
        return None
    name = cuisine_name or language.strings(style.language, "menu")["cuisine"]
    kitchen = _Kitchen(plan, aim, style, name)
    day = fitting.fit(aim, kitchen.options)
    if day is None:
        return None
    return [_as_json(name, meal, style) for name, meal in zip(kitchen.meals, day)]


def _as_json(name: str, meal: fitting.FittedMeal, style: Style) -> SampleMealJson:
    items = [servings.as_json(served, style) for served in meal.servings]
    return {
        "meal": name,
        "text": dishes.sentence(meal.form, meal.servings, style),
        "calories": sum(item["calories"] for item in items),
        "items": items,
    }
