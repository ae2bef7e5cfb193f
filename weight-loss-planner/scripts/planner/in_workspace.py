"""Planning for a workspace's person, and saving the result."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict

from coachkit import old_names
from coachkit.body import baseline, energy, light_days, protection
from coachkit.body.alerts import Alert
from coachkit.body.expenditure import Estimate
from coachkit.body.own_targets import HigherDays, OwnTargets
from coachkit.command.errors import CoachError, warn
from coachkit.files import reading
from coachkit.parsing.vocabulary import Activity, Intent
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.person.plan_reply import PlanReply
from coachkit.records import plan_file, plan_intent, plan_text
from coachkit.records.profile_fields import FIELDS, USER
from coachkit.workspace import Workspace
from planner import pace, plan_notes, plan_output, plans

LEAN_SLOWER_OVER_AGE = 50
STALE_WEIGHT_DAYS = 30

# Nobody who is up and about burns less than this share of their floor: food has gone unlogged.
_LEAST_BURN_OVER_FLOOR = 1.1


Basis = Literal["logs", "handoff", "formula"]


class Wishes(NamedTuple):
    """What the command line sets, over what the workspace says."""

    intent: Intent | None = None
    activity: Activity | None = None
    goal_kg: float | None = None
    rate_kg: float | None = None
    deadline: date | None = None
    light_days: tuple[int, ...] | None = None
    calories: int | Literal["auto"] | None = None
    protein_g: int | Literal["auto"] | None = None
    higher_days: tuple[int, ...] | None = None  # Empty to end them.
    extra_kcal: int | None = None

    @property
    def only_shares_out(self) -> bool:
        """Whether they ask only how their calories are divided, among days or nutrients."""
        rest = self._replace(light_days=None, protein_g=None, higher_days=None, extra_kcal=None)
        return self != rest == Wishes()


class PaceOptions(TypedDict, total=False):
    slower_kg: float | None
    faster_kg: float | None
    lean_slower: bool
    low_kg: float


class WorkspacePlanReply(PlanReply):
    basis: Basis
    pace_options: PaceOptions
    written: bool
    alerts: list[Alert]
    deadline_met: bool | None


def body_of(person: Person) -> energy.Body:
    """Nothing that safety rests on is assumed."""
    if person.weight_kg is None:
        message = "There is no weigh-in yet. Ask for the weight and save it with weight-tracker.py."
        raise CoachError(message, "missing_weight")
    for key in ("height_cm", "age"):
        person.workspace.profile.get(key)  # Nonsense there is an error, not a reason to look on.
    if person.body is None:
        facts = {"height_cm": person.height_cm, "age": person.age}
        missing = [FIELDS[key].labels[0] for key, value in facts.items() if value is None]
        raise CoachError(
            f"{USER} has no {' or '.join(missing)}, which a safe plan needs. "
            "Ask, and save the answer with user-profile.py.",
            "missing_field",
        )
    entries = person.logs.weigh_ins
    if not entries:
        warn(f"There is no weigh-in, so the weight is {plan_file.NAME}'s; ask for a fresh one.")
    elif (person.today - entries[-1].day).days > STALE_WEIGHT_DAYS:
        warn(f"The latest weigh-in is from {entries[-1].day}; ask for a fresh one.")
    return person.body


def _intent(person: Person, wishes: Wishes, weight_kg: float, tdee: int) -> Intent:
    """The saved plan's, unless a new goal, a pace or their calories ask for something else."""
    saved, goal = plan_intent.wish(person.plan) or person.saved_intent, wishes.goal_kg
    if wishes.intent or saved is None:
        return wishes.intent or "lose"
    if saved != "maintain":
        return "lose" if saved == "gain" and goal and goal < weight_kg else saved
    old_goal, new_goal = person.plan.goal_weight_kg, person.goal_kg
    if wishes.calories is not None and "calories_maintain" in person.plan.safety:
        # They maintain only because of the calories that they are now changing.
        return "gain" if new_goal and new_goal > weight_kg else "lose"
    is_lowered = old_goal and new_goal and new_goal < old_goal - 0.1
    is_paced = wishes.rate_kg or wishes.deadline
    is_low = isinstance(wishes.calories, int) and plan_intent.is_deficit(wishes.calories, tdee)
    may_lose = new_goal is None or plan_intent.distance("lose", weight_kg, new_goal)
    return "lose" if goal or is_lowered or is_paced or (is_low and may_lose) else saved


