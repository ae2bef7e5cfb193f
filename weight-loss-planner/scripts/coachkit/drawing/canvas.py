"""Shapes and text on a PNG, for the badges, the chart and the posters.

PyMuPDF does the drawing and is loaded by the first Canvas, so none of this needs Pango.
Coordinates are pixels from the top left, and colours are `#RRGGBB`.
"""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import Any

from coachkit import language as languages
from coachkit.command import libraries
from coachkit.drawing import FONTS, HAN_FAMILIES, brand

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # Left, top, right, bottom.

ALIGNMENT = {"left": 0.0, "center": 0.5, "right": 1.0}


def rgb(colour: str | None) -> tuple[float, ...] | None:
    return tuple(part / 255 for part in bytes.fromhex(colour[1:])) if colour else None


@cache
def _font(family: str, bold: bool) -> Any:
    path = FONTS / f"{family}-{'Bold' if bold else 'Regular'}.ttf"
    return libraries.pymupdf().Font(fontfile=str(path))


@cache
def _spare_font() -> Any:
    """MuPDF's Noto Serif, which has every Latin, Greek and Cyrillic letter, but no bold."""
    return libraries.pymupdf().Font(script=0)


@cache
def _font_for(character: str, bold: bool, spare: bool = False, forms: str = "SC") -> Any:
    """A bundled font with this character, in these Han forms if it can be. MuPDF finds a
    built-in one for any that all of them lack."""
    latin = _spare_font() if spare else _font("RhinoSans", bold)
    if latin.has_glyph(ord(character)):
        return latin
    own = _font(HAN_FAMILIES[forms], bold)
    fonts = chain([own], (_font(family, bold) for family in HAN_FAMILIES.values()))
    return next((font for font in fonts if font.has_glyph(ord(character))), own)


@cache
def _has_glyph(character: str, fallback: bool) -> bool:
    return bool(_font_for(character, False).has_glyph(ord(character), fallback=fallback))


def is_bundled(text: str) -> bool:
    """Whether the bundled fonts (Latin, Greek, Cyrillic, common Chinese) cover all of `text`."""
    return all(_has_glyph(character, False) for character in text)


def is_drawable(character: str) -> bool:
    """Whether any font, bundled or built in, has this character."""
    return _has_glyph(character, True)


def needs_spare_font(text: str) -> bool:
    """Whether `text` has a Latin, Greek or Cyrillic letter that is not bundled. Then the whole
    line is drawn in the spare font, so that no word changes typeface."""
    return not is_bundled("".join(re.findall("[\u0100-\u052f\u1e00-\u1fff]", text)))


@cache
def _advance(character: str, bold: bool, spare: bool) -> float:
    return float(_font_for(character, bold, spare).glyph_advance(ord(character)))


@lru_cache(4096)  # Fitting a text wraps it again at each size.
def _ems(text: str, bold: bool) -> float:
    spare = needs_spare_font(text)
    return sum(_advance(character, bold, spare) for character in text)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * _ems(text, bold)


def cut_to_fit(text: str, size: float, width: float) -> str:
    """A person's words for one bold line. They are cut and not shrunk, to stay legible."""
    text = "".join(filter(is_drawable, text))
    while text_width(text, size, bold=True) > width:
        text = text[:-2].rstrip() + "…"
    return text


