"""Writing answers to the profile files and the weight log. Every step is safe to repeat."""

from __future__ import annotations

from typing import Any, TypedDict

from coachkit.command import siblings
from coachkit.command.errors import warn
from coachkit.files import writing
from coachkit.parsing import clock, units, values
from coachkit.workspace import measures
from coachkit.workspace.folder import Workspace
from coachkit.workspace.person import Person
from coachkit.workspace.preferences_file import Preference, Preferences
from coachkit.workspace.profile_fields import HEALTH, USER
from coachkit.workspace.profile_files import Profile
from onboarding import answers, health, progress, views


class Saved(views.Status):
    action: str
    changed: list[str]


class Noted(TypedDict):
    action: str
    category: str


def _changes(person: Person, told: answers.Answers, latest_kg: float | None) -> dict[str, Any]:
    profile = person.workspace.profile
    changes = {**told.fields, "health_flags": health.flags_after(person, told)}
    if "food_restrictions" in changes:
        kept = values.fold(", ".join(changes["food_restrictions"] or []))
        if lost := [each for each in person.food_restrictions if values.fold(each) not in kept]:
            warn(f"These food restrictions were removed: {', '.join(lost)}.")
    if changes.get("timezone") and profile.get("tz_offset"):  # Other skills read it first.
        offset = clock.now(clock.parse_zone(changes["timezone"], "timezone")).utcoffset()
        changes["tz_offset"] = round(offset.total_seconds()) if offset else 0
    if (spoken := told.weight or told.target) and not profile.lenient("unit_preference"):
        changes["unit_preference"] = "lb" if spoken.unit == "st" else spoken.unit
    if told.weight or "target_weight_kg" in changes:
        weight = told.weight.kg if told.weight else latest_kg
        goal = changes.get("target_weight_kg", profile.lenient("target_weight_kg"))
        changes["weight_to_lose_kg"] = (
            max(round(round(weight, 1) - goal, 1), 0) if weight and goal else None
        )
    return changes


def _record_weight(
    person: Person, weight: units.Weight, draft_key: object, tz_offset: str | None
) -> str:
    """Log the weight once, and return its key. A figure still awaiting the summary is replaced."""
    stored, entries = weight.stored(), person.logs.weigh_ins
    command = ["save"] if tz_offset is None else ["save", f"--tz-offset={tz_offset}"]
    if entries and entries[-1].day == person.today:
        if round(entries[-1].weight.to(stored.unit), 1) == round(stored.value, 1):
            return entries[-1].key
        if entries[-1].key == draft_key:
            command = ["update", f"--key={draft_key}"]
    measure = (f"--value={stored.value}", f"--unit={stored.unit}")
    where = f"--data-dir={person.workspace.data}"
    return str(siblings.call(siblings.WEIGHT_TRACKER, *command, *measure, where)["key"])


def _note_progress(
    workspace: Workspace, told: answers.Answers, weight_key: str | None, missing: list[str]
) -> progress.Progress:
    store = progress.store(workspace)
    with store.editing() as before:
        asked = {*before.get("asked", []), *told.given.intersection(progress.REQUIRED)}
        state: progress.Progress = {**before, "asked": sorted(asked)}
        if spoken := told.weight or told.target:
            state["weight_unit"] = spoken.unit
        if weight_key:
            state["weight_key"] = weight_key
        # A profile that arrives whole needs no summary; one that is built round by round does.
        is_whole = not progress.next_round(missing, state)[1]
        state["confirmed"] = told.confirmed or before.get("confirmed", is_whole)
        if state != before:
            store.write(state)
    return state


def _check_units(workspace: Workspace, told: answers.Answers) -> None:
    for field, weight in (("weight", told.weight), ("target_weight", told.target)):
        if weight:
            measures.check_unit(weight.unit, workspace.language(), field)


def start_files(profile: Profile) -> bool:
    """Make the profile files that are not there yet, and say whether there were any."""
    is_new = not (profile.exists(USER) and profile.exists(HEALTH))
    profile.create(USER)
    profile.create(HEALTH)
    return is_new


def save(workspace: Workspace, document: object, tz_offset: str | None) -> Saved:
    if not workspace.root.exists():
        answers.parse(document, None, None)  # Taking the lock would make the folder.
    with workspace.locked():
        person, profile = Person(workspace, tz_offset), workspace.profile
        entries, notes = person.logs.weigh_ins, Preferences(workspace.root)
        latest_kg = entries[-1].weight.kg if entries else None
        unit = person.unit if profile.lenient("unit_preference") else None
        told = answers.parse(document, unit, latest_kg)
        state = progress.store(workspace).read()
        if person.has_lost_flags:
            warn(f"{USER} had lost its health flags. Ask about conditions again, and save them.")

        changes = _changes(person, told, latest_kg)
        is_new = start_files(profile)
        profile.update(changes)
        _check_units(workspace, told)
        for entry in told.preferences:
            notes.add(entry.category, entry.text, person.today)
        files = {
            **profile.changed_files(person.now),
            **notes.changed_files(),
            **health.plan_after(person, changes["health_flags"]),
        }

        # The weigh-in goes first, so that no crash leaves a profile without one.
        key = None
        if told.weight:
            draft_key = state.get("weight_key") if state.get("confirmed") is False else None
            key = _record_weight(person, told.weight, draft_key, tz_offset)
        writing.replace_files(files)
        person = Person(workspace, tz_offset)
        state = _note_progress(workspace, told, key, views.missing_from(views.facts_of(person)))
    return {
        "action": "created" if is_new else "updated",
        "changed": sorted(path.name for path in files if path.suffix == ".md"),
        **views.status_of(person, state),
    }


def add_preference(workspace: Workspace, entry: Preference, tz_offset: str | None) -> Noted:
    with workspace.locked():
        notes, today = Preferences(workspace.root), clock.today(workspace.zone(tz_offset))
        added = notes.add(entry.category, entry.text, today)
        writing.replace_files(notes.changed_files())
    return {"action": "added" if added else "already_known", "category": entry.category}
