"""USER.md and health-profile.md: the one reader and writer of the person's profile."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from coachkit.body import protection
from coachkit.command.errors import CoachError, warn
from coachkit.files import markdown, reading
from coachkit.parsing import values
from coachkit.records.profile_fields import FIELDS, HEALTH, USER

UNKNOWN = "—"
KEYS = (*FIELDS, "health_flags", "communication_preferences")

_TEMPLATES = Path(__file__).parent / "templates"
_FLAGS = "Health Flags"
_COMMUNICATION = "Communication Preferences"


def _is_cut_short(path: Path, copy: str) -> bool:
    """Whether a file holds only the start of its copy. Bytes, as a cut may split a character."""
    if not copy:
        return False
    data = reading.read_bytes(path).rstrip(b" \t\r\n\0") if path.exists() else b""
    whole = copy.encode().rstrip()
    return data != whole and whole.startswith(data)


class Profile:
    """Both profile files. A file is read, and a field parsed, only when it is asked for.

    To edit, hold `Workspace.locked()`, call `update`, and pass `changed_files` to
    `writing.replace_files`.

    Each file has a copy of its last good write, `NAME.bak`. It stands in for a file that is
    missing, empty or cut short, and a health flag that only the copy still has is still a flag.
    """

    def __init__(self, root: Path, health_file: str = HEALTH) -> None:
        self._paths = {USER: root / USER, HEALTH: root / health_file}
        self._documents: dict[str, markdown.Document] = {}
        self._stored: dict[str, str] = {}
        self._copies: dict[str, str] = {}
        self._lost_flags: list[str] = []
        self.damaged: list[str] = []  # Of the files read so far, those read from their copies.

    def get(self, key: str) -> Any:
        """The typed value of one of KEYS, or None. One that makes no sense is an error."""
        if key == "health_flags":
            return self._health_flags()
        if key == "communication_preferences":
            return "; ".join(self._free_text(self._document(USER), _COMMUNICATION)) or None
        field = FIELDS[key]
        stored = self._document(field.file).get(*field.labels)
        return None if stored is None else field.parse(stored, f"{field.labels[0]} in {field.file}")

    def lenient(self, key: str) -> Any:
        """`get`, for a caller that can do without the value: nonsense is a warning and None."""
        self._document(FIELDS[key].file if key in FIELDS else USER)
        try:
            return self.get(key)
        except CoachError as error:
            warn(str(error))
            return None

    def exists(self, file: str) -> bool:
        return bool(self._document(file).lines)

    def has_flags_section(self) -> bool:
        """Whether USER.md or its copy says anything of health flags, even that there are none."""
        return _FLAGS.lower() in (self._document(USER).text() + self._copies[USER]).lower()

    def create(self, file: str, text: str = "") -> None:
        """Start a file from `text` or its template, unless it has something in it."""
        if not self.exists(file):
            self._documents[file] = markdown.Document(text or reading.read_text(_TEMPLATES / file))

    def update(self, changes: Mapping[str, Any]) -> None:
        """Set fields by key. None clears one."""
        for key, value in changes.items():
            file = FIELDS[key].file if key in FIELDS else USER
            self.create(file)
            document = self._documents[file]
            if key == "health_flags":
                self._set_health_flags(value or [])
            elif key == "communication_preferences":
                self._set_free_text(_COMMUNICATION, [markdown.escape_line(value or UNKNOWN)])
            else:
                field = FIELDS[key]
                words = UNKNOWN if value is None else field.write(value)
                if words != document.get(*field.labels):
                    document.set(field.section, field.labels, markdown.escape(words))

    def changed_files(self, now: datetime, *, add_created: bool = True) -> dict[Path, bytes]:
        """Each file that changed, with `Updated` moved and `Created` kept, and each stale copy."""
        if self._lost_flags:
            self._set_health_flags(self._health_flags())
        files = {}
        for file, document in self._documents.items():
            path = self._paths[file]
            if document.text() != self._stored[file]:
                if add_created and document.get("Created") is None:
                    document.set(None, ("Created",), now.isoformat())
                document.set(None, ("Updated",), now.isoformat())
            if document.text() != self._stored[file] or file in self.damaged:
                files[path] = document.text().encode()
            if document.lines and document.text() != self._copies[file]:
                files[reading.copy_of(path)] = document.text().encode()
        return files

    def _document(self, file: str) -> markdown.Document:
        if file not in self._documents:
            path = self._paths[file]
            copy = self._copies[file] = reading.read_text(reading.copy_of(path))
            if _is_cut_short(path, copy):
                warn(f"{file} is missing, empty or cut short, so its last good copy is used.")
                self.damaged.append(file)
            text = copy if file in self.damaged else reading.read_text(path)
            document = self._documents[file] = markdown.Document(text)
            self._stored[file] = document.text()
            if file == USER and copy and copy != text:
                kept = self._flags_in(document)
                gone = (
                    flag for flag in self._flags_in(markdown.Document(copy)) if flag not in kept
                )
                held = set(protection.tokens(kept))
                self._lost_flags = [flag for flag in gone if set(protection.tokens([flag])) - held]
        return self._documents[file]

    @staticmethod
    def _is_foreign(line: str) -> bool:
        """Whether a line in a free-text section is a comment, or a field that strayed there."""
        label = (markdown.split_field(line) or ("",))[0]
        known = (name for field in FIELDS.values() for name in field.labels if field.file == USER)
        return line.lstrip().startswith("<!--") or label in map(markdown.label_key, known)

    def _free_text(self, document: markdown.Document, section: str) -> list[str]:
        lines = (line for line in document.section(section) if not self._is_foreign(line))
        texts = (markdown.plain(markdown.unbulleted(line)) for line in lines)
        return [text for text in texts if not values.is_blank(text.rstrip(".")) and text != "无"]

    def _set_free_text(self, section: str, lines: list[str]) -> None:
        document = self._documents[USER]
        kept = [line for line in document.section(section) if self._is_foreign(line)]
        document.replace_section(section, lines + kept)

    def _flags_in(self, document: markdown.Document) -> list[str]:
        return list(dict.fromkeys([*self._free_text(document, _FLAGS), *document.all(_FLAGS)]))

    def _health_flags(self) -> list[str]:
        return self._flags_in(self._document(USER)) + self._lost_flags

    def _set_health_flags(self, flags: list[str]) -> None:
        self._lost_flags = []
        if flags == self._health_flags() and _FLAGS.lower() in self._documents[USER].text().lower():
            return
        if self._documents[USER].get(_FLAGS):
            self._documents[USER].set(_FLAGS, (_FLAGS,), UNKNOWN)
        self._set_free_text(
            _FLAGS, [f"- {markdown.escape_line(flag)}" for flag in flags] or ["None"]
        )
