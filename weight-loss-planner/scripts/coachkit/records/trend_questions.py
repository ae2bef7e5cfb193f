"""`data/weight-check-in.json`: the day on which the coach last asked about the trend."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import Any

from coachkit.parsing import clock
from coachkit.records.store_kind import StoreKind, json_object

NAME = "weight-check-in.json"


def _asked_on(document: dict[str, Any]) -> date | None:
    day = document.get("asked_on")
    return None if day is None else clock.parse_date(day, "asked_on")


def _checked(document: object) -> dict[str, Any]:
    fields = json_object(document)
    _asked_on(fields)
    return fields


KIND = StoreKind(NAME, _checked)


def last_asked(data_dir: Path) -> date | None:
    return _asked_on(KIND.at(data_dir).read())


def record(data_dir: Path, today: date) -> None:
    store = KIND.at(data_dir)
    with store.editing() as document:
        store.write({**document, "asked_on": today.isoformat()})