def _higher_days(wishes: Wishes, saved: HigherDays | None) -> HigherDays | None:
    saved = saved or HigherDays(())
    weekdays = saved.weekdays if wishes.higher_days is None else wishes.higher_days
    extra_kcal = saved.extra_kcal if wishes.extra_kcal is None else wishes.extra_kcal
    return HigherDays(weekdays, extra_kcal) if weekdays and extra_kcal else None


def _own_targets(person: Person, wishes: Wishes, intent: Intent) -> OwnTargets:
    """Those that they ask for now, and else the saved ones that protection has left standing."""
    saved = person.targets.today.plan.own if person.targets.today else OwnTargets()
    is_same_aim = intent in (person.saved_intent, plan_intent.wish(person.plan))
    if wishes.rate_kg or wishes.deadline or not is_same_aim:
        saved = saved._replace(calories=None)

    def chosen(wish: int | Literal["auto"] | None, standing: int | None) -> int | None:
        if wish is None:
            return standing
        return None if wish == "auto" else wish

    return OwnTargets(
        chosen(wishes.calories, saved.calories),
        chosen(wishes.protein_g, saved.protein_g),
        _higher_days(wishes, saved.higher_days),
    )


def request_for(person: Person, wishes: Wishes, measured: Estimate | None) -> plans.Request:
    body = body_of(person)
    activity = wishes.activity or person.activity
    known = person.baseline_at(body, activity)
    least = min(known.tdee, round(pace.calorie_floor(known.bmr) * _LEAST_BURN_OVER_FLOOR))
    saved_pace = None if wishes.deadline else plan_intent.chosen_pace(person.plan)
    saved_week = person.plan.light_days
    tdee = max(measured.kcal, least) if measured else known.tdee
    intent = _intent(person, wishes, body.weight_kg, tdee)
    return plans.Request(
        person=body,
        tdee=tdee,
        bmr=known.bmr,
        intent=intent,
        goal_kg=wishes.goal_kg or person.stated_goal_kg,
        rate_kg=wishes.rate_kg or (saved_pace if person.saved_intent == "lose" else None),
        deadline=wishes.deadline,
        activity=activity,
        activity_assumed=not (wishes.activity or person.stated_activity),
        diet_mode=person.diet_mode,
        meals=person.main_meals,
        bmi_standard=person.bmi_standard,
        food_restrictions=person.food_restrictions,
        light_days=wishes.light_days or (saved_week.weekdays if saved_week else light_days.USUAL),
        baseline=person.handoff or baseline.by_formula(body, activity),
        held_cal=(person.plan.target or 0) if person.assessment.holds_target else 0,
        has_pursued_goal=wishes.goal_kg is None and person.has_pursued_goal,
        maintenance=person.maintenance,
        is_measured=measured is not None,
        dislikes=person.dislikes,
        own=_own_targets(person, wishes, intent),
    )


def check_flags_are_known(person: Person, plan: plans.Plan) -> None:
    """No deficit is planned for someone whose health flags have been lost."""
    if (plan.target.deficit or 0) > 0 and person.has_lost_flags:
        raise CoachError(
            f"{USER} has lost its health flags and has no good copy, so a deficit may not be safe. "
            "Ask about pregnancy, breastfeeding, eating disorders and other conditions, and save "
            "the answer with user-profile.py.",
            "damaged_store",
        )


def _is_redraft(person: Person) -> bool:
    """Whether today's plan is being changed again. PLAN.md.bak then stays an earlier day's."""
    if person.plan.made_on != person.today:
        return False
    try:
        return (
            plan_file.read_previous(person.workspace.root).made_on or person.today
        ) < person.today
    except CoachError:
        return False


def _plan_files(person: Person, text: str) -> dict[Path, bytes]:
    path = person.workspace.root / plan_file.NAME
    old = reading.read_text(path)
    new = plan_text.with_notes_from(old, text, person.style)
    files = {path: new.encode()}
    if old.strip() and old != new and not _is_redraft(person):
        files[reading.copy_of(path)] = old.encode()
    return files


def save_for(person: Person, plan: plans.Plan, *, is_new_goal: bool = False) -> None:
    """Write PLAN.md, its predecessor as PLAN.md.bak, the history and the profile. Hold the lock.

    What only PLAN.md knew goes to the profile too, since other skills rewrite that file.
    """
    profile, request = person.workspace.profile, plan.request
    profile.update({"bmr": request.bmr, "activity_level": request.activity})
    goal_kg = plan.goal_kg or request.goal_kg
    if goal_kg and (is_new_goal or not profile.lenient("target_weight_kg")):
        to_lose = max(round(request.person.weight_kg - goal_kg, 1), 0)
        profile.update({"target_weight_kg": goal_kg, "weight_to_lose_kg": to_lose})
    if person.handoff and not person.handoff.is_formula:
        profile.update({"handoff": person.handoff})
    if person.plan.avoids and person.food_restrictions:
        profile.update({"food_restrictions": list(person.food_restrictions)})
    if flags := protection.with_tokens(person.flags):
        profile.update({"health_flags": flags})
    text = plan_output.as_markdown(plan, person.style)
    files = {**profile.changed_files(person.now), **_plan_files(person, text)}
    person.timeline.save(plan_file.parse(text), files)


