"""Weights as a reply shows them."""

from __future__ import annotations

from typing import Literal, TypedDict

from coachkit.command.errors import warn
from coachkit.records.weights import Entry
from weight_log.log_edits import Change


class Stored(TypedDict):
    key: str
    value: float
    unit: str


class _InStone(TypedDict, total=False):
    text: str


class ListedWeight(Stored, _InStone):
    date: str


class SavedReply(Stored):
    action: Literal["created", "updated"]
    replaced: Stored | None
    warnings: list[str]


class Deleted(TypedDict):
    action: Literal["deleted"]
    key: str


class UnitChosen(TypedDict):
    action: Literal["unit_updated"]
    unit: str


def listed(entry: Entry, unit: str) -> ListedWeight:
    value = round(float(entry.weight.to(unit)), 1)
    row: ListedWeight = {
        "key": entry.key,
        "date": entry.day.isoformat(),
        "value": value,
        "unit": unit,
    }
    if unit == "st":
        row["text"] = "{} st {} lb".format(*entry.weight.stones_and_pounds())
    return row


def stored(entry: Entry) -> Stored:
    return {"key": entry.key, "value": entry.value, "unit": entry.unit}


def changed(change: Change, action: Literal["created", "updated"]) -> SavedReply:
    if change.jump:
        warn(change.jump)
    replaced = stored(change.replaced) if change.replaced else None
    return {"action": action, **stored(change.entry), "replaced": replaced, "warnings": []}
