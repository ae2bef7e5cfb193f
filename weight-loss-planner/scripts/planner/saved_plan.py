"""The plan that PLAN.md holds, with that file's own figures, whoever wrote it."""

from __future__ import annotations

from datetime import date, timedelta

from coachkit.body import protection
from coachkit.command.errors import CoachError, warn
from coachkit.files import reading
from coachkit.person.facts import Person
from coachkit.person.plan_reply import PlanReply
from coachkit.records import plan_file, plan_intent
from planner import in_workspace, pace, plan_output, plans, safety

_OF_THE_PERSON = (*protection.CODES, "clinician")  # Codes that follow today's facts.


def _target(person: Person, request: plans.Request) -> pace.Target:
    """A figure that the file lacks stays unknown. Protection overrules a deficit."""
    stored, today = person.plan, person.targets.today
    if today is None or stored.target is None:
        message = f"{plan_file.NAME} has no calorie target. Agree a plan, and save it with --write."
        raise CoachError(message, "no_plan")
    kcal = today.plan.kcal
    if kcal != stored.target and today.plan.deficit:
        rate = pace.rate_for(today.plan.deficit) if person.intent == "lose" else None
        return pace.Target(kcal, today.plan.deficit, rate)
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
    if not (
        person.has_pursued_goal and plan_intent.distance(person.intent, weight_kg, person.goal_kg)
    ):
        return None
    distance = plan_intent.distance(person.intent, stored.weight_kg or weight_kg, person.goal_kg)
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


def reply(person: Person) -> PlanReply:
    """The reply of `plan --saved`. Its text is PLAN.md's, unless that is no longer safe."""
    request = in_workspace.request_for(person, in_workspace.Wishes(), None)
    plan = _as_saved(person, request)
    is_stale = person.needs_replan
    if plan.target.daily_cal != person.plan.target and plan.intent == "lose":
        is_stale = True  # A condition has slowed the pace, so the saved date is out too.
        plan = plans.make(plan.request._replace(rate_kg=request.fastest_kg), person.today)
    plan = plan._replace(saved_week=person.targets.today and person.targets.today.plan.light_days)
    in_workspace.check_flags_are_known(person, plan)
    if plan.target.daily_cal < pace.ABSOLUTE_MINIMUM:
        raise CoachError(
            f"The saved target of {plan.target.daily_cal} kcal is under the safe minimum of "
            f"{pace.ABSOLUTE_MINIMUM:,}. Agree a new plan, and save it with --write.",
            "unsafe_plan",
        )
    if is_stale:
        warn(f"{plan_file.NAME} predates what now protects them, which wins. Run replan --write.")
    result = plan_output.reply(plan, person.style, fit_day=True)
    entries = person.logs.weigh_ins
    result["plan"]["under_way"] = bool(entries) and (person.today - entries[0].day).days >= 7
    if not is_stale:
        result["plan_markdown"] = reading.read_text(person.workspace.root / plan_file.NAME)
    return result
