"""The next target: a small step from the present one towards what the evidence supports."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from coachkit.parsing import values
from coachkit.workspace.plan_file import StoredPlan
from planner import pace, plans, safety

LARGEST_STEP_KCAL = 150
SMALLEST_STEP_KCAL = 50
DAYS_BETWEEN_STEPS = 7


class Revision(NamedTuple):
    status: str
    plan: plans.Plan
    ideal_cal: int
    why: str

    @property
    def changes_plan(self) -> bool:
        return self.status in ("adjusted", "maintenance")


def stored_intent(stored: StoredPlan, goal_kg: float | None) -> str:
    """A plan that a model wrote names no intent, but its figures show one."""
    if stored.intent:
        return stored.intent
    if (stored.deficit or 0) < 0:
        return "gain"
    return "lose" if stored.deficit or stored.rate_kg or goal_kg else "maintain"


def stored_pace(stored: StoredPlan) -> float | None:
    """The pace that the person agreed to, or None to follow the table as the goal nears."""
    if stored.made_on:
        return stored.chosen_rate_kg
    return stored.rate_kg or pace.rate_for(stored.deficit or 0) or None


def is_believable(kcal: int, request: plans.Request) -> bool:
    """An estimate under the resting burn means unlogged food, not a slow metabolism."""
    return pace.calorie_floor(request.bmr) < kcal <= values.TDEE.high


def _at_target(ideal: plans.Plan, kcal: int) -> plans.Plan:
    """The ideal plan, part of the way there.

    Its TDEE moves with the target, so the deficit, pace and date stay those that the steps
    lead to, and a losing target stays under the plan's TDEE.
    """
    shift = kcal - ideal.target.daily_cal
    return ideal._replace(
        request=ideal.request._replace(tdee=ideal.request.tdee + shift),
        target=ideal.target._replace(
            daily_cal=kcal, floor_clamped=ideal.target.floor_clamped and not shift
        ),
    )


def revise(
    request: plans.Request, old_cal: int, made_on: date | None, today: date, doubt_kcal: int = 0
) -> Revision:
    """Safety and reaching the goal act at once; everything else waits a week and takes a step.

    `doubt_kcal` is the margin of the request's TDEE. A gap inside it may be only noise.
    """
    wish, person = request.intent, request.person
    if wish == "gain" and request.goal_kg and person.weight_kg >= request.goal_kg:
        reached = plans.make(request._replace(intent="maintain"), today)
        ideal = reached._replace(request=request, safety=("goal_reached",))
    else:
        ideal = plans.make(request, today)
    wanted = ideal.target.daily_cal
    protected = safety.protections(person)
    if protected and ideal.intent == "maintain":
        ideal = ideal._replace(safety=protected)

    # A target that was low all along is a deficit too, whatever the plan calls itself.
    underfed = protected and wish == "maintain" and wanted - old_cal >= SMALLEST_STEP_KCAL
    if ideal.intent != wish or underfed:
        why = f"The plan moves to maintenance at once ({', '.join(ideal.safety)})."
        kcal = max(wanted, old_cal) if protected else wanted
        return Revision("maintenance", _at_target(ideal, kcal), wanted, why)

    too_soon = made_on is not None and (today - made_on).days < DAYS_BETWEEN_STEPS
    step = min(max(wanted - old_cal, 0 if protected else -LARGEST_STEP_KCAL), LARGEST_STEP_KCAL)
    if too_soon or abs(wanted - old_cal) < max(SMALLEST_STEP_KCAL, doubt_kcal):
        step = 0
    kcal = max(old_cal + step, ideal.floor)
    if kcal > old_cal + step:
        status, why = "adjusted", "The target was under the safety floor, so it rises to it."
    elif step:
        status, why = "adjusted", f"The target moves {step:+} kcal, towards {wanted:,}."
    elif too_soon:
        status, why = "too_soon", f"The target was set on {made_on}, less than a week ago."
    else:
        status, why = "unchanged", "The present target fits, as far as the evidence shows."
    return Revision(status, _at_target(ideal, kcal), wanted, why)
