"""The log for other programs, in the units and to the precision that it was given in."""

from __future__ import annotations

import csv
import io
from typing import Any

from coachkit.records.weights import Entry


def records(entries: list[Entry]) -> list[dict[str, Any]]:
    return [
        {"key": key, "date": moment.date().isoformat(), "value": value, "unit": unit}
        for _, key, moment, value, unit in entries
    ]


def csv_text(entries: list[Entry]) -> str:
    """Every cell is a date, a number or a unit, so none can be a formula."""
    text = io.StringIO()
    writer = csv.DictWriter(text, ["key", "date", "value", "unit"], lineterminator="\n")
    writer.writeheader()
    writer.writerows(records(entries))
    return text.getvalue()
