"""Weights as a reply shows them."""

from __future__ import annotations

from typing import Any

from coachkit.units import Weight
from weight_log.log import Entry


def stones_and_pounds(weight: Weight) -> tuple[int, int]:
    """Rounded before it is split, so that 69.84 kg is 11 st 0 lb and never 10 st 14."""
    return divmod(round(weight.to("lb")), 14)


def listed(entry: Entry, unit: str) -> dict[str, Any]:
    value = round(float(entry.weight.to(unit)), 1)
    row = {"key": entry.key, "date": entry.day.isoformat(), "value": value, "unit": unit}
    if unit == "st":
        row["text"] = "{} st {} lb".format(*stones_and_pounds(entry.weight))
    return row


def stored(entry: Entry) -> dict[str, Any]:
    return {"key": entry.key, "value": entry.value, "unit": entry.unit}
