"""Calling another skill: run its script with this Python, and exchange JSON."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coachkit.command.errors import ERROR_PREFIX, WARNING_PREFIX, CoachError, warn
from coachkit.command.sibling_replies import WeighIn

if TYPE_CHECKING:
    from subprocess import Popen

SKILLS = Path(__file__).parents[4]
PLANNER = "weight-loss-planner/scripts/planner-calc.py"
BADGES = "reward-engine/scripts/badge-calc.py"
WEIGHT_TRACKER = "weight-tracking/scripts/weight-tracker.py"

_TIMEOUT_SECONDS = 120


def is_installed(skill: str, workspace: Path) -> bool:
    """Whether someone else's skill is beside ours, or where a host would load it from."""
    as_started = Path(sys.argv[0]).absolute().parent.parent.parent  # Our skill may be a link.
    homes = (os.path.expanduser(f"~/.{host}/skills") for host in ("openclaw", "agents", "claude"))
    folders = (SKILLS, as_started, workspace / "skills", *homes)
    return any(os.path.isdir(f"{folder}/{skill}") for folder in folders)


def _start(script: str, arguments: tuple[object, ...], *, one_stream: bool = False) -> Popen[bytes]:
    from subprocess import PIPE, STDOUT, Popen

    if not (SKILLS / script).is_file():
        message = f"The {Path(script).parts[0]} skill is missing: put its folder in {SKILLS}."
        raise CoachError(message, "missing_skill")
    utf8 = ["-X", "utf8"] if sys.flags.utf8_mode else []  # To read the arguments as we do.
    words = [sys.executable, *utf8, str(SKILLS / script), *map(str, arguments)]
    return Popen(words, stdin=PIPE, stdout=PIPE, stderr=STDOUT if one_stream else PIPE)


def _line(document: object) -> bytes:
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "backslashreplace")


def _reply(script: str, status: int | None, output: bytes, log: bytes) -> Any:
    """A sibling's JSON. Its warnings become ours, and its failure is raised."""
    lines = log.decode("utf-8", "replace").splitlines()
    for line in lines:
        if line.startswith(WARNING_PREFIX):
            warn(line.removeprefix(WARNING_PREFIX))
        elif not line.startswith(ERROR_PREFIX):  # The reply has it, for the caller to report.
            print(line, file=sys.stderr)
    try:
        reply = json.loads(output)
    except ValueError:
        message = f"{Path(script).name} gave no reply (exit status {status})."
        raise CoachError(" ".join([message, *lines[-1:]]), "sibling_failed") from None
    if isinstance(reply, dict) and not reply.get("ok"):
        raise CoachError(reply["error"], reply["code"])
    return reply


class Call:
    """A sibling script at work. The caller can do something else before asking for `reply`."""

    def __init__(self, script: str, *arguments: object) -> None:
        self._script, self._process = script, _start(script, arguments)

    def send(self, document: object) -> None:
        """Give the sibling the JSON that it reads from stdin."""
        stdin, self._process.stdin = self._process.stdin, None
        assert stdin is not None, "a call takes one document"
        with suppress(BrokenPipeError), stdin:  # If it has died, `reply` says why.
            stdin.write(_line(document))

    def cancel(self) -> None:
        self._process.kill()
        self._process.communicate()

    def reply(self) -> Any:
        import subprocess

        try:
            output, log = self._process.communicate(timeout=_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            output, log = self._process.communicate()
        return _reply(self._script, self._process.returncode, output, log)


class Service:
    """A sibling that stays, and answers each JSON line with one. If it dies, another starts."""

    def __init__(self, script: str, *arguments: object) -> None:
        self._script, self._arguments = script, arguments
        self._process = _start(script, arguments, one_stream=True)

    def ask(self, document: object) -> Any:
        from threading import Timer

        if self._process.poll() is not None:
            self.close()
            self._process = _start(self._script, self._arguments, one_stream=True)
        process, log = self._process, b""
        assert process.stdin and process.stdout
        deadline = Timer(_TIMEOUT_SECONDS, process.kill)
        deadline.start()
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(_line(document) + b"\n")
                process.stdin.flush()
            while (line := process.stdout.readline()) and not line.startswith(b"{"):
                log += line
        finally:
            deadline.cancel()
        return _reply(self._script, None if line else process.wait(), line, log)

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


def call(script: str, *arguments: object) -> Any:
    return Call(script, *arguments).reply()


def weigh_ins(data_dir: Path, *flags: object, unit: str = "kg") -> list[WeighIn]:
    """The weight log, oldest first. `flags` are those of the tracker's `load`."""
    entries: list[WeighIn] = call(
        WEIGHT_TRACKER, "load", f"--data-dir={data_dir}", f"--display-unit={unit}", *flags
    )
    return entries
