"""The data folder that a command names, and the workspace around it."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from coachkit.command.errors import CoachError
from coachkit.files import writing
from coachkit.parsing import clock, units
from coachkit.records import measures, weights
from coachkit.records.profile_fields import USER
from coachkit.records.profile_files import Profile
from coachkit.records.weights import Entry
from coachkit.workspace import Workspace, as_stored

T = TypeVar("T")


def data_folder(given: str) -> Path:
    """The folder that `--data-dir` names. It need not exist yet."""
    folder = as_stored(Path(os.path.abspath(os.path.expanduser(given))))
    if not given.strip() or folder.is_file():
        message = f"--data-dir {given!r} is not a folder; give the workspace's data folder."
        raise CoachError(message, "invalid_data_dir")
    if (folder / USER).exists():
        message = f"--data-dir is the workspace itself; give its data folder, {folder / 'data'}."
        raise CoachError(message, "invalid_data_dir")
    return folder


class Folder:
    def __init__(self, data_dir: str, tz_offset: str | None = None) -> None:
        self.path = data_folder(data_dir)
        self.workspace = Workspace(self.path.parent, self.path)
        self.zone = self.workspace.zone(tz_offset)
        self._store = weights.store(self.path, self.zone)

    def read(self) -> weights.Log:
        stored = self._store.read()
        stored.warn_of_unread()
        return stored

    def change(self, edit: Callable[[weights.Log], T]) -> T:
        """Edit the log under its lock, and write it back unless `edit` fails."""
        if not self.path.exists():
            edit(weights.Log({}, self.zone))  # A rehearsal, so that a refusal makes no folder.
        with self._store.editing() as stored:
            result = edit(stored)
            self._store.write_text(stored.text())
        stored.warn_of_unread()
        return result

    def unit_given(self, value: str, flag: str) -> str:
        return _unit_given(self.workspace, value, flag)


def _unit_given(workspace: Workspace, value: str, flag: str) -> str:
    """A unit that a flag names, if it has one size where this person lives."""
    unit = units.weight_unit(value, flag)
    if unit == "jin":
        measures.check_unit(unit, workspace.language(), flag)
    return unit


def display_unit(workspace: Workspace, given: str | None, entries: list[Entry]) -> str:
    """The flag's unit, else the person's."""
    if given is not None:
        return _unit_given(workspace, given, "--display-unit")
    from coachkit.person.facts import Person

    person = Person(workspace)
    person.logs.weigh_ins = entries
    return person.unit


def set_unit(path: Path, unit: str) -> None:
    """Change `Unit Preference` in a health profile."""
    path = as_stored(path)
    if not path.is_file():
        raise CoachError(f"--health-profile {path} is not a file.", "file_not_found")
    workspace = Workspace(path.parent)
    measures.check_unit(unit, workspace.language(), "--unit")
    with workspace.locked():
        profile = Profile(path.parent, path.name)
        profile.update({"unit_preference": unit})
        now = clock.now(workspace.zone())
        writing.replace_files(profile.changed_files(now, add_created=False))
