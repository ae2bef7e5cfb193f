"""What a stored plan aims at, which a plan that a model wrote leaves to be read off its figures."""

from __future__ import annotations

from coachkit.body import energy, protection
from coachkit.parsing.vocabulary import Intent
from coachkit.records.plan_file import StoredPlan

_KCAL_PER_WEEKLY_KG = energy.KCAL_PER_KG // 7
_NEAR_MAINTENANCE_KCAL = 150
_TARGET_MARGIN = 0.1


def intent(
    plan: StoredPlan, goal_kg: float | None, weight_kg: float | None, maintenance: int | None
) -> Intent:
    """The intent of a plan that has a target. `maintenance` is the kcal that keep the weight."""
    if plan.intent:
        return plan.intent
    if plan.deficit:
        return "gain" if plan.deficit < 0 else "lose"
    gap = plan.target - maintenance if plan.target and maintenance else None
    start_kg = plan.weight_kg or weight_kg
    if goal_kg and start_kg and goal_kg > start_kg and gap is not None and gap > 0:
        return "gain"
    eats_less = gap is None or gap < -_NEAR_MAINTENANCE_KCAL
    return "lose" if plan.rate_kg or goal_kg or eats_less else "maintain"


def is_deficit(kcal: int, maintenance: int) -> bool:
    return kcal < maintenance - _NEAR_MAINTENANCE_KCAL


def range_around(kcal: int) -> tuple[float, float]:
    margin = kcal * _TARGET_MARGIN
    return round(kcal - margin, 2), round(kcal + margin, 2)


def calorie_range(plan: StoredPlan) -> tuple[float, float] | None:
    """The kcal of a day that is on target."""
    if plan.calorie_range or not plan.target:
        return plan.calorie_range
    return range_around(plan.target)


def wish(plan: StoredPlan) -> Intent | None:
    """What was asked for, if a safety ruling gave maintenance in its place."""
    is_older = plan.baseline is None and plan.intent == "maintain"
    return plan.wish or ("lose" if is_older and set(protection.CODES) & set(plan.safety) else None)


def chosen_pace(plan: StoredPlan) -> float | None:
    """The pace that the person agreed to, or None to follow the table as the goal nears."""
    if plan.made_on:
        return plan.chosen_rate_kg
    return plan.rate_kg or round(abs(plan.deficit or 0) / _KCAL_PER_WEEKLY_KG, 2) or None


def distance(intent: Intent, weight_kg: float, goal_kg: float | None) -> float | None:
    """Kilograms to go, or None if there is no goal in the direction of the intent."""
    direction = {"lose": -1, "gain": 1}.get(intent, 0)
    to_go = 0 if goal_kg is None else round((goal_kg - weight_kg) * direction, 1)
    return to_go if to_go > 0 else None


def pursued(intent: Intent, weight_kg: float, goal_kg: float | None) -> float | None:
    """The goal, unless a plan of this intent does not move towards it."""
    return goal_kg if intent == "recomp" or distance(intent, weight_kg, goal_kg) else None
