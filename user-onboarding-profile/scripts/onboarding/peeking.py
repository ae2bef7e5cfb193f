"""Looking at a workspace without changing it. Any other read restores a damaged store."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.workspace import weights
from coachkit.workspace.folder import Workspace
from coachkit.workspace.person import Person

T = TypeVar("T")

_DAY_SECONDS = 24 * 3600


def load(path: Path, parse: Callable[[Any], T]) -> T:
    return parse(reading.parse_json(reading.read_bytes(path), path.name))


def stored(path: Path, parse: Callable[[Any], T]) -> T | None:
    """What the store's own reader would give, or None if that is nothing or a failure."""
    for candidate in (path, reading.copy_of(path)):
        with suppress(CoachError):
            return load(candidate, parse)
    return None


def person_in(workspace: Workspace) -> Person:
    person = Person(workspace)
    log = stored(workspace.data / weights.NAME, partial(weights.Log, zone=person.zone))
    if log:
        log.warn_of_unread()
    latest = person.now.timestamp() + _DAY_SECONDS
    person.logs.weigh_ins = [each for each in log.entries if each.instant < latest] if log else []
    return person
