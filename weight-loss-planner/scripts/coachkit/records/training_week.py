"""`data/training.json`: the confirmed week, the seven answers, and each morning's readings."""

from __future__ import annotations

from collections.abc import Collection
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from coachkit.body import protection
from coachkit.command.errors import CoachError
from coachkit.parsing import clock, values
from coachkit.records.store_kind import StoreKind, json_object


class PlannedDay(NamedTuple):
    """`job` is the day as the posters' jobs file has it, or empty for a day that was left out."""

    number: int
    job: dict[str, Any]

    @property
    def title(self) -> str:
        return str(self.job.get("title") or "")

    @property
    def is_training(self) -> bool:
        return bool(self.job) and not self.job.get("rest_day")


class SavedWeek(NamedTuple):
    """Seven days that repeat from `starts` until a later week begins."""

    starts: date
    jobs: list[dict[str, Any]]
    locale: dict[str, Any]

    def on(self, day: date) -> PlannedDay:
        number = (day - self.starts).days % 7 + 1
        return PlannedDay(number, next((job for job in self.jobs if job["day"] == number), {}))


def _typed(holder: dict[str, Any], key: str, kind: type) -> Any:
    if not isinstance(holder.setdefault(key, kind()), kind):
        raise CoachError(f"Its {key} must be {'a list' if kind is list else 'an object'}.")
    return holder[key]


def _week(stored: object) -> SavedWeek:
    week = json_object(stored)
    jobs = [json_object(job) for job in _typed(week, "jobs", list)]
    for job in jobs:
        _typed(job, "day", int)
        for exercise in _typed(job, "exercises", list):
            json_object(exercise)
    starts = clock.parse_date(week.get("starts"), "starts")
    return SavedWeek(starts, jobs, _typed(week, "locale", dict))


class Training:
    """`context`, `readings` and `cleared` are parts of `document`, to be changed in place."""

    def __init__(self, document: object) -> None:
        self.document = json_object(document)
        self.weeks = [_week(each) for each in _typed(self.document, "weeks", list)]
        self.context: dict[str, Any] = _typed(self.document, "context", dict)
        self.readings: dict[str, dict[str, Any]] = _typed(self.document, "readings", dict)
        self.cleared: dict[str, str] = _typed(self.document, "cleared", dict)
        for reading in self.readings.values():
            json_object(reading)

    def week_on(self, day: date) -> SavedWeek | None:
        return next((week for week in reversed(self.weeks) if week.starts <= day), None)

    def on(self, day: date) -> PlannedDay | None:
        """What is planned for a date; None before any saved week begins."""
        week = self.week_on(day)
        return week.on(day) if week else None

    def answer(self, answers: dict[str, str | None]) -> None:
        """An answer that is new, such as an injury that has come back, has not been cleared."""
        for question, words in answers.items():
            if words and words != self.context.get(question):
                self.cleared.pop(values.slug(words), None)
        self.context.update(answers)

    def put_week(self, week: SavedWeek, today: date) -> None:
        """A week that begins later leaves the present one in force until then."""
        present = self.week_on(today) if week.starts > today else None
        self.weeks = [present, week] if present else [week]
        self.document["weeks"] = [
            {**each._asdict(), "starts": str(each.starts)} for each in self.weeks
        ]


KIND = StoreKind("training.json", Training)


def revoke_clearances(data_dir: Path, flags: Collection[str]) -> None:
    """A clinician's word covers what was known then, and no flag that is told later."""
    store = KIND.at(data_dir)
    told = {values.slug(each) for each in (*flags, *protection.named_by(flags))}
    if told & store.peek().cleared.keys():
        with store.editing() as training:
            for key in told:
                training.cleared.pop(key, None)
            store.write(training.document)
