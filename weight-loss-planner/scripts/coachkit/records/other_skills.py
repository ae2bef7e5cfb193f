"""What weight-gain-strategy and periodic-recalc keep in a workspace.

The files are theirs, so one that is odd or damaged is a warning and never a failure.
"""

from __future__ import annotations

import json
import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from coachkit.command.errors import CoachError, warn
from coachkit.files import reading, store, writing
from coachkit.parsing import clock, values

STATE = "weight-gain-state.json"
STRATEGY = "weight-gain-strategy.json"
RECALC_SUMMARY = "last-recalc-summary.json"
QUIET_DAYS = 7

_LAST_INTERVENTION = "last_intervention_date"
_NOT_THE_RECALC_DAY = r"next|due|target|goal|complet|deadline|estimat"


class Strategy(NamedTuple):
    type: object  # This and `consensus` are passed on as they are stored.
    end_date: date
    consensus: object


def _parsed(path: Path) -> dict[str, object]:
    if not path.exists():
        return {}
    document = reading.parse_json(reading.read_bytes(path), path.name)
    if not isinstance(document, dict):
        raise CoachError(f"{path.name} is not a JSON object.")
    return document


def _read(path: Path) -> dict[str, object]:
    try:
        return _parsed(path)
    except CoachError as error:
        warn(f"{error} It was ignored.")
        return {}


def last_intervention(data_dir: Path) -> date | None:
    """The day on which a coach last raised a stall or a rise."""
    return clock.date_or_none(_read(data_dir / STATE).get(_LAST_INTERVENTION))


def mark_intervention(data_dir: Path, today: date) -> None:
    """Keep the file's other keys. What cannot be read is set aside as `NAME.damaged-N`."""
    path = data_dir / STATE
    with writing.locked(path):
        files = {}
        try:
            state = _parsed(path)
        except CoachError as error:
            aside = store.aside_for(path)
            state, files[aside] = {}, reading.read_bytes(path)
            warn(f"{error} It is set aside as {aside.name}.")
        state[_LAST_INTERVENTION] = today.isoformat()
        text = json.dumps(state, ensure_ascii=False, indent=2) + "\n"
        writing.replace_files({**files, path: text.encode("utf-8", "backslashreplace")}, like=path)


def holds_only_intervention(data_dir: Path) -> bool:
    """Whether the state file has nothing in it but what `mark_intervention` wrote."""
    return list(_read(data_dir / STATE)) == [_LAST_INTERVENTION]


def active_strategy(data_dir: Path, today: date) -> Strategy | None:
    stored = _read(data_dir / STRATEGY).get("active_strategy")
    if not isinstance(stored, dict) or values.fold(str(stored.get("status"))) != "active":
        return None
    end = clock.date_or_none(stored.get("end_date"))
    # No reply can hold a NaN.
    sound = json.loads(json.dumps(stored), parse_constant=lambda _: None)
    return (
        Strategy(sound.get("type"), end, sound.get("consensus")) if end and end >= today else None
    )


def is_cooling_down(data_dir: Path, today: date) -> bool:
    """Whether to ask nothing about a stall or a rise: for seven days, and during a strategy."""
    last = last_intervention(data_dir)
    is_recent = last is not None and abs((today - last).days) < QUIET_DAYS
    return is_recent or active_strategy(data_dir, today) is not None


def recalc_days(data_dir: Path) -> list[date] | None:
    """When periodic-recalc says that it ran; None if it has left no summary.

    The summary's format is not published, so this takes its `date`, or else any date in it.
    """
    if not (summary := _read(data_dir / RECALC_SUMMARY)):
        return None
    if stated := clock.date_or_none(summary.get("date")):
        return [stated]
    dated = (value for key, value in summary.items() if not re.search(_NOT_THE_RECALC_DAY, key))
    return [day for day in map(clock.date_or_none, dated) if day]
