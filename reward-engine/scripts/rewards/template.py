"""A level's artwork and the places of its text: the files that an operator may replace."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError, shown
from coachkit.drawing.canvas import ALIGNMENT
from coachkit.files import reading
from coachkit.parsing import values

ASSETS = Path(__file__).parents[2] / "assets"
WIDTH, HEIGHT = 1080, 1350

_ARTWORK_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")  # The shipped SVG comes last.
_SLOTS = (
    "wordmark",
    "level",
    "title",
    "name",
    "figures",
    "labels",
    "track",
    "bar",
    "next",
    "count",
)
_POSITION = values.Range(0, HEIGHT, "px")
_LENGTH = values.Range(1, HEIGHT, "px")


class Slot(NamedTuple):
    """A strip that starts at `x`. `y` is the baseline of its text, or the top of its bar."""

    x: float
    y: float
    width: float
    size: float
    color: str
    align: str

    @property
    def anchor(self) -> tuple[float, float]:
        return self.x + self.width * ALIGNMENT[self.align], self.y


def artwork(level: int) -> Path:
    for suffix in _ARTWORK_SUFFIXES:
        if (path := ASSETS / f"badge_level_{level}{suffix}").is_file():
            return path
    raise CoachError(f"{path} is missing; restore it, or add a PNG or JPEG.", "invalid_template")


def layout(level: int) -> dict[str, Slot]:
    """layout.json, with whatever `badge_level_N.json` changes for this level."""
    own = ASSETS / f"badge_level_{level}.json"
    files = [ASSETS / "layout.json", *([own] if own.exists() else [])]
    settings: dict[str, dict[str, Any]] = {name: {} for name in _SLOTS}
    try:
        for path in files:
            for name, fields in values.mapping(reading.read_input(str(path)), path.name).items():
                settings[values.choice(name, "A slot", _SLOTS)].update(values.mapping(fields, name))
        return {name: _slot(name, fields) for name, fields in settings.items()}
    except CoachError as error:
        names = " or ".join(map(str, files))
        raise CoachError(f"Correct the layout in {names}. {error}", "invalid_template") from None


def _slot(name: str, fields: dict[str, Any]) -> Slot:
    for key in fields:
        values.choice(key, f"A key of {name}", Slot._fields)
    color = str(fields.get("color")).strip()
    if not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise CoachError(f"{name}.color must be such as #0C3B3E, not {shown(fields.get('color'))}.")
    return Slot(
        _POSITION.parse(fields.get("x"), f"{name}.x"),
        _POSITION.parse(fields.get("y"), f"{name}.y"),
        _LENGTH.parse(fields.get("width"), f"{name}.width"),
        _LENGTH.parse(fields.get("size"), f"{name}.size"),
        color,
        values.choice(fields.get("align", "center"), f"{name}.align", ALIGNMENT),
    )
