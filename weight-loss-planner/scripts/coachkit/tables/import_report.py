"""What every import tells: the rows that it left out, and the other imports to run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypedDict

from coachkit.command.errors import CoachError

_COMMANDS = {
    "weights": "weight-tracking/scripts/weight-tracker.py import",
    "food": "reward-engine/scripts/meal-log.py import",
    "workouts": "health-plan/scripts/workout-log.py import",
}
_MOST_FAULTS_LISTED = 1000
_MOST_ASIDES_LISTED = 10
_LONGEST_ASIDE = 160


class Skip(NamedTuple):
    """A row that an import leaves out."""

    line: int
    reason: str

    def within(self, part: str) -> Skip:
        """The same, in one of a file's several sheets or members."""
        return self._replace(reason=f"{part}: {self.reason}") if part else self


class Aside(Skip):
    """A row or a whole table that is rightly left out. Nothing is wrong with it."""


class ImportReply(TypedDict):
    dry_run: bool
    import_id: str | None
    other_imports: list[dict[str, str]]
    skipped_count: int
    skipped: list[dict[str, object]]


class ImportReport:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.noticed: set[str] = set()  # The kinds of record that reading the file has met.
        self.skips: list[Skip] = []

    def _other_imports(self) -> list[dict[str, str]]:
        others = (kind for kind in _COMMANDS if kind in self.noticed - {self.kind})
        return [{"kind": kind, "command": _COMMANDS[kind]} for kind in others]

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A refusal, too, names the other imports."""
        try:
            yield
        except CoachError as error:
            if not (others := self._other_imports()):
                raise
            hints = " ".join(f"For its {each['kind']}, run {each['command']}." for each in others)
            raise CoachError(f"{error} {hints}", error.code, other_imports=others) from None

    def nothing_read(self) -> CoachError:
        """For a file whose columns are known, but whose every row is left out."""
        first = min(self.skips, key=lambda each: (isinstance(each, Aside), each.line), default=None)
        cause = f" Line {first.line}: {first.reason}" if first else ""
        message = f"--file has no {self.kind} that can be read.{cause}"
        return CoachError(message, f"no_{self.kind}_found")

    def reply(self, import_id: str | None, dry_run: bool) -> ImportReply:
        faults = sorted(each for each in self.skips if not isinstance(each, Aside))
        asides = sorted(each for each in self.skips if isinstance(each, Aside))
        listed = sorted([*faults[:_MOST_FAULTS_LISTED], *_in_short(asides)])
        return {
            "dry_run": dry_run,
            "import_id": import_id,
            "other_imports": self._other_imports(),
            "skipped_count": len(self.skips),
            "skipped": [each._asdict() for each in listed],
        }


def _in_short(asides: list[Aside]) -> list[Skip]:
    """There may be thousands, which are then counted by their reason."""
    entries = [Skip(line, reason[:_LONGEST_ASIDE]) for line, reason in asides]
    if len(entries) <= _MOST_ASIDES_LISTED:
        return entries
    first_lines = {reason: line for line, reason in reversed(entries)}
    counts = Counter(each.reason for each in entries).most_common(_MOST_ASIDES_LISTED)
    entries = [
        Skip(first_lines[reason], f"{reason} ({count:,} rows)" if count > 1 else reason)
        for reason, count in counts
    ]
    if others := len(asides) - sum(count for _, count in counts):
        entries.append(Skip(0, f"{others:,} more rows or tables are about something else."))
    return entries
