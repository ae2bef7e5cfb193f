"""`export`: one person's records in a zip file, with the weights and meals also as CSV."""

from __future__ import annotations

import csv
import io
import os
import zipfile
from collections.abc import Iterable
from datetime import timezone, tzinfo
from pathlib import Path
from typing import TypedDict

from coachkit.command.errors import CoachError, shown
from coachkit.files import writing
from coachkit.records import meal_file, registry, weights
from coachkit.records.store_kind import Row
from coachkit.workspace import Workspace


class Exported(TypedDict):
    output: str
    files: int
    weigh_ins: int
    meals: int
    left_out: list[str]


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a person's words as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if is_formula else value


def _csv(heading: Row, rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([heading, *(map(_cell, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the BOM.


def _zone(workspace: Workspace) -> tzinfo:
    try:
        return workspace.zone()
    except CoachError:  # An unreadable profile is exported as it is.
        return timezone.utc


def _is_record(root: Path, name: Path) -> bool:
    """Ours, the host's facts about them, and whatever any skill keeps under data/."""
    is_theirs = registry.is_ours(name) or name.parts[0] == "data" or str(name) in registry.HOSTS
    return is_theirs and (root / name).is_file() and not (root / name).is_symlink()


def export(workspace: Workspace, output: str) -> Exported:
    root, target = workspace.root, Path(os.path.abspath(os.path.expanduser(output)))
    if target.suffix.lower() != ".zip":
        raise CoachError(f"--output must name a .zip file, not {shown(output)}.", "invalid_output")
    files = sorted(name for name in registry.files_in(root) if root / name != target)
    records = {name: None for name in files if _is_record(root, name)}
    zone = _zone(workspace)
    rows = {sheet: list(sheet.rows(workspace.data, zone)) for sheet in registry.SHEETS}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for sheet in registry.SHEETS:
            archive.writestr(sheet.name, _csv(sheet.heading, rows[sheet]))
        for name in records:
            archive.write(root / name, os.fsencode(name).decode("utf-8", "backslashreplace"))
    writing.write_file(target, packed.getvalue(), private=True)
    return Exported(
        output=str(target),
        files=len(records),
        weigh_ins=len(rows[weights.SHEET]),
        meals=len(rows[meal_file.SHEET]),
        left_out=[str(name) for name in files if name not in records],
    )
