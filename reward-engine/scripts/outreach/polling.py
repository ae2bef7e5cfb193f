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
from outreach.timetable import OWN, Occasion
from weekly_report import reply

# A longer run would overlap the next, and let its first messages grow too late to send.
WRITING_SECONDS = 240

_PICTURE = "week.png"
_LOST = f"{reminder_book.KIND.name} cannot be read and has no good copy, so nothing is sent."


class Outgoing(NamedTuple):
    id: str
    kind: str
    text: str
    png: str | None = None


class PollOptions(NamedTuple):
    tz_offset: str | None
    dry_run: bool
    draws: bool


class Polled(TypedDict):
    messages: list[dict[str, str | None]]
    more: bool
    workspaces: int
    findings: list[Finding]


def _weekly(person: Person, occasion: Occasion, draws: bool) -> Outgoing:
    """The words still go if the picture cannot be drawn."""
    picture = person.workspace.data / _PICTURE if draws else None
    try:
        report = reply.build(person, occasion.day, picture)
    except CoachError as error:
        if picture is None:
            raise
        warn(f"The weekly picture was left out. {error}")
        report = reply.build(person, occasion.day, None)
    return Outgoing(occasion.id, occasion.kind, report["message"], report["png"])


def _own_drafts(agenda: Agenda) -> Iterator[Outgoing]:
    for occasion in agenda.own_due():
        assert occasion.own
        yield Outgoing(
            occasion.id, OWN, reminder_texts.own_text(occasion.own.text, agenda.person.language)
        )


def _our_drafts(agenda: Agenda, draws: bool) -> Iterator[Outgoing]:
    for occasion in agenda.ours_due():
        if occasion.kind == "weekly_report":
            yield _weekly(agenda.person, occasion, draws)
        else:
            yield Outgoing(occasion.id, occasion.kind, reminder_texts.our_text(agenda, occasion))


def _drafts(folder: Path, options: PollOptions) -> Iterator[Outgoing | Note]:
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


def _marked(folder: Path, drafts: list[Outgoing], options: PollOptions) -> list[Outgoing]:
    store = reminder_book.KIND.at(folder / "data")
    with store.editing() as book:
        person = Person(Workspace(folder), options.tz_offset, lenient=True)
        agenda = Agenda(person, book)
        due = agenda.own_due()
        if any(draft.kind != OWN for draft in drafts):
            due += agenda.ours_due()
        written = {draft.id: draft for draft in drafts}
        occasions = [occasion for occasion in due if occasion.id in written]
        person.away.remember()
        for occasion in occasions:
            book.note_sent(
                Sent(occasion.name, occasion.day, person.now), is_own=occasion.kind == OWN
            )
        if occasions:
            store.write(book.document)
    return [written[occasion.id] for occasion in occasions]


class _Round:
    """One call of `due`: the messages that are written, those handed out, and what went wrong."""

    def __init__(self, fleet: Fleet, options: PollOptions) -> None:
        self._fleet, self._options = fleet, options
        self.waiting: dict[Path, list[Outgoing]] = {}
        self.messages: list[dict[str, str | None]] = []
        self.notes: dict[tuple[Path, Note], None] = {}  # In order, and without repeats.

    def without_notes(self, folder: Path, outcome: list[Outgoing | Note]) -> list[Outgoing]:
        self.notes.update({(folder, each): None for each in outcome if isinstance(each, Note)})
        return [each for each in outcome if isinstance(each, Outgoing)]

    def hand_out(self) -> None:
        for folder, drafts in self.waiting.items():
            if not self._options.dry_run:
                marked = outcome_of(partial(_marked, folder, drafts, self._options))
                drafts = self.without_notes(folder, marked)
            name = self._fleet.name_of(folder)
            self.messages += ({"workspace": name, **draft._asdict()} for draft in drafts)
        self.waiting = {}


def poll(fleet: Fleet, options: PollOptions, limit: int | None) -> Polled:
    """`more` says that it stopped early, at `limit` or for time, and should be run again.

    It never stops empty-handed, or workspaces that cannot be written would hold up all after them.
    """
    this, deadline = _Round(fleet, options), time.monotonic() + WRITING_SECONDS
    written, unvisited = 0, len(fleet.names)
    with closing(fleet.outcomes(partial(_drafts, options=options), in_parallel=True)) as outcomes:
        for folder, outcome in outcomes:
            unvisited -= 1
            if drafts := this.without_notes(folder, outcome):
                this.waiting[folder] = drafts
                written += len(drafts)
            if (limit is not None and written >= limit) or time.monotonic() > deadline:
                this.hand_out()
                written = 0
                if this.messages:
                    break
    this.hand_out()
    return Polled(
        messages=this.messages,
        more=unvisited > 0,
        workspaces=len(fleet.names),
        findings=[*fleet.findings, *(fleet.finding(*each) for each in this.notes)],
    )
