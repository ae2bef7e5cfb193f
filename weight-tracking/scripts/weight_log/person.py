"""What the log needs from the workspace around its folder: where it is, and the unit."""

from __future__ import annotations

import os
from pathlib import Path

from coachkit.command.errors import CoachError
from coachkit.files import markdown, reading, writing
from coachkit.parsing import clock, units
from coachkit.workspace import profile_files
from coachkit.workspace.folder import Workspace
from coachkit.workspace.weights import Entry


def data_folder(given: str) -> Path:
    """The folder that `--data-dir` names. It need not exist yet."""
    folder = Path(os.path.abspath(os.path.expanduser(given)))
    if not given.strip() or folder.is_file():
        message = f"--data-dir {given!r} is not a folder; give the workspace's data folder."
        raise CoachError(message, "invalid_data_dir")
    if (folder / profile_files.USER).exists():
        message = f"--data-dir is the workspace itself; give its data folder, {folder / 'data'}."
        raise CoachError(message, "invalid_data_dir")
    return folder


def display_unit(workspace: Workspace, given: str | None, entries: list[Entry]) -> str:
    """The flag's unit, else the profile's, else that of the latest weigh-in."""
    if given is not None:
        return units.weight_unit(given, "--display-unit")
    preferred: str | None = workspace.profile.lenient("unit_preference")
    return preferred or (entries[-1].unit if entries else "kg")


def set_unit(path: Path, unit: str) -> None:
    """Change `Unit Preference` in a health profile, and nothing else but its `Updated` line."""
    if not path.is_file():
        raise CoachError(f"--health-profile {path} is not a file.", "file_not_found")
    workspace, field = Workspace(path.parent), profile_files.FIELDS["unit_preference"]
    with workspace.locked():
        document = markdown.Document(reading.read_text(path))
        if document.get(*field.labels) != unit:
            document.set(field.section, field.labels, unit)
            document.set(None, ("Updated",), clock.now(workspace.zone()).isoformat())
            writing.replace_files({path: document.text().encode()})
