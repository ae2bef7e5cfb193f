"""`data/exercise.json`, which the published exercise-tracking skill also reads and writes.

Every top-level key is a date, which holds `exercises`, a list of sessions. Lifts go under `lifts`
in one `weight_training` session, so that other skills count a workout once. Whatever we do not
understand is passed over and written back whole.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import date, tzinfo
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError, warn
from coachkit.files import reading, writing
from coachkit.files.store import aside_for
from coachkit.parsing import values
from coachkit.records import message_ids
from coachkit.records.exercise_sets import LiftSet, read_sets, sets_line, stored_number
from coachkit.records.store_kind import Row, Sheet, StoreKind, json_object

CATEGORIES = ("cardio", "strength", "flexibility", "hiit", "sports", "daily_activity")
STEPS = "steps"
KM_PER = {"km": 1.0, "mi": 1.609344, "m": 0.001, "yd": 0.0009144}
DISTANCE_ALIASES = {"mile": "mi", "miles": "mi", "meters": "m", "metres": "m", "yards": "yd"}

Fields = dict[str, Any]


@cache
def name_key(name: str) -> str:
    """A name without its letter case, spaces, hyphens, apostrophes or a plural's s."""
    return values.slug(name).translate(dict.fromkeys(map(ord, "_'’"))).removesuffix("s")


def exercise_fields(
    name: str, sets: Sequence[LiftSet] = (), minutes: float = 0, km: float = 0, **more: object
) -> Fields:
    """An exercise as it is stored. `more` has `movement`, `category`, `equipment` and the like."""
    distance = {"distance": round(km, 3), "distance_unit": "km"} if km else {}
    fields = {"name": name, **more, "duration_min": round(minutes, 1), **distance}
    fields["sets"] = sets_line(sets)
    return {key: value for key, value in fields.items() if value}


class LoggedExercise(NamedTuple):
    """A view of stored objects. `fields` is `session` itself, unless this is one of its lifts."""

    day: date
    session: Fields
    fields: Fields

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        return value if isinstance(value, str) else ""

    @property
    def name(self) -> str:
        return self.text("name") or self.text("activity").replace("_", " ") or "exercise"

    @property
    def category(self) -> str:
        return str(self.session.get("category") or "cardio")

    @property
    def sets(self) -> tuple[LiftSet, ...]:
        return read_sets(self.text("sets"))

    @property
    def has_pain(self) -> bool:
        return bool(self.fields.get("pain"))

    @property
    def has_max(self) -> bool:
        """False where their own body is most of the load, as in a weighted pull-up."""
        return self.text("equipment") != "bodyweight"

    @property
    def minutes(self) -> float:
        return stored_number(self.fields.get("duration_min"))

    @property
    def km(self) -> float:
        unit = self.text("distance_unit").lower() or "km"
        each = KM_PER.get(DISTANCE_ALIASES.get(unit, unit), 0)
        return stored_number(self.fields.get("distance")) * each


class LoggedSession(NamedTuple):
    day: date
    fields: Fields

    @property
    def exercises(self) -> list[LoggedExercise]:
        lifts = _objects(self.fields.get("lifts")) or [self.fields]
        return [LoggedExercise(self.day, self.fields, each) for each in lifts]

    @property
    def category(self) -> str:
        return str(self.fields.get("category") or "cardio")

    @property
    def minutes(self) -> float:
        whole = stored_number(self.fields.get("duration_min"))
        return whole or sum(each.minutes for each in self.exercises)

    @property
    def steps(self) -> int:
        """The day's count, if this entry is that and no workout."""
        is_count = self.fields.get("activity") == STEPS
        return int(stored_number(self.fields.get(STEPS))) if is_count else 0


def working_sets(logged: Iterable[LoggedExercise]) -> list[LiftSet]:
    """All but the warm-ups, and the sets of an import that have neither reps nor seconds."""
    sets = (one for each in logged for one in each.sets)
    return [one for one in sets if not one.warm_up and (one.reps or one.seconds)]


def _objects(listed: object) -> list[Fields]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _activity(fields: Fields) -> str:
    """Other skills expect English snake case."""
    activity = values.slug(fields.get("movement") or fields["name"])
    return activity if activity.isascii() else "other"


