"""The next target: a small step from the present one towards what the evidence supports."""

from __future__ import annotations

from datetime import date
from typing import Literal, NamedTuple

from coachkit import old_names
from planner import pace, plans, safety

LARGEST_STEP_KCAL = 150
SMALLEST_STEP_KCAL = 50
DAYS_BETWEEN_STEPS = 7

Status = Literal["adjusted", "maintenance", "too_soon", "unchanged"]
Cause = Literal["maintenance", "safety", "too_high", "step", "recent", "settling", "own", "near"]


class Revision(NamedTuple):
    status: Status
    plan: plans.Plan
    ideal_cal: int
    why: str
    cause: Cause = "step"

    @property
    def changes_plan(self) -> bool:
        return self.status in ("adjusted", "maintenance")


def _ideal(request: plans.Request, today: date) -> plans.Plan:
    """The plan that they would get if they had none, and had chosen no calories of their own."""
    request, person = request._replace(own=request.own._replace(calories=None)), request.person
    if request.intent == "gain" and request.goal_kg and person.weight_kg >= request.goal_kg:
        reached = plans.make(request._replace(intent="maintain"), today)
        return reached._replace(request=request, safety=(*reached.safety, "goal_reached"))
    ideal = plans.make(request, today)
    if ideal.intent != "maintain":
        return ideal
    return ideal._replace(safety=tuple(dict.fromkeys((*safety.protections(person), *ideal.safety))))


def with_floor_at(plan: plans.Plan, kcal: int, drift_kcal: int) -> plans.Request:
    """The plan's request, with the BMR at which `kcal` is still safe if that is only drift.

    The floor follows the weight, so a little water lifts it over a target that sat on it.
    """
    short = plan.least_cal - kcal
    return (
        plan.request._replace(bmr=plan.floor - short) if 0 < short <= drift_kcal else plan.request
    )


def _least_safe(ideal: plans.Plan, old_cal: int, doubt_kcal: int) -> int:
    request = ideal.request
    if ideal.is_protected and request.needs - old_cal >= max(SMALLEST_STEP_KCAL, doubt_kcal):
        return max(ideal.least_cal, request.needs)
    if ideal.intent == "lose":
        return max(ideal.least_cal, request.needs - pace.deficit_for(request.fastest_kg))
    return ideal.least_cal


def revise(
    request: plans.Request,
    old_cal: int,
    made_on: date | None,
    today: date,
    doubt_kcal: int = 0,
    share: float = 1,
    *,
    is_settling: bool = False,
    is_too_high: bool = False,
    may_fall: bool = True,
    least_cal: int = 0,
) -> Revision:
    """Safety and reaching the goal act at once; everything else waits a week and takes a step.

    `doubt_kcal` is the margin of the request's TDEE. A gap inside it may be only noise.
    A step closes this `share` of the gap. `least_cal` is what protection already gives them.
    """
    ideal = _ideal(request, today)
    wanted, least = ideal.target.daily_cal, max(_least_safe(ideal, old_cal, doubt_kcal), least_cal)
    is_underfed = ideal.is_protected and ideal.intent == "maintain" and least >= wanted > old_cal
    if ideal.intent != request.intent or (is_underfed and wanted - old_cal >= SMALLEST_STEP_KCAL):
        why = f"The plan moves to maintenance at once ({', '.join(ideal.safety)})."
        kcal = max(wanted, old_cal) if ideal.is_protected else wanted
        return Revision("maintenance", plans.at_calories(ideal, kcal), wanted, why, "maintenance")

    def at(kcal: int, status: Status, cause: Cause, why: str) -> Revision:
        plan = plans.at_calories(ideal, kcal)
        if own := request.own.calories:
            plan = plan._replace(own=plan.own._replace(calories=own if kcal == old_cal else kcal))
        return Revision(status, plan, wanted, why, cause)

    is_too_soon = made_on is not None and (today - made_on).days < DAYS_BETWEEN_STEPS
    may_step = not (is_too_soon or is_settling or request.own.calories)
    step = round(share * (wanted - old_cal))
    step = min(
        max(step, -LARGEST_STEP_KCAL if may_fall and not ideal.is_protected else 0),
        LARGEST_STEP_KCAL,
    )
    if not may_step or abs(wanted - old_cal) < max(SMALLEST_STEP_KCAL, doubt_kcal):
        step = 0

    if least > old_cal + step:
        why = "The target was under what is safe, so it rises at once."
        return at(max(least, old_cal + SMALLEST_STEP_KCAL), "adjusted", "safety", why)
    if is_too_high and wanted < old_cal and not request.own.calories:
        why = "The saved target is well over what they burn, so it is corrected at once."
        return at(wanted, "adjusted", "too_high", why)
    if step:
        why = f"The target moves {step:+} kcal, towards {wanted:,}."
        return at(old_cal + step, "adjusted", "step", why)
    if is_settling:
        why = "They are away or just back, so nothing changes until they have been back a week."
        return at(old_cal, "too_soon", "settling", why)
    if request.own.calories:
        why = f"They chose this target, so it stays. `plan --calories auto` would give {wanted:,}."
        return at(old_cal, "unchanged", "own", why)
    if is_too_soon:
        why = f"The plan changed on {made_on}, less than a week ago."
        return at(old_cal, "too_soon", "recent", why)
    return at(old_cal, "unchanged", "near", "The target stays.")


__getattr__ = old_names.kept_by(__name__)
