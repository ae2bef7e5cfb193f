"""`replan`: read a workspace's logs, revise its plan, and say what changed and why."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, datetime, time
from typing import cast

from coachkit.body import protection
from coachkit.body.alerts import REGAIN_KG, Alert
from coachkit.body.expenditure import Estimate
from coachkit.command.errors import CoachError, warn, without_warnings
from coachkit.command.sibling_replies import EatingJson, Expenditure
from coachkit.parsing import clock
from coachkit.person import assessment, trend_reply
from coachkit.person.facts import Person
from coachkit.person.plan_reply import PlanJson, PlanReply
from coachkit.records import plan_file
from coachkit.workspace import Workspace
from planner import in_workspace, plan_output, plans, revision, saved_plan
from planner.revision import Revision

# A measured expenditure swings with water, so a target that followed it all would keep turning.
_MEASURED_DOUBT_KCAL, _MEASURED_SHARE = 150, 2 / 3
_FLOOR_DRIFT_KCAL = 25
_FIT = {
    "fits": "They eat near it and their weight does what it should, so the target fits.",
    "learning": "The logs do not yet show whether it suits them.",
    "not_moving": "They log near it, but their weight does not follow, so food may be unlogged.",
    "falling": "Their weight is falling faster than it should, so they must eat all of it.",
}
_WHY_WITHOUT_FIGURES = "The plan is for regular meals that give the body all it needs."


class ReplanReply(PlanReply):
    status: revision.Status
    basis: in_workspace.Basis
    expenditure: Expenditure | None
    eating: EatingJson | None
    outlook: trend_reply.OutlookJson | None
    previous_daily_cal: int
    change_kcal: int
    ideal_daily_cal: int
    reason: str
    why: str
    written: bool
    alerts: list[Alert]
    way_back: PlanJson | None


def _way_back(person: Person, request: plans.Request) -> plans.Plan | None:
    """After a regain, a plan back to where maintenance began, or to the goal if that is there."""
    if person.maintenance is None or "regain" not in person.assessment.codes:
        return None
    began_kg = person.maintenance.weight_kg
    is_near = person.goal_kg and abs(person.goal_kg - began_kg) < REGAIN_KG
    goal_kg = person.goal_kg if is_near else began_kg
    back = plans.make(
        request._replace(intent="lose", goal_kg=goal_kg, own=request.own._replace(calories=None)),
        person.today,
    )
    return back if back.intent == "lose" else None


def _source(person: Person, estimate: Estimate | None, request: plans.Request) -> str:
    """A sentence that says where the expenditure comes from."""
    name = "hand-off" if person.handoff and not person.handoff.is_formula else "formula"
    if estimate is None:
        wait = "" if person.protections else ", until there are fully logged days and weigh-ins"
        return f"Expenditure is from the {name}{wait}."
    said = (
        f"Starting from the {name}, the logs put expenditure at about {estimate.kcal:,} kcal a day "
        f"({estimate.low:,} to {estimate.high:,})."
    )
    if request.tdee > estimate.kcal:
        said += f" That is so low that food is probably unlogged; the plan uses {request.tdee:,}."
    return said


def _revised(person: Person, request: plans.Request, old_cal: int, is_settling: bool) -> Revision:
    judged, today = person.assessment, person.targets.today
    in_force = today.plan.kcal if today else old_cal
    is_measured = judged.expenditure is not None and in_force == old_cal
    drift = revision.SMALLEST_STEP_KCAL if is_settling else _FLOOR_DRIFT_KCAL
    at_floor = revision.with_floor_at(plans.make(request, person.today), old_cal, drift)
    return revision.revise(
        request._replace(bmr=at_floor.bmr),
        old_cal,
        person.timeline.changed_on(),
        person.today,
        _MEASURED_DOUBT_KCAL if is_measured else 0,
        _MEASURED_SHARE if is_measured else 1,
        is_settling=is_settling,
        is_too_high=judged.target_defeats_the_plan,
        may_fall=judged.aim.may_lose_kg is None and not judged.aim.was_lately_away,
        least_cal=in_force if in_force != old_cal else 0,
    )


def _request(person: Person) -> plans.Request:
    wishes = in_workspace.Wishes(person.saved_intent)
    return in_workspace.request_for(person, wishes, person.assessment.expenditure)


def _before_leaving(person: Person, old_cal: int) -> plans.Plan:
    """The plan as it stood before they left, so that a holiday's water moves no date."""
    left_on = person.assessment.left_on
    assert left_on
    if not person.needs_replan and (person.timeline.changed_on() or date.min) < left_on:
        eve = datetime.combine(left_on, time.max, person.zone)
        with without_warnings(), suppress(CoachError):  # They may not have been weighed by then.
            earlier = Person(person.workspace, str(clock.offset_of(person.now)), now=eve)
            then = _revised(earlier, _request(earlier), old_cal, is_settling=True)
            if not then.changes_plan:
                return then.plan._replace(made_on=person.today)
    saved = saved_plan.as_saved(person)
    return saved._replace(
        request=revision.with_floor_at(saved, old_cal, revision.SMALLEST_STEP_KCAL)
    )


