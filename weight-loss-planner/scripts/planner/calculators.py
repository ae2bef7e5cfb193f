"""The replies of the calculator commands, in the shapes that existing callers read."""

from __future__ import annotations

import math
from datetime import date

from coachkit.body import energy, macros
from coachkit.command.errors import CoachError, warn
from coachkit.parsing import units, values
from coachkit.parsing.vocabulary import Activity
from planner import pace, plan_output, plans

Reply = dict[str, object]  # Only printed.


def bmi(weight_kg: float, height_cm: float, standard: str, age: int | None = None) -> Reply:
    index, name = energy.bmi_at_age(weight_kg, height_cm, standard, age)
    return {"bmi": index, "classification": name, "standard": standard}


def bmr(person: energy.Body, body_fat: float | None) -> Reply:
    method = "mifflin_st_jeor" if body_fat is None else "katch_mcardle"
    return {"bmr": energy.bmr(person, body_fat), "method": method}


def tdee(resting: float, activity: str, total: int | None = None) -> Reply:
    """`total` is the TDEE where it may not be the BMR's multiple, as a minor's is not."""
    total = total or energy.tdee(resting, activity)
    return {
        "bmr": resting,
        "activity": activity,
        "multiplier": energy.MULTIPLIERS[activity],
        "tdee": total,
        "tdee_low": total - energy.RANGE_KCAL,
        "tdee_high": total + energy.RANGE_KCAL,
    }


def calorie_target(burn: int, rate_kg: float) -> Reply:
    """With no BMR to go by, the floor here is the absolute minimum."""
    target = pace.losing_target(burn, rate_kg, pace.ABSOLUTE_MINIMUM) if rate_kg else None
    target = target or pace.Target(max(burn, pace.ABSOLUTE_MINIMUM), 0, 0.0)
    return {
        "tdee": burn,
        "rate_kg_per_week": target.rate_kg,
        "daily_deficit": target.deficit,
        "daily_cal": target.daily_cal,
        "daily_cal_range": energy.calorie_range(target.daily_cal),
        "floor_clamped": target.floor_clamped,
        "safety": ["pace_capped"] if rate_kg > pace.FASTEST_KG else [],
    }


def macro_targets(
    kcal: int, reference_kg: float, height_cm: float | None, mode: str, meals: int
) -> Reply:
    if kcal < pace.ABSOLUTE_MINIMUM:
        warn(f"--cal {kcal} is under {pace.ABSOLUTE_MINIMUM:,} kcal, which no plan may go below.")
    return {**macros.targets(kcal, reference_kg, height_cm, mode, meals)}


def safety_floor(resting: float) -> Reply:
    floor = pace.calorie_floor(resting)
    return {"bmr": resting, "calorie_floor": floor, "absolute_minimum": pace.ABSOLUTE_MINIMUM}


def recommend_rate(to_lose_kg: float) -> Reply:
    reply: Reply = {"to_lose_kg": to_lose_kg}
    for name, kg in pace.recommended(to_lose_kg)._asdict().items():
        reply.update({f"rate_{name}_kg": kg, f"rate_{name}_lbs": pace.in_pounds(kg)})
    return reply


def maintenance_tdee(person: energy.Body, activity: Activity) -> Reply:
    resting = energy.bmr(person)
    total = energy.daily_burn(person, activity)
    return {
        "goal_weight_kg": person.weight_kg,
        "bmr": resting,
        "maintenance_tdee": total,
        "maintenance_range": energy.calorie_range(total),
    }


def forward(request: plans.Request, today: date) -> Reply:
    plan = plans.make(request, today)
    at_goal = request.person._replace(
        weight_kg=plan.pursued_goal_kg or request.person.weight_kg,
        age=request.person.age + math.ceil((plan.weeks or 0) / 52),
    )
    return {
        **plan_output.pace_figures(plan),
        "daily_cal_range": energy.calorie_range(plan.target.daily_cal),
        "tdee": tdee(request.bmr, request.activity, request.tdee),
        "maintenance_tdee": energy.daily_burn(at_goal, request.activity),
        **plan_output.outcome(plan),
    }


def reverse(request: plans.Request, deadline: date, today: date) -> Reply:
    """What a deadline would take (`required_*`), and the plan that is safe (`safe_*`)."""
    plan = plans.make(request._replace(deadline=deadline), today)
    required = plan.chosen_rate_kg
    required_cal = None if required is None else request.tdee - pace.deficit_for(required)
    return {
        "deadline": deadline.isoformat(),
        "available_weeks": round(plans.weeks_until(deadline, today), 1),
        "required_rate_kg": required,
        "required_rate_lbs": None if required is None else pace.in_pounds(required),
        "required_daily_cal": required_cal,
        "rate_safe": required is not None and required <= pace.FASTEST_KG,
        "cal_safe": required_cal is not None and required_cal >= plan.floor,
        "safe_rate_kg": plan.target.rate_kg,
        "safe_daily_cal": plan.target.daily_cal,
        "safe_weeks": plan.weeks,
        "safe_completion": plan.completion and plan.completion.isoformat(),
        "tdee": tdee(request.bmr, request.activity, request.tdee),
        **plan_output.outcome(plan),
    }


def convert(value: float, source: str, target: str) -> float:
    values.Range(0, 100_000).check(value, "--value")
    for table in (units.KG_PER, units.CM_PER):
        if source in table and target in table:
            return round(value * table[source] / table[target], 2)
    message = f"--from {source} and --to {target} must both be weights or both be lengths."
    raise CoachError(message, "invalid_choice")
