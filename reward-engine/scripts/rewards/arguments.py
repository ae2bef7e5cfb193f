"""What this skill's scripts make of their flags: whose workspace, and which day."""

from __future__ import annotations

from argparse import Namespace
from datetime import date

from coachkit import old_names
from coachkit.command.errors import CoachError
from coachkit.parsing import clock
from coachkit.person.facts import Person
from coachkit.records.import_marks import PENDING_MEALS
from coachkit.workspace import Workspace


def person_of(arguments: Namespace, read_only: bool = False) -> Person:
    workspace = Workspace(Workspace.existing(arguments.workspace_dir).root, read_only=read_only)
    if not read_only and (workspace.data / PENDING_MEALS).exists():
        from coachkit.records import meal_imports  # Slow to load, and seldom needed.

        meal_imports.finish(workspace.data)
    return Person(workspace, arguments.tz_offset, lenient=True)


def chosen_day(arguments: Namespace, today: date) -> date:
    day = today if arguments.date is None else clock.parse_date(arguments.date, "--date")
    if day > today:
        raise CoachError(f"--date must be today, {today}, or earlier, not {day}.", "future_date")
    return day


__getattr__ = old_names.kept_by(__name__)
