"""The front and back of a body, with the working muscles picked out."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from string import Template

from coachkit.drawing.canvas import Box, Canvas
from health_plan.posters import muscles

WORKING = "#1552CC"

_RESTING = "#B9C6DC"
_SKIN = "#DDE4F0"
_DRAWING = Path(__file__).with_name("body.svg")


def draw(picture: Canvas, box: Box, names: Iterable[str]) -> None:
    """Draw both views as large as the box allows, about its centre."""
    working = muscles.regions(names)
    fills = {region: WORKING if region in working else _RESTING for region in muscles.REGIONS}
    svg = Template(_DRAWING.read_text("utf-8")).substitute(fills, skin=_SKIN)
    picture.svg(box, svg.encode())