def _reason(person: Person, revised: Revision, change_kcal: int) -> str:
    """Why the next target is what it is, as a code that the weekly report puts into words."""
    judged = person.assessment
    if person.hide_numbers:
        return "meals"
    is_short = judged.fit == "eats_under" and "under_eating" not in judged.codes
    if is_short and not revised.changes_plan:
        return "eats_under"
    if person.protections or (revised.cause == "maintenance" and "unplanned_loss" in judged.codes):
        return "health"
    if revised.cause in ("maintenance", "safety", "too_high", "settling"):
        return revised.cause
    if judged.holds_target and not change_kcal:
        return "held"
    if judged.fit in ("eats_over", "eats_under"):
        return judged.fit
    if change_kcal:
        return ("up" if change_kcal > 0 else "down") + ("" if judged.expenditure else "_estimate")
    if revised.cause != "near" and (revised.cause, judged.fit) != ("own", "not_moving"):
        return revised.cause
    is_of_weight = judged.fit != "fits" and person.avoid_weight_focus
    return "unproven" if is_of_weight else judged.fit


def _why(person: Person, revised: Revision, source: str) -> str:
    if person.hide_numbers:
        return _WHY_WITHOUT_FIGURES
    if revised.cause == "settling":
        return revised.why
    ate, fit, plan = person.assessment.eating, person.assessment.fit, revised.plan
    sentences = [source, revised.why]
    if ate and not ate.is_near_target:
        side = "over" if ate.over_target > 0 else "under"
        sentences.append(
            f"Their full days average {ate.average_calories:,} kcal, which is "
            f"{abs(ate.over_target):,} {side} the target."
        )
    elif revised.cause == "near" or fit == "not_moving":
        sentences.append(_FIT[fit])
    if plan.completion:
        sentences.append("The plan's date holds only if they eat to this target.")
    elif plan.intent == "lose" and plan.target.deficit is None:
        sentences.append("This target is no deficit, so there is no date.")
    return " ".join(sentences)


def _warn_of_doubts(person: Person) -> None:
    found = person.assessment.summary
    # Of only two weigh-ins it is the heavier that is set aside, whichever of them is the slip.
    latest = found.readings if len(found.readings) == 2 else found.readings[-1:]
    if any(each.day in found.wild for each in latest) and not person.assessment.is_settling:
        warn("The latest weigh-in is far from the rest, and one was not used. Ask which is right.")
    was_protected = set(protection.CODES).intersection(person.plan.safety)
    if person.plan.wish and was_protected and not person.protections:
        warn(f"They wished to {person.plan.wish}, and nothing now prevents it: offer `plan`.")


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
    judged = person.assessment
    estimate, ate = judged.expenditure, judged.eating
    request = _request(person)
    revised, way_back = (
        _revised(person, request, old_cal, judged.is_settling),
        _way_back(person, request),
    )
    if revised.cause == "settling":
        revised = revised._replace(plan=_before_leaving(person, old_cal))
    if take_way_back:
        if way_back is None:
            raise CoachError("There is no way_back to take: no regain alert stands.", "no_regain")
        why = "This plan leads back to the weight that they held."
        revised = Revision("adjusted", way_back, way_back.target.daily_cal, why)
    in_workspace.check_flags_are_known(person, revised.plan)
    _warn_of_doubts(person)
    change_kcal = revised.plan.target.daily_cal - old_cal
    has_new_conditions = protection.tokens(person.flags) != person.plan.conditions
    reply: ReplanReply = {
        "status": revised.status,
        "basis": in_workspace.basis_of(person, request),
        "expenditure": cast(Expenditure, estimate._asdict()) if estimate else None,
        "eating": ate
        and {"average_calories": ate.average_calories, "over_target": ate.over_target},
        "outlook": trend_reply.outlook_of(judged.summary, person.unit),
        "previous_daily_cal": old_cal,
        "change_kcal": change_kcal,
        "ideal_daily_cal": revised.ideal_cal,
        "reason": _reason(person, revised, change_kcal),
        "why": _why(person, revised, _source(person, estimate, request)),
        "written": write and (revised.changes_plan or has_new_conditions),
        "alerts": assessment.for_person(person),
        "way_back": plan_output.as_json(way_back, person.style) if way_back else None,
        **plan_output.reply(revised.plan, person.style),
    }
    if reply["written"]:
        in_workspace.save_for(person, revised.plan, is_new_goal=take_way_back)
    return reply
