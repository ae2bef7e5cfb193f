"""How long it is since a person was last heard from."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cached_property

from coachkit.command.errors import CoachError
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records import body_metrics, exercise_log, meals
from coachkit.records.reminder_book import ReminderBook


class Silence:
    """A record, a message or a change of reminders breaks it.

    So does a day away or a pause, or someone would come home to reminders that had given up.
    """

    def __init__(self, person: Person, book: ReminderBook) -> None:
        self._person, self._book = person, book

    def has_lasted(self, days: int, on: date) -> bool:
        """Whether `on` is at least silent day `days`. The day after a message is silent day 1."""
        first = on - timedelta(days - 1)
        span = [first + timedelta(n) for n in range((self._person.today - first).days + 1)]
        return not any(self._signs(span))

    def _signs(self, span: list[date]) -> Iterator[bool]:
        """The cheapest come first, so that the long logs are seldom opened."""
        person = self._person
        yield from (day in self._days_of_messages for day in span)
        yield from (meals.path_for(person.workspace.data, day).exists() for day in span)
        yield from map(person.away.covers, span)
        yield from (bool(person.logs.mark(day)) for day in span)
        yield from (day in self._days_of_other_records for day in span)

    @cached_property
    def _days_of_messages(self) -> set[date]:
        person, book = self._person, self._book
        moments = [book.changed_at]
        inbound = person.workspace.settings("channel-source.json").get("lastinboundat")
        with suppress(CoachError, OverflowError, OSError, ValueError):
            milliseconds = values.number(inbound, "lastInboundAt")
            moments.append(datetime.fromtimestamp(milliseconds / 1000, person.zone))
        days = {moment.astimezone(person.zone).date() for moment in moments if moment}
        return days | {book.paused_until} if book.paused_until else days

    @cached_property
    def _days_of_other_records(self) -> set[date]:
        workspace = self._person.workspace
        sessions = exercise_log.KIND.at(workspace.data).peek().sessions()
        readings = body_metrics.KIND.at(workspace.data).peek().records
        return {
            *(entry.day for entry in self._person.logs.weigh_ins),
            *(session.day for session in sessions),
            *(record.at.date() for record in readings),
        }
