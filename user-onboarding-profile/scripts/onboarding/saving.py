"""Writing answers to the profile files and the weight log. Every step is safe to repeat."""

from __future__ import annotations

from typing import Any, TypedDict

from coachkit.command import siblings
from coachkit.command.errors import CoachError, warn
from coachkit.files import writing
from coachkit.parsing import clock, units, values
from coachkit.person.facts import Person
from coachkit.records import measures, training_week
from coachkit.records.preferences_file import Preference, Preferences
from coachkit.records.profile_fields import HEALTH, USER
from coachkit.records.profile_files import Profile
from coachkit.workspace import Workspace
from onboarding import answers, completion, flag_changes, handoff_answers, progress, views

_ABOUT_HEALTH = {"conditions", "health_flags"}


class Saved(views.OnboardingStatus):
    action: str
    changed: list[str]


class Noted(TypedDict):
    action: str
    category: str


def _offset_in(zone: str) -> int:
    return clock.offset_of(clock.now(clock.parse_zone(zone, "timezone")))


def _changes(person: Person, told: answers.Answers, latest_kg: float | None) -> dict[str, Any]:
    profile = person.workspace.profile
    changes = {**told.fields, "health_flags": flag_changes.flags_after(person, told)}
    if person.has_lost_flags and not (changes["health_flags"] or told.given & _ABOUT_HEALTH):
        del changes["health_flags"]  # Writing "None" would say more than anyone knows.
    for key in sorted(changes.keys() & {"food_restrictions", "dislikes"}):
        kept = values.fold(", ".join(changes[key] or []))
        if lost := [each for each in profile.lenient(key) or [] if values.fold(each) not in kept]:
            warn(f"These {key.replace('_', ' ')} were removed: {', '.join(lost)}.")
    if changes.get("timezone") and profile.get("tz_offset"):  # Other skills read it first.
        changes["tz_offset"] = _offset_in(changes["timezone"])
    if (spoken := told.weight or told.target) and not profile.lenient("unit_preference"):
        changes["unit_preference"] = "lb" if spoken.unit == "st" else spoken.unit
    if told.weight or "target_weight_kg" in changes:
        weight = told.weight.kg if told.weight else latest_kg
        goal = changes.get("target_weight_kg", profile.lenient("target_weight_kg"))
        changes["weight_to_lose_kg"] = (
            max(round(round(weight, 1) - goal, 1), 0) if weight and goal else None
        )
    return changes


def _from_arrival(person: Person) -> tuple[dict[str, float | str], units.Weight | None]:
    """What only handoff.json says. The first save takes it in, since it counts no longer."""
    given = handoff_answers.answers(person.workspace)
    facts = views.facts_of(person) if given else {}
    new = {key: value for key, value in given.items() if facts[key] is None}
    kg = new.pop("weight_kg", None)
    return new, units.Weight(float(kg), "kg") if kg else None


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


def _settle_disputes(person: Person, told: answers.Answers) -> None:
    """A fact that they give again ends a hand-off's say in it."""
    settled = ["age"] if told.fields.get("age") else []
    settled += ["weight_kg", "height_cm", "weighed_at"] if told.weight else []
    store = progress.store(person.workspace)
    with store.editing() as before:
        state: dict[str, object] = {**before}
        disputed = before.get("disputed", {})
        state["disputed"] = {key: value for key, value in disputed.items() if key not in settled}
        if not state["disputed"]:
            del state["disputed"]
        if "age" in settled and "minor" in person.plan.safety:
            state["age_given_after"] = str(person.plan.made_on)
        if state != before:
            store.write(state)


def _progress_so_far(workspace: Workspace) -> progress.Progress | None:
    """None if it is lost, which must not keep a pregnancy from being saved."""
    try:
        return progress.store(workspace).read()
    except CoachError as error:
        warn(str(error))
        return None


def _note_progress(
    person: Person, told: answers.Answers, weight_key: str | None
) -> progress.Progress:
    store, missing = progress.store(person.workspace), views.missing_from(views.facts_of(person))
    with store.editing() as before:
        asked = {*before.get("asked", []), *told.given.intersection(progress.QUESTIONS)}
        state: progress.Progress = {**before, "asked": sorted(asked)}
        if spoken := told.weight or told.target:
            state["weight_unit"] = spoken.unit
        if weight_key:
            state["weight_key"] = weight_key
        # A profile that arrives whole needs no summary; one that is built round by round does.
        is_whole = views.next_round_of(person, missing, state)[0] == "done"
        is_finished = completion.is_finished(person.workspace)
        state["confirmed"] = is_finished or before.get("confirmed", is_whole)
        if state != before:
            store.write(state)
    return state


def _check_units(workspace: Workspace, told: answers.Answers) -> None:
    for field, weight in (("weight", told.weight), ("target_weight", told.target)):
        if weight:
            measures.check_unit(weight.unit, workspace.language(), field)


def start_files(profile: Profile, *, knows_flags: bool = True) -> bool:
    """Make the profile files that are not there yet, and say whether there were any."""
    is_new = not (profile.exists(USER) and profile.exists(HEALTH))
    profile.create(USER, "" if knows_flags else "# User Profile")  # The template says "None".
    profile.create(HEALTH)
    return is_new


def save(workspace: Workspace, document: object, tz_offset: str | None) -> Saved:
    if not workspace.root.exists():
        answers.parse(document, None, None)  # Taking the lock would make the folder.
    with workspace.locked():
        # A damaged weight log must not keep a pregnancy from being saved.
        person, profile = Person(workspace, tz_offset, lenient=True), workspace.profile
        entries, notes = person.logs.weigh_ins, Preferences(workspace.root)
        arrived, arrived_weight = _from_arrival(person)
        latest = entries[-1].weight if entries else arrived_weight
        latest_kg = latest.kg if latest else None
        unit = person.unit if profile.lenient("unit_preference") else None
        told = answers.parse(document, unit, latest_kg)
        stored_state = _progress_so_far(workspace)
        state = stored_state or progress.Progress()
        if tz_offset is None and (zone := told.fields.get("timezone")):  # It dates this save too.
            tz_offset = str(_offset_in(zone))
            person = Person(workspace, tz_offset, lenient=True)
        if person.has_lost_flags:
            warn(f"{USER} had lost its health flags. Ask, and save `conditions` ([] for none).")

        unsaved_plans = person.timeline.unsaved()
        changes = {**arrived, **_changes(person, told, latest_kg)}
        is_new = start_files(profile, knows_flags="health_flags" in changes)
        profile.update(changes)
        if told.confirmed and not completion.is_marked(profile):
            completion.set_mark(profile, person.today)
        _check_units(workspace, told)
        for entry in told.preferences:
            notes.add(entry.category, entry.text, person.today)
        files = {
            **profile.changed_files(person.now),
            **notes.changed_files(),
            **flag_changes.plan_after(person, changes.get("health_flags", [])),
        }

        training_week.revoke_clearances(workspace.data, [*told.new_flags, *told.new_conditions])
        # The weigh-in goes first, so that no crash leaves a profile without one.
        key = None
        if weight := told.weight or arrived_weight:
            draft_key = state.get("weight_key") if state.get("confirmed") is False else None
            key = _record_weight(person, weight, draft_key, tz_offset)
        writing.replace_files(files)
        if stored_state is not None:
            _settle_disputes(person, told)
        person = Person(workspace, tz_offset, lenient=True)  # The files have changed.
        person.timeline.keep_the_past(unsaved_plans)
        person.away.remember()
        if stored_state is not None:
            state = _note_progress(person, told, key)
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
