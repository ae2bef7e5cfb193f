"""Which of the catalogue's sentences are true of a plan."""

from __future__ import annotations

from collections.abc import Iterator

from coachkit.body import conditions, protection
from coachkit.command.errors import warn
from planner import plans

_LEAST_FAST_KCAL = 50  # A day that is lighter by less is no fast.


def _goal_is_above(plan: plans.Plan) -> bool:
    """Whether a wish to lose came with a higher goal, which was then never reached by losing."""
    request = plan.request
    is_above = bool(request.goal_kg and round(request.goal_kg - request.person.weight_kg, 1) > 0)
    return "goal_reached" in plan.safety and is_above and not request.has_pursued_goal


def has_reached_goal(plan: plans.Plan) -> bool:
    is_theirs = plan.goal_kg is not None and "goal_raised" not in plan.safety
    return "goal_reached" in plan.safety and is_theirs and not _goal_is_above(plan)


def warn_of_higher_goal(plan: plans.Plan) -> None:
    if _goal_is_above(plan):
        warn(
            "The goal is above the current weight, so this plan maintains. "
            "If they want to gain, set the intent to gain."
        )


def reason(plan: plans.Plan) -> str:
    """The sentence that explains the target."""
    if "eating_disorder" in plan.request.conditions:
        return "regular_meals"
    if set(plan.safety) & set(protection.CODES):
        return "nourish"
    if plan.target.floor_clamped:
        return "floor" if plan.intent == "lose" else "raised"
    return plan.intent


def _sentences(plan: plans.Plan, code: str) -> Iterator[str]:
    named = plan.request.conditions
    if code == "health_flag":
        protecting: list[str] = [name for name in named if name in conditions.NO_DEFICIT]
        yield from protecting or [code]
    elif code == "clinician":
        superseded = "kidney_disease" if "dialysis" in named else None
        clinical: list[str] = [
            name for name in named if name in conditions.CLINICAL and name != superseded
        ]
        if protection.leaves_protein_to_team(plan.request.person.age, named):
            of_kidneys = ("kidney_disease", "dialysis")
            clinical = ["kidney_team" if name in of_kidneys else name for name in clinical]
        yield from [name for name in clinical if name != "other_clinical"] or clinical
    elif code == "underweight" and plan.intent == "gain":
        yield "underweight_gaining"
    elif code == "goal_reached" and _goal_is_above(plan):
        yield "goal_above"
    elif code == "goal_reached" and not has_reached_goal(plan):
        yield "lowest_weight"
    elif code != "goal_raised" or "goal_reached" not in plan.safety:
        yield code


def notes(plan: plans.Plan) -> list[str]:
    """A sentence for each ruling, those about health first."""
    if "eating_disorder" in plan.request.conditions:  # Every other sentence has a figure or weight.
        others = len(plan.request.conditions) > 1 or "underweight" in plan.safety
        return ["eating_disorder", "other_clinical"] if others else ["eating_disorder"]
    codes = sorted(plan.safety, key=lambda code: code not in (*protection.CODES, "clinician"))
    if protection.avoids_weight_focus(plan.request.person.health_flags):
        codes = [code for code in codes if not code.startswith(("goal_", "pace_", "timeline_"))]
        codes = ["health_flag" if code == "underweight" else code for code in codes]
    if plan.week and plan.week.regular_kcal - plan.week.light_kcal < _LEAST_FAST_KCAL:
        codes = [*(code for code in codes if code != "higher_days_fasting"), "light_days_no_room"]
    return list(dict.fromkeys(key for code in codes for key in _sentences(plan, code)))
