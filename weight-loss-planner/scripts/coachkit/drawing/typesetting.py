"""Fitting text into a box: smaller down to a legible size, and past that an error."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from coachkit.command.errors import CoachError
from coachkit.drawing import canvas
from coachkit.drawing.brand import WHITE
from coachkit.drawing.canvas import Box, Canvas

SMALLEST = 18

_INDENTS = {"": 0.0, "dot": 0.8, "number": 1.6}
# Lines are drawn a character at a time, which would garble these scripts.
_NEEDS_SHAPING = ("R", "AL", "NSM", "BN")


class Text(NamedTuple):
    """Paragraphs from one field of the input.

    `marker` is "dot", "number" or nothing. A `ruled` list spreads out to fill its box, and
    `tight` text has its lines closer together.
    """

    field: str
    items: Sequence[str]
    size: int
    bold: bool = False
    marker: str = ""
    smallest: int = SMALLEST
    centred: bool = False
    ruled: bool = False
    tight: bool = False

    @property
    def leading(self) -> float:
        return 1.17 if self.tight else 1.28

    @property
    def gap(self) -> float:
        """Between the items of a list, in ems."""
        return 0.04 if self.tight else 0.3


def _check_characters(text: Text) -> None:
    for character in dict.fromkeys("".join(text.items)):
        if unicodedata.bidirectional(character) in _NEEDS_SHAPING or not canvas.is_drawable(
            character
        ):
            raise CoachError(
                f"{text.field} has {character!r} (U+{ord(character):04X}), which the local poster "
                "cannot draw. Remove or replace it.",
                "undrawable_text",
            )


def _by_clause(item: str, size: int, width: float, bold: bool) -> list[str]:
    """Lines that end at commas, or none if a clause is wider than a line."""
    lines = [""]
    for clause in re.split(r"(?<=[，、；])|(?<=[,;·] )", item):
        if canvas.text_width(clause.rstrip(), size, bold) > width:
            return []
        if canvas.text_width((lines[-1] + clause).rstrip(), size, bold) > width:
            lines.append("")
        lines[-1] += clause
    return [line.strip() for line in lines]


def _wrapped(item: str, size: int, width: float, bold: bool) -> list[str]:
    """The fewest lines: broken after commas if they can be, and with no stray last word."""
    lines = canvas.wrap(item, size, width, bold)
    by_clause = _by_clause(item, size, width, bold)
    if lines and len(by_clause) == len(lines):
        return by_clause
    while len(lines) > 1 and canvas.text_width(lines[-1], size, bold) < 3 * size:
        width -= size
        narrower = canvas.wrap(item, size, width, bold)
        if len(narrower) > len(lines) or _splits_a_word(item, size, width, bold):
            break
        lines = narrower
    return lines


def _splits_a_word(item: str, size: int, width: float, bold: bool) -> bool:
    words = (word for word in item.split() if word.isascii())
    return any(canvas.text_width(word, size, bold) > width for word in words)


def _width(text: Text, size: int, box: Box) -> float:
    return box[2] - box[0] - _INDENTS[text.marker] * size


@lru_cache(maxsize=1024)  # A text is measured to choose a size, to place it and to draw it.
def _line_count(item: str, size: int, width: float, bold: bool) -> int:
    return len(canvas.wrap(item, size, width, bold))


def _lines(text: Text, size: int, box: Box) -> int:
    width = _width(text, size, box)
    return sum(_line_count(item, size, width, text.bold) for item in text.items)


def _height(text: Text, size: int, box: Box) -> float:
    return size * (text.leading * _lines(text, size, box) + text.gap * (len(text.items) - 1))


def height(text: Text, width: float) -> int:
    """How tall a box of this width must be for the text to keep its own size."""
    _check_characters(text)
    return int(_height(text, text.size, (0, 0, width, 0))) + 1


def fitting_size(text: Text, box: Box) -> int:
    """The largest size, up to the text's own, at which all of it fits in the box."""
    _check_characters(text)
    for size in range(text.size, text.smallest - 1, -1):
        if _height(text, size, box) <= box[3] - box[1]:
            return size
    lines = _lines(text, text.smallest, box)
    room = (box[3] - box[1]) / text.smallest - text.gap * (len(text.items) - 1)
    raise CoachError(
        f"{text.field} is too long for the poster: it takes {lines} lines at the smallest legible "
        f"size, and there is room for {int(room / text.leading)}. Shorten it.",
        "text_too_long",
    )


def draw(
    picture: Canvas, text: Text, box: Box, colour: str, accent: str = "", *, middle: bool = False
) -> None:
    """Draw from the top of the box, or about its middle. `accent` colours the markers."""
    if not canvas.is_bundled("".join(text.items)):
        text = text._replace(bold=False)  # The built-in fonts have one weight, and a mix looks odd.
    size = fitting_size(text, box)
    paragraphs = [_wrapped(item, size, _width(text, size, box), text.bold) for item in text.items]
    left, top = box[0], box[1]
    spare = box[3] - top - _height(text, size, box)
    gap = text.gap * size + (min(spare / len(paragraphs), 1.2 * size) if text.ruled else 0)
    top += spare / 2 if middle else (gap - text.gap * size) / 2
    for number, lines in enumerate(paragraphs, 1):
        if text.ruled and number > 1:
            rule = [(left, top - gap / 2), (box[2], top - gap / 2)]
            picture.line(rule, accent, width=1, opacity=0.25)
        if text.marker == "dot":
            picture.circle((left + 0.2 * size, top + 0.64 * size), 0.16 * size, accent)
        elif text.marker == "number":
            x = left + 0.56 * size
            picture.circle((x, top + 0.64 * size), 0.56 * size, accent)
            picture.text(
                (x, top + 0.92 * size), str(number), 0.78 * size, WHITE, bold=True, align="center"
            )
        for line in lines:
            x = (left + box[2]) / 2 if text.centred else left + _INDENTS[text.marker] * size
            align = "center" if text.centred else "left"
            picture.text((x, top + size), line, size, colour, bold=text.bold, align=align)
            top += text.leading * size
        top += gap
