"""The files of one workspace that are damaged, or that no command can read."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from datetime import date, timedelta, timezone
from functools import partial
from pathlib import Path

from admin import inventory
from admin.fleet import Note, guarded
from coachkit.command.errors import CoachError
from coachkit.files import reading, store
from coachkit.parsing import clock, values
from coachkit.workspace import meals, other_skills, weights
from coachkit.workspace.folder import Workspace
from coachkit.workspace.profile_fields import HEALTH, USER
from onboarding import peeking, progress

_MONTH = timedelta(days=31)
_OTHER_SKILLS = (other_skills.STATE, other_skills.STRATEGY, other_skills.RECALC_SUMMARY)
_SHAPES: dict[str, Callable[[object], object]] = {
    weights.NAME: partial(weights.Log, zone=timezone.utc),
    progress.NAME: progress.checked,
    **dict.fromkeys(("badges.json", "weight-check-in.json"), partial(values.mapping, field="It")),
}


def _json(path: Path, has_copy: bool) -> Iterator[Note]:
    copy = reading.copy_of(path)
    if not (path.exists() or (has_copy and copy.exists())):
        return
    parse = _SHAPES.get(path.name, lambda document: document)
    try:
        peeking.load(path, parse)
    except CoachError as error:
        if error.code in store.NOT_DAMAGE:
            raise
        if not has_copy:
            outlook = "It is not ours, and is ignored."
        elif peeking.stored(copy, parse) is None:
            outlook = "It has no good copy: repair it, or move it away to start afresh."
        else:
            outlook = "The next command that reads it will restore its last good copy."
        yield Note("damaged_file", f"{path.name} is damaged. {error} {outlook}")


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
    for name in inventory.MARKDOWN:
        yield from guarded(partial(_markdown, workspace, name))
    for name in inventory.STORES:
        yield from guarded(partial(_json, data / name, has_copy=True))
    for path in (*map(root.joinpath, inventory.HOSTS), *map(data.joinpath, _OTHER_SKILLS)):
        yield from guarded(partial(_json, path, has_copy=False))
    if (data / "meals").exists():
        os.listdir(data / "meals")  # The reader takes a folder that it cannot open for empty.
    days = meals.logged_days(data)
    # Their last month, so that someone who has been away is checked as well.
    first = min(days[-1], clock.today()) - _MONTH if days and not full else date.min
    for day in days:
        if day >= first:
            yield from guarded(partial(_meal_file, meals.path_for(data, day)))