class ExerciseLog:
    def __init__(self, document: object) -> None:
        self._days = json_object(document)

    def sessions(self, first: date = date.min, last: date = date.max) -> list[LoggedSession]:
        """Oldest first."""
        found: list[LoggedSession] = []
        start, end = first.isoformat(), last.isoformat()
        for key in sorted(key for key in self._days if start <= key <= end):
            held = self._days[key]
            with suppress(ValueError):
                day = date.fromisoformat(key)
                listed = held.get("exercises") if isinstance(held, dict) else held
                found += (LoggedSession(day, each) for each in _objects(listed))
        return found

    def has_workout(self, day: date) -> bool:
        """Whether anything but a count of steps is logged on that day."""
        return any(not session.steps for session in self.sessions(day, day))

    def by_lift(self, last: date = date.max) -> dict[str, list[LoggedExercise]]:
        """Each exercise's history, oldest first, under the `name_key` of its movement or name.

        A name that was ever logged with a movement stands for that movement where it has none.
        """
        sessions = (each for each in self.sessions(last=last) if not each.steps)
        logged = [each for session in sessions for each in session.exercises]
        labels = [(each.name, each.text("movement")) for each in logged]
        learnt = {name_key(name): movement for name, movement in dict.fromkeys(labels) if movement}
        lifts: dict[str, list[LoggedExercise]] = {}
        for each, (name, movement) in zip(logged, labels):
            lift = movement or learnt.get(name_key(name), name)
            lifts.setdefault(name_key(lift), []).append(each)
        return lifts

    def add(self, day: date, exercises: Sequence[Fields], **about: object) -> list[LoggedExercise]:
        """Log `exercise_fields`. Lifts join the day's session of ours, unless `about` is given.

        `about` describes a whole workout: `import_id` and `source` go on each of its sessions,
        and the rest, such as `title` and `duration_min`, on that of its lifts.
        """
        listed, added = self._sessions_of(day), []
        marks: Fields = {"source": "user"}
        marks.update((key, about[key]) for key in ("source", "import_id") if key in about)
        ours = [each for each in _objects(listed) if _objects(each.get("lifts"))]
        joined = [] if about else [each for each in ours if "import_id" not in each]
        for fields in exercises:
            if fields.get("category") == "strength" and "sets" in fields:
                if not joined:
                    kind = {"activity": "weight_training", "category": "strength"}
                    joined = [{**kind, **marks, **about, "lifts": []}]
                    listed.append(joined[0])
                session = joined[-1]
                fields = {key: value for key, value in fields.items() if key != "category"}
                session["lifts"].append(fields)
            else:
                session = fields = {"activity": _activity(fields), **fields, **marks}
                listed.append(session)
            added.append(LoggedExercise(day, session, fields))
        return added

    def set_steps(self, day: date, steps: int) -> None:
        """A count is the day's total so far, so it replaces an earlier one; 0 removes it."""
        for session in self.sessions(day, day):
            if session.steps:
                self._drop(session)
        if steps:
            count = {"activity": STEPS, "category": "daily_activity", STEPS: steps}
            self._sessions_of(day).append({**count, "source": "user"})

    def replace(self, exercise: LoggedExercise, changes: Fields) -> None:
        """Change some keys, and drop those given as None. It is then theirs, and no import's."""
        exercise.session.pop("import_id", None)
        is_renamed = changes.get("name", exercise.name) != exercise.name
        if is_renamed and exercise.fields is exercise.session:
            exercise.session["activity"] = _activity(changes)
        for key, value in changes.items():
            exercise.fields[key] = value
            if value is None:
                del exercise.fields[key]
        self._add_up(exercise.day)

    def remove(self, exercise: LoggedExercise) -> None:
        day, session, fields = exercise
        if fields is not session:
            session["lifts"] = [each for each in session["lifts"] if each is not fields]
            session.pop("import_id", None)
        if fields is session or not session["lifts"]:
            self._drop(LoggedSession(day, session))

    def remove_import(self, import_id: str) -> list[LoggedSession]:
        """Take out, and give, the sessions that still carry this import's mark."""
        marked = [each for each in self.sessions() if each.fields.get("import_id") == import_id]
        for session in marked:
            self._drop(session)
        return marked

    def _sessions_of(self, day: date) -> list[Any]:
        held = self._days.setdefault(str(day), {"exercises": [], "total_calories": 0})
        listed = held.setdefault("exercises", []) if isinstance(held, dict) else held
        if not isinstance(listed, list):
            message = f"{day} in {KIND.name} holds no list of exercises, so it was left untouched."
            raise CoachError(f"{message} Repair that day.", "damaged_store")
        return listed

    def _drop(self, session: LoggedSession) -> None:
        listed = self._sessions_of(session.day)
        listed[:] = [each for each in listed if each is not session.fields]
        self._add_up(session.day)

    def _add_up(self, day: date) -> None:
        listed, held = self._sessions_of(day), self._days[str(day)]
        if isinstance(held, dict):
            calories = (stored_number(each.get("calories_kcal")) for each in _objects(listed))
            held["total_calories"] = round(sum(calories), 1)
            if not listed and held.keys() == {"exercises", "total_calories"}:
                del self._days[str(day)]

    def save(self, data_dir: Path) -> None:
        """Write the log, a day to a line, inside `editing`."""
        encode = json.JSONEncoder(ensure_ascii=False).encode
        lines = (f"{encode(key)}: {encode(held)}" for key, held in sorted(self._days.items()))
        KIND.at(data_dir).write_text("{\n" + ",\n".join(lines) + "\n}\n")


@contextmanager
def editing(data_dir: Path) -> Iterator[ExerciseLog]:
    """Lock the log and yield it. Call its `save` inside to keep a change.

    The other skill does not renew our copy, so the copy replaces only a file that is missing or
    is no JSON object. If that skill has started the file afresh, the copy is all that is left of
    the history, and our next write would destroy it; so a much larger copy is set aside first.
    """
    store = KIND.at(data_dir)
    with store.editing() as log:
        if store.copy.exists() and store.copy.stat().st_size > 2 * store.path.stat().st_size:
            aside = aside_for(store.copy)
            old, new = reading.read_bytes(store.copy), reading.read_bytes(store.path)
            writing.replace_files({aside: old, store.copy: new}, like=store.path)
            warn(f"Something else cut {KIND.name} by over half; what it held is in {aside.name}.")
        yield log


def _rows(data_dir: Path, _: tzinfo) -> Iterator[Row]:
    for session in KIND.at(data_dir).peek().sessions():
        for each in session.exercises:
            whole: Mapping[str, object] = {
                "minutes": each.minutes,
                "km": round(each.km, 3),
                STEPS: session.steps,
                "note": each.text("note"),
            }
            for one in each.sets or [LiftSet()]:
                cells = {"date": each.day, "exercise": each.name, **one.given(), **whole}
                yield [cells.get(column) or None for column in _COLUMNS]
                whole = {}  # On the first set alone, so that a column's sum is right.


_COLUMNS = ("date", "exercise", *LiftSet._fields, "minutes", "km", STEPS, "note")
KIND = StoreKind("exercise.json", ExerciseLog, sheet=Sheet("exercise.csv", _COLUMNS, _rows))
MESSAGES = message_ids.store_kind("workout-messages.json")
