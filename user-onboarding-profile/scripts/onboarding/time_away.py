"""`away`: noting days away, and ending them."""

from __future__ import annotations

import json
from datetime import date
from pathlib import Path
from typing import Any

from coachkit.command import siblings
from coachkit.command.errors import CoachError, warn
from coachkit.files import reading, store, writing
from coachkit.parsing import clock, values
from coachkit.person.away import before, in_order
from coachkit.person.facts import Person
from coachkit.records import away_history
from coachkit.records.away_history import LEAVE_FILE, Leave

_MOST_DAYS, _MOST_DAYS_AGO = 366, 90


def owns_leave_file(workspace: Path) -> bool:
    """Where leave-manager is installed, leave.json is its own, and we only read it."""
    return not siblings.is_installed("leave-manager", workspace)


def summary(person: Person) -> dict[str, Any] | None:
    """The present or coming leave."""
    leave = next((each for each in person.away.leaves if each.end >= person.today), None)
    return {**leave.as_json(), "now": leave.start <= person.today} if leave else None


def _asked_for(first: str | None, last: str, reason: str | None, today: date) -> Leave:
    start = today if first is None else clock.parse_date(first, "--from")
    end = clock.parse_date(last, "--to")
    if end < start:
        problem = f"--to {end} is before the first day, {start}"
    elif (end - start).days >= _MOST_DAYS:
        problem = f"A leave may last {_MOST_DAYS} days, and {start} to {end} is longer"
    elif (start - today).days > _MOST_DAYS or (today - end).days > _MOST_DAYS_AGO:
        problem = f"{start} to {end} is over a year ahead, or over {_MOST_DAYS_AGO} days ago"
    else:
        return Leave(start, end, values.text(reason or "", "--reason", limit=200) or None)
    raise CoachError(f"{problem}. Today is {today}: check the year.", "invalid_date")


def _leave_files(data_dir: Path, leave: Leave, today: date) -> dict[Path, bytes]:
    """leave.json, unless it says this already. One that cannot be read is set aside."""
    path, files = data_dir / LEAVE_FILE, {}
    try:
        if away_history.shared_leave(data_dir) == leave:
            return {}
    except CoachError:
        files[store.aside_for(path)] = reading.read_bytes(path)
    document = {**leave.as_json(), "reason": leave.reason or "", "created_at": str(today)}
    text = json.dumps(document, ensure_ascii=False, indent=2) + "\n"
    return {**files, path: text.encode("utf-8", "backslashreplace")}


def _save(person: Person, history: dict[str, Any], leaves: list[Leave]) -> None:
    """Write the history, whose lock the caller holds, and put the next leave in leave.json."""
    data_dir, today = person.workspace.data, person.today
    history_store = away_history.KIND.at(data_dir)
    if not owns_leave_file(person.workspace.root):
        warn(f"{LEAVE_FILE} is leave-manager's, and was not changed. Tell that skill too.")
        history_store.write(away_history.with_leaves(history, in_order(leaves)))
        return
    # While leave.json changes, no leave may depend on it, or a kill could lose one.
    leaves = in_order(leave._replace(shared=False) for leave in leaves)
    history_store.write(away_history.with_leaves(history, leaves))
    following = next((leave for leave in leaves if leave.end >= today), None)
    if following is None:
        (data_dir / LEAVE_FILE).unlink(missing_ok=True)
        return
    shared = leaves[leaves.index(following)] = following._replace(shared=True)
    files = history_store.files(away_history.with_leaves(history, leaves))
    writing.replace_files({**_leave_files(data_dir, shared, today), **files})


def _reply(action: str, person: Person) -> dict[str, object]:
    coming = [leave.as_json() for leave in person.away.leaves if leave.end >= person.today]
    return {"action": action, "away": summary(person), "later": coming[1:]}


def note(person: Person, first: str | None, last: str, reason: str | None) -> dict[str, object]:
    """A leave takes the place of any that it overlaps, but days already spent away stay so."""
    new = _asked_for(first, last, reason, person.today)
    with away_history.KIND.at(person.workspace.data).editing() as history:
        leaves = person.away.with_shared(history)
        for old in [each for each in leaves if each.start <= new.end and new.start <= each.end]:
            leaves.remove(old)
            start = min(old.start, new.start) if old.start < person.today else new.start
            new = Leave(start, new.end, new.reason or old.reason)
        history.pop("ended_on", None)
        _save(person, history, [*leaves, new])
    return _reply("saved", person)


def end(person: Person, first: str | None) -> dict[str, object]:
    """End the leave that starts on `first`, or else the present or next one."""
    today, action = person.today, "not_away"
    start = None if first is None else clock.parse_date(first, "--from")
    with away_history.KIND.at(person.workspace.data).editing() as history:
        leaves = person.away.with_shared(history)
        leave = next((e for e in leaves if e.end >= today and start in (None, e.start)), None)
        # A call that is sent twice must not go on to cancel their next trip.
        is_retry = start is None and history.get("ended_on") == str(today)
        if leave and (leave.start <= today or not is_retry):
            action = "ended" if leave.start <= today else "cancelled"
            leaves.remove(leave)
            _save(person, {**history, "ended_on": str(today)}, [*leaves, *before(leave, today)])
    return _reply(action, person)
