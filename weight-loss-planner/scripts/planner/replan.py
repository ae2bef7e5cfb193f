"""`replan`: read a workspace's logs, revise its plan, and say what changed and why."""

from __future__ import annotations

from typing import Literal, cast

from coachkit.body import protection
from coachkit.body.alerts import REGAIN_KG, Alert
from coachkit.body.expenditure import Estimate
from coachkit.command.errors import CoachError
from coachkit.command.sibling_replies import Expenditure
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.person.plan_reply import PlanJson, PlanReply
from coachkit.records import plan_file
from coachkit.workspace import Workspace
from planner import in_workspace, plan_output, plans, revision

# A measured expenditure swings with water. A target that follows all the way is soon turned back.
_MEASURED_DOUBT_KCAL, _MEASURED_SHARE = 150, 2 / 3
_WHY_WITHOUT_FIGURES = "The plan is for regular meals that give the body all it needs."

Basis = Literal["logs", "handoff", "formula"]


class ReplanReply(PlanReply):
    status: revision.Status
    basis: Basis
    expenditure: Expenditure | None
    previous_daily_cal: int
    change_kcal: int
    ideal_daily_cal: int
    why: str
    written: bool
    alerts: list[Alert]
    way_back: PlanJson | None


def _way_back(person: Person, request: plans.Request) -> plans.Plan | None:
    """After a regain, a plan back to where maintenance began, or to the goal if that is there."""
    if person.maintenance is None or "regain" not in assessment.codes(person):
        return None
    began_kg = person.maintenance.weight_kg
    is_near = person.goal_kg and abs(person.goal_kg - began_kg) < REGAIN_KG
    goal_kg = person.goal_kg if is_near else began_kg
    back = plans.make(request._replace(intent="lose", goal_kg=goal_kg), person.today)
    return back if back.intent == "lose" else None


def _basis(person: Person, estimate: Estimate | None, request: plans.Request) -> tuple[Basis, str]:
    """Where the expenditure comes from, and a sentence that says so."""
    is_handed_over = person.handoff and not person.handoff.is_formula
    name = "hand-off" if is_handed_over else "formula"
    if estimate is None:
        wait = "" if person.protections else ", until there are fully logged days and weigh-ins"
        return "handoff" if is_handed_over else "formula", f"Expenditure is from the {name}{wait}."
    said = (
        f"Starting from the {name}, the logs put expenditure at about {estimate.kcal:,} kcal a day "
        f"({estimate.low:,} to {estimate.high:,})."
    )
    if request.tdee > estimate.kcal:
        said += f" That is so low that food is probably unlogged; the plan uses {request.tdee:,}."
    return "logs", said


def replan(
    workspace: Workspace, tz_offset: str | None, write: bool, take_way_back: bool = False
) -> ReplanReply:
    """The reply of `replan`. With `write`, hold the workspace's lock."""
    person = Person(workspace, tz_offset)
    old_cal = person.plan.target
    if old_cal is None:
        message = (
            f"{plan_file.NAME} has no calorie target to revise; make a plan with `plan` first."
        )
        raise CoachError(message, "no_calorie_target_in_plan")

    estimate = person.measured()
    wishes = in_workspace.Wishes(person.saved_intent)
    request = in_workspace.request_for(person, wishes, estimate)
    caution = (_MEASURED_DOUBT_KCAL, _MEASURED_SHARE) if estimate else (0, 1)
    changed_on = person.timeline.changed_on()
    revised = revision.revise(request, old_cal, changed_on, person.today, *caution)
    way_back = _way_back(person, request)
    if take_way_back:
        if way_back is None:
            raise CoachError("There is no way_back to take: no regain alert stands.", "no_regain")
        why = "This plan leads back to the weight that they held."
        revised = revision.Revision("adjusted", way_back, way_back.target.daily_cal, why)
    in_workspace.check_flags_are_known(person, revised.plan)

    basis, source = _basis(person, estimate, request)
    has_new_conditions = protection.tokens(person.flags) != person.plan.conditions
    reply: ReplanReply = {
        "status": revised.status,
        "basis": basis,
        "expenditure": cast(Expenditure, estimate._asdict()) if estimate else None,
        "previous_daily_cal": old_cal,
        "change_kcal": revised.plan.target.daily_cal - old_cal,
        "ideal_daily_cal": revised.ideal_cal,
        "why": _WHY_WITHOUT_FIGURES if person.hide_numbers else f"{source} {revised.why}",
        "written": write and (revised.changes_plan or has_new_conditions),
        "alerts": assessment.for_person(person),
        "way_back": plan_output.as_json(way_back, person.style) if way_back else None,
        **plan_output.reply(revised.plan, person.style),
    }
    if reply["written"]:
        in_workspace.save_for(person, revised.plan, is_new_goal=take_way_back)
    return reply
