"""The failure that every script reports, and the warnings that ride along with a reply."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any

ERROR_PREFIX = "error: "
WARNING_PREFIX = "warning: "

_warnings: list[str] = []


class CoachError(Exception):
    """A failure that the caller can act on.

    The message names the field, what was wrong and what is accepted. `code` is a stable slug,
    and `details` are further keys for the JSON reply.
    """

    def __init__(self, message: str, code: str = "invalid_input", **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.details = details


def shown(value: object) -> str:
    """A rejected value, short enough to quote in a message."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, (dict, list)):
        return "an object" if isinstance(value, dict) else "a list"
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def say(prefix: str, message: str) -> None:
    """Print a message on stderr as one line, which is how a calling skill reads it."""
    print(prefix + " ".join(message.splitlines()), file=sys.stderr)


def warn(message: str) -> None:
    """Print a warning on stderr and add it to the reply's `warnings`."""
    if message not in _warnings:
        _warnings.append(message)
        say(WARNING_PREFIX, message)


def take_warnings() -> list[str]:
    """The warnings since the last call."""
    taken = _warnings[:]
    _warnings.clear()
    return taken


@contextmanager
def without_warnings() -> Iterator[None]:
    """Drop the warnings of what runs inside, and keep the earlier ones."""
    earlier = _warnings[:]
    try:
        with redirect_stderr(io.StringIO()):
            yield
    finally:
        _warnings[:] = earlier
