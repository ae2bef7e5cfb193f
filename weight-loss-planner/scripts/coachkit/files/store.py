"""A JSON file that survives crashes, rival writers and damage."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from coachkit.command.errors import CoachError, warn
from coachkit.files import reading, writing

T = TypeVar("T")

# These say nothing about the contents, so they are no reason to fall back on the copy.
NOT_DAMAGE = ("io_error", "too_large", "invalid_encoding")


def aside_for(path: Path) -> Path:
    """The first free name under which a damaged file can be kept."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _laid_out(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


class JsonStore(Generic[T]):
    """A JSON file with a second copy, `NAME.bak`, of the last good write.

    `parse` turns the document into the owner's value, and raises CoachError if it has the
    wrong shape. A damaged file is set aside as `NAME.damaged-N` and the copy takes its place.
    So it does for a missing file: erasing a store means deleting both.
    """

    def __init__(self, path: Path, parse: Callable[[Any], T], empty: Callable[[], T]) -> None:
        self.path = path
        self.copy = reading.copy_of(path)
        self._parse = parse
        self._empty = empty

    def read(self) -> T:
        """The stored value. Reading a healthy store takes no lock and writes nothing."""
        return self._load_or(lambda _: self._read_locked())

    def peek(self, if_lost: str = "") -> T:
        """What `read` would give, but nothing is restored or locked.

        If neither the file nor its copy can be read, it is empty, with the warning `if_lost`.
        """
        for path in (self.path, self.copy):
            with suppress(CoachError):
                return self.load(path)
        if self.path.exists() and if_lost:
            warn(if_lost)
        return self._empty()

    def _read_locked(self) -> T:
        with self.editing() as value:
            return value

    @contextmanager
    def editing(self) -> Iterator[T]:
        """Lock the store and yield its value. Call `write` inside to keep a change."""
        with writing.locked(self.path):
            value = self._load_or(self._restore)
            if writing.was_interrupted(self.copy) and self.path.exists():
                # The copy may lack a change that a retry will find made, and not write again.
                self._replace(reading.read_bytes(self.path))
            yield value

    def write(self, document: object) -> None:
        self.write_text(_laid_out(document))

    def files(self, document: object) -> dict[Path, bytes]:
        """What `write` would write, for a caller that replaces several files together."""
        data = _laid_out(document).encode("utf-8", "backslashreplace")
        return {self.path: data, self.copy: data}

    def write_text(self, text: str) -> None:
        """`write`, for an owner that lays out its own JSON."""
        data = text.encode("utf-8", "backslashreplace")
        if len(data) > reading.WORKSPACE_LIMIT:
            raise reading.too_large(f"With this change, {self.path}", reading.WORKSPACE_LIMIT)
        self._replace(data)

    def _replace(self, data: bytes, aside: Mapping[Path, bytes] | None = None) -> None:
        """The file goes before its copy, so a kill between the two leaves the copy the older."""
        files = {**(aside or {}), self.path: data, self.copy: data}
        writing.replace_files(files, like=self.path if self.path.exists() else self.copy)

    def load(self, path: Path) -> T:
        """The value in the file or in its copy, or the error that says what is wrong with it."""
        return self._parse(reading.parse_json(reading.read_bytes(path), str(path)))

    def _load_or(self, on_damage: Callable[[CoachError], T]) -> T:
        if not self.path.exists() and not self.copy.exists():
            return self._empty()
        try:
            return self.load(self.path)
        except CoachError as error:
            if error.code in NOT_DAMAGE:
                raise
            return on_damage(error)

    def _restore(self, cause: CoachError) -> T:
        try:
            value = self.load(self.copy)
        except CoachError:
            raise CoachError(
                f"{self.path} is damaged and has no good copy, so it was left untouched. {cause} "
                "Repair the file, or move it away to start afresh.",
                "damaged_store",
            ) from None
        files, state = {}, "was missing"
        if self.path.exists():
            aside = aside_for(self.path)
            files[aside] = reading.read_bytes(self.path)
            state = f"was damaged and is set aside as {aside.name}"
        self._replace(reading.read_bytes(self.copy), files)
        warn(f"{self.path.name} {state}; the last good copy was restored.")
        return value
