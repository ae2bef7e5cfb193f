"""One person's folder: where its files are, and their language and time zone."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import timezone, tzinfo
from pathlib import Path
from typing import Any, TypeVar

from coachkit import language
from coachkit.command.errors import CoachError, warn
from coachkit.files import reading, writing
from coachkit.files.store import JsonStore
from coachkit.parsing import clock, values
from coachkit.records.profile_fields import HEALTH, USER
from coachkit.records.profile_files import Profile

T = TypeVar("T")

_CHAT_FOLDERS = ("workspace-wechat-dm-", "workspace-wecom-dm-")


def holds_records(root: Path) -> bool:
    names = (USER, HEALTH, "PLAN.md", "data/weight.json", "data/badges.json", "data/reminders.json")
    files = (root / f"{name}{copy}" for copy in ("", ".bak") for name in names)
    return any(map(Path.exists, files)) or any(root.glob("data/meals/*.json"))


def as_stored(path: Path) -> Path:
    """A path in or to a workspace, with a WeChat or WeCom id in the case that its folder has.

    Callers pass the id in mixed case and the host makes the folder in lower case. The path
    stands if it holds records, or if its folder is the only one of the two.
    """
    for given in (path, *path.parents):
        name = given.name.lower()
        if name.startswith(_CHAT_FOLDERS) and name != given.name:
            lower = given.with_name(name)
            stands = holds_records(given) or (given.is_dir() and not lower.is_dir())
            return path if stands else lower / path.relative_to(given)
    return path


class Workspace:
    """With `read_only`, a damaged store is read from its copy and is not restored."""

    def __init__(self, root: Path, data: Path | None = None, *, read_only: bool = False) -> None:
        self.root, self.read_only = root, read_only
        self.data = data or root / "data"
        self.profile = Profile(root)

    @classmethod
    def existing(
        cls, folder: str, *, may_be_new: bool = False, flag: str = "--workspace-dir"
    ) -> Workspace:
        """The workspace that `flag` names. A mistyped one is not taken for empty."""
        root = as_stored(Path(folder).expanduser().absolute())
        is_new = may_be_new and root.parent.is_dir() and not root.exists()
        if not folder.strip() or not (root.is_dir() or is_new):
            message = f"{flag} {folder!r} is not a folder; give the one with USER.md."
            raise CoachError(message, "workspace_not_found")
        if root.name == "data" and (root.parent / USER).exists():
            message = f"{flag} is the data folder; give the workspace, {root.parent}."
            raise CoachError(message, "workspace_not_found")
        return cls(root)

    def locked(self) -> AbstractContextManager[None]:
        """The one lock for all the Markdown files. Take it before the first read of an edit."""
        self.profile = Profile(self.root)
        return writing.locked(self.root / USER)

    def read(self, store: JsonStore[T]) -> T:
        return store.peek() if self.read_only else store.read()

    def settings(self, name: str) -> dict[str, Any]:
        """A JSON file that the host writes, such as locale.json; empty if absent or unreadable."""
        path = self.root / name
        if not path.exists():
            return {}
        try:
            return values.mapping(reading.parse_json(reading.read_bytes(path), name), name)
        except CoachError as error:
            warn(f"{error} It was ignored.")
            return {}

    def language_tag(self) -> Any:
        """The language as it is stored, which may be one that has no catalogue."""
        return self.profile.get("language") or self.settings("locale.json").get("lang")

    def language(self, default: str = language.DEFAULT) -> str:
        return language.resolve(self.language_tag(), default)

    def zone(self, tz_offset: str | None = None) -> tzinfo:
        """The zone of `--tz-offset`, else of USER.md, else of timezone.json, else UTC."""
        if tz_offset is not None:
            return clock.parse_offset(tz_offset)
        return self._stated_zone() or timezone.utc

    @property
    def has_zone(self) -> bool:
        """False too for a zone that cannot be understood, since UTC then stands in for it."""
        return self._stated_zone() is not None

    def _stated_zone(self) -> tzinfo | None:
        for field, value in self._zone_settings():
            if not values.is_blank(value):
                try:
                    return clock.parse_zone(value, field)
                except CoachError as error:
                    warn(f"{error} It was ignored.")
        return None

    def _zone_settings(self) -> Iterator[tuple[str, object]]:
        yield "Timezone in USER.md", self.profile.get("timezone")
        yield "TZ Offset in USER.md", self.profile.get("tz_offset")
        settings = self.settings("timezone.json")
        for key in ("tz", "tz_name", "tz_offset"):
            yield f"{key} in timezone.json", settings.get(key)
