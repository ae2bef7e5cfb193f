"""What a card must pass before anyone sees it: all of its text in place, and every glyph drawn."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from coachkit.command.errors import CoachError

_LINE_SLACK_PX = 8  # A line that mixes two fonts is a little taller than its line-height.


def _texts(box: Any, right: float, bottom: float) -> Iterator[tuple[Any, bool]]:
    """Each box of text, and whether it stays inside every block around it."""
    box = getattr(box, "_box", box)  # An absolute box stands behind a placeholder.
    kind = type(box).__name__
    if kind == "TextBox" and box.text.strip():
        yield box, box.position_x + box.width <= right + 1
    elif kind == "LineBox" and box.position_y + box.height > bottom + _LINE_SLACK_PX:
        right = -math.inf  # Nothing on this line is inside.
    elif kind == "BlockBox" and box.element_tag not in ("html", "body"):
        right = min(right, box.content_box_x() + box.width)
        bottom = min(bottom, box.padding_box_y() + box.padding_height())
    for child in getattr(box, "children", ()):
        yield from _texts(child, right, bottom)


def _page_texts(document: Any) -> list[tuple[Any, bool]]:
    page = document.pages[0]
    return list(_texts(page._page_box, page.width, page.height))


def spilt_elements(document: Any) -> dict[Any, float]:
    """The font size of each element whose text overflows."""
    boxes = (box for box, inside in _page_texts(document) if not inside)
    return {box.element: box.style["font_size"] for box in boxes}


def check_layout(document: Any) -> str:
    """Refuse a WeasyPrint document that overflows, and return its text."""
    texts = _page_texts(document)
    spilt = [box.text for box, inside in texts if not inside]
    if spilt or len(document.pages) > 1:
        culprit = f"the text {spilt[0]!r}" if spilt else "its content"
        raise CoachError(f"The card has no room for {culprit}.", "card_overflow")
    return "".join(box.text for box, _ in texts)


def check_glyphs(page: Any, text: str) -> None:
    """Refuse a PyMuPDF page on which a character of `text` has no glyph of the card's fonts."""
    drawn = {
        chr(code)
        for span in page.get_texttrace()
        if "Card" in span["font"] or "Rhino" in span["font"]
        for code, glyph, *_ in span["chars"]
        if glyph > 0
    }
    if missing := sorted(set("".join(text.split())) - drawn):
        raise CoachError(
            f"The card's fonts lack {' '.join(missing[:20])}. Leave them out of qr.notice, or if "
            "they are in the card's own words, rebuild the fonts with `./run fonts`.",
            "missing_glyph",
        )
