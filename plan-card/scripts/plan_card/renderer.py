"""HTML to a checked page, and the page to a PNG within a byte budget."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

from coachkit import language
from coachkit.command import libraries
from coachkit.command.errors import CoachError
from plan_card import checks, isolation

NARROWEST_SHRUNK = 480

# Words that overflow are made a tenth smaller, so many times. No catalogue of ours needs it.
_SHRINKS = 3


class Typesetter:
    """Loads WeasyPrint once, and keeps the fonts and style sheets for every card."""

    def __init__(self) -> None:
        self._weasyprint = isolation.load_weasyprint()
        self._fonts = cache(partial(isolation.own_fonts, self._weasyprint))
        self._html = isolation.unstyled_html(self._weasyprint)
        self._sheets: dict[str, Any] = {}

    def pdf(self, html: str, css: str) -> tuple[bytes, str]:
        """The card as a PDF, and its text. Overflow is an error."""
        document = self._laid_out(html, css)
        text = checks.check_layout(document)
        document.fonts = isolation.WholeFonts()
        return document.write_pdf(uncompressed_pdf=True), text

    def _laid_out(self, html: str, css: str) -> Any:
        if css not in self._sheets:
            self._sheets[css] = self._weasyprint.CSS(string=css)
        source = self._html(string=html)
        root = source.etree_element
        has_notice = root.find(".//*[@id='notice']") is not None
        fonts = self._fonts(language.resolve(root.get("lang")), has_notice)
        for _ in range(1 + _SHRINKS):
            # No image cache: WeasyPrint's images hold on to the document that first used them.
            with isolation.own_x_height(self._weasyprint):
                document = source.render(font_config=fonts, stylesheets=[self._sheets[css]])
            if not (spilt := checks.spilt_elements(document)):
                break
            for element, size in spilt.items():
                element.set("style", f"{element.get('style', '')}; font-size: {0.9 * size:g}px")
        return document


class Painter:
    """Loads PyMuPDF, and turns a card's PDF into pixels."""

    def __init__(self) -> None:
        self._mupdf = libraries.pymupdf()

    def opened(self, pdf: bytes, text: str) -> Any:
        """The PDF's page. A character of `text` with no glyph on it is an error."""
        page = self._mupdf.open(stream=pdf)[0]
        checks.check_glyphs(page, text)
        return page

    def png(self, page: Any, width: int, max_bytes: int) -> tuple[bytes, int]:
        """The PNG at `width`, or narrower if that is what fits, and the width that it has."""
        narrowest = min(width, NARROWEST_SHRUNK)
        while True:
            height = round(width * page.rect.height / page.rect.width)
            scale = self._mupdf.Matrix(width / page.rect.width, height / page.rect.height)
            data = page.get_pixmap(matrix=scale).tobytes("png")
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

    def release(self) -> None:
        """Empty MuPDF's caches, which would otherwise grow with every card."""
        self._mupdf.TOOLS.store_shrink(100)


class Renderer(Typesetter, Painter):
    """Both halves in one process."""

    def __init__(self) -> None:
        Typesetter.__init__(self)
        Painter.__init__(self)

    def page(self, html: str, css: str) -> Any:
        """The card as a PyMuPDF page. Overflow or a missing glyph is an error."""
        return self.opened(*self.pdf(html, css))
