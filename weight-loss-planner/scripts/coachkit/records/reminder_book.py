"""`data/reminders.json`: what a person agreed to, their own reminders, and what has been sent."""

from __future__ import annotations

import re
from datetime import date, datetime, time, timezone
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import clock, values, vocabulary
from coachkit.records import meals
from coachkit.records.store_kind import StoreKind, json_list, json_object

KINDS = ("meal", "weigh_in", "workout", "weekly_report")
OWN = "own"
MEALS = (*meals.MAIN_MEALS, meals.SNACK)

_SENT_KEPT = 100  # Four days at the most messages that a day can have, and a month of most people.


def time_of_day(value: object, field: str) -> time:
    match = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", values.fold(str(value)))
    if not match:
        message = f"{field} must be a time on the 24-hour clock, such as 20:00, not {shown(value)}."
        raise CoachError(message, "invalid_time")
    return time(int(match[1]), int(match[2]))


def _instant(value: object, field: str) -> datetime:
    moment = clock.parse_moment(value, field)
    if moment.tzinfo is None:
        raise CoachError(f"{field} must have an offset from UTC.", "wrong_shape")
    return moment


class QuietHours(NamedTuple):
    start: time
    end: time

    @classmethod
    def parse(cls, value: object, field: str) -> QuietHours:
        ends = re.split(r"[-–—~]", values.fold(str(value)))
        times = [time_of_day(end, f"Each end of {field}") for end in ends]
        if len(times) != 2 or times[0] == times[1]:
            message = f"{field} must be two different times, as in 21:00-08:00, not {shown(value)}."
            raise CoachError(message, "invalid_time")
        return cls(*times)

    def holds(self, at: time) -> bool:
        if self.start < self.end:
            return self.start <= at < self.end
        return at >= self.start or at < self.end

    def __str__(self) -> str:
        return f"{self.start:%H:%M}-{self.end:%H:%M}"


NIGHT = QuietHours(time(21), time(8))


class OwnReminder(NamedTuple):
    """It goes on the date `on`, or else on `weekdays`, or with neither every day."""

    id: str
    text: str
    at: time
    weekdays: tuple[int, ...]
    on: date | None
    unless_logged: str | None
    added_at: datetime

    @classmethod
    def parse(cls, stored: object) -> OwnReminder:
        fields = json_object(stored)
        days, on, meal = json_list(fields, "days"), fields.get("date"), fields.get("unless_logged")
        return cls(
            values.text(fields.get("id"), "id"),
            values.text(fields.get("text"), "text"),
            time_of_day(fields.get("at"), "at"),
            vocabulary.weekdays(",".join(map(str, days)), "days") if days else (),
            None if on is None else clock.parse_date(on, "date"),
            None if meal is None else values.choice(meal, "meal", MEALS),
            _instant(fields.get("added_at"), "added_at"),
        )

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "text": self.text,
            "at": f"{self.at:%H:%M}",
            "days": [vocabulary.WEEKDAYS[day] for day in self.weekdays],
            "date": self.on and str(self.on),
            "unless_logged": self.unless_logged,
            "added_at": self.added_at.isoformat(),
        }

    def falls_on(self, day: date) -> bool:
        return day == self.on if self.on else day.weekday() in (self.weekdays or range(7))


class Sent(NamedTuple):
    """`name` is a meal, one of our other kinds, or `own-ID`. `day` is the day that it was about."""

    name: str
    day: date
    at: datetime

    @classmethod
    def parse(cls, line: str) -> Sent:
        name, day, at = line.split()
        return cls(
            name, date.fromisoformat(day), datetime.fromisoformat(at).astimezone(timezone.utc)
        )

    @property
    def is_own(self) -> bool:
        return self.name.startswith(OWN)


class ReminderBook:
    """Its methods change `document`, which keeps unknown keys, for the caller to write."""

    def __init__(self, document: object) -> None:
        self.document = fields = json_object(document)
        self.is_on = fields.get("on") is True
        self.has_answered = "on" in fields
        kinds = json_list(fields, "kinds") if "kinds" in fields else KINDS
        self.kinds = [values.choice(kind, "kinds", KINDS) for kind in kinds]
        quiet, paused, changed = map(fields.get, ("quiet", "paused_until", "changed_at"))
        self.chosen_quiet = None if quiet is None else QuietHours.parse(quiet, "quiet")
        self.quiet = self.chosen_quiet or NIGHT
        self.paused_until = None if paused is None else clock.parse_date(paused, "paused_until")
        self.changed_at = None if changed is None else _instant(changed, "changed_at")
        self.own = [OwnReminder.parse(each) for each in json_list(fields, "own")]
        self.last_id = values.Range(0, 10**9).whole(fields.get("last_id", 0), "last_id")
        self.turns: dict[str, int] = json_object(fields.get("turns", {}))
        if not all(isinstance(count, int) for count in self.turns.values()):
            raise CoachError("Each of its `turns` must be a count.", "wrong_shape")
        try:
            self.sent = [Sent.parse(line) for line in json_list(fields, "sent")]
        except (AttributeError, ValueError):
            raise CoachError("`sent` must list a name, a day and an instant.") from None

    def keep_own(self, kept: list[OwnReminder]) -> None:
        stored = dict(zip(self.own, self.document.get("own", [])))
        self.document["own"] = [stored.get(each) or each.as_json() for each in kept]
        self.own = kept

    def note_sent(self, sent: Sent) -> None:
        line = f"{sent.name} {sent.day} {sent.at.isoformat()}"
        self.document["sent"] = [*self.document.get("sent", []), line][-_SENT_KEPT:]
        if not sent.is_own:
            self.turns[sent.name] = self.turns.get(sent.name, 0) + 1
            self.document["turns"] = self.turns


KIND = StoreKind("reminders.json", ReminderBook)
