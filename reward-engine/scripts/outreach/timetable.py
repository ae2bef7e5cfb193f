"""When each of a person's reminders falls, whether or not it turns out to be needed."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import NamedTuple

from coachkit.command.errors import CoachError, warn
from coachkit.files import markdown
from coachkit.parsing import clock, meal_times
from coachkit.person.facts import Person
from coachkit.records import meals
from coachkit.records.reminder_book import OWN, OwnReminder, ReminderBook

_AFTER_A_MEAL = timedelta(hours=1)
_LATEST_ORDINARY_START = time(6)
_DAWN = time(5)
_EVERY_DAY = range(7)
# Each kind's time and weekdays, from 0 for Monday.
_FIXED = {
    "weigh_in": (time(8), (2, 5)),
    "recall": (time(11), _EVERY_DAY),
    "workout": (time(17), _EVERY_DAY),
    "weekly_report": (time(19), (6,)),
}


class Occasion(NamedTuple):
    """`day` is the day that it is about. With `name`, it tells this occasion from every other."""

    at: datetime
    kind: str
    name: str
    day: date
    own: OwnReminder | None = None

    @property
    def id(self) -> str:
        return f"{self.day}-{self.name}"


def _day_start(person: Person) -> time:
    return person.workspace.profile.lenient("day_starts_at") or time()


def works_nights(person: Person) -> bool:
    return _day_start(person) > _LATEST_ORDINARY_START


class Timetable:
    def __init__(self, person: Person, book: ReminderBook) -> None:
        self._person, self._book = person, book

    @cached_property
    def meal_times(self) -> dict[str, time]:
        """The meals that have a usual time. Of a window such as 12:00-13:00, that is its end."""
        found = {}
        for meal in meals.MAIN_MEALS:
            if stored := self._person.workspace.profile.lenient(meal):
                try:
                    span = meal_times.meal_time(markdown.before_remark(stored).lstrip("~约"), meal)
                    found[meal] = time.fromisoformat(span.rpartition("-")[2])
                except CoachError as error:
                    warn(f"There is no {meal} reminder: in health-profile.md, {error}")
        return found

    def own(self, day: date) -> Iterator[Occasion]:
        for each in self._book.own:
            if each.falls_on(day):
                yield Occasion(self.moment(day, each.at), OWN, f"{OWN}-{each.id}", day, each)

    def meals(self, day: date) -> Iterator[Occasion]:
        """Once an early breakfast has begun a day off, the night's last meal is not asked for."""
        person = self._person
        for meal, usual in self.meal_times.items() if "meal" in self._book.kinds else ():
            eaten = self.moment(day, usual)
            diary_day = person.diary_day(eaten)
            if diary_day < day or usual >= _day_start(person):
                at = clock.pinned((eaten + _AFTER_A_MEAL).astimezone(person.zone))
                yield Occasion(at, "meal", meal, diary_day)

    def fixed(self, day: date) -> Iterator[Occasion]:
        """A time in quiet hours waits for their end, if that is on the same date.

        A night worker's always waits, even one that comes before they sleep, since 08:00 is then
        the end of their day.
        """
        quiet, is_nightly = self._book.quiet, works_nights(self._person)
        for kind, (at, weekdays) in _FIXED.items():
            if day.weekday() not in weekdays or kind not in (*self._book.kinds, "recall"):
                continue
            if at < quiet.end and (is_nightly or quiet.holds(at)):
                yield Occasion(self.moment(day, quiet.end), kind, kind, day)
            elif not quiet.holds(at):
                yield Occasion(self.moment(day, at), kind, kind, day)
            elif is_nightly:
                yield Occasion(self.moment(day + timedelta(1), quiet.end), kind, kind, day)

    def meal_day(self, occasion: Occasion, meal: str) -> date:
        """The diary's day in which an own reminder looks. At 01:00, dinner is the evening's."""
        day = self._person.diary_day(occasion.at)
        is_after_midnight = (
            meal == "dinner" and occasion.at.time() < _DAWN and day == occasion.at.date()
        )
        return day - timedelta(1) if is_after_midnight and not works_nights(self._person) else day

    def moment(self, day: date, at: time) -> datetime:
        """A time that the clocks repeat is the first, and one that they skip is an hour later."""
        return clock.pinned(datetime.combine(day, at, self._person.zone))
