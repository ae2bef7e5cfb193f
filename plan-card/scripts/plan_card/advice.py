"""The first week, chosen by rule to suit the person."""

from __future__ import annotations

from coachkit import language
from coachkit.body.protection import ADULT_AGE
from coachkit.person.plan_reply import PlanJson, catalogue_of

_FEW_STEPS = 5000

# Each of these has a week of its own, about eating enough. The first that applies is used.
_OWN_WEEKS = {
    "hide_numbers": ("meals", "snacks", "company", "kindness", "talk"),
    "pregnant": ("meals", "appetite", "stroll", "thirst", "midwife"),
    "minor": ("meals", "appetite", "play", "teen_sleep", "adult"),
    "breastfeeding": ("meals", "appetite", "rest", "thirst", "midwife"),
    "underweight": ("meals", "snacks", "appetite", "rest", "doctor"),
}
# Each of these trades habits for others, in this order. Two litres a day can harm someone
# whose fluids are limited, so no clinical condition keeps `water`.
_SWAPS = {
    "avoid_weight_focus": {"weigh": "feel"},
    "two_meals": {"meals": "regular"},
    "kidney": {"protein": "salt", "water": "fluids", "thirst": "fluids"},
    "glucose_lowering_drug": {"water": "sugar"},
    "clinician": {"water": "team"},
}


def traits(plan: PlanJson) -> set[str]:
    """All that sets this person's card apart: conditions, safety codes and what follows from them.

    A plan that 1.0.0 made has no conditions.
    """
    meals = len(plan.get("macros", {}).get("allocation", ()))
    found = {*plan.get("conditions", ()), *plan.get("safety", ())}
    derived = {
        "hide_numbers": plan.get("hide_numbers"),
        "avoid_weight_focus": plan.get("avoid_weight_focus"),
        "minor": plan.get("age_years", ADULT_AGE) < ADULT_AGE,
        "two_meals": meals == 2 and not plan.get("hide_numbers"),
        "kidney": found & {"kidney_disease", "dialysis"},
    }
    return found | {name for name, holds in derived.items() if holds}


def _movement(plan: PlanJson) -> str:
    steps, activity = plan["daily_steps"], plan["activity"]
    if activity == "sedentary" or (steps is not None and steps < _FEW_STEPS):
        return "walk"
    return "strength" if activity in ("lightly_active", "moderately_active") else "sleep"


def habits(plan: PlanJson) -> list[str]:
    """Five keys of the catalogue's `card.week`."""
    found = traits(plan)
    usual = ("log", "weigh", "protein", _movement(plan), "water")
    week = list(next((own for trait, own in _OWN_WEEKS.items() if trait in found), usual))
    for trait, swaps in _SWAPS.items():
        if trait in found:
            week = [swaps.get(habit, habit) for habit in week]
    return week


def first_week(plan: PlanJson) -> list[str]:
    week = language.strings(catalogue_of(plan), "card")["week"]
    return [week[habit] for habit in habits(plan)]
