"""The replies of `show` and `status`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypedDict

from coachkit import language, old_names
from coachkit.body import conditions
from coachkit.body.conditions import Condition
from coachkit.command.errors import CoachError
from coachkit.parsing import units, values
from coachkit.person.facts import Person
from coachkit.records import meals, measures, plan_file
from coachkit.records.preferences_file import Preferences
from coachkit.records.profile_files import KEYS
from coachkit.workspace import Workspace
from onboarding import completion, handoff_answers, progress

Facts = Mapping[str, Any]  # By the profile's keys.

_PROFILE_KEY = {"height": "height_cm", "weight": "weight_kg", "target_weight": "target_weight_kg"}


class Care(TypedDict):
    """What the coach must know before saying anything."""

    conditions: list[Condition]
    unclassified_flags: list[str]
    no_deficit: bool
    hide_numbers: bool
    avoid_weight_focus: bool
    needs_replan: bool
    flags_lost: bool


class Shown(Care):
    profile: Facts
    preferences: list[dict[str, str | None]]


class OnboardingStatus(Care):
    next_round: str
    ask: list[str]
    introduce: bool
    channel: str | None
    language: str | None
    known: Facts
    missing: list[str]
    skipped: list[str]
    in_their_units: dict[str, str]
    health_flags: list[str]
    avoid: list[str]
    meal_times: dict[str, str]
    has_plan: bool
    onboarding_completed: bool


def _language(person: Person) -> str | None:
    """The code of its catalogue, or the tag as it is stored if there is none."""
    tag = person.workspace.language_tag()
    return language.find(tag) or tag or None


def facts_of(person: Person) -> Facts:
    """The profile, with the latest weigh-in as it was recorded."""
    facts = {key: person.workspace.profile.lenient(key) for key in KEYS}
    entries, starts, handoff = person.logs.weigh_ins, facts["day_starts_at"], person.handoff
    return {
        **facts,
        "age": person.age,
        "sex": facts["sex"] or person.plan.sex,
        "height_cm": person.height_cm,
        "target_weight_kg": person.stated_goal_kg,
        "weight_kg": round(entries[-1].weight.kg, 1) if entries else None,
        "weighed_on": entries[-1].day.isoformat() if entries else None,
        "unit_preference": facts["unit_preference"] and person.unit,
        "food_restrictions": list(person.food_restrictions),
        "dislikes": list(person.dislikes),
        "health_flags": list(person.flags),
        "conditions": list(person.conditions),
        "language": _language(person),
        "day_starts_at": f"{starts:%H:%M}" if starts else None,
        "handoff": {"tdee": handoff.tdee, "bmr": handoff.bmr} if handoff else None,
    }


def with_arrival(facts: Facts, workspace: Workspace) -> Facts:
    """The facts, and what only handoff.json says."""
    answers = handoff_answers.answers(workspace)
    return {**facts, **{key: answers[key] for key in answers if facts[key] is None}}


def care_of(person: Person) -> Care:
    return {
        "conditions": list(person.conditions),
        "unclassified_flags": conditions.unclassified(person.flags),
        "no_deficit": bool(person.protections),
        "hide_numbers": person.hide_numbers,
        "avoid_weight_focus": person.avoid_weight_focus,
        "needs_replan": person.needs_replan,
        "flags_lost": person.has_lost_flags,
    }


def show(workspace: Workspace) -> Shown:
    person, entries = Person(workspace), Preferences(workspace.root).entries()
    return {
        "profile": facts_of(person),
        "preferences": [entry._asdict() for entry in entries],
        **care_of(person),
    }


def _in_their_units(person: Person, state: progress.Progress) -> dict[str, str]:
    """The figures for the summary, so that the model converts and subtracts nothing."""
    unit: str = person.unit
    spoken = state.get("weight_unit") or unit
    if units.stored_unit(spoken) == unit and not measures.is_ambiguous(spoken, person.language):
        unit = spoken
    names = language.strings(person.language, "format")["units"]

    def spelt(amount: float) -> str:
        if unit == "st":
            stone, pounds = units.Weight(amount, unit).stones_and_pounds()
            return f"{stone} {names['st']} {pounds} {names['lb']}"
        return f"{person.style.number(amount, 1)} {'斤' if unit == 'jin' else names[unit]}"

    figures = {"height": person.style.height(person.height_cm)} if person.height_cm else {}
    if person.avoid_weight_focus:
        return figures
    entries = person.logs.weigh_ins
    weight = round(entries[-1].weight.to(unit), 4) if entries else None
    if weight:
        figures["weight"] = spelt(weight)
    if person.stated_goal_kg:
        goal = units.from_stored_kg(person.stated_goal_kg, unit)
        figures["target_weight"] = spelt(goal)
        if weight and weight > goal and not person.protections:
            figures["weight_to_lose"] = spelt(weight - goal)
    return figures


def missing_from(facts: Facts) -> list[str]:
    return [field for field in progress.REQUIRED if facts[_PROFILE_KEY.get(field, field)] is None]


def is_answered(workspace: Workspace, key: str) -> bool:
    """An answer that we cannot parse was given all the same, and is not asked for again."""
    try:
        return workspace.profile.get(key) is not None
    except CoachError:
        return True


def _unasked_about_meals(person: Person, state: progress.Progress) -> list[str]:
    """The planner asks these after a first plan, so whoever brought a plan along was never asked.

    An empty list of restrictions looks the same whether or not it was asked for. Stored meal
    times show that it was, except after `adopt`, where the record of questions is complete.
    """
    if person.plan.target is None:
        return []
    has_times = any(map(person.workspace.profile.lenient, meals.MAIN_MEALS))
    is_known = {
        "food_restrictions": person.food_restrictions or (has_times and "adopted" not in state),
        "meal_times": has_times,
    }
    asked = state.get("asked", [])
    return [field for field in progress.ABOUT_MEALS if not is_known[field] and field not in asked]


def _had_meal_round(person: Person, state: progress.Progress) -> bool:
    """Of someone who has finished. `.onboarding-completed` is made before that round, not after."""
    workspace = person.workspace
    if "adopted" in state or person.handoff or handoff_answers.read(workspace):
        return False
    return completion.is_marked(workspace.profile) or is_answered(workspace, "diet_mode")


def next_round_of(
    person: Person, missing: list[str], state: progress.Progress
) -> tuple[str, list[str]]:
    """Nobody is asked for a weight that they avoid, or for a target that they may not lose to.

    Questions about meals are a round before the summary. They send nobody back who is done.
    """
    about_meals = _unasked_about_meals(person, state)
    if completion.is_finished(person.workspace):
        return "done", [] if _had_meal_round(person, state) else about_meals
    unasked = {"weight"} if person.avoid_weight_focus else set()
    unasked |= {"target_weight"} if person.avoid_weight_focus or person.protections else set()
    name, ask = progress.next_round([field for field in missing if field not in unasked], state)
    return ("meals" if name == "confirm" and about_meals else name), ask or about_meals


def status(workspace: Workspace) -> OnboardingStatus:
    return status_of(Person(workspace), progress.store(workspace).read())


def status_of(
    person: Person, state: progress.Progress, facts: Facts | None = None
) -> OnboardingStatus:
    workspace, facts = person.workspace, facts or facts_of(person)
    has_begun = len(missing_from(facts)) < len(progress.REQUIRED) or any(
        field in progress.REQUIRED for field in state.get("asked", [])
    )
    facts = with_arrival(facts, workspace)
    missing = missing_from(facts)
    required = (_PROFILE_KEY.get(field, field) for field in progress.REQUIRED)
    next_round, ask = next_round_of(person, missing, state)
    channel = values.slug(str(workspace.settings("channel-source.json").get("channel") or ""))
    return {
        "next_round": next_round,
        "ask": ask,
        "introduce": not (channel == "wechat" or has_begun or completion.is_finished(workspace)),
        "channel": channel or None,
        "language": facts["language"],
        "known": {key: facts[key] for key in required if facts[key] is not None},
        "missing": missing,
        "skipped": [field for field in missing if field in state.get("asked", [])],
        "in_their_units": _in_their_units(person, state),
        "health_flags": facts["health_flags"],
        "avoid": list(person.avoided_foods),
        "meal_times": {meal: facts[meal] for meal in meals.MAIN_MEALS if facts[meal]},
        "has_plan": (workspace.root / plan_file.NAME).exists(),
        "onboarding_completed": completion.is_marked(workspace.profile),
        **care_of(person),
    }


__getattr__ = old_names.kept_by(__name__)
