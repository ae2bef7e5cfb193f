"""`export`: one person's records in a zip file, with the weights and meals also as CSV."""

from __future__ import annotations

import csv
import io
import os
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import timezone
from functools import partial
from pathlib import Path
from typing import TypedDict

from admin import inventory
from coachkit.command.errors import CoachError, shown, warn
from coachkit.files import writing
from coachkit.workspace import meal_file, meals, weights
from coachkit.workspace.folder import Workspace
from onboarding import peeking

Row = Sequence[object]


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


def _weigh_ins(workspace: Workspace) -> list[Row]:
    try:
        zone = workspace.zone()
    except CoachError:  # An unreadable profile is exported as it is.
        zone = timezone.utc
    path = workspace.data / weights.NAME
    log = peeking.stored(path, partial(weights.Log, zone=zone))
    if log is None:
        if path.exists():
            warn(f"{weights.NAME} cannot be read. It is in the zip file, but not in weights.csv.")
        return []
    log.warn_of_unread()
    return [(entry.key, entry.day, entry.value, entry.unit) for entry in log.entries]


def _meals(data: Path) -> Iterator[Row]:
    for day in meals.logged_days(data):
        try:
            log = meals.read_day(data, day) or meals.DayLog()
        except CoachError as error:
            warn(f"{error} It is in the zip file, but not in meals.csv.")
            continue
        for meal in log.meals:
            foods = "; ".join(each.item.name for each in meal_file.items_of(meal) if each.item.name)
            yield day, meal.name, meal.calories, meal.protein, foods


def _is_record(root: Path, name: Path) -> bool:
    """Ours, the host's facts about them, and whatever any skill keeps under data/."""
    is_theirs = inventory.is_ours(name) or name.parts[0] == "data" or str(name) in inventory.HOSTS
    return is_theirs and (root / name).is_file() and not (root / name).is_symlink()


def export(workspace: Workspace, output: str) -> Exported:
    root, target = workspace.root, Path(os.path.abspath(os.path.expanduser(output)))
    if target.suffix.lower() != ".zip":
        raise CoachError(f"--output must name a .zip file, not {shown(output)}.", "invalid_output")
    files = sorted(name for name in inventory.files_in(root) if root / name != target)
    records = {name: None for name in files if _is_record(root, name)}
    weigh_ins, eaten = _weigh_ins(workspace), list(_meals(workspace.data))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("weights.csv", _csv(("key", "date", "value", "unit"), weigh_ins))
        archive.writestr("meals.csv", _csv(("date", "meal", "calories", "protein", "foods"), eaten))
        for name in records:
            archive.write(root / name, os.fsencode(name).decode("utf-8", "backslashreplace"))
    writing.write_file(target, packed.getvalue())
    return Exported(
        output=str(target),
        files=len(records),
        weigh_ins=len(weigh_ins),
        meals=len(eaten),
        left_out=[str(name) for name in files if name not in records],
    )
