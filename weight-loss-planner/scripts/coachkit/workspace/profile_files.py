"""USER.md and health-profile.md: the one reader and writer of the person's profile."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError, warn
from coachkit.files import markdown, reading
from coachkit.parsing import units, values, vocabulary

USER = "USER.md"
HEALTH = "health-profile.md"
UNKNOWN = "—"

_TEMPLATES = Path(__file__).parent / "templates"
_FLAGS = "Health Flags"
_COMMUNICATION = "Communication Preferences"


def _words(value: str, _: str) -> str:
    return value


def _bare(parse: Callable[[str, str], Any]) -> Callable[[str, str], Any]:
    """`parse`, for a value that a remark may follow."""
    return lambda value, field: parse(markdown.before_remark(value), field)


def _kilograms(value: str, field: str) -> float:
    return units.parse_weight(value, field, "kg").kg


def _unit(value: str, field: str) -> str:
    aliases = {**units.UNIT_ALIASES, "metric": "kg", "imperial": "lb"}
    return units.stored_unit(values.choice(value, field, units.KG_PER, aliases))


def _kcal(value: str, field: str) -> float:
    digits = re.search(r"\d(?:[\d,.]*\d)?", values.fold(value))
    return values.BMR.parse(digits[0] if digits else value, field)


def _meal_count(value: str, field: str) -> int:
    """`2-3` means 3."""
    counts = re.findall(r"\d+", values.fold(value).replace("两", "2").replace("三", "3")[:40])
    return values.Range(1, 8).whole(max(map(int, counts)) if counts else value, field)


def _items(value: str, _: str) -> list[str]:
    return [item.strip() for item in re.split("[,，、;；]", value) if item.strip()]


def _kg_text(value: float) -> str:
    return f"{units.trimmed(value)} kg"


class Field(NamedTuple):
    file: str
    section: str
    labels: tuple[str, ...]
    parse: Callable[[str, str], Any] = _words
    write: Callable[[Any], str] = str


_NAME = ("Name", "Nickname", "昵称", "称呼", "名字", "What to call them")
_BASIC, _LOCALE = "Basic Info", "Locale & Timezone"
_ACTIVITY, _DIET, _MEALS = "Activity & Lifestyle", "Diet Config", "Meal Schedule"

FIELDS = {
    "name": Field(USER, _BASIC, _NAME),
    "age": Field(USER, _BASIC, ("Age", "年龄"), _bare(vocabulary.age)),
    "sex": Field(USER, _BASIC, ("Sex", "Gender", "性别"), _bare(vocabulary.sex)),
    "height_cm": Field(
        USER,
        _BASIC,
        ("Height", "身高"),
        _bare(units.parse_height),
        lambda cm: f"{units.trimmed(cm)} cm",
    ),
    "telegram_id": Field(USER, "Contact", ("Telegram ID",)),
    "language": Field(USER, _LOCALE, ("Language",)),
    "timezone": Field(USER, _LOCALE, ("Timezone", "Time Zone")),
    "tz_offset": Field(USER, _LOCALE, ("TZ Offset",), _bare(_words)),
    "unit_preference": Field(HEALTH, "Body", ("Unit Preference",), _bare(_unit)),
    "bmr": Field(HEALTH, "Body", ("BMR", "基础代谢"), _kcal, lambda kcal: str(round(kcal))),
    "work_type": Field(HEALTH, _ACTIVITY, ("Work Type",), _bare(vocabulary.work_type)),
    "activity_level": Field(HEALTH, _ACTIVITY, ("Activity Level",), _bare(vocabulary.activity)),
    "exercise_habits": Field(HEALTH, _ACTIVITY, ("Exercise Habits",)),
    "fitness_level": Field(HEALTH, "Fitness", ("Fitness Level",)),
    "fitness_goal": Field(HEALTH, "Fitness", ("Fitness Goal",)),
    "diet_mode": Field(HEALTH, _DIET, ("Diet Mode",), _bare(vocabulary.diet_mode)),
    "food_restrictions": Field(
        HEALTH, _DIET, ("Food Restrictions",), _items, lambda items: ", ".join(items) or "None"
    ),
    "meals_per_day": Field(HEALTH, _MEALS, ("Meals per Day",), _bare(_meal_count)),
    "breakfast": Field(HEALTH, _MEALS, ("Breakfast",)),
    "lunch": Field(HEALTH, _MEALS, ("Lunch",)),
    "dinner": Field(HEALTH, _MEALS, ("Dinner",)),
    "target_weight_kg": Field(HEALTH, "Goals", ("Target Weight",), _bare(_kilograms), _kg_text),
    "weight_to_lose_kg": Field(
        HEALTH, "Goals", ("Weight to Lose",), _bare(values.Range(-400, 400, "kg").parse), _kg_text
    ),
    "core_motivation": Field(HEALTH, "Goals", ("Core Motivation",)),
}
KEYS = (*FIELDS, "health_flags", "communication_preferences")


class Profile:
    """Both profile files. A file is read, and a field parsed, only when it is asked for.

    To edit, hold `Workspace.locked()`, call `update`, and pass `changed_files` to
    `writing.replace_files`.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._documents: dict[str, markdown.Document] = {}
        self._stored: dict[str, str] = {}

    def get(self, key: str) -> Any:
        """The typed value of one of KEYS, or None. One that makes no sense is an error."""
        if key == "health_flags":
            return self._health_flags()
        if key == "communication_preferences":
            return "; ".join(self._free_text(_COMMUNICATION)) or None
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

    def create(self, file: str) -> None:
        """Start a file from its template, unless it has something in it."""
        if not self.exists(file):
            self._documents[file] = markdown.Document(reading.read_text(_TEMPLATES / file))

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

    def changed_files(self, now: datetime) -> dict[Path, bytes]:
        """The contents of each file that changed, with `Updated` moved and `Created` kept."""
        files = {}
        for file, document in self._documents.items():
            if document.text() != self._stored[file]:
                if document.get("Created") is None:
                    document.set(None, ("Created",), now.isoformat())
                document.set(None, ("Updated",), now.isoformat())
                files[self._root / file] = document.text().encode()
        return files

    def _document(self, file: str) -> markdown.Document:
        if file not in self._documents:
            self._documents[file] = markdown.Document(reading.read_text(self._root / file))
            self._stored[file] = self._documents[file].text()
        return self._documents[file]

    @staticmethod
    def _is_foreign(line: str) -> bool:
        """Whether a line in a free-text section is a comment, or a field that strayed there."""
        label = (markdown.split_field(line) or ("",))[0]
        known = (name for field in FIELDS.values() for name in field.labels if field.file == USER)
        return line.lstrip().startswith("<!--") or label in map(markdown.label_key, known)

    def _free_text(self, section: str) -> list[str]:
        lines = (
            line for line in self._document(USER).section(section) if not self._is_foreign(line)
        )
        texts = (markdown.plain(markdown.unbulleted(line)) for line in lines)
        return [text for text in texts if not values.is_blank(text.rstrip(".")) and text != "无"]

    def _set_free_text(self, section: str, lines: list[str]) -> None:
        document = self._documents[USER]
        kept = [line for line in document.section(section) if self._is_foreign(line)]
        document.replace_section(section, lines + kept)

    def _health_flags(self) -> list[str]:
        inline = self._document(USER).all(_FLAGS)
        return list(dict.fromkeys([*self._free_text(_FLAGS), *inline]))

    def _set_health_flags(self, flags: list[str]) -> None:
        if flags == self._health_flags():
            return
        if self._documents[USER].get(_FLAGS):
            self._documents[USER].set(_FLAGS, (_FLAGS,), UNKNOWN)
        self._set_free_text(
            _FLAGS, [f"- {markdown.escape_line(flag)}" for flag in flags] or ["None"]
        )
