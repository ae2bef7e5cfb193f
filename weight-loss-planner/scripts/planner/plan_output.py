"""A plan as JSON and as PLAN.md."""

from __future__ import annotations

from coachkit import foods
from coachkit.body import conditions, energy, protection
from coachkit.body.baseline import Baseline
from coachkit.language.formats import Style
from coachkit.parsing import vocabulary
from coachkit.person.plan_reply import (
    BmiJson,
    OutcomeJson,
    PaceJson,
    PlanJson,
    PlanReply,
    SampleMealJson,
)
from coachkit.records import plan_text
from coachkit.records.plan_file import Maintenance, StoredPlan
from planner import pace, plan_notes, plans


def bmi_figures(plan: plans.Plan) -> BmiJson:
    person, standard = plan.request.person, plan.request.bmi_standard
    height_cm, age = person.height_cm, person.age
    now = energy.bmi_at_age(person.weight_kg, height_cm, standard, age)
    then = energy.bmi_at_age(plan.goal_kg, height_cm, standard, age) if plan.goal_kg else None
    return {
        "bmi_standard": standard,
        "bmi_current": now[0],
        "bmi_current_class": now[1],
        "bmi_target": then[0] if then else None,
        "bmi_target_class": then[1] if then else None,
    }


def outcome(plan: plans.Plan) -> OutcomeJson:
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


def pace_figures(plan: plans.Plan) -> PaceJson:
    rate = plan.target.rate_kg
    return {
        "daily_cal": plan.target.daily_cal,
        "daily_deficit": plan.target.deficit,
        "floor_clamped": plan.target.floor_clamped,
        "rate_kg_per_week": rate,
        "rate_lbs_per_week": None if rate is None else pace.in_pounds(rate),
        "weeks": plan.weeks,
        "estimated_completion": plan.completion.isoformat() if plan.completion else None,
    }


def _sample_meals(plan: plans.Plan, style: Style) -> list[SampleMealJson] | None:
    from planner.menus import day

    return day.sample_meals(plan, style)


def as_json(plan: plans.Plan, style: Style, *, fit_day: bool = False) -> PlanJson:
    request, person = plan.request, plan.request.person
    # Even the standard day for kidney disease keeps protein low, so it will not do for them.
    has_no_day = protection.leaves_protein_to_team(person.age, request.conditions)
    return {
        "date": plan.made_on.isoformat(),
        "language": style.language.partition("-")[0],
        "catalogue": style.language,
        "units": "imperial" if style.unit == "lb" else "metric",
        "unit": style.unit,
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
        "reason": plan_notes.reason(plan),
        "timeline_locked": plan.needs_goal,
        "pursued_goal_weight_kg": plan.pursued_goal_kg,
        **outcome(plan),
        "conditions": list(request.conditions),
        "hide_numbers": "eating_disorder" in request.conditions,
        "avoid_weight_focus": protection.avoids_weight_focus(person.health_flags),
        "notes": [plan_text.note(key, style) for key in plan_notes.notes(plan)],
        "food_restrictions": list(request.food_restrictions),
        "allergies": list(foods.allergies(person.health_flags)),
        "dislikes": list(request.dislikes),
        "light_days": plan.week.names if plan.week else None,
        "higher_days": plan.own.higher_days.names if plan.own.higher_days else None,
        "day_targets": dict(zip(vocabulary.WEEKDAYS, plan.day_targets)),
        "own_calories": plan.own.calories,
        "own_protein_g": plan.own.protein_g,
        "under_way": False,
        "personal_day": fit_day or has_no_day,
        "sample_meals": _sample_meals(plan, style) if fit_day and not has_no_day else None,
    }


def _stored(plan: plans.Plan) -> StoredPlan:
    request, person = plan.request, plan.request.person
    is_there = request.has_pursued_goal or plan_notes.has_reached_goal(plan)
    is_their_choice = is_there or "calories_maintain" in plan.safety
    is_overruled = request.intent != plan.intent and (plan.is_protected or not is_their_choice)
    is_holding = plan.intent == "maintain" and not (plan.is_protected or is_overruled)
    handed_over = Baseline(request.tdee, request.bmr, person, request.activity)
    began = request.maintenance or Maintenance(plan.made_on, person.weight_kg)
    avoided = (*request.food_restrictions, *foods.allergies(person.health_flags))
    return StoredPlan(
        target=plan.target.daily_cal,
        deficit=plan.target.deficit,
        rate_kg=plan.target.rate_kg,
        completion=plan.completion,
        height_cm=person.height_cm,
        weight_kg=person.weight_kg,
        goal_weight_kg=plan.goal_kg if is_holding and is_there else plan.pursued_goal_kg,
        age=person.age,
        sex=person.sex,
        activity=request.activity,
        intent=plan.intent,
        made_on=plan.made_on,
        safety=plan.safety,
        chosen_rate_kg=plan.agreed_rate_kg,
        conditions=protection.tokens(person.health_flags),
        wish=request.intent if is_overruled else None,
        baseline=request.baseline or handed_over,
        maintenance=began if is_holding else None,
        light_days=plan.week,
        own=plan.own,
        avoids=() if request.baseline else avoided,  # In a workspace the profile has them.
    )


def as_markdown(plan: plans.Plan, style: Style) -> str:
    reason, notes = plan_notes.reason(plan), plan_notes.notes(plan)
    return plan_text.render(_stored(plan), style, reason, ask_for_goal=plan.needs_goal, notes=notes)


def reply(plan: plans.Plan, style: Style, *, fit_day: bool = False) -> PlanReply:
    figures = as_json(plan, style, fit_day=fit_day)
    return {
        "plan": figures,
        "plan_markdown": as_markdown(plan, style),
        "conditions": figures["conditions"],
        "unclassified_flags": conditions.unclassified(plan.request.person.health_flags),
        "hide_numbers": figures["hide_numbers"],
    }
