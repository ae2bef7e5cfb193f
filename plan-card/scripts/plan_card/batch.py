"""Many cards from one process: a JSON line in, a JSON line out."""

from __future__ import annotations

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing

from coachkit.command import cli, siblings
from coachkit.command.errors import CoachError, shown
from coachkit.command.progress_line import ProgressLine
from coachkit.files import reading
from coachkit.parsing import values
from plan_card import card, process
from plan_card.renderer import Painter, Typesetter


def _lines(source: io.BufferedReader) -> Iterator[bytes]:
    """The lines that are not blank. One over the limit is cut just past it."""
    is_wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    encoding = "utf-16" if is_wide else "utf-8-sig"
    errors = "replace" if is_wide else "surrogateescape"  # Bad bytes fail their own line only.
    text = io.TextIOWrapper(source, encoding, errors, newline="\n")  # A bare CR ends no line.
    while line := text.readline(reading.INPUT_LIMIT + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(reading.INPUT_LIMIT)
        if line.strip() or len(line) > reading.INPUT_LIMIT:
            yield line.encode("utf-8", "surrogateescape")


def _fields(line: bytes) -> dict[str, object]:
    if len(line) > reading.INPUT_LIMIT:
        raise reading.too_large("The line", reading.INPUT_LIMIT)
    return values.mapping(reading.parse_json(line, "The line", unique_keys=True), "The line")


class _Drafter:
    """Keeps WeasyPrint loaded, and a planner running."""

    def __init__(self) -> None:
        self._planner = siblings.Service(siblings.PLANNER, "plan-lines")
        self._layout = Typesetter()

    def draft(self, line: bytes) -> card.Attempted:
        echoed: dict[str, object] = {}

        def laid_out() -> dict[str, card.Draft]:
            fields = _fields(line)
            if "id" in fields:
                echoed["id"] = _printable(fields["id"])
            output = fields.get("output")
            if isinstance(output, str) and re.search("[\ud800-\udfff]", output):
                raise CoachError(f"output has a lone surrogate, which is not text: {output!a:.80}.")
            order = card.order(*map(fields.get, ("input", "output", "width", "max_bytes")))
            return {"draft": card.draft(order, self._planner.ask(order.document), self._layout)}

        return {**cli.attempt(laid_out), **echoed}

    def close(self) -> None:
        self._planner.close()


class Worker(_Drafter):
    """Lays out and paints in the caller's process."""

    def __init__(self) -> None:
        self._painter = Painter()
        super().__init__()

    def reply(self, line: bytes) -> dict[str, object]:
        return _finished(self.draft(line), self._painter)


def _printable(identifier: object) -> object:
    try:
        json.dumps(identifier, allow_nan=False)
    except ValueError:
        raise CoachError(f"id must be text or a finite number, not {shown(identifier)}.") from None
    return identifier


def _finished(first: card.Attempted, painter: Painter) -> dict[str, object]:
    reply = card.finish(first, painter)
    painter.release()
    process.collect()
    return {**reply, "id": first["id"]} if "id" in first else reply


def drafts(source: io.BufferedReader) -> Iterator[card.Attempted]:
    with closing(_Drafter()) as drafter:
        yield from map(drafter.draft, _lines(source))


def answer(attempts: Iterable[card.Attempted]) -> None:
    """Paint each card as it comes, and print its reply."""
    painter, done, failed = Painter(), 0, 0
    with ProgressLine() as progress:
        for attempt in attempts:
            cli.emit(reply := _finished(attempt, painter))
            done, failed = done + 1, failed + (not reply["ok"])
            progress.update(f"{done - failed} rendered, {failed} failed")


def serve(source: io.BufferedReader) -> None:
    """Answer each line as it comes, until the input ends."""
    answer(drafts(source))
