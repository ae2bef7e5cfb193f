"""`due`: write everyone's messages, and only then mark them as sent.

Writing is the slow part, and a poller that dies during it has lost nothing. Marking asks again,
under each store's lock, whether the message is still due, so only one caller ever gets it.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypedDict

from coachkit.command.errors import CoachError, warn
from coachkit.fleet import Finding, Fleet, Note, guarded, outcome_of
from coachkit.person.facts import Person
from coachkit.records import reminder_book
from coachkit.records.reminder_book import Sent
from coachkit.workspace import Workspace
from outreach import reminder_texts
from outreach.agenda import Agenda, has_manager
from outreach.timetable import OWN, Slot
from weekly_report import reply

# A longer run would overlap the next, and let its first messages grow too late to send.
WRITING_SECONDS = 240

_PICTURE = "week.png"
_LOST = f"{reminder_book.KIND.name} cannot be read and has no good copy, so nothing is sent."


class Draft(NamedTuple):
    id: str
    kind: str
    text: str
    png: str | None = None


class Options(NamedTuple):
    tz_offset: str | None
    dry_run: bool
    draws: bool


class Polled(TypedDict):
    messages: list[dict[str, str | None]]
    more: bool
    workspaces: int
    findings: list[Finding]


def _weekly(person: Person, slot: Slot, draws: bool) -> Draft:
    """The words still go if the picture cannot be drawn."""
    picture = person.workspace.data / _PICTURE if draws else None
    try:
        report = reply.build(person, slot.day, picture)
    except CoachError as error:
        if picture is None:
            raise
        warn(f"The weekly picture was left out. {error}")
        report = reply.build(person, slot.day, None)
    return Draft(slot.id, slot.kind, report["message"], report["png"])


def _own_drafts(agenda: Agenda) -> Iterator[Draft]:
    for slot in agenda.own_due():
        assert slot.own
        yield Draft(slot.id, OWN, reminder_texts.own_text(slot.own.text, agenda.person.language))


def _our_drafts(agenda: Agenda, draws: bool) -> Iterator[Draft]:
    for slot in agenda.ours_due():
        if slot.kind == "weekly_report":
            yield _weekly(agenda.person, slot, draws)
        else:
            yield Draft(slot.id, slot.kind, reminder_texts.our_text(agenda, slot))


def _drafts(folder: Path, options: Options) -> Iterator[Draft | Note]:
    """A fault in their plan or logs stops ours, and leaves their own to go."""
    book = reminder_book.KIND.at(folder / "data").peek(_LOST)
    if not (book.is_on or book.own):
        return
    person = Person(Workspace(folder, read_only=True), options.tz_offset, lenient=True)
    if not person.has_zone:
        warn("They have no time zone, so no reminder is sent.")
    elif not has_manager(folder):
        agenda = Agenda(person, book)
        yield from guarded(partial(_own_drafts, agenda))
        yield from guarded(partial(_our_drafts, agenda, options.draws))


def _marked(folder: Path, drafts: list[Draft], options: Options) -> list[Draft]:
    store = reminder_book.KIND.at(folder / "data")
    with store.editing() as book:
        person = Person(Workspace(folder), options.tz_offset, lenient=True)
        agenda = Agenda(person, book)
        due = agenda.own_due()
        if any(draft.kind != OWN for draft in drafts):
            due += agenda.ours_due()
        written = {draft.id: draft for draft in drafts}
        slots = [slot for slot in due if slot.id in written]
        person.away.remember()
        for slot in slots:
            book.note_sent(Sent(slot.name, slot.day, person.now), is_own=slot.kind == OWN)
        if slots:
            store.write(book.document)
    return [written[slot.id] for slot in slots]


def poll(fleet: Fleet, options: Options, limit: int | None) -> Polled:
    """`more` says that it stopped early, at `limit` or for time, and should be run again."""
    polled = Polled(messages=[], more=False, workspaces=len(fleet.names), findings=[])
    notes: dict[tuple[Path, Note], None] = {}

    def without_notes(folder: Path, outcome: list[Draft | Note]) -> list[Draft]:
        notes.update(dict.fromkeys((folder, each) for each in outcome if isinstance(each, Note)))
        return [each for each in outcome if isinstance(each, Draft)]

    waiting, count, deadline = {}, 0, time.monotonic() + WRITING_SECONDS
    with closing(fleet.outcomes(partial(_drafts, options=options), in_parallel=True)) as outcomes:
        for visited, (folder, outcome) in enumerate(outcomes, 1):
            if drafts := without_notes(folder, outcome):
                waiting[folder] = drafts
                count += len(drafts)
            is_full = limit is not None and count >= limit
            if waiting and visited < len(fleet.names) and (is_full or time.monotonic() > deadline):
                polled["more"] = True
                break
    for folder, drafts in waiting.items():
        if not options.dry_run:
            drafts = without_notes(folder, outcome_of(partial(_marked, folder, drafts, options)))
        name = fleet.name_of(folder)
        polled["messages"] += ({"workspace": name, **draft._asdict()} for draft in drafts)
    polled["findings"] = [*fleet.findings, *(fleet.finding(*each) for each in notes)]
    return polled
