"""health-preferences.md: dated notes in four categories, which any skill may add to."""

from __future__ import annotations

import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from coachkit.files import markdown, reading
from coachkit.parsing import values

NAME = "health-preferences.md"
SECTIONS = {
    "dietary": "Dietary",
    "exercise": "Exercise",
    "scheduling": "Scheduling & Lifestyle",
    "cooking": "Cooking & Kitchen",
}

_TEMPLATE = Path(__file__).parent / "templates" / NAME
_ALIASES = {
    **{values.slug(title): key for key, title in SECTIONS.items()},
    **{values.slug(title.replace("&", "and")): key for key, title in SECTIONS.items()},
    **{values.slug(title.replace("&", "")): key for key, title in SECTIONS.items()},
    "diet": "dietary",
    "lifestyle": "scheduling",
    "kitchen": "cooking",
}


class Preference(NamedTuple):
    category: str
    text: str
    date: str | None = None


def category(value: object, field: str) -> str:
    return values.choice(value, field, SECTIONS, _ALIASES)


class Preferences:
    """To edit, hold `Workspace.locked()`, `add`, and write `changed_files`."""

    def __init__(self, root: Path) -> None:
        self._path = root / NAME
        stored = reading.read_text(self._path)
        self._changed = not stored.strip()
        self._document = markdown.Document(
            reading.read_text(_TEMPLATE) if self._changed else stored
        )

    def entries(self) -> list[Preference]:
        found = []
        for key, title in SECTIONS.items():
            for line in self._document.section(title):
                text = markdown.plain(markdown.unbulleted(line))
                if dated := re.match(r"\[(\d{4}-\d\d-\d\d)\] *(.*)", text):
                    found.append(Preference(key, dated[2], dated[1]))
                elif not (values.is_blank(text) or line.startswith(("#", "<!--"))):
                    found.append(Preference(key, text))
        return found

    def add(self, key: str, text: str, day: date) -> bool:
        """Append an entry, unless the category has it already. Returns whether it was new."""
        known = {values.fold(entry.text) for entry in self.entries() if entry.category == key}
        if values.fold(text) in known:
            return False
        self._document.append(SECTIONS[key], f"- [{day}] {markdown.escape(text)}")
        self._changed = True
        return True

    def changed_files(self) -> dict[Path, bytes]:
        return {self._path: self._document.text().encode()} if self._changed else {}
