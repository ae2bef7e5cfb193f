"""`set`, `add`, `list` and `remove`: what a person wants to be reminded of."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from coachkit.command import siblings
from coachkit.command.errors import CoachError, shown, warn
from coachkit.language import sms
from coachkit.parsing import clock, values, vocabulary
from coachkit.person.facts import Person
from coachkit.records import meals, reminder_book
from coachkit.records.reminder_book import KINDS, MEALS, OwnReminder, QuietHours, ReminderBook
from outreach import reminder_texts
from outreach.agenda import MANAGER, TOO_LATE, Agenda
from outreach.timetable import Timetable, works_nights
from rewards.arguments import person_of

Reply = dict[str, Any]

_MOST_OWN = 20


def _coming_day(person: Person, value: str, flag: str) -> date:
    day = clock.parse_day(value, flag, person.today)
    if day < person.today:
        raise CoachError(f"{flag} must be today, {person.today}, or later, not {day}.", "past_date")
    return day


def _standing(person: Person, book: ReminderBook) -> list[OwnReminder]:
    """Their own, but for those whose date is over. One for 23:50 may still go after midnight."""
    just_now = (person.now - TOO_LATE).date()
    return [each for each in book.own if not each.on or each.on >= just_now]


def _refuse_beside_manager(person: Person) -> None:
    if siblings.is_installed(MANAGER, person.workspace.root):
        message = f"{MANAGER} is installed and sends the reminders here; hand this over to it."
        raise CoachError(message, "other_skill")


@contextmanager
def _changing(person: Person) -> Iterator[ReminderBook]:
    store = reminder_book.KIND.at(person.workspace.data)
    with store.editing() as book:
        book.keep_own(_standing(person, book))
        yield book
        store.write({**book.document, "changed_at": person.now.isoformat()})


def _warn_of_what_will_not_go(agenda: Agenda) -> None:
    book, timetable = agenda.book, agenda.timetable
    if (book.is_on or book.own) and not agenda.person.workspace.has_zone:
        warn("Nothing is sent until their time zone is saved: ask which city they are in.")
    if not book.is_on:
        return
    if obstacle := agenda.obstacle():
        warn(obstacle)
    if "meal" in book.kinds and not timetable.meal_times:
        warn("No meal times are saved, so there are no meal reminders.")
    week = [agenda.person.today + timedelta(ahead) for ahead in range(7)]
    coming = {"meal", *(occasion.kind for day in week for occasion in timetable.fixed(day))}
    for kind in (each for each in book.kinds if each not in coming):
        warn(f"No {kind} reminder will go, since its time falls in the quiet hours.")
    for occasion in timetable.meals(agenda.person.today):
        last_chance = occasion.at + TOO_LATE - timedelta(minutes=1)
        if book.quiet.holds(occasion.at.time()) and book.quiet.holds(last_chance.time()):
            warn(f"The {occasion.name} reminder, at {occasion.at:%H:%M}, falls in the quiet hours.")


def _state(person: Person) -> Reply:
    book = reminder_book.KIND.at(person.workspace.data).read()
    agenda, is_managed = Agenda(person, book), siblings.is_installed(MANAGER, person.workspace.root)
    _warn_of_what_will_not_go(agenda)
    times, paused = agenda.timetable.meal_times, book.paused_until
    last = book.sent[-1] if book.sent else None
    return {
        "on": book.is_on and not is_managed,
        "kinds": book.kinds,
        "quiet": str(book.quiet),
        "paused_until": str(paused) if paused and paused >= person.today else None,
        "meal_times": {meal: f"{at:%H:%M}" for meal, at in times.items()},
        "reminders": [each.as_json() for each in _standing(person, book)],
        "last_sent": last
        and {
            "about": last.name,
            "date": str(last.day),
            "at": last.at.astimezone(person.zone).isoformat(),
        },
        "offer": bool(times) and not (book.has_answered or is_managed or person.hide_numbers),
        "sent_by": MANAGER if is_managed else None,
        "timezone_known": person.workspace.has_zone,
    }


def show(arguments: Namespace) -> Reply:
    return _state(person_of(arguments))


def _kinds(value: str) -> list[str]:
    words = re.split(r"\s*,\s*", values.fold(value).strip(" ,"))
    chosen = {values.choice(word, "--kinds", (*KINDS, "none")) for word in words}
    return [kind for kind in KINDS if kind in chosen]


def _turn_on(person: Person, book: ReminderBook, kinds: str | None, quiet: str | None) -> None:
    """What was not given stays as it was. `--kinds none` turns ours off and leaves their own."""
    chosen = book.kinds if kinds is None else _kinds(kinds)
    book.document.update(on=bool(chosen), kinds=chosen or book.kinds)
    if kinds is None and quiet is None:  # Asking for fewer, or for later ones, ends no pause.
        book.document["paused_until"] = None
    elif book.paused_until and book.paused_until >= person.today:
        warn(f"They stay paused until {book.paused_until}; `set --on` alone ends that.")
    if quiet is not None:
        book.document["quiet"] = str(QuietHours.parse(quiet, "--quiet"))
    if chosen:
        _refuse_beside_manager(person)
    if chosen and works_nights(person) and not book.document.get("quiet"):
        message = "Their day starts after 06:00, so --on needs --quiet: the hours that they sleep."
        raise CoachError(message, "missing_field")


def choose(arguments: Namespace) -> Reply:
    if not arguments.on and (arguments.kinds or arguments.quiet):
        message = "--kinds and --quiet go with --on. To stop one kind, name those that stay."
        raise CoachError(message, "usage")
    person, removed = person_of(arguments), []
    with _changing(person) as book:
        if arguments.on:
            _turn_on(person, book, arguments.kinds, arguments.quiet)
        elif arguments.off:
            book.document["on"], removed = False, book.own
            book.keep_own([])
        else:
            last_day = _coming_day(person, arguments.pause_until, "--pause-until")
            book.document["paused_until"] = str(last_day)
    return {"removed": [each.as_json() for each in removed], **_state(person)}


def _own_words(person: Person, value: str) -> str:
    words = values.text(value, "--text")
    if not words:
        raise CoachError("--text is empty; give the words to remind them with.", "invalid_text")
    if sms.segments(reminder_texts.own_text(words, person.language)) > reminder_texts.MOST_SEGMENTS:
        raise CoachError(
            f"--text has {len(words)} characters, and must fit two SMS: about 280, or 110 with "
            "Chinese, accents or emoji.",
            "invalid_text",
        )
    return words


def _asked_for(person: Person, arguments: Namespace) -> OwnReminder:
    at, meal = reminder_book.time_of_day(arguments.at, "--at"), arguments.unless_logged
    on = None if arguments.date is None else _coming_day(person, arguments.date, "--date")
    if meal is not None:
        meal = values.choice(meals.kind_of(meal) or meal, "--unless-logged", MEALS)
    weekdays = () if arguments.days is None else vocabulary.weekdays(arguments.days, "--days")
    return OwnReminder("", _own_words(person, arguments.text), at, weekdays, on, meal, person.now)


def _first_time(person: Person, book: ReminderBook, reminder: OwnReminder) -> datetime:
    for ahead in range(8):
        day = (reminder.on or person.today) + timedelta(ahead)
        moment = Timetable(person, book).moment(day, reminder.at)
        if reminder.falls_on(day) and person.now < moment + timedelta(minutes=1):
            return moment
    message = f"--at {reminder.at:%H:%M} has passed today; their time is {person.now:%H:%M}."
    raise CoachError(message, "past_date")


def add(arguments: Namespace) -> Reply:
    person = person_of(arguments)
    _refuse_beside_manager(person)
    asked = _asked_for(person, arguments)
    with _changing(person) as book:
        first = _first_time(person, book, asked)
        same = [each for each in book.own if each._replace(id="", added_at=person.now) == asked]
        if not same:
            if len(book.own) >= _MOST_OWN:
                message = f"They have {_MOST_OWN} reminders, which is the limit; remove one first."
                raise CoachError(message, "too_many")
            book.document["last_id"] = book.last_id + 1
            book.keep_own([*book.own, asked._replace(id=str(book.last_id + 1))])
    return {
        "action": "duplicate" if same else "create",
        "id": (same or book.own)[-1].id,
        "next": first.isoformat(),
        **_state(person),
    }


def remove(arguments: Namespace) -> Reply:
    person = person_of(arguments)
    with _changing(person) as book:
        removed = [each for each in book.own if each.id == values.fold(arguments.id)]
        if not removed:
            known = ", ".join(each.id for each in book.own) or "none"
            message = f"No reminder has the --id {shown(arguments.id)}. Their ids are: {known}."
            raise CoachError(message, "not_found")
        book.keep_own([each for each in book.own if each not in removed])
    return {"removed": [each.as_json() for each in removed], **_state(person)}
