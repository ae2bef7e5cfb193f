"""A progress line for long jobs."""

from __future__ import annotations

import sys
import time


class ProgressLine:
    """One line on stderr, redrawn at most ten times a second, and only on a terminal."""

    def __init__(self) -> None:
        self._visible = sys.stderr.isatty()
        self._text = ""
        self._drawn_at = 0.0

    def update(self, text: str) -> None:
        self._text = text
        if time.monotonic() - self._drawn_at >= 0.1:
            self._draw("")

    def __enter__(self) -> ProgressLine:
        return self

    def __exit__(self, *_: object) -> None:
        if self._text:
            self._draw("\n")

    def _draw(self, end: str) -> None:
        self._drawn_at = time.monotonic()
        if self._visible:
            print(f"\r\x1b[K{self._text}", end=end, file=sys.stderr, flush=True)
