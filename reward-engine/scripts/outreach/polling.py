"""`due`: write everyone's messages, and only then mark them as sent.

Writing is the slow part, and a poller that dies during it has lost nothing. Marking asks again,
under each store's lock, whether the message is still due, so only one caller ever gets it.
"""

from __future__ import annotations

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from coachkit.command import siblings
from coachkit.command.errors import CoachError, warn
from coachkit.fleet import Fleet, Note, guarded
from coachkit.person.facts import Person
from coachkit.records import reminder_book
from coachkit.records.reminder_book import OWN, ReminderBook, Sent
from coachkit.workspace import Workspace
from outreach import reminder_texts
from outreach.agenda import MANAGER, Agenda
from outreach.timetable import Occasion
from weekly_report import reply

# A longer run would overlap the next, and let its first messages grow too late to send.
WRITING_SECONDS = 240


class Outgoing(NamedTuple):
    id: str
    kind: str
    text: str
    png: str | None = None


class Poll:
    """One call of `due`. `more` says that it stopped early, and should be run again."""

    def __init__(self, fleet: Fleet, tz_offset: str | None, *, marks: bool, draws: bool) -> None:
        self.fleet, self._tz_offset, self._marks, self._draws = fleet, tz_offset, marks, draws
        self._waiting: dict[Path, list[Outgoing]] = {}
        self.messages: list[dict[str, str | None]] = []
        self.notes: dict[tuple[Path, Note], None] = {}  # In order, and without repeats.
        self.more = False

    def run(self, limit: float) -> None:
        """It never stops with no message, or workspaces that cannot be marked would block all."""
        deadline, written = time.monotonic() + WRITING_SECONDS, 0
        with closing(self._written()) as everyone:
            for folder, drafts in everyone:
                if written >= limit or time.monotonic() > deadline:
                    self._hand_out()
                    written, self.more = 0, bool(self.messages)
                    if self.more:
                        return
                if drafts:
                    self._waiting.setdefault(folder, []).extend(drafts)
                    written += len(drafts)
        self._hand_out()

    def _written(self) -> Generator[tuple[Path, list[Outgoing]], None, None]:
        """Weekly reports are slow, so they come after everyone's other messages."""
        reports: dict[Path, Occasion] = {}
        for folder, outcome in self.fleet.outcomes(self._drafts):
            for each in outcome:
                if isinstance(each, Occasion):
                    reports[folder] = each
            yield folder, self._sifted(folder, outcome)
        for folder, report in self.fleet.outcomes(
            lambda folder: [self._report(folder, reports[folder])], among=reports
        ):
            yield folder, self._sifted(folder, report)

    def _hand_out(self) -> None:
        outcomes = self.fleet.outcomes(self._marked, among=self._waiting)
        for folder, outcome in outcomes if self._marks else self._waiting.items():
            name, drafts = self.fleet.name_of(folder), self._sifted(folder, outcome)
            self.messages += ({"workspace": name, **draft._asdict()} for draft in drafts)
        self._waiting = {}

    def _sifted(self, folder: Path, outcome: Sequence[object]) -> list[Outgoing]:
        """The messages in a workspace's outcome. Its notes are kept for the reply."""
        self.notes.update({(folder, each): None for each in outcome if isinstance(each, Note)})
        return [each for each in outcome if isinstance(each, Outgoing)]

    def _person(self, folder: Path, *, read_only: bool = True) -> Person:
        return Person(Workspace(folder, read_only=read_only), self._tz_offset, lenient=True)

    def _drafts(self, folder: Path) -> Iterator[Outgoing | Occasion | Note]:
        """A report that is due is given as its occasion, to be written later."""
        book = _book_in(folder)
        if not (book.is_on or book.own) or siblings.is_installed(MANAGER, folder):
            return
        agenda = Agenda(self._person(folder), book)
        if not agenda.person.has_zone:
            warn("They have no time zone, so no reminder is sent.")
            return
        for due in (agenda.own_due, agenda.ours_due):  # A fault that stops one leaves the other.
            for each in guarded(due):
                if isinstance(each, Note) or each.kind == "weekly_report":
                    yield each
                else:
                    yield Outgoing(each.id, each.kind, reminder_texts.text_for(agenda, each))

    def _report(self, folder: Path, occasion: Occasion) -> Outgoing:
        """The words still go if the picture cannot be drawn."""
        person = self._person(folder)
        picture = person.workspace.data / "week.png" if self._draws else None
        try:
            report = reply.build(person, occasion.day, picture)
        except CoachError as error:
            if picture is None:
                raise
            warn(f"The weekly picture was left out. {error}")
            report = reply.build(person, occasion.day, None)
        return Outgoing(occasion.id, occasion.kind, report["message"], report["png"])

    def _marked(self, folder: Path) -> list[Outgoing]:
        store = reminder_book.KIND.at(folder / "data")
        written = {draft.id: draft for draft in self._waiting[folder]}
        with store.editing() as book:
            person = self._person(folder, read_only=False)
            agenda = Agenda(person, book)
            has_ours = any(draft.kind != OWN for draft in written.values())
            due = [*agenda.own_due(), *(agenda.ours_due() if has_ours else [])]
            occasions = [occasion for occasion in due if occasion.id in written]
            person.away.remember()
            for occasion in occasions:
                book.note_sent(Sent(occasion.name, occasion.day, person.now))
            if occasions:
                store.write(book.document)
        return [written[occasion.id] for occasion in occasions]


def _book_in(folder: Path) -> ReminderBook:
    """`peek` restores nothing, but takes a lost store for an empty one; `read` says that it is."""
    store = reminder_book.KIND.at(folder / "data")
    book = store.peek()
    return book if book.document else store.read()
