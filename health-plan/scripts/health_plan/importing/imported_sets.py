"""The workouts in a table that has a row for each set."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import values
from coachkit.records.exercise_log import KM_PER
from coachkit.records.exercise_sets import LiftSet
from coachkit.tables import dates, delimited
from coachkit.tables.cells import Row
from coachkit.tables.dated_rows import DatedTable
from coachkit.tables.import_report import Aside, Skip
from coachkit.tables.timing import Dating
from health_plan.training import exercise_input

DISTANCE_KM = {**KM_PER, "ft": 0.0003048}

_LOAD = {"kg": values.Range(-1200, 1200, "kg"), "lb": values.Range(-2650, 2650, "lb")}
_COUNT = exercise_input.SETS._replace(low=0)  # Apps write 0 sets for cardio.
_LONGEST_MINUTES = 6 * 60  # A longer workout is a timer that was left running.
_WARM_UPS = ("w", "warmup", "warm_up", "warm_up_set")
_ADJUSTMENT = "calorie adjustment"  # MyFitnessPal lists a tracker's day as a minute of cardio.
_LONGEST_TEXT = 200


class StatedUnits(NamedTuple):
    """From the flags, for figures whose unit the file does not state."""

    weight: str
    distance: str


class DoneSet(NamedTuple):
    lifted: LiftSet
    km: float
    note: str


class DoneWorkout(NamedTuple):
    line: int
    start: datetime
    title: str
    minutes: float
    exercises: dict[str, list[DoneSet]]  # By name, in the order in which they were begun.


def _text(table: DatedTable, row: Row, role: str) -> str:
    return values.one_line(table.text(row, role)[:_LONGEST_TEXT].replace("\\n", " "))


def _seconds(table: DatedTable, row: Row, role: str, bare: int = 1) -> float:
    text = table.text(row, role)
    if values.is_blank(text) or delimited.is_figure(text):
        seconds = (table.number(row, role, exercise_input.SECONDS) or 0) * bare
    else:
        seconds = exercise_input.seconds(text[:40], role, bare)
    return exercise_input.SECONDS.check(seconds, role)


def _weight(table: DatedTable, row: Row, stated: str) -> tuple[float, str]:
    if (text := table.text(row, "weight"))[:1].isalpha():  # Such as "BW", for body weight.
        return exercise_input.weight(text[:40], "weight", "kg")
    unit = table.unit(row, "weight") or stated
    if not (weight := table.number(row, "weight", _LOAD.get(unit, _LOAD["lb"]))):
        return 0, "kg"
    if not unit:
        message = f"--file does not say which unit {weight:g} on line {row.line} is in."
        raise CoachError(f"{message} Add --unit kg or lb.", "missing_unit")
    if unit not in _LOAD:
        raise CoachError(f"the weight is in {shown(unit)}, not in kg or lb.")
    return round(weight, 2), unit


def _distance(table: DatedTable, row: Row, stated: str) -> tuple[float, float]:
    """As written, and in km. The unit's range settles that 3.218 km has no thousands."""
    unit = table.unit(row, "distance") or stated
    most = exercise_input.KM.high / DISTANCE_KM.get(unit, DISTANCE_KM["m"])
    distance = table.number(row, "distance", values.Range(0, most, unit)) or 0
    if distance and unit not in DISTANCE_KM:
        warn("Distances with no unit were left out. To keep them, add --distance-unit km or mi.")
    return distance, distance * DISTANCE_KM.get(unit, 0)


def _sets(table: DatedTable, row: Row, stated: StatedUnits) -> list[DoneSet]:
    """A row's set, as many times as its column of sets says. A row with no figure has none."""
    reps = exercise_input.REPS.whole(table.number(row, "reps", exercise_input.REPS) or 0, "reps")
    # Minutes beside reps are those of the whole exercise, not of each set.
    seconds = _seconds(table, row, "seconds") or (
        0 if reps else _seconds(table, row, "minutes", 60)
    )
    rpe = 0.0
    with suppress(CoachError):
        rpe = table.number(row, "rpe", exercise_input.RPE) or 0
    set_type = values.slug(table.text(row, "set_type"))
    # Strong gives a set a number or a letter. Words there, such as "Rest Timer", mark no set.
    if table.columns.app.startswith("Strong") and set_type[1:2].isalpha() and not reps:
        return []
    weight, unit = _weight(table, row, stated.weight)
    distance, km = _distance(table, row, stated.distance)
    if not (weight or reps or seconds or distance):
        return []
    count = _COUNT.whole(table.number(row, "sets", _COUNT) or 1, "sets")
    lifted = LiftSet(weight, unit, reps, seconds, rpe, set_type in _WARM_UPS)
    return [DoneSet(lifted, km, _text(table, row, "note"))] * count


def _minutes(table: DatedTable, row: Row) -> float:
    """Only the right date order can put a workout's end within hours of its start."""
    starts, ends = (dates.moments(table.text(row, role)) for role in ("date", "end"))
    lengths = [
        (ends[order].replace(tzinfo=None) - start.replace(tzinfo=None)).total_seconds()
        for order, start in starts.items()
        if order in ends
    ]
    with suppress(CoachError):
        lengths.append(_seconds(table, row, "duration"))
    return next((round(each / 60) for each in lengths if 0 < each <= _LONGEST_MINUTES * 60), 0)


def workouts_in(table: DatedTable, stated: StatedUnits, dating: Dating) -> list[DoneWorkout]:
    """Rows with one start and title are one workout. Rows that are alike are separate sets."""
    workouts: dict[tuple[datetime, str], DoneWorkout] = {}
    if "weight" not in table.columns.places:
        warn("No column of weights was found. If there is one, name it with --weight-column.")
    for row, start in table.rows(dating):
        name, title = _text(table, row, "exercise"), _text(table, row, "title")
        try:
            sets = _sets(table, row, stated)
        except CoachError as error:
            if error.code == "missing_unit":
                raise
            table.leave_out(Skip(row.line, str(error)))
            continue
        if not sets:
            table.leave_out(Aside(row.line, "a rest timer, a note or an empty set."))
        elif name.lower().endswith(_ADJUSTMENT):
            table.leave_out(Aside(row.line, "a tracker's calorie adjustment."))
        elif not name:
            table.leave_out(Skip(row.line, "no exercise."))
        else:
            if (start, title) not in workouts:
                minutes = _minutes(table, row)
                workouts[start, title] = DoneWorkout(row.line, start, title, minutes, {})
            workouts[start, title].exercises.setdefault(name, []).extend(sets)
    return list(workouts.values())
