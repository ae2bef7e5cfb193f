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


class Revision(NamedTuple):
    status: Status
    plan: plans.Plan
    ideal_cal: int
    why: str

    @property
    def changes_plan(self) -> bool:
        return self.status in ("adjusted", "maintenance")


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
    request: plans.Request,
    old_cal: int,
    made_on: date | None,
    today: date,
    doubt_kcal: int = 0,
    share: float = 1,
) -> Revision:
    """Safety and reaching the goal act at once; everything else waits a week and takes a step.

    `doubt_kcal` is the margin of the request's TDEE. A gap inside it may be only noise.
    A step closes this `share` of the gap.
    """
    wish, person = request.intent, request.person
    if wish == "gain" and request.goal_kg and person.weight_kg >= request.goal_kg:
        reached = plans.make(request._replace(intent="maintain"), today)
        ideal = reached._replace(request=request, safety=(*reached.safety, "goal_reached"))
    else:
        ideal = plans.make(request, today)
    wanted = ideal.target.daily_cal
    protected = safety.protections(person)
    if protected and ideal.intent == "maintain":
        ideal = ideal._replace(safety=tuple(dict.fromkeys((*protected, *ideal.safety))))

    # A target that was low all along is a deficit too, whatever the plan calls itself.
    underfed = protected and wish == "maintain" and wanted - old_cal >= SMALLEST_STEP_KCAL
    if ideal.intent != wish or underfed:
        why = f"The plan moves to maintenance at once ({', '.join(ideal.safety)})."
        kcal = max(wanted, old_cal) if protected else wanted
        return Revision("maintenance", _at_target(ideal, kcal), wanted, why)

    # A deficit that a condition forbids, or any for someone protected, does not wait either.
    is_slowed = ideal.intent == "lose" and request.fastest_kg < pace.FASTEST_KG
    needs = request.tdee - pace.deficit_for(request.fastest_kg) if is_slowed else 0
    least = max(
        ideal.floor, wanted + min(ideal.target.deficit or 0, 0) if protected else needs - doubt_kcal
    )
    too_soon = made_on is not None and (today - made_on).days < DAYS_BETWEEN_STEPS
    step = round(share * (wanted - old_cal))
    step = min(max(step, 0 if protected else -LARGEST_STEP_KCAL), LARGEST_STEP_KCAL)
    if too_soon or abs(wanted - old_cal) < max(SMALLEST_STEP_KCAL, doubt_kcal):
        step = 0
    kcal = max(old_cal + step, least)
    status: Status
    if kcal > old_cal + step:
        status, why = "adjusted", "The target was under what is safe, so it rises at once."
    elif step:
        status, why = "adjusted", f"The target moves {step:+} kcal, towards {wanted:,}."
    elif too_soon:
        status, why = "too_soon", f"The plan changed on {made_on}, less than a week ago."
    else:
        status, why = "unchanged", "The present target fits, as far as the evidence shows."
    return Revision(status, _at_target(ideal, kcal), wanted, why)


__getattr__ = old_names.kept_by(__name__)
