"""Names of 1.0.0 that the card no longer uses."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NoReturn

from coachkit.command import libraries


def encode(rows: Iterable[bytes], width: int, height: int) -> bytes:
    """Rows of RGB as a PNG."""
    mupdf = libraries.pymupdf()
    return bytes(mupdf.Pixmap(mupdf.csRGB, width, height, b"".join(rows), False).tobytes("png"))


def pause_collector() -> None:
    gc.disable()


def leave(status: int) -> NoReturn:
    """Flush and exit at once."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


class StyleCache:
    def __init__(self, weasyprint: Any) -> None:
        self._html = weasyprint.HTML

    def parse(self, html: str, css: str) -> Any:
        """A WeasyPrint HTML object, to be rendered with `css`."""
        return self._html(string=html)
