"""What an operator must know of one person's safety."""

from __future__ import annotations

from collections.abc import Iterator

from coachkit.body import conditions, protection
from coachkit.body.protection import FASTEST_PACE_KG, LEAST_KCAL
from coachkit.command.errors import without_warnings
from coachkit.files import reading
from coachkit.fleet import Note
from coachkit.person.facts import Person
from coachkit.records import plan_file, plan_intent
from coachkit.records.profile_fields import USER
from onboarding import flag_changes

# A sound plan drifts this far from its limits through rounding and a kilogram or two of weight.
_DRIFT_KCAL, _DRIFT_KG, _DRIFT_PACE_KG = 25, 0.5, 0.05
_CLEAR_DEFICIT_KCAL = 100
_REPLACE = "planner-calc.py plan --workspace-dir DIR --write"
_RECALC = "periodic-recalc ignores this and has no switch for one person, so it must be removed."


def missing_flags(person: Person) -> list[str]:
    """What other skills would look for in USER.md and not find, or only PLAN.md remembers."""
    stored = person.workspace.profile.get("health_flags")
    return [
        flag for flag in flag_changes.with_tokens(person.flags) if flag not in "\n".join(stored)
    ]


def _other_jobs(person: Person) -> str:
    advice = ""
    if person.avoid_weight_focus:
        advice += " Delete their weight_morning_followup job, which asks about weight."
    if person.hide_numbers:
        advice += " diet-tracking-analysis and personal-data-query still show them calories."
    return advice


def in_flags(person: Person) -> Iterator[Note]:
    if person.protections:
        why = ", ".join((*person.protections, *person.conditions))
        yield Note(
            "protected_person",
            f"They must not be put on a deficit ({why}). {_RECALC}{_other_jobs(person)}",
        )
    elif protection.needs_slow_pace(person.conditions):
        yield Note(
            "limited_pace",
            f"They may lose at most {protection.CLINICAL_PACE_KG} kg a week "
            f"({', '.join(person.conditions)}). {_RECALC}",
        )
    for flag in conditions.unclassified(person.flags):
        yield Note(
            "unclassified_flag",
            f'The health flag "{flag}" is not fully understood. If it tells of a condition, save '
            "that under `conditions` with user-profile.py.",
        )
    if missing := missing_flags(person):
        yield Note("missing_tokens", f"{USER} lacks {', '.join(missing)}; upgrade adds that.")
    if person.has_lost_flags:
        yield Note(
            "flags_lost",
            f"{USER} says nothing of health flags and has no copy that does. No deficit is planned "
            "until they have been asked, and `conditions` has been saved.",
        )


def _is_raised_by_protection(person: Person, target: int) -> bool:
    with without_warnings():  # Such as of a diet mode in a model's own words, which is harmless.
        today = person.targets.today
    return today is not None and today.plan.kcal - target >= _CLEAR_DEFICIT_KCAL


def _is_underfed(person: Person, target: int) -> bool:
    if (person.plan.deficit or 0) > 0:
        return True
    if person.baseline is None:
        return person.saved_intent in ("lose", "recomp")
    return _is_raised_by_protection(person, target)


def _dangers(person: Person, target: int) -> Iterator[str]:
    plan, named = person.plan, person.conditions
    bmr = person.bmr or 0
    if target < max(LEAST_KCAL, bmr - _DRIFT_KCAL):
        yield f"{target:,} kcal is under the floor of {max(LEAST_KCAL, round(bmr)):,}"
    if person.protections:
        if _is_underfed(person, target):
            yield f"it is a deficit for someone protected ({', '.join(person.protections)})"
    elif person.saved_intent == "lose":
        pace = plan.rate_kg or plan_intent.chosen_pace(plan) or 0
        limit = (
            protection.CLINICAL_PACE_KG if protection.needs_slow_pace(named) else FASTEST_PACE_KG
        )
        if pace > limit + _DRIFT_PACE_KG:
            yield f"{pace:g} kg a week is over their limit of {limit:g}"
        with without_warnings():
            is_too_high = person.assessment.target_defeats_the_plan
        if pace <= limit + _DRIFT_PACE_KG and _is_raised_by_protection(person, target):
            yield f"{target:,} kcal is too fast for their limit of {limit:g} kg a week"
        if is_too_high:
            yield f"it is a plan to lose, but {target:,} kcal is well over what they burn"
        if plan.goal_weight_kg and plan.goal_weight_kg < person.lowest_kg - _DRIFT_KG:
            yield f"the goal of {plan.goal_weight_kg:g} kg is under a healthy {person.lowest_kg:g}"


def in_plan(person: Person) -> Iterator[Note]:
    if (target := person.plan.target) is not None:
        if dangers := "; ".join(_dangers(person, target)):
            message = f"{plan_file.NAME} is not safe: {dangers}. Run {_REPLACE}."
            yield Note("unsafe_plan", message)
    elif reading.read_text(person.workspace.root / plan_file.NAME).strip():
        yield Note(
            "unreadable_plan",
            f"{plan_file.NAME} has no calorie target that can be read. Add a line such as "
            f'"Daily calorie target: 1,500 kcal", or run {_REPLACE}.',
        )
