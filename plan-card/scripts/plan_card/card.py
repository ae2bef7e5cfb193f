"""One card, from the input JSON to the file and the reply."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from coachkit.body.conditions import Condition
from coachkit.command import cli, siblings
from coachkit.command.errors import CoachError, shown, warn
from coachkit.files import writing
from coachkit.parsing import values
from coachkit.person.plan_reply import PlanJson, PlanReply
from plan_card import advice, content, markup, pipeline, process, qr
from plan_card.renderer import NARROWEST_SHRUNK, Painter, Renderer, Typesetter

DEFAULT_MAX_BYTES = 614_400

_WIDTH = values.Range(240, 4000, "px")
_MAX_BYTES = values.Range(1, 2**40, "bytes")


class Order(NamedTuple):
    """What a caller asked for. The planner checks the rest of `document`."""

    document: dict[str, object]
    qr_payload: str | None
    output: Path
    width: int
    max_bytes: int
    qr_notice: str = ""


class Draft(NamedTuple):
    """A card that is laid out, and not yet painted."""

    wanted: Order
    planned: PlanReply
    pdf: bytes
    text: str


Attempted = dict[str, Any]  # What `cli.attempt` gives: `ok`, any warnings, and `draft` or an error.


class CardPlan(PlanJson):
    first_week: list[str]
    sample_day: dict[str, str]


class CardReply(TypedDict):
    png: str
    bytes: int
    width: int
    plan: CardPlan
    plan_markdown: str
    conditions: list[Condition]
    unclassified_flags: list[str]
    hide_numbers: bool


def order(document: object, output: object, width: object, max_bytes: object) -> Order:
    if not isinstance(output, str) or not os.path.basename(output).strip(". ") or "\0" in output:
        raise CoachError(f"output must be the path of a file, not {shown(output)}.")
    fields = values.mapping(document, "The input")
    return Order(
        fields,
        qr.payload(fields.get("qr")),
        Path(os.path.abspath(output)),
        markup.WIDTH if width is None else _WIDTH.whole(width, "width"),
        DEFAULT_MAX_BYTES if max_bytes is None else _MAX_BYTES.whole(max_bytes, "max-bytes"),
        qr.notice(fields.get("qr")),
    )


def add_size_flags(parser: cli.Parser) -> None:
    parser.add_argument("--width", help="pixels, 240 to 4000 (default 1080)")
    parser.add_argument("--max-bytes", help="shrink the card to this size (default 614400)")


def start_planner() -> siblings.Call:
    """A planner that gets on with its imports while it waits to be sent an input."""
    return siblings.Call(siblings.PLANNER, "plan", "--input", "-")


def draft(wanted: Order, planned: PlanReply, layout: Typesetter) -> Draft:
    code = qr.encode(wanted.qr_payload) if wanted.qr_payload else None
    slots = content.slots(planned["plan"], wanted.qr_notice)
    return Draft(wanted, planned, *layout.pdf(*markup.fill(slots, code)))


def paint(drafted: Draft, painter: Painter) -> CardReply:
    wanted, planned, pdf, text = drafted
    plan = planned["plan"]
    data, width = painter.png(painter.opened(pdf, text), wanted.width, wanted.max_bytes)
    if wanted.qr_payload and width < NARROWEST_SHRUNK:
        warn(f"Under {NARROWEST_SHRUNK} px the QR code may not scan.")
    writing.write_file(wanted.output, data)
    return {
        "png": str(wanted.output),
        "bytes": len(data),
        "width": width,
        "plan": {
            **plan,
            "first_week": advice.first_week(plan),
            "sample_day": content.sample_day(plan),
        },
        "plan_markdown": planned["plan_markdown"],
        "conditions": planned.get("conditions", []),
        "unclassified_flags": planned.get("unclassified_flags", []),
        "hide_numbers": planned.get("hide_numbers", False),
    }


def make(wanted: Order, planned: PlanReply, renderer: Renderer) -> CardReply:
    return paint(draft(wanted, planned, renderer), renderer)


def _then(first: Attempted, step: Callable[[], object], show_traceback: bool) -> Attempted:
    """Attempt the next step, unless the first failed, and keep the warnings of both."""
    if not first["ok"]:
        return first
    reply: Attempted = cli.attempt(step, show_traceback=show_traceback)
    warnings = [*first.get("warnings", []), *reply.get("warnings", [])]
    return {**reply, "warnings": warnings} if warnings else reply


def finish(drafted: Attempted, painter: Painter, *, show_traceback: bool = False) -> Attempted:
    """The reply for a card whose layout was attempted."""
    return _then(drafted, lambda: paint(drafted["draft"], painter), show_traceback)


def make_one(wanted: Order, start: Callable[[], siblings.Call]) -> Attempted:
    """For a script that owns its process. `start` sets the planner to work on the plan to draw."""

    def load() -> dict[str, object]:
        planner = start()
        try:
            process.import_weasyprint()  # The slow import, while the planner works.
            layout = Typesetter()
        finally:
            planned = planner.reply()
        return {"planned": planned, "layout": layout}

    def steps() -> Iterator[Attempted]:
        ready = cli.attempt(load, show_traceback=True)
        yield {"ok": ready["ok"]}
        yield _then(
            ready, lambda: {"draft": draft(wanted, ready["planned"], ready["layout"])}, True
        )

    attempts = pipeline.ahead(steps)
    # The planner has left a core free, to load PyMuPDF during the layout.
    painter = Painter() if next(attempts)["ok"] else None
    (drafted,) = attempts
    return finish(drafted, painter, show_traceback=True) if painter else drafted