def _pace_options(plan: plans.Plan) -> PaceOptions:
    """The pace to try next when the person says "slower" or "faster"; None at a limit."""
    request, rate = plan.request, plan.target.rate_kg
    if plan.intent != "lose" or rate is None:
        return {"slower_kg": None, "faster_kg": None, "lean_slower": False}
    table = pace.recommended(plan.to_lose_kg)
    steps = sorted({*pace.recommended(None), *table, pace.FASTEST_KG})
    room = pace.rate_for(max(request.tdee - max(plan.floor, request.held_cal), 0))
    ceiling = min(room, request.fastest_kg)
    faster = next((min(step, ceiling) for step in steps if step > rate), rate)
    older = request.person.age > LEAN_SLOWER_OVER_AGE
    is_theirs = plan.chosen_rate_kg or plan.own.calories
    return {
        "slower_kg": next((step for step in reversed(steps) if step < rate * 0.9), None),
        "faster_kg": faster if faster > rate else None,
        "lean_slower": older and not is_theirs and rate > table.low,
        "low_kg": table.low,
    }


def _warn_of_idle_wishes(wishes: Wishes, made: plans.Plan) -> None:
    if wishes.light_days and not made.week:
        warn(f"--light-days is for the diet mode if_5_2, and this plan's is {made.diet_mode}.")
    if wishes.extra_kcal and not made.request.own.higher_days:
        warn("--extra was not used: name the days with --higher-days.")
    if isinstance(wishes.calories, int) and (wishes.rate_kg or wishes.deadline):
        warn("The pace and the date follow from --calories, not from --rate-kg or --deadline.")
    if made.own.calories and made.intent in ("lose", "gain") and made.target.deficit is None:
        warn("Their own calories no longer lead towards the goal. Offer --calories auto.")


def basis_of(person: Person, request: plans.Request) -> Basis:
    """Where the request's expenditure comes from."""
    if request.is_measured:
        return "logs"
    return "handoff" if person.handoff and not person.handoff.is_formula else "formula"


def _at_the_saved_target(person: Person, request: plans.Request, made: plans.Plan) -> plans.Plan:
    """A losing plan at the mean that they already follow, where that is safe.

    A new plan would take today's pace and expenditure, which are for `replan` to bring in by steps.
    """
    saved, is_lifted = person.plan.target, "higher_days_floor" in person.plan.safety
    if not saved or is_lifted or request.own.calories or {made.intent, person.intent} != {"lose"}:
        return made
    if not 0 < request.needs - saved <= pace.deficit_for(request.fastest_kg):
        return made
    at_its_pace = plans.make(
        request._replace(rate_kg=pace.rate_for(request.needs - saved)), person.today
    )
    kept = plans.at_calories(at_its_pace, saved)
    return kept._replace(chosen_rate_kg=made.chosen_rate_kg, agreed_rate_kg=made.agreed_rate_kg)


def plan(
    workspace: Workspace, wishes: Wishes, tz_offset: str | None, write: bool
) -> WorkspacePlanReply:
    """The reply of `plan --workspace-dir`. With `write`, hold the workspace's lock."""
    person = Person(workspace, tz_offset)
    request = request_for(person, wishes, person.measured(wishes.activity))
    made = plans.make(request._replace(keeps_calories=wishes.calories is None), person.today)
    if wishes.only_shares_out:
        made = _at_the_saved_target(person, request, made)
    check_flags_are_known(person, made)
    plan_notes.warn_of_higher_goal(made)
    _warn_of_idle_wishes(wishes, made)
    alerts = assessment.for_person(person)
    if write:
        save_for(person, made, is_new_goal=wishes.goal_kg is not None)
    is_in_time = bool(made.completion and wishes.deadline and made.completion <= wishes.deadline)
    return {
        **plan_output.reply(made, person.style),
        "basis": basis_of(person, request),
        "pace_options": _pace_options(made),
        "alerts": alerts,
        "written": write,
        "deadline_met": is_in_time if wishes.deadline else None,
    }


__getattr__ = old_names.kept_by(__name__)
