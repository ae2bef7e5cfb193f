"""`workout-log.py import` and `undo-import`, from their flags to their replies."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from datetime import date

from coachkit.parsing import units, values
from coachkit.records import exercise_log, import_marks
from coachkit.records.exercise_log import ExerciseLog, Fields, name_key
from coachkit.records.exercise_sets import read_sets
from coachkit.records.import_marks import Undone
from coachkit.tables import dated_rows, known_layouts, timing
from coachkit.tables.import_report import Aside, ImportReply, ImportReport, Skip
from health_plan.importing import imported_sets
from health_plan.importing.imported_sets import DoneSet, DoneWorkout, StatedUnits
from health_plan.training import lifts
from health_plan.training.lifter import Lifter

_LONGEST_HOLD_SECONDS = 300


class WorkoutsImported(ImportReply):
    added: int  # Workouts, as are the duplicates.
    duplicates: int
    sets: int
    volume_kg: float
    first: str | None
    last: str | None


def _stated_units(given: Namespace) -> StatedUnits:
    weight = distance = ""
    if given.unit is not None:
        weight = values.choice(given.unit, "--unit", ("kg", "lb"), units.UNIT_ALIASES)
    if given.distance_unit is not None:
        known, spellings = imported_sets.DISTANCE_KM, known_layouts.units_of("distance")
        distance = values.choice(given.distance_unit, "--distance-unit", known, spellings)
    return StatedUnits(weight, distance)


def _exercise(name: str, done: list[DoneSet]) -> Fields:
    note = "; ".join(dict.fromkeys(each.note for each in done if each.note))[:500]
    sets, km = [each.lifted for each in done], sum(each.km for each in done)
    # Apps keep half an hour of swimming as a set, but it is judged as if it were logged by time.
    is_lifted = any(each.weight or each.reps for each in sets)
    is_bout = not is_lifted and any(each.seconds > _LONGEST_HOLD_SECONDS for each in sets)
    category = lifts.described(name, km=km)["category"] if is_bout else ""
    fields = lifts.described(name, sets, km=km, category=category, note=note)
    if fields["category"] != "strength" and (seconds := sum(each.seconds for each in sets)):
        fields["duration_min"] = round(seconds / 60, 1)
    return fields


def _key(fields: Fields) -> str:
    return name_key(str(fields.get("movement") or fields.get("name") or fields.get("activity")))


def _signs(day: date, started: object, names: Iterable[str]) -> set[str]:
    """What a workout is known by: its start, or its exercises where a file has no clock times."""
    start = f"{day} {str(started)[:5]}"  # Hevy keeps no seconds.
    return {f"{start} {name}" for name in names} if start.endswith("00:00") else {start}


def _unlogged(
    log: ExerciseLog, workouts: list[DoneWorkout], skips: list[Skip]
) -> list[tuple[DoneWorkout, list[Fields]]]:
    """Each workout that was not imported before, less what was also logged in another way.

    A logged exercise stands for only one in the file, since a day may have two workouts.
    """
    signs = [_signs(each.start.date(), each.start.time(), each.exercises) for each in workouts]
    in_file, imported, logged = set[str]().union(*signs), set[str](), Counter[object]()
    for session in log.sessions():
        names = (each.name for each in session.exercises)
        if shared := _signs(session.day, session.fields.get("started"), names) & in_file:
            imported |= shared
        else:
            logged.update({(session.day, _key(each.fields)) for each in session.exercises})
    new = []
    for workout, its_signs in zip(workouts, signs):
        if imported.isdisjoint(its_signs):
            exercises = []
            for name, done in workout.exercises.items():
                key = workout.start.date(), _key(fields := _exercise(name, done))
                logged[key] -= 1
                if logged[key] < 0:
                    exercises.append(fields)
                else:
                    skips.append(Aside(workout.line, f"{name} is already logged on that day."))
            if exercises:
                new.append((workout, exercises))
    return new


def _store(log: ExerciseLog, workout: DoneWorkout, exercises: list[Fields], import_id: str) -> None:
    day = workout.start.date()
    # Cardio is stored as sessions of its own, whose minutes would otherwise count twice.
    minutes = max(workout.minutes - sum(each.get("duration_min", 0) for each in exercises), 0)
    about = {"title": workout.title, "duration_min": round(minutes, 1)}
    known = {key: value for key, value in about.items() if value}
    added = log.add(day, exercises, import_id=import_id, source="import", **known)
    for session in {id(each.session): each.session for each in added}.values():
        session["started"] = str(workout.start.time())
        session[import_marks.KEY] = import_marks.mark(session, import_id, day)


def run(lifter: Lifter, given: Namespace) -> WorkoutsImported:
    stated, dating = _stated_units(given), timing.dating_of(given, lifter.person.zone)
    report = ImportReport("workouts")
    by_start: dict[tuple[object, ...], DoneWorkout] = {}  # Two tables may hold the same workout.
    with report.reading():
        for table in dated_rows.recognise(dated_rows.gather(given, report), given, report):
            for workout in imported_sets.workouts_in(table, stated, dating):
                by_start.setdefault((workout.start, workout.title, *workout.exercises), workout)
        if not (workouts := sorted(by_start.values(), key=lambda each: each.start)):
            raise report.nothing_read()
    with nullcontext(lifter.log) if given.dry_run else exercise_log.editing(lifter.data) as log:
        new = _unlogged(log, workouts, report.skips)
        import_id = import_marks.new_id(lifter.today, [(e.start, listed) for e, listed in new])
        if new and not given.dry_run:
            for workout, exercises in new:
                _store(log, workout, exercises, import_id)
            log.save(lifter.data)
    sets = [one for _, listed in new for each in listed for one in read_sets(each.get("sets"))]
    return {
        "added": len(new),
        "duplicates": len(workouts) - len(new),
        "sets": len(sets),
        "volume_kg": round(sum(abs(each.kg) * each.reps for each in sets), 1),
        "first": str(new[0][0].start.date()) if new else None,
        "last": str(new[-1][0].start.date()) if new else None,
        **report.reply(import_id if new else None, given.dry_run),
    }


def undo(lifter: Lifter, given: Namespace) -> Undone:
    import_id = given.id.strip()
    removed, kept = set(), set()
    with exercise_log.editing(lifter.data) as log:
        marks = [(each, each.fields.get(import_marks.KEY)) for each in log.sessions()]
        import_marks.check_known(import_id, (import_marks.id_in(mark) for _, mark in marks))
        for (day, fields), mark in marks:
            if mark == import_marks.mark(fields, import_id, day):
                removed.add((day, fields["started"]))
            elif import_marks.id_in(mark) == import_id:
                kept.add((day, str(fields.get("started"))))
                fields.pop("import_id", None)  # Another skill's edit leaves it in place.
        log.remove_import(import_id)
        log.save(lifter.data)
    return {"import_id": import_id, "removed": len(removed - kept), "kept": len(kept)}
