"""Calling another skill: run its script with this Python, and exchange JSON."""

from __future__ import annotations

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from coachkit.command.errors import ERROR_PREFIX, WARNING_PREFIX, CoachError, warn
from coachkit.command.replies import WeighIn

SKILLS = Path(__file__).parents[4]
PLANNER = "weight-loss-planner/scripts/planner-calc.py"
BADGES = "reward-engine/scripts/badge-calc.py"
WEIGHT_TRACKER = "weight-tracking/scripts/weight-tracker.py"

_TIMEOUT_SECONDS = 120


class Call:
    """A sibling script at work. The caller can do something else before asking for `reply`."""

    def __init__(self, script: str, *arguments: object) -> None:
        import subprocess

        self._name = Path(script).name
        if not (SKILLS / script).is_file():
            skill = Path(script).parts[0]
            message = f"The {skill} skill is missing: put its folder in {SKILLS}."
            raise CoachError(message, "missing_skill")
        utf8 = ["-X", "utf8"] if sys.flags.utf8_mode else []  # To read the arguments as we do.
        self._process = subprocess.Popen(
            [sys.executable, *utf8, str(SKILLS / script), *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def send(self, document: object) -> None:
        """Give the sibling the JSON that it reads from stdin."""
        stdin, self._process.stdin = self._process.stdin, None
        assert stdin is not None, "a call takes one document"
        with suppress(BrokenPipeError), stdin:  # If it has died, `reply` says why.
            text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
            stdin.write(text.encode("utf-8", "backslashreplace"))

    def cancel(self) -> None:
        self._process.kill()
        self._process.communicate()

    def reply(self) -> Any:
        """The sibling's JSON. Its warnings become ours, and its failure is raised."""
        import subprocess

        try:
            output, log = self._process.communicate(timeout=_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            output, log = self._process.communicate()
        lines = log.decode("utf-8", "replace").splitlines()
        for line in lines:
            if line.startswith(WARNING_PREFIX):
                warn(line.removeprefix(WARNING_PREFIX))
            elif not line.startswith(ERROR_PREFIX):  # The reply has it, for the caller to report.
                print(line, file=sys.stderr)
        try:
            reply = json.loads(output)
        except ValueError:
            message = f"{self._name} gave no reply (exit status {self._process.returncode})."
            raise CoachError(" ".join([message, *lines[-1:]]), "sibling_failed") from None
        if isinstance(reply, dict) and not reply.get("ok"):
            raise CoachError(reply["error"], reply["code"])
        return reply


def call(script: str, *arguments: object) -> Any:
    return Call(script, *arguments).reply()


def weigh_ins(data_dir: Path, *flags: object, unit: str = "kg") -> list[WeighIn]:
    """The weight log, oldest first. `flags` are those of the tracker's `load`."""
    entries: list[WeighIn] = call(
        WEIGHT_TRACKER, "load", f"--data-dir={data_dir}", f"--display-unit={unit}", *flags
    )
    return entries
