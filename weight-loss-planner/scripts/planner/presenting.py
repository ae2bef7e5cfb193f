"""A plan as JSON and as PLAN.md."""

from __future__ import annotations

from typing import Any

from coachkit.body import energy, protection
from coachkit.language.formats import Style
from coachkit.workspace import plan_file
from planner import pace, plans


def bmi_figures(plan: plans.Plan) -> dict[str, Any]:
    person, standard = plan.request.person, plan.request.bmi_standard
    figures: dict[str, Any] = {"bmi_standard": standard}
    for key, kg in (("bmi_current", person.weight_kg), ("bmi_target", plan.goal_kg)):
        figures[key], figures[f"{key}_class"] = (
            energy.classified_bmi(kg, person.height_cm, standard) if kg else (None, None)
        )
    return figures


def outcome(plan: plans.Plan) -> dict[str, Any]:
    """The keys that every reply with a plan in it shares."""
    return {
        "intent": plan.intent,
        "requested_intent": plan.request.intent,
        "safety": list(plan.safety),
        "goal_weight_kg": plan.goal_kg,
        "requested_goal_weight_kg": plan.request.goal_kg,
        "to_lose_kg": plan.to_lose_kg,
        **bmi_figures(plan),
        "bmr": plan.request.bmr,
        "calorie_floor": plan.floor,
        "macros": plans.macro_targets(plan),
    }


def pace_figures(plan: plans.Plan) -> dict[str, Any]:
    rate = plan.target.rate_kg
    return {
        "daily_cal": plan.target.daily_cal,
        "daily_deficit": plan.target.deficit,
        "floor_clamped": plan.target.floor_clamped,
        "rate_kg_per_week": rate,
        "rate_lbs_per_week": None if rate is None else pace.in_pounds(rate),
        "weeks": plan.weeks,
        "estimated_completion": plan.completion and plan.completion.isoformat(),
    }


def _reason(plan: plans.Plan) -> str:
    """Which of the catalogue's sentences explains the target."""
    if set(plan.safety) & set(protection.CODES):
        return "nourish"
    if plan.target.floor_clamped:
        return "floor" if plan.intent == "lose" else "raised"
    return plan.intent


def as_json(plan: plans.Plan, style: Style) -> dict[str, Any]:
    request, person = plan.request, plan.request.person
    return {
        "date": plan.made_on.isoformat(),
        "language": style.language,
        "units": "imperial" if style.unit == "lb" else "metric",
        "us_style": style.us,
        "sex": person.sex,
        "age_years": person.age,
        "height_cm": person.height_cm,
        "weight_kg": person.weight_kg,
        "daily_steps": request.daily_steps,
        "activity": request.activity,
        "activity_assumed": request.activity_assumed,
        "tdee": request.tdee,
        **pace_figures(plan),
        "reason": _reason(plan),
        "timeline_locked": plan.needs_goal,
        "pursued_goal_weight_kg": plan.pursued_goal_kg,
        **outcome(plan),
    }


def as_markdown(plan: plans.Plan, style: Style) -> str:
    person = plan.request.person
    stored = plan_file.StoredPlan(
        target=plan.target.daily_cal,
        deficit=plan.target.deficit,
        rate_kg=plan.target.rate_kg,
        completion=plan.completion,
        height_cm=person.height_cm,
        weight_kg=person.weight_kg,
        goal_weight_kg=plan.goal_kg if "goal_reached" in plan.safety else plan.pursued_goal_kg,
        age=person.age,
        sex=person.sex,
        activity=plan.request.activity,
        intent=plan.intent,
        made_on=plan.made_on,
        safety=plan.safety,
        chosen_rate_kg=plan.chosen_rate_kg and plan.target.rate_kg,  # As agreed, after any cap.
    )
    return plan_file.render(stored, style, _reason(plan), ask_for_goal=plan.needs_goal)


def reply(plan: plans.Plan, style: Style) -> dict[str, Any]:
    return {"plan": as_json(plan, style), "plan_markdown": as_markdown(plan, style)}
