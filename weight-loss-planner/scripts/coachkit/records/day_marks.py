"""`data/day-marks.json`: the days of which they said "that was everything", or that it was not."""

from __future__ import annotations

from typing import Literal, cast, get_args

from coachkit.command.errors import CoachError, shown
from coachkit.records.store_kind import StoreKind, json_object

# A day that was closed with no meals is `fasted`, to tell it from one whose meals were deleted.
Mark = Literal["closed", "fasted", "incomplete"]


def _by_date(document: object) -> dict[str, Mark]:
    marks = json_object(document)
    for day, mark in marks.items():
        if mark not in get_args(Mark):
            raise CoachError(f"{shown(day)} has the unknown mark {shown(mark)}.")
    return cast("dict[str, Mark]", marks)


KIND = StoreKind("day-marks.json", _by_date)
