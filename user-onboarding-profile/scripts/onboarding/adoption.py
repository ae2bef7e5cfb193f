"""Turning the card's hand-off into a workspace on which every command works."""

from __future__ import annotations

import hashlib
import json
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from coachkit.body import protection
from coachkit.command import siblings
from coachkit.command.errors import warn
from coachkit.files import reading, writing
from coachkit.parsing import clock, units, values
from coachkit.person.facts import Person
from coachkit.person.plan_reply import HandoffReply, PlanJson
from coachkit.records import measures, plan_file, plan_text, training_week, weights
from coachkit.records.onboarding_state import Disputed
from coachkit.records.preferences_file import Preferences
from coachkit.records.profile_fields import FIELDS
from coachkit.workspace import Workspace
from onboarding import flag_changes, progress, saving, views


class Adopted(views.OnboardingStatus):
    action: str


def _planned(document: object, now: datetime) -> HandoffReply:
    """The card's own plan. The planner also checks the whole hand-off."""
    zone = clock.offset_flag(now)
    planner = siblings.Call(siblings.PLANNER, "plan", "--input=-", zone)
    planner.send(document)
    reply: HandoffReply = planner.reply()
    return reply


def _digest(document: object, planned: HandoffReply) -> str:
    """Other keys count only for what they say of health, so a new request id changes nothing."""
    fields = values.mapping(document, "The input")
    health = [*planned["handoff"]["health_flags"], *planned["plan"]["food_restrictions"]]
    has_other_keys = fields.keys() - {"profile", "tdee", "locale", "qr"}
    parts = [fields["profile"], fields["tdee"], *(health if has_other_keys else [])]
    text = json.dumps(parts, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _unknown_fields(person: Person, planned: HandoffReply) -> dict[str, Any]:
    """The hand-off's answers to whatever the profile does not say yet."""
    plan, given, workspace = planned["plan"], planned["handoff"], person.workspace
    goal_kg = (
        plan["goal_weight_kg"]
        if plan["pursued_goal_weight_kg"]
        else plan["requested_goal_weight_kg"]
    )
    fields = {
        "age": plan["age_years"],
        "sex": plan["sex"],
        "height_cm": plan["height_cm"],
        "language": None if workspace.language_tag() else given["language"] or plan["catalogue"],
        "country": given["country"],
        "unit_preference": plan["unit"],
        "bmr": plan["bmr"],
        "handoff": plan_file.parse(planned["plan_markdown"]).baseline,
        "activity_level": plan["activity"],
        "diet_mode": given["diet_mode"],
        "meals_per_day": given["meals_per_day"],
        "target_weight_kg": None if plan["hide_numbers"] else goal_kg,
        "weight_to_lose_kg": plan["to_lose_kg"],
    }
    return {
        key: value
        for key, value in fields.items()
        if value is not None and workspace.profile.lenient(key) is None
    }


def _first_weight(plan: PlanJson) -> units.Weight:
    """In whole pounds if that is what the kilograms came from, so that it reads as on the card."""
    kg = plan["weight_kg"]
    pounds = units.Weight(round(units.from_stored_kg(kg, "lb"), 1), "lb")
    is_pounds = plan["unit"] == "lb" and measures.stored_kg(pounds) == kg
    return pounds if is_pounds else units.Weight(kg, "kg")


def _plan_file(person: Person, planned: HandoffReply) -> dict[Path, bytes]:
    """The card's PLAN.md, unless a plan is there already or the workspace knows it to be unsafe."""
    if person.plan.target is not None:
        return {}
    knows_more = set(person.conditions) - set(planned["conditions"]) or person.protections
    if knows_more and (planned["plan"]["daily_deficit"] or 0) > 0:
        warn("The card's plan was not saved: it does not know of their health. Make one with plan.")
        return {}
    path = person.workspace.root / plan_file.NAME
    text = plan_text.with_notes_from(
        reading.read_text(path), planned["plan_markdown"], person.style
    )
    return {path: text.encode()}


def _profile_files(person: Person, planned: HandoffReply) -> dict[Path, bytes]:
    profile = person.workspace.profile
    changes = _unknown_fields(person, planned)
    changes["health_flags"] = flag_changes.added(person.flags, planned["handoff"]["health_flags"])
    told = ", ".join([*person.food_restrictions, *planned["plan"]["food_restrictions"]])
    avoided = FIELDS["food_restrictions"].parse(told, "food_restrictions")  # As it will read back.
    changes["food_restrictions"] = list({values.fold(each): each for each in avoided}.values())
    saving.start_files(profile)
    profile.update(changes)
    return {
        **profile.changed_files(person.now),
        **Preferences(person.workspace.root).changed_files(),
    }


def _disputed(person: Person, plan: PlanJson) -> Disputed:
    """The hand-off's age or weight, where it protects them and what we have stored does not."""
    found, age, standard = Disputed(), plan["age_years"], person.bmi_standard
    is_minor = age < protection.ADULT_AGE and "minor" not in person.protections
    is_older = protection.lowest_bmi(age, standard) > protection.lowest_bmi(person.age, standard)
    if person.age and (is_minor or (is_older and "minor" not in person.protections)):
        found["age"] = age
        warn(
            f"This hand-off gives an age of {age}, and the profile {person.age}. They are treated "
            f"as {age} until they say which is right: ask, and save the age."
        )
    is_low = plan["weight_kg"] < protection.underweight_kg(plan["height_cm"], age)
    if is_low and person.logs.weigh_ins and "underweight" not in person.protections:
        found["weight_kg"], found["height_cm"] = plan["weight_kg"], plan["height_cm"]
        after_the_last = max(person.now, person.logs.weigh_ins[-1].moment + timedelta(seconds=1))
        found["weighed_at"] = after_the_last.isoformat()
        warn(
            "This hand-off's weight is under the healthy range, and the logged one is not. "
            "They get no deficit until they give their weight again: ask for a weigh-in."
        )
    return found


def _take_in(person: Person, planned: HandoffReply, state: progress.Progress) -> None:
    """Write everything at once, with the record of it last."""
    workspace = person.workspace
    if disputed := _disputed(person, planned["plan"]):
        state["disputed"] = {**state.get("disputed", {}), **disputed}
    training_week.revoke_clearances(workspace.data, planned["handoff"]["health_flags"])
    plan_files = _plan_file(person, planned)
    files = {**plan_files, **_profile_files(person, planned)}
    log_store = weights.store(workspace.data, person.zone)
    with log_store.editing() as log:
        if not log.entries:
            log.put(log.free_key(person.now), _first_weight(planned["plan"]))
            files.update(dict.fromkeys((log_store.path, log_store.copy), log.text().encode()))
        files.update(progress.store(workspace).files(state))
        if plan_files:
            person.timeline.save(plan_file.parse(planned["plan_markdown"]), files)
        else:
            writing.replace_files(files)


def adopt(workspace: Workspace, document: object, tz_offset: str | None) -> Adopted:
    # The hand-off is checked first, since taking the lock would make the folder.
    planned = _planned(document, clock.now(workspace.zone(tz_offset)))
    digest, plan = _digest(document, planned), planned["plan"]
    with workspace.locked(), progress.store(workspace).editing() as state:
        person = Person(workspace, tz_offset)
        is_new = digest not in state.get("adopted", [])
        if is_new:
            needs_no_goal = ["target_weight"] if plan["intent"] in ("maintain", "recomp") else []
            state["asked"] = sorted({*state.get("asked", []), *needs_no_goal})
            state["adopted"] = [*state.get("adopted", []), digest]
            state.setdefault("confirmed", False)
            unsaved_plans, had_plan = person.timeline.unsaved(), person.plan.target is not None
            _take_in(person, planned, state)
            person = Person(workspace, tz_offset)  # The files have changed.
            if had_plan:
                person.timeline.keep_the_past(unsaved_plans)
    status = views.status_of(person, state)
    return {"action": "adopted" if is_new else "unchanged", **status}
