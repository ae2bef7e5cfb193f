"""The day the coach last asked about the trend, so that nobody is asked twice in a week."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import Any

from coachkit.command.errors import CoachError
from coachkit.files.store import JsonStore
from coachkit.parsing import clock
from weight_log.summary import Summary

NAME = "weight-check-in.json"

_QUIET_DAYS = 7


def _checked(document: Any) -> dict[str, Any]:
    if not isinstance(document, dict):
        raise CoachError("It is not a JSON object.", "wrong_shape")
    _asked_on(document)
    return document


def _asked_on(document: dict[str, Any]) -> date | None:
    day = document.get("asked_on")
    return None if day is None else clock.parse_date(day, "asked_on")


def _store(data_dir: Path) -> JsonStore[dict[str, Any]]:
    return JsonStore(data_dir / NAME, _checked, dict)


def last_asked(data_dir: Path) -> date | None:
    return _asked_on(_store(data_dir).read())


def record(data_dir: Path, today: date) -> None:
    store = _store(data_dir)
    with store.editing() as document:
        store.write({**document, "asked_on": today.isoformat()})


def is_due(found: Summary, asked_on: date | None, today: date, has_alert: bool = False) -> bool:
    """Someone who is not coached to lose is never asked about a plateau or a rise."""
    worrying = ["losing_too_fast"] + ([] if found.aim.protected else ["plateau", "rising"])
    recent = asked_on is not None and abs((today - asked_on).days) < _QUIET_DAYS
    is_barred = recent or found.aim.avoid_weight_focus or found.aim.hide_numbers
    return (has_alert or found.status in worrying) and not is_barred
