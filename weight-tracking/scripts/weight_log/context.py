"""The replies of save-and-check.py: a saved weigh-in, and what stands around it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TypedDict

from coachkit.command import cli
from coachkit.command.errors import CoachError
from coachkit.parsing import clock
from coachkit.person.facts import Person
from coachkit.records import other_skills
from weight_log.folder import Folder

_RECENT = 14


class Recent(TypedDict):
    date: str
    value: float
    unit: str


class StrategyJson(TypedDict, total=False):
    active: bool
    type: object
    end_date: str
    consensus: object


class Context(TypedDict):
    recent_weights: list[Recent]
    active_strategy: StrategyJson
    last_intervention_date: str | None


class SaveAndCheckReply(TypedDict, total=False):
    save: Mapping[str, object]
    context: Context
    hide_numbers: bool
    avoid_weight_focus: bool
    warnings: list[str]


class InterventionReply(TypedDict):
    marked: bool
    date: str


def _strategy(person: Person) -> StrategyJson:
    found = other_skills.active_strategy(person.workspace.data, person.today)
    if found is None:
        return {"active": False}
    reply = StrategyJson(active=True, type=found.type, end_date=found.end_date.isoformat())
    if found.consensus is not None:
        reply["consensus"] = found.consensus
    return reply


def after(saved: Mapping[str, object], folder: Folder, tz_offset: str | None) -> SaveAndCheckReply:
    save = cli.attempt(lambda: saved)  # With `ok` and the warnings, as the tracker gives it.
    person = Person(folder.workspace, tz_offset, lenient=True)
    last = other_skills.last_intervention(folder.path)
    context = Context(
        recent_weights=[
            Recent(date=entry.day.isoformat(), value=entry.value, unit=entry.unit)
            for entry in person.logs.weigh_ins[-_RECENT:]
        ],
        active_strategy=_strategy(person),
        last_intervention_date=last.isoformat() if last else None,
    )
    reply = SaveAndCheckReply(save=save, context=context, warnings=save["warnings"])
    with suppress(CoachError):  # The weight is saved, and an unreadable profile must not hide that.
        reply["hide_numbers"] = person.hide_numbers
        reply["avoid_weight_focus"] = person.avoid_weight_focus
    return reply


def mark_intervention(folder: Folder) -> InterventionReply:
    today = clock.today(folder.zone)
    other_skills.mark_intervention(folder.path, today)
    return {"marked": True, "date": today.isoformat()}
