"""The labelled fields of USER.md and health-profile.md: where each stands, and how it reads."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import time
from typing import Any, NamedTuple

from coachkit.body import baseline
from coachkit.body.baseline import Baseline
from coachkit.command.errors import CoachError, shown
from coachkit.files import markdown
from coachkit.parsing import units, values, vocabulary
from coachkit.records import measures

USER = "USER.md"
HEALTH = "health-profile.md"

_JIN = "kg (jin)"  # Other skills know only kg and lb, and 斤 is stored as kg.
_LATEST_DAY_START = 12
_COMMAS = str.maketrans("，、;；", ",,,,")
_ITEM = r"(?:[(（][^()（）]{0,200}[)）]|[^,，、;；])+"
_NOT_YET = ("no", "false", "null", "pending", "not_yet", "否", "未完成")


def _words(value: str, _: str) -> str:
    return value


def _bare(parse: Callable[[str, str], Any]) -> Callable[[str, str], Any]:
    """`parse`, for a value that a remark may follow."""
    return lambda value, field: parse(markdown.before_remark(value), field)


def _kilograms(value: str, field: str) -> float:
    return measures.stored_kg(units.parse_weight(value, field, "kg"))


def _unit(value: str, field: str) -> str:
    aliases = {**units.UNIT_ALIASES, "metric": "kg", "imperial": "lb"}
    unit = values.choice(markdown.before_remark(value), field, units.KG_PER, aliases)
    return "jin" if unit == "jin" or values.fold(value) == _JIN else units.stored_unit(unit)


def _kcal(value: str, field: str) -> float:
    digits = re.search(r"\d(?:[\d,.]*\d)?", values.fold(value))
    return values.BMR.parse(digits[0] if digits else value, field)


def _items(value: str, _: str) -> list[str]:
    """A list, in which a comma inside brackets divides nothing."""
    has_brackets = "(" in value or "（" in value
    items = re.findall(_ITEM, value) if has_brackets else value.translate(_COMMAS).split(",")
    return [item.strip() for item in items if item.strip()]


def _listed(items: list[str]) -> str:
    return ", ".join(items) or "None"


def _time_of_day(value: str, field: str) -> time:
    match = re.fullmatch(r"(\d\d?)(?::([0-5]\d))? ?(?:am)?", values.fold(value))
    if not match or int(match[1]) > _LATEST_DAY_START:
        message = f"{field} must be a time from 00:00 to 12:00, such as 04:00, not {shown(value)}."
        raise CoachError(message, "invalid_time")
    midnight = "am" in match[0] and match[1] == "12"
    return time(0 if midnight else int(match[1]), int(match[2] or 0))


def _done(value: str, _: str) -> str | None:
    """A date as a rule, but any word that does not say "not yet" is a mark."""
    return None if values.slug(value) in _NOT_YET else value


def _kg_text(value: float) -> str:
    return f"{units.trimmed(value, 2)} kg"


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
    "country": Field(USER, _LOCALE, ("Country",)),
    "day_starts_at": Field(
        USER, _LOCALE, ("Day Starts At",), _bare(_time_of_day), lambda at: f"{at:%H:%M}"
    ),
    "unit_preference": Field(
        HEALTH, "Body", ("Unit Preference",), _unit, lambda unit: _JIN if unit == "jin" else unit
    ),
    "handoff": Field(HEALTH, "Body", ("Hand-off Energy",), baseline.parse, Baseline.text),
    "bmr": Field(HEALTH, "Body", ("BMR", "基础代谢"), _kcal, lambda kcal: str(round(kcal))),
    "work_type": Field(HEALTH, _ACTIVITY, ("Work Type",), _bare(vocabulary.work_type)),
    "activity_level": Field(HEALTH, _ACTIVITY, ("Activity Level",), _bare(vocabulary.activity)),
    "exercise_habits": Field(HEALTH, _ACTIVITY, ("Exercise Habits",)),
    "fitness_level": Field(HEALTH, "Fitness", ("Fitness Level",)),
    "fitness_goal": Field(HEALTH, "Fitness", ("Fitness Goal",)),
    "diet_mode": Field(HEALTH, _DIET, ("Diet Mode",), _bare(vocabulary.diet_mode)),
    "food_restrictions": Field(HEALTH, _DIET, ("Food Restrictions",), _items, _listed),
    "dislikes": Field(HEALTH, _DIET, ("Dislikes",), _items, _listed),
    "meals_per_day": Field(HEALTH, _MEALS, ("Meals per Day",), _bare(vocabulary.meal_count)),
    "breakfast": Field(HEALTH, _MEALS, ("Breakfast",)),
    "lunch": Field(HEALTH, _MEALS, ("Lunch",)),
    "dinner": Field(HEALTH, _MEALS, ("Dinner",)),
    "target_weight_kg": Field(HEALTH, "Goals", ("Target Weight",), _bare(_kilograms), _kg_text),
    "weight_to_lose_kg": Field(
        HEALTH, "Goals", ("Weight to Lose",), _bare(values.Range(-400, 400, "kg").parse), _kg_text
    ),
    "core_motivation": Field(HEALTH, "Goals", ("Core Motivation",)),
    "onboarding_completed": Field(HEALTH, "Automation", ("Onboarding Completed",), _done),
    "pattern_detection_completed": Field(HEALTH, "Automation", ("Pattern Detection Completed",)),
}
