"""The plan that PLAN.md holds, with that file's own figures, whoever wrote it."""

from __future__ import annotations

from datetime import date, timedelta

from coachkit.body import protection
from coachkit.command.errors import CoachError, warn
from coachkit.files import reading
from coachkit.workspace import aims, plan_file
from coachkit.workspace.person import Person
from coachkit.workspace.plan_reply import PlanReply
from planner import in_workspace, pace, plans, presenting, safety

_OF_THE_PERSON = (*protection.CODES, "clinician")  # Codes that follow today's facts.


def _target(person: Person, request: plans.Request) -> pace.Target:
    """A figure that the file lacks stays unknown. Protection overrules a deficit."""
    stored, kcal = person.plan, person.target_kcal
    if kcal is None:
        message = f"{plan_file.NAME} has no calorie target. Agree a plan, and save it with --write."
        raise CoachError(message, "no_plan")
    if person.intent == "maintain" or kcal != stored.target:
        return pace.Target(kcal)
    deficit, rate = stored.deficit, stored.rate_kg
    if person.protections and (deficit or 0) > 0:
        return pace.Target(kcal)
    if stored.made_on and deficit and person.intent != "recomp":
        exact = pace.rate_for(deficit)  # Our own line rounds it, if it is in pounds.
        rate = exact if rate is None or pace.in_pounds(rate) == pace.in_pounds(exact) else rate
    is_at_floor = person.intent == "lose" and kcal == pace.calorie_floor(request.bmr)
    return pace.Target(kcal, deficit, rate, is_at_floor)


def _completion(person: Person, target: pace.Target, weight_kg: float) -> date | None:
    """The saved month, while it is still ahead and the goal is still the one that it was for."""
    stored = person.plan
    month, is_overruled = stored.completion, target.daily_cal != stored.target
    if not month or is_overruled or month < person.today.replace(day=1):
        return None
    if not (person.has_pursued_goal and aims.distance(person.intent, weight_kg, person.goal_kg)):
        return None
    distance = aims.distance(person.intent, stored.weight_kg or weight_kg, person.goal_kg)
    if not (stored.made_on and distance and target.rate_kg):
        return month
    # The file keeps only the month, but the day follows from our own plan's other lines.
    exact = stored.made_on + timedelta(round(round(distance / target.rate_kg, 1) * 7))
    return exact if exact.replace(day=1) == month else month


def _as_saved(person: Person, request: plans.Request) -> plans.Plan:
    stored, target = person.plan, _target(person, request)
    ruling = safety.rule_on(request.person, request.intent, request.goal_kg, request.bmi_standard)
    codes = [code for code in ruling.codes if code in (*_OF_THE_PERSON, "goal_raised")]
    if not person.needs_replan:
        codes += [code for code in stored.safety if code not in (*_OF_THE_PERSON, *codes)]
    if target.deficit is not None:
        request = request._replace(tdee=target.daily_cal + target.deficit)
    completion = _completion(person, target, request.person.weight_kg)
    weeks = round(max((completion - person.today).days, 0) / 7, 1) if completion else None
    goal_kg, chosen = person.goal_kg, stored.chosen_rate_kg
    return plans.Plan(
        request, person.today, person.intent, goal_kg, target, chosen, weeks, completion, (*codes,)
    )


def _is_too_fast(plan: plans.Plan) -> bool:
    """Whether a condition allows less of a deficit than the saved one."""
    request, target = plan.request, plan.target
    deficit = request.tdee - target.daily_cal if target.deficit is None else target.deficit
    is_slowed = protection.needs_slow_pace(request.conditions)
    return is_slowed and plan.intent == "lose" and deficit > pace.deficit_for(request.fastest_kg)


def reply(person: Person) -> PlanReply:
    """The reply of `plan --saved`. Its text is PLAN.md's, unless that is no longer safe."""
    request = in_workspace.request_for(person, in_workspace.Wishes(), None)
    plan = _as_saved(person, request)
    is_stale = person.needs_replan
    if is_stale and _is_too_fast(plan):
        plan = plans.make(plan.request._replace(rate_kg=request.fastest_kg), person.today)
    in_workspace.check_flags_are_known(person, plan)
    if plan.target.daily_cal < pace.ABSOLUTE_MINIMUM:
        raise CoachError(
            f"The saved target of {plan.target.daily_cal} kcal is under the safe minimum of "
            f"{pace.ABSOLUTE_MINIMUM:,}. Agree a new plan, and save it with --write.",
            "unsafe_plan",
        )
    if is_stale:
        warn(f"{plan_file.NAME} predates what now protects them, which wins. Run replan --write.")
    result = presenting.reply(plan, person.style, fit_day=True)
    entries = person.logs.weigh_ins
    result["plan"]["under_way"] = bool(entries) and (person.today - entries[0].day).days >= 7
    if not is_stale:
        result["plan_markdown"] = reading.read_text(person.workspace.root / plan_file.NAME)
    return result
