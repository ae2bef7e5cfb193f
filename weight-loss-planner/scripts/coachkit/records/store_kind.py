"""What the registry knows of a JSON store, and of the CSV that an export makes of records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from datetime import tzinfo
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from coachkit.command.errors import CoachError, shown
from coachkit.files.store import JsonStore

T = TypeVar("T")
Row = Sequence[object]


class Sheet(NamedTuple):
    """`rows` takes the data folder and the person's zone, and must write nothing."""

    name: str
    heading: Row
    rows: Callable[[Path, tzinfo], Iterable[Row]]


class StoreKind(Generic[T]):
    """A file in `data/`. `blank` makes the document of a person who has no such file yet."""

    def __init__(
        self,
        name: str,
        parse: Callable[[Any], T],
        blank: Callable[[], object] = dict,
        sheet: Sheet | None = None,
    ) -> None:
        self.name, self.parse, self.blank, self.sheet = name, parse, blank, sheet

    def at(self, data_dir: Path) -> JsonStore[T]:
        return JsonStore(data_dir / self.name, self.parse, lambda: self.parse(self.blank()))


def json_object(document: object) -> dict[str, Any]:
    if not isinstance(document, dict):
        raise CoachError(f"It must hold an object, not {shown(document)}.", "wrong_shape")
    return document


def json_list(document: dict[str, Any], key: str) -> list[Any]:
    """The list under a key, which may be absent."""
    found = document.get(key, [])
    if not isinstance(found, list):
        raise CoachError(f"It must have a list under `{key}`.", "wrong_shape")
    return found
