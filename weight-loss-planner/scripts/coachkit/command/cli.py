"""How every script answers: one line of JSON on stdout, whatever happens."""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from coachkit.command import streams
from coachkit.command.errors import ERROR_PREFIX, CoachError, say, take_warnings


class _HelpFormatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=100, max_help_position=32)


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors become JSON replies, with an example in its help."""

    def __init__(self, example: str = "", **options: Any) -> None:
        epilog = f"example:\n  {example}" if example else None
        super().__init__(epilog=epilog, formatter_class=_HelpFormatter, **options)
        # Lets "--tz-offset -08:00" and "--value -1,5" reach the code that can explain them.
        self._negative_number_matcher = re.compile(r"^-(\d|\.\d|inf)", re.IGNORECASE)
        self._commands: Any = None

    def command(
        self, name: str, handler: Callable[[argparse.Namespace], Any], summary: str, example: str
    ) -> Parser:
        """Add a sub-command. `example` is what follows the command's name."""
        if self._commands is None:
            self._commands = self.add_subparsers(dest="command", required=True, prog=self.prog)
        command: Parser = self._commands.add_parser(
            name, help=summary, description=summary, example=f"{self.prog} {name} {example}"
        )
        command.set_defaults(handler=handler)
        return command

    def dispatch(self) -> Any:
        """Parse the command line and return the chosen command's reply."""
        arguments = self.parse_args()
        return arguments.handler(arguments)

    def error(self, message: str) -> NoReturn:
        usage = " ".join(self.format_usage().split())
        raise CoachError(f"{message}. {usage}", "usage")


def emit(reply: object, compact: bool = False) -> None:
    """Write one line of UTF-8 JSON to stdout, in any locale, and flush it."""
    separators = (",", ":") if compact else None
    line = json.dumps(reply, ensure_ascii=False, allow_nan=False, separators=separators)
    # Some line readers split at these three characters.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    try:
        # Under an ASCII locale, the UTF-8 bytes of an argument arrive as surrogates.
        data = line.encode("utf-8", "surrogateescape").decode("utf-8").encode("utf-8")
    except UnicodeError:
        data = line.encode("utf-8", "backslashreplace")
    sys.stdout.buffer.write(data + b"\n")
    sys.stdout.buffer.flush()


def _failure(error: BaseException) -> dict[str, Any]:
    if isinstance(error, CoachError):
        return {"ok": False, "error": str(error), "code": error.code, **error.details}
    if isinstance(error, OSError):
        message, code = f"{error.filename or 'file'}: {error.strerror or error}", "io_error"
    elif isinstance(error, KeyboardInterrupt):
        message, code = "Interrupted before the command finished.", "interrupted"
    elif isinstance(error, MemoryError):
        message, code = "Out of memory: the input is too large for this host.", "too_large"
    else:
        message, code = f"Unexpected {type(error).__name__}: {error}", "internal_error"
    return {"ok": False, "error": message, "code": code}


def attempt(action: Callable[[], Any], *, show_traceback: bool = False) -> Any:
    """Run `action` and return its reply, or its failure, with `ok` and any warnings."""
    try:
        reply = action()
    except (Exception, KeyboardInterrupt) as error:
        reply = _failure(error)
        if show_traceback or reply["code"] == "internal_error":
            import traceback

            traceback.print_exc()
    warnings = take_warnings()
    if isinstance(reply, dict):
        reply = {"ok": True, **reply}
        if warnings:
            reply["warnings"] = list(dict.fromkeys([*reply.get("warnings", []), *warnings]))
    return reply


def run(main: Callable[[], Any], *, show_traceback: bool = False, compact: bool = False) -> int:
    """Print what `main` returns and give the exit status. `None` means it printed for itself.

    `compact` leaves out JSON's spaces, for a reply that a model reads at every meal.
    """

    def prepared() -> Any:
        streams.take_over()
        return main()

    reply = attempt(prepared, show_traceback=show_traceback)
    failure = reply if isinstance(reply, dict) and not reply["ok"] else None
    try:
        if reply is not None:
            emit(reply, compact)
        sys.stdout.flush()
    except (CoachError, OSError) as error:
        failure = failure or {"error": f"The command was carried out, but {error}"}
    if failure is None:
        return 0
    say(ERROR_PREFIX, failure.get("error", "The command failed."))
    return 2 if failure.get("code") == "usage" else 1
