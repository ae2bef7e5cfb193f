"""HTML to a checked page, and the page to a PNG within a byte budget."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from coachkit.command import libraries
from coachkit.command.errors import CoachError
from plan_card import checks, png, process
from plan_card.style_cache import StyleCache

NARROWEST_SHRUNK = 480

_STRIP_ROWS = 160


class Renderer:
    """Loads the libraries once, and keeps what one card can share with the next."""

    def __init__(self) -> None:
        self._weasyprint = process.import_weasyprint()
        self._mupdf = libraries.pymupdf()
        self._fonts = self._weasyprint.text.fonts.FontConfiguration()
        self._images: dict[str, Any] = {}
        self._sheets: dict[str, Any] = {}
        self._styles = StyleCache(self._weasyprint)

    def page(self, html: str, css: str) -> Any:
        """The card as a PyMuPDF page. Overflow or a missing glyph is an error."""
        if css not in self._sheets:
            self._sheets[css] = self._weasyprint.CSS(string=css)
        options = {
            "stylesheets": [self._sheets[css]],
            "cache": self._images,
            "uncompressed_pdf": True,
        }
        document = self._styles.parse(html, css).render(font_config=self._fonts, **options)
        text = checks.check_layout(document)
        page = self._mupdf.open(stream=document.write_pdf(**options))[0]
        checks.check_glyphs(page, text)
        return page

    def png(self, page: Any, width: int, max_bytes: int) -> tuple[bytes, int]:
        """The PNG at `width`, or narrower if that is what fits, and the width that it has."""
        narrowest = min(width, NARROWEST_SHRUNK)
        drawing = page.get_displaylist()
        while True:
            height = round(width * page.rect.height / page.rect.width)
            data = png.encode(self._rows(drawing, width, height), width, height)
            if len(data) <= max_bytes:
                return data, width
            if width == narrowest:
                raise CoachError(
                    f"--max-bytes {max_bytes} is too small: at {width} px, the narrowest that "
                    f"stays legible, the card takes {len(data)} bytes.",
                    "over_byte_budget",
                )
            # A flat picture's size grows only a little faster than its width.
            width = max(narrowest, int(width * min((max_bytes / len(data)) ** 0.75, 0.97)))

    def _rows(self, drawing: Any, width: int, height: int) -> Iterator[bytes]:
        """The pixels, drawn a strip at a time, which is faster and never holds the whole card."""
        scale = self._mupdf.Matrix(width / drawing.rect.width, height / drawing.rect.height)
        for top in range(0, height, _STRIP_ROWS):
            bottom = min(top + _STRIP_ROWS, height)
            clip = self._mupdf.Rect(0, top, width, bottom) * ~scale
            strip = drawing.get_pixmap(matrix=scale, clip=clip, alpha=False)
            samples, stride = strip.samples, strip.stride
            # Rounding may add a row or a column to the strip.
            for y in range(top - strip.y, bottom - strip.y):
                yield samples[y * stride : y * stride + width * 3]

    def release(self) -> None:
        """Empty MuPDF's caches, which would otherwise grow with every card."""
        self._mupdf.TOOLS.store_shrink(100)
