"""Weights as a reply shows them."""

from __future__ import annotations

from typing import Any

from coachkit.workspace.weights import Entry


def listed(entry: Entry, unit: str) -> dict[str, Any]:
    value = round(float(entry.weight.to(unit)), 1)
    row = {"key": entry.key, "date": entry.day.isoformat(), "value": value, "unit": unit}
    if unit == "st":
        row["text"] = "{} st {} lb".format(*entry.weight.stones_and_pounds())
    return row


def stored(entry: Entry) -> dict[str, Any]:
    return {"key": entry.key, "value": entry.value, "unit": entry.unit}