def wrap(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Lines no wider than `width`: broken at spaces, or between Chinese characters."""
    pieces = re.findall(r"[（“「]*(?:[^\s\u2e80-\uffef]+|\S)[，。、；：！？）”」]*\s*", text)
    lines = [""]
    for piece in pieces:
        for part in piece if text_width(piece.rstrip(), size, bold) > width else [piece]:
            if lines[-1] and text_width(lines[-1] + part.rstrip(), size, bold) > width:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines if line.strip()]


class Canvas:
    """One picture. `page` is the PyMuPDF page, for whatever the methods do not cover.

    `language` chooses the forms of Han characters. They are equally wide, so measuring needs none.
    """

    def __init__(
        self,
        width: int,
        height: int,
        background: str = brand.PAPER,
        *,
        language: str = languages.DEFAULT,
    ) -> None:
        self.width, self.height = width, height
        self._forms = languages.strings(language, "format")["han_forms"]
        self._mupdf = libraries.pymupdf()
        self._document = self._mupdf.open()
        self.page = self._document.new_page(width=width, height=height)
        # Before each shape PyMuPDF would read all the earlier ones, to see that they are closed.
        self.page.wrap_contents = lambda: None
        self.rect((0, 0, width, height), background)

    def rect(
        self,
        box: Box,
        fill: str | None,
        *,
        radius: float = 0,
        stroke: str | None = None,
        width: float = 2,
        opacity: float = 1,
    ) -> None:
        sides = (box[2] - box[0], box[3] - box[1])
        radius = min(radius, min(sides) / 2)
        corners = tuple(radius / side for side in sides) if radius > 0 else None
        self.page.draw_rect(box, radius=corners, **self._paint(fill, stroke, width, opacity))

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: str | None,
        *,
        stroke: str | None = None,
        width: float = 2,
        opacity: float = 1,
    ) -> None:
        self.page.draw_circle(centre, radius, **self._paint(fill, stroke, width, opacity))

    def polygon(
        self,
        points: Sequence[Point],
        fill: str | None,
        *,
        stroke: str | None = None,
        width: float = 2,
        opacity: float = 1,
    ) -> None:
        self.page.draw_polyline(points, closePath=True, **self._paint(fill, stroke, width, opacity))

    def line(
        self,
        points: Sequence[Point],
        colour: str,
        *,
        width: float = 2,
        dash: tuple[float, float] | None = None,
        opacity: float = 1,
    ) -> None:
        dashes = f"[{dash[0]} {dash[1]}] 0" if dash else None
        self.page.draw_polyline(points, dashes=dashes, **self._paint(None, colour, width, opacity))

    def text(
        self,
        origin: Point,
        text: str,
        size: float,
        colour: str = brand.INK,
        *,
        bold: bool = False,
        align: str = "left",
        max_width: float | None = None,
    ) -> float:
        """Draw one line on the baseline at `origin`, shrunk to `max_width`. Returns its width."""
        width = text_width(text, size, bold)
        if max_width is not None and width > max_width:
            size, width = size * max_width / width, max_width
        position = (origin[0] - width * ALIGNMENT[align], origin[1])
        writer, spare = self._mupdf.TextWriter(self.page.rect), needs_spare_font(text)
        for font, run in groupby(text, lambda each: _font_for(each, bold, spare, self._forms)):
            _, position = writer.append(position, "".join(run), font=font, fontsize=size)
        writer.write_text(self.page, color=rgb(colour))
        return width

    def shaped_text(
        self, box: Box, text: str, size: float, colour: str = brand.INK, *, align: str = "left"
    ) -> None:
        """Text in any script, Arabic and Thai included, in built-in fonts, shrunk into `box`."""
        style = f"font: bold {size}px sans-serif; color: {colour}; text-align: {align}; margin: 0"
        self.page.insert_htmlbox(box, html.escape(text), css=f"body {{{style}}}")

    def svg(self, box: Box, data: bytes) -> None:
        """Draw an SVG as large as the box allows, about its centre."""
        with self._mupdf.open(stream=data, filetype="svg") as drawing:
            pdf = self._mupdf.open("pdf", drawing.convert_to_pdf())
        self.page.show_pdf_page(self._mupdf.Rect(box), pdf)

    def pixmap(self) -> Any:
        return self.page.get_pixmap(alpha=False)

    def png(self) -> bytes:
        return bytes(self.pixmap().tobytes("png"))

    @staticmethod
    def _paint(
        fill: str | None, stroke: str | None, width: float, opacity: float
    ) -> dict[str, Any]:
        return {
            "fill": rgb(fill),
            "color": rgb(stroke),
            "width": width if stroke else 0,
            "fill_opacity": opacity,
            "stroke_opacity": opacity,
            "lineCap": 1,
            "lineJoin": 1,
        }
