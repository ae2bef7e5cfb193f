"""The files of one workspace that are damaged, or that no command can read."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.files.store import NOT_DAMAGE, JsonStore
from coachkit.fleet import Note, guarded
from coachkit.parsing import clock
from coachkit.records import away_history, meals, registry
from coachkit.records.profile_fields import HEALTH, USER
from coachkit.workspace import Workspace

_MONTH = timedelta(days=31)


def _store(stored: JsonStore[object]) -> Iterator[Note]:
    if not (stored.path.exists() or stored.copy.exists()):
        return
    try:
        stored.load(stored.path)
    except CoachError as error:
        if error.code in NOT_DAMAGE:
            raise
        outlook = "It has no good copy: repair it, or move it away to start afresh."
        with suppress(CoachError):
            stored.load(stored.copy)
            outlook = "The next command that reads it will restore its last good copy."
        yield Note("damaged_file", f"{stored.path.name} is damaged. {error} {outlook}")


def _foreign(path: Path) -> Iterator[Note]:
    try:
        if path.name == away_history.LEAVE_FILE:
            away_history.shared_leave(path.parent)
        elif path.exists():
            reading.parse_json(reading.read_bytes(path), path.name)
    except CoachError as error:
        if error.code in NOT_DAMAGE:
            raise
        yield Note(
            "damaged_file", f"{path.name} is damaged. {error} It is not ours, and is ignored."
        )


def _markdown(workspace: Workspace, name: str) -> Iterator[Note]:
    if name not in (USER, HEALTH):
        reading.read_text(workspace.root / name)
    elif workspace.profile.exists(name) and name in workspace.profile.damaged:
        message = f"{name} is missing, empty or cut short, so its last good copy is used."
        yield Note("damaged_file", message)


def _meal_file(path: Path) -> list[Note]:
    meals.read_document(path)
    return []


def in_files(workspace: Workspace, full: bool) -> Iterator[Note]:
    root, data = workspace.root, workspace.data
    for name in registry.MARKDOWN:
        yield from guarded(partial(_markdown, workspace, name))
    for kind in registry.STORES:
        yield from guarded(partial(_store, kind.at(data)))
    for path in (*map(root.joinpath, registry.HOSTS), *map(data.joinpath, registry.OTHER_SKILLS)):
        yield from guarded(partial(_foreign, path))
    if (data / "meals").exists():
        os.listdir(data / "meals")  # The reader takes a folder that it cannot open for empty.
    days = meals.logged_days(data)
    # Their last month, so that someone who has been away is checked as well.
    first = min(days[-1], clock.today()) - _MONTH if days and not full else date.min
    for day in days:
        if day >= first:
            yield from guarded(partial(_meal_file, meals.path_for(data, day)))
