"""Writing answers to the profile files and the weight log. Every step is safe to repeat."""

from __future__ import annotations

from datetime import date
from typing import Any

from coachkit.command import siblings
from coachkit.command.errors import shown, warn
from coachkit.files import writing
from coachkit.parsing import clock, units, values
from coachkit.workspace.folder import Workspace
from coachkit.workspace.preferences_file import Preference, Preferences
from coachkit.workspace.profile_files import HEALTH, USER, Profile
from onboarding import answers, progress, views


def _health_flags(stored: list[str], told: answers.Answers) -> list[str]:
    """Flags add up. One goes only when it is named, since it may be all that keeps a plan safe."""
    flags = {values.fold(flag): flag for flag in [*stored, *told.new_flags]}
    for flag in told.withdrawn_flags:
        if flags.pop(values.fold(flag), None) is None:
            warn(f"{shown(flag)} is not a stored health flag; they are {list(flags.values())}.")
    return list(flags.values())


def _changes(profile: Profile, told: answers.Answers, latest_kg: float | None) -> dict[str, Any]:
    changes = {**told.fields, "health_flags": _health_flags(profile.get("health_flags"), told)}
    if "food_restrictions" in changes:
        kept = values.fold(", ".join(changes["food_restrictions"] or []))
        if lost := [
            r for r in profile.get("food_restrictions") or [] if values.fold(r) not in kept
        ]:
            warn(f"These food restrictions were removed: {', '.join(lost)}.")
    if (spoken := told.weight or told.target) and not profile.lenient("unit_preference"):
        changes["unit_preference"] = spoken.stored().unit
    if told.weight or "target_weight_kg" in changes:
        weight = told.weight.kg if told.weight else latest_kg
        goal = changes.get("target_weight_kg", profile.lenient("target_weight_kg"))
        changes["weight_to_lose_kg"] = (
            max(round(weight, 1) - round(goal, 1), 0) if weight and goal else None
        )
    return changes


def _record_weight(
    workspace: Workspace,
    weight: units.Weight,
    draft_key: object,
    tz_offset: str | None,
    today: date,
) -> str:
    """Log the weight once, and return its key. A figure still awaiting the summary is replaced."""
    stored = weight.stored()
    latest = views.latest_weigh_in(workspace, stored.unit)
    command = ["save"] if tz_offset is None else ["save", f"--tz-offset={tz_offset}"]
    if latest and latest["date"] == today.isoformat():
        if latest["value"] == round(stored.value, 1):
            return str(latest["key"])
        if latest["key"] == draft_key:
            command = ["update", f"--key={draft_key}"]
    measure = (f"--value={stored.value}", f"--unit={stored.unit}", f"--data-dir={workspace.data}")
    return str(siblings.call(siblings.WEIGHT_TRACKER, *command, *measure)["key"])


def _note_progress(
    workspace: Workspace, told: answers.Answers, weight_key: str | None, missing: list[str]
) -> progress.Progress:
    store = progress.store(workspace)
    with store.editing() as before:
        asked = {*before.get("asked", []), *told.given.intersection(progress.REQUIRED)}
        state = {**before, "asked": sorted(asked)}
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


def save(workspace: Workspace, document: object, tz_offset: str | None) -> dict[str, Any]:
    if not workspace.root.exists():
        answers.parse(document, None, None)  # Taking the lock would make the folder.
    with workspace.locked():
        profile, notes = workspace.profile, Preferences(workspace.root)
        now = clock.now(workspace.zone(tz_offset))
        unit = profile.lenient("unit_preference")
        latest = views.latest_weigh_in(workspace, unit or "kg")
        latest_kg = units.Weight(latest["value"], latest["unit"]).kg if latest else None
        told = answers.parse(document, unit, latest_kg)
        state = progress.store(workspace).read()
        is_new = not (profile.exists(USER) and profile.exists(HEALTH))

        profile.create(USER)
        profile.create(HEALTH)
        profile.update(_changes(profile, told, latest_kg))
        for entry in told.preferences:
            notes.add(entry.category, entry.text, now.date())
        files = {**profile.changed_files(now), **notes.changed_files()}

        # The weigh-in goes first, so that no crash leaves a profile without one.
        key = None
        if told.weight:
            draft_key = state.get("weight_key") if state.get("confirmed") is False else None
            key = _record_weight(workspace, told.weight, draft_key, tz_offset, now.date())
        writing.replace_files(files)
        facts, weight = views.read_facts(workspace)
        state = _note_progress(workspace, told, key, views.missing_from(facts))
    action = "created" if is_new else "updated"
    changed = sorted(path.name for path in files)
    status = views.status_from(workspace, facts, weight, state)
    return {"action": action, "changed": changed, **status}


def add_preference(
    workspace: Workspace, entry: Preference, tz_offset: str | None
) -> dict[str, Any]:
    with workspace.locked():
        notes, today = Preferences(workspace.root), clock.today(workspace.zone(tz_offset))
        added = notes.add(entry.category, entry.text, today)
        writing.replace_files(notes.changed_files())
    return {"action": "added" if added else "already_known", "category": entry.category}
