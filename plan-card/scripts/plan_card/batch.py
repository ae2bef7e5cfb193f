"""Many cards from one process: a JSON line in, a JSON line out."""

from __future__ import annotations

import codecs
import io
import json
import re
from collections.abc import Iterator
from contextlib import closing

from coachkit.command import cli, siblings
from coachkit.command.errors import CoachError, shown
from coachkit.command.progress import Progress
from coachkit.files import reading
from coachkit.parsing import values
from plan_card import card, process
from plan_card.renderer import Renderer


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


class Worker:
    """Keeps the renderer loaded, and a planner running."""

    def __init__(self) -> None:
        self._planner = siblings.Service(siblings.PLANNER, "plan-lines")
        self._renderer = Renderer()

    def reply(self, line: bytes) -> dict[str, object]:
        echoed: dict[str, object] = {}

        def render() -> card.CardReply:
            fields = _fields(line)
            if "id" in fields:
                echoed["id"] = _printable(fields["id"])
            output = fields.get("output")
            if isinstance(output, str) and re.search("[\ud800-\udfff]", output):
                raise CoachError(f"output has a lone surrogate, which is not text: {output!a:.80}.")
            keys = ("input", "output", "width", "max_bytes")
            return self._render(card.order(*map(fields.get, keys)))

        return {**cli.attempt(render), **echoed}

    def _render(self, order: card.Order) -> card.CardReply:
        self._renderer.release()  # The last card's memory.
        process.collect()
        return card.make(order, self._planner.ask(order.document), self._renderer)

    def close(self) -> None:
        self._planner.close()


def _printable(identifier: object) -> object:
    try:
        json.dumps(identifier, allow_nan=False)
    except ValueError:
        raise CoachError(f"id must be text or a finite number, not {shown(identifier)}.") from None
    return identifier


def serve(source: io.BufferedReader) -> None:
    """Answer each line as it comes, until the input ends."""
    done = failed = 0
    with closing(Worker()) as worker, Progress() as progress:
        for line in _lines(source):
            reply = worker.reply(line)
            cli.emit(reply)
            done, failed = done + 1, failed + (not reply["ok"])
            progress.update(f"{done - failed} rendered, {failed} failed")
