"""The marks by which every skill knows that someone has finished onboarding."""

from __future__ import annotations

from datetime import date, datetime
from typing import Literal, TypedDict

from coachkit.command import siblings
from coachkit.command.errors import CoachError
from coachkit.command.sibling_replies import SavedWeight
from coachkit.files import markdown, reading, writing
from coachkit.parsing import clock
from coachkit.person.facts import Person
from coachkit.records import plan_file, preferences_file
from coachkit.records.onboarding_state import SENTINEL
from coachkit.records.profile_fields import FIELDS, HEALTH, USER
from coachkit.records.profile_files import Profile
from coachkit.workspace import Workspace

_MARK = "onboarding_completed"


class Marked(TypedDict):
    date: str
    mode: Literal["inserted", "updated", "noop"]
    mpcard_cron: str


class Finalized(TypedDict):
    weight_key: str
    weight_value: float
    weight_unit: str
    already_recorded: bool


def is_marked(profile: Profile) -> bool:
    return profile.get(_MARK) is not None


def is_finished(workspace: Workspace) -> bool:
    return is_marked(workspace.profile) or (workspace.root / SENTINEL).exists()


def set_mark(profile: Profile, day: date) -> None:
    detected = profile.get("pattern_detection_completed")
    profile.update({_MARK: day.isoformat(), "pattern_detection_completed": detected})


def _has_line(workspace: Workspace) -> bool:
    """Whether health-profile.md has the mark's line, with a value or without."""
    label = markdown.label_key(FIELDS[_MARK].labels[0])
    fields = map(markdown.split_field, reading.read_text(workspace.root / HEALTH).split("\n"))
    return any(field and field[0] == label for field in fields)


def mark_done(workspace: Workspace, now: datetime) -> Marked:
    with workspace.locked():
        profile, today = workspace.profile, now.date()
        if not profile.exists(HEALTH):
            message = f"{workspace.root / HEALTH} is missing or empty; save the profile first."
            raise CoachError(message, "file_not_found")
        reply = Marked(date=today.isoformat(), mode="noop", mpcard_cron="skipped_unsupported")
        if profile.get(_MARK) != reply["date"]:
            reply["mode"] = "updated" if _has_line(workspace) else "inserted"
            set_mark(profile, today)
            writing.replace_files(profile.changed_files(now))
    return reply


def _faults(workspace: Workspace) -> list[str]:
    has_content = {name: workspace.profile.exists(name) for name in (USER, HEALTH)}
    has_content[plan_file.NAME] = bool(reading.read_text(workspace.root / plan_file.NAME).strip())
    has_content[preferences_file.NAME] = (workspace.root / preferences_file.NAME).exists()
    return [
        f"{name} is {'empty' if (workspace.root / name).exists() else 'missing'}"
        for name, is_there in has_content.items()
        if not is_there
    ]


def finalize(workspace: Workspace, value: str, unit: str, tz_offset: str | None) -> Finalized:
    with workspace.locked():
        if faults := _faults(workspace):
            message = f"Onboarding cannot end yet: {'; '.join(faults)}."
            raise CoachError(message, "onboarding_incomplete", errors=faults)
        sentinel, person = workspace.root / SENTINEL, Person(workspace, tz_offset)
        if sentinel.exists() and person.logs.weigh_ins:
            last = person.logs.weigh_ins[-1]
            return Finalized(
                weight_key=last.key,
                weight_value=last.value,
                weight_unit=last.unit,
                already_recorded=True,
            )
        flags = (
            f"--value={value}",
            f"--unit={unit}",
            clock.offset_flag(person.now),
        )
        saved: SavedWeight = siblings.call(
            siblings.WEIGHT_TRACKER, "save", f"--data-dir={workspace.data}", *flags
        )
        writing.replace_files({sentinel: f"{person.now.isoformat()}\n".encode()})
    return Finalized(
        weight_key=saved["key"],
        weight_value=saved["value"],
        weight_unit=saved["unit"],
        already_recorded=False,
    )
