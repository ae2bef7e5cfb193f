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


def _is_outdated(person: Person, request: plans.Request) -> bool:
    """Whether the figures beside the target were worked out for another target or expenditure.

    In a plan that we did not save, the only sign is a deficit that the target cannot give.
    """
    stored, saved = person.plan, person.timeline.history.plans
    if stored.is_edited:
        return True
    is_ours = saved and (stored.made_on, stored.deficit) == (saved[-1].since, saved[-1].deficit)
    if is_ours and stored.target != saved[-1].kcal:  # They have changed the anchor too.
        return True
    if is_ours and not request.is_measured:
        return False
    claims_loss = stored.deficit or stored.rate_kg or stored.completion
    return person.intent == "lose" and bool(claims_loss) and (stored.target or 0) >= request.tdee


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


def _with_saved_figures(person: Person, request: plans.Request) -> plans.Plan:
    stored, target = person.plan, _target(person, request)
    if is_outdated := _is_outdated(person, request):
        warn(f"{plan_file.NAME}'s deficit, pace and date do not hold for its target. Run replan.")
        target = pace.Target(target.daily_cal)
    ruling = safety.rule_on(request.person, request.intent, request.goal_kg, request.bmi_standard)
    codes = [code for code in ruling.codes if code in (*_OF_THE_PERSON, "goal_raised")]
    if not (person.needs_replan or is_outdated):
        codes += [code for code in stored.safety if code not in (*_OF_THE_PERSON, *codes)]
    if target.deficit:
        request = request._replace(tdee=target.daily_cal + target.deficit)
    completion = None if is_outdated else _completion(person, target, request.person.weight_kg)
    weeks = round(max((completion - person.today).days, 0) / 7, 1) if completion else None
    goal_kg, chosen = person.goal_kg, stored.chosen_rate_kg
    plan = plans.Plan(
        request, person.today, person.intent, goal_kg, target, chosen, weeks, completion, (*codes,)
    )
    protein_g = plan.eater.safe_protein(request.own.protein_g)
    return plan._replace(own=request.own._replace(protein_g=protein_g), agreed_rate_kg=chosen)


def _is_slowed(person: Person, plan: plans.Plan) -> bool:
    return plan.intent == "lose" and plan.target.daily_cal != person.plan.target


def as_saved(person: Person) -> plans.Plan:
    """The plan that they are following today."""
    request = in_workspace.request_for(person, in_workspace.Wishes(), person.measured())
    plan = _with_saved_figures(person, request)
    if _is_slowed(person, plan) and plan.target.deficit:  # The saved date is then out too.
        slower = plans.make(plan.request._replace(rate_kg=request.fastest_kg), person.today)
        plan = plans.at_calories(slower, plan.target.daily_cal)
    return plan._replace(saved_week=person.targets.today and person.targets.today.plan.light_days)


def reply(person: Person) -> PlanReply:
    """The reply of `plan --saved`. Its text is PLAN.md's, unless that is unsafe or untrue."""
    plan = as_saved(person)
    is_stale = person.needs_replan or _is_slowed(person, plan)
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
    if not (is_stale or _is_outdated(person, plan.request)):
        result["plan_markdown"] = reading.read_text(person.workspace.root / plan_file.NAME)
    return result
