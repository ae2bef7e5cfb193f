"""The front and back of a body, with the working muscles picked out."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from string import Template

from coachkit import libraries
from coachkit.canvas import Box, Canvas
from health_plan import muscles

WORKING = "#1552CC"

_RESTING = "#B9C6DC"
_SKIN = "#DDE4F0"
_DRAWING = Path(__file__).with_name("body.svg")


def draw(picture: Canvas, box: Box, names: Iterable[str]) -> None:
    """Draw both views as large as the box allows, about its centre."""
    working = muscles.regions(names)
    fills = {region: WORKING if region in working else _RESTING for region in muscles.REGIONS}
    svg = Template(_DRAWING.read_text("utf-8")).substitute(fills, skin=_SKIN)
    mupdf = libraries.pymupdf()
    with mupdf.open(stream=svg.encode(), filetype="svg") as drawing:
        figures = mupdf.open("pdf", drawing.convert_to_pdf())
    picture.page.show_pdf_page(mupdf.Rect(box), figures)
