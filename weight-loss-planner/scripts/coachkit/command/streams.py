"""What a script does to its own process, so that no stream or locale can break its reply."""

from __future__ import annotations

import io
import os
import sys
from pathlib import Path
from typing import Any

from coachkit.command.errors import CoachError

_SKILLS = Path(__file__).parents[4]
_ISOLATING_FLAGS = {"ignore_environment": "-E", "no_user_site": "-s", "no_site": "-S"}


class _Output(io.FileIO):
    """Stdout or stderr. A write goes out whole, or is an error; on stderr it is then dropped."""

    def write(self, data: Any) -> int:
        rest = memoryview(data)
        try:
            while rest:
                if (written := super().write(rest)) is None:  # A full pipe that does not block.
                    import select

                    select.select([], [self], [])
                rest = rest[written:]
        except OSError as error:
            if self.fileno() == 1:
                message = f"stdout could not be written: {error.strerror}."
                raise CoachError(message, "output_failed") from None
        return len(data)


def _text_output(descriptor: int) -> io.TextIOWrapper:
    output = _Output(descriptor, "w", closefd=False)
    return io.TextIOWrapper(output, "utf-8", "backslashreplace", line_buffering=True)


def _restart_in_utf8() -> None:
    """Under an ASCII locale Python can neither read 斤 in an argument nor open a Chinese path."""
    ours = map(os.path.realpath, _SKILLS.glob("*/scripts/*.py"))
    if os.path.realpath(sys.argv[0]) in ours:  # Another program may not be safe to start twice.
        flags = [flag for name, flag in _ISOLATING_FLAGS.items() if getattr(sys.flags, name)]
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *flags, *sys.argv])


def take_over() -> None:
    """Prepare the process, unless a program has put streams of its own in place."""
    if sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
        return
    if sys.getfilesystemencoding() == "ascii":
        _restart_in_utf8()
    # The next file opened would take a closed stream's number, and receive its output.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    was_closed = sys.stdout is None
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)))
    sys.stdout, sys.stderr = _text_output(1), _text_output(2)
    if was_closed:
        raise CoachError("stdout is closed, so the command was not run.", "output_failed")
