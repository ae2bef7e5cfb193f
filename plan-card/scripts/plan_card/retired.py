"""Names of 1.0.0 whose job a library now does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from coachkit.command import libraries
from plan_card import isolation


def encode(rows: Iterable[bytes], width: int, height: int) -> bytes:
    """Rows of RGB as a PNG."""
    mupdf = libraries.pymupdf()
    return bytes(mupdf.Pixmap(mupdf.csRGB, width, height, b"".join(rows), False).tobytes("png"))


class StyleCache:
    def __init__(self, weasyprint: Any) -> None:
        self._html = isolation.unstyled_html(weasyprint)

    def parse(self, html: str, css: str) -> Any:
        """A WeasyPrint HTML object, to be rendered with `css`."""
        return self._html(string=html)
