"""The day the coach last asked about the trend, so that nobody is asked twice in a week."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any

from coachkit.body.alerts import HOLDING, Alert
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


def is_due(
    found: Summary,
    asked_on: date | None,
    today: date,
    alerts: Iterable[Alert] = (),
    cooling_down: bool = False,
) -> bool:
    """Whether to speak up. Eating too little is raised even where a stall or a rise is not.

    `cooling_down` says that another skill has a stall or a rise in hand.
    """
    aim = found.aim
    recent = asked_on is not None and abs((today - asked_on).days) < _QUIET_DAYS
    if recent or aim.avoid_weight_focus or aim.hide_numbers:
        return False
    if found.status == "losing_too_fast" or any(alert["code"] in HOLDING for alert in alerts):
        return True
    is_stalled = found.status in ("plateau", "rising") or aim.regained
    return is_stalled and not (aim.protected or cooling_down)
