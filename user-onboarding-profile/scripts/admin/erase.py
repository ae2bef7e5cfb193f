"""`erase`: removing for good what these skills wrote about one person."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TypedDict

from coachkit.command.errors import CoachError, shown, warn
from coachkit.records import away_history, other_skills, registry
from coachkit.workspace import Workspace
from onboarding import handoff_answers, time_away


class Erased(TypedDict):
    removed: list[str]
    left: list[str]


def _is_shared_but_ours(root: Path, name: Path) -> bool:
    """Of the files that we share with other skills, those that hold only what we wrote."""
    if name.parent != Path("data") or (root / name).is_symlink():
        return False
    if registry.is_version_of(re.escape(away_history.LEAVE_FILE), name.name):
        return time_away.owns_leave_file(root)
    if name.name == other_skills.STATE:
        return other_skills.holds_only_intervention(root / "data")
    is_version = registry.is_version_of(re.escape(other_skills.STATE), name.name)
    return is_version and not name.name.endswith(".bak")


def _warn_of_what_stays(root: Path, files: list[Path]) -> None:
    for name in files:
        if (root / name).is_symlink() and (registry.is_ours(name) or registry.is_our_folder(name)):
            warn(f"{name} is a link. What it leads to stays: {os.path.realpath(root / name)}")
    if Path(handoff_answers.NAME) in files:
        warn(
            f"{handoff_answers.NAME} is not ours, and still tells onboarding their age, sex "
            "and weight."
        )
    with suppress(OSError):
        for twin in root.parent.iterdir():
            if twin.name.lower() == root.name.lower() and not twin.samefile(root):
                warn(f"{twin} differs only in case, and may be the same person's.")


def erase(folder: str, confirm: str) -> Erased:
    root = Path(os.path.abspath(Workspace.existing(folder).root))
    if confirm not in (root.name, os.path.basename(os.path.abspath(folder))):
        message = f"--confirm must be the folder's name, {root.name}, not {shown(confirm)}."
        raise CoachError(f"{message} Nothing was erased.", "not_confirmed")
    files = sorted(registry.files_in(root))
    _warn_of_what_stays(root, files)
    ours = [name for name in files if registry.is_ours(name) or _is_shared_but_ours(root, name)]
    removed, failures = [], []
    # Copies go first. If erase were stopped with only a copy left, a read would restore the file.
    for name in sorted(ours, key=lambda name: name.suffix != ".bak"):
        try:
            (root / name).unlink(missing_ok=True)
            removed.append(name)
        except OSError as error:
            failures.append(f"{name} ({error.strerror})")
    folders = {parent for name in removed for parent in name.parents} - {Path()}
    for emptied in sorted(folders, reverse=True):
        with suppress(OSError):
            (root / emptied).rmdir()
    left = sorted(registry.files_in(root))
    failures += [
        f"{name} (it cannot be opened)"
        for name in left
        if registry.is_our_folder(name)
        and (root / name).is_dir()
        and not (root / name).is_symlink()
    ]
    reply = Erased(removed=sorted(map(str, removed)), left=list(map(str, left)))
    if failures:
        message = f"Not erased: {', '.join(failures[:5])}. Mend that, and run erase again."
        raise CoachError(message, "erase_incomplete", **reply)
    return reply
