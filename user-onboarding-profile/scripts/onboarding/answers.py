"""The input of `save`, checked whole before anything is written."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from coachkit import language
from coachkit.body import protection
from coachkit.body.conditions import Condition
from coachkit.command.errors import CoachError, shown
from coachkit.parsing import clock, units, values, vocabulary
from coachkit.workspace import measures, preferences_file
from coachkit.workspace.preferences_file import Preference
from coachkit.workspace.profile_fields import FIELDS
from coachkit.workspace.profile_files import UNKNOWN

_MEALS = ("breakfast", "lunch", "dinner")
# The last hour that, written bare as in "dinner at 7", still means the afternoon or evening.
_LAST_PM_HOUR = {"breakfast": 0, "lunch": 5, "dinner": 11}
_CLOCK = (
    r"(早上|上午|中午|下午|晚上)? ?(\d\d?)(?:[:.h点](\d\d|半)?分?)?(?::00)? ?(?:([ap])\.? ?m\.?)?"
)


class Answers(NamedTuple):
    given: frozenset[str]  # Every key that was sent, with a value or with null.
    fields: dict[str, Any]  # By the profile's keys. None clears one.
    weight: units.Weight | None
    target: units.Weight | None
    new_flags: list[str]
    withdrawn_flags: list[str]
    preferences: list[Preference]
    confirmed: bool
    new_conditions: tuple[Condition, ...] = ()
    withdrawn_conditions: tuple[Condition, ...] = ()


def _joined(value: object, field: str) -> str:
    return "; ".join(vocabulary.texts(value, field)) or "None"


def _name(value: object, field: str) -> str:
    return values.text(value, field, limit=200)


def offset_of(moment: datetime) -> int:
    """In seconds, as `--tz-offset` takes it."""
    return round((moment.utcoffset() or timedelta()).total_seconds())


def _timezone(value: object, field: str) -> str:
    name = values.text(value, field, limit=60)
    return str(getattr(clock.parse_zone(name, field), "key", name))


def _language(value: object, field: str) -> str:
    tag = values.text(value, field, limit=40)
    if not re.fullmatch("[a-z]{2,3}", language.primary_tag(tag)):
        message = f"{field} must be a tag such as en, es, zh or zh-TW, not {shown(value)}."
        raise CoachError(message, "invalid_choice")
    return tag


def _day_start(value: object, field: str) -> object:
    return FIELDS["day_starts_at"].parse(values.text(value, field), field)


_PROFILE_FIELDS: dict[str, tuple[str, Callable[[Any, str], Any]]] = {
    "name": ("name", _name),
    "age": ("age", vocabulary.age),
    "sex": ("sex", vocabulary.sex),
    "height": ("height_cm", units.parse_height),
    "core_motivation": ("core_motivation", _joined),
    "work_type": ("work_type", vocabulary.work_type),
    "activity_level": ("activity_level", vocabulary.activity),
    "exercise_habits": ("exercise_habits", _joined),
    "food_restrictions": ("food_restrictions", vocabulary.texts),
    "communication_preferences": ("communication_preferences", _joined),
    "telegram_id": ("telegram_id", _name),
    "diet_mode": ("diet_mode", vocabulary.diet_mode),
    "meals_per_day": ("meals_per_day", vocabulary.meal_count),
    "timezone": ("timezone", _timezone),
    "language": ("language", _language),
    "day_starts_at": ("day_starts_at", _day_start),
}
KEYS = (
    *_PROFILE_FIELDS,
    "weight",
    "target_weight",
    "health_flags",
    "remove_health_flags",
    "conditions",
    "remove_conditions",
    "meal_times",
    "preferences",
    "confirmed",
)


def _clock_time(text: str, meal: str) -> str | None:
    match = re.fullmatch(_CLOCK, text.strip().replace("noon", "12:00"))
    if not match:
        return None
    period, digits, minutes, half = match.groups()
    hour, minute = int(digits), 30 if minutes == "半" else int(minutes or 0)
    if hour > (12 if half else 23) or minute > 59:
        return None
    if half or (period in ("下午", "晚上") and hour <= 12):
        hour = hour % 12 + (0 if half == "a" else 12)
    elif period in (None, "中午") and digits[0] != "0" and hour <= _LAST_PM_HOUR[meal]:
        hour += 12
    return f"{hour:02}:{minute:02}"


def meal_time(value: object, meal: str) -> str:
    """`07:30`, or a window such as `12:00-13:00`, from `7:30 am` or `晚上7点半`."""
    ends = re.split("[-–~]", values.fold(values.text(value, f"meal_times.{meal}", limit=40)))
    times = [time for end in ends if (time := _clock_time(end, meal))]
    if len(times) != len(ends) or len(times) > 2:
        message = f"meal_times.{meal} must be a time such as 07:30 or 7:30 pm, not {shown(value)}."
        raise CoachError(message, "invalid_time")
    return "-".join(times)


def _only(keys: tuple[str, ...], value: object, field: str) -> dict[str, Any]:
    found = values.mapping(value, field)
    if unknown := [key for key in found if key not in keys]:
        message = (
            f"{field} has the unknown key {shown(unknown[0])}; the keys are {', '.join(keys)}."
        )
        raise CoachError(message, "unknown_key")
    return found


def preference(category: object, text: object, prefix: str) -> Preference:
    words = values.text(text, f"{prefix}text")
    if values.is_blank(words):
        raise CoachError(f"{prefix}text is empty; say what the preference is.", "invalid_text")
    return Preference(preferences_file.category(category, f"{prefix}category"), words)


def _preferences(value: object) -> list[Preference]:
    found = []
    for index, item in enumerate(value if isinstance(value, list) else [value]):
        entry = _only(("category", "text"), item, f"preferences[{index}]")
        found.append(preference(entry.get("category"), entry.get("text"), f"preferences[{index}]."))
    return found


def _weight(value: object, field: str, unit: str | None, near_kg: float | None) -> units.Weight:
    """A bare number takes `unit`, unless it is so far from `near_kg` that it must have another."""
    weight = units.parse_weight(value, field, unit)
    if near_kg and (weight.kg > near_kg * 1.5 or (unit == "jin" and weight.kg < near_kg * 0.6)):
        return units.parse_weight(value, field)
    return weight


def parse(document: object, preferred_unit: str | None, latest_kg: float | None) -> Answers:
    """Null means that a question went unanswered, and changes nothing. `—` clears a field."""
    sent = _only(KEYS, document, "The input")
    told = {key: value for key, value in sent.items() if not values.is_blank(value)}
    fields = {
        key: read(told[name], name) for name, (key, read) in _PROFILE_FIELDS.items() if name in told
    }
    clearable = {name: key for name, (key, _) in _PROFILE_FIELDS.items()}
    clearable["target_weight"] = "target_weight_kg"
    fields.update({key: None for name, key in clearable.items() if sent.get(name) == UNKNOWN})
    for meal, time in _only(_MEALS, told.get("meal_times", {}), "meal_times").items():
        if time is not None:
            fields[meal] = None if values.is_blank(time) else meal_time(time, meal)

    weight = target = None
    if "weight" in told:
        weight = _weight(told["weight"], "weight", preferred_unit, latest_kg)
        preferred_unit, latest_kg = weight.unit, weight.kg
    if "target_weight" in told:
        target = _weight(told["target_weight"], "target_weight", preferred_unit, latest_kg)
        fields["target_weight_kg"] = measures.stored_kg(target)
    if not isinstance(confirmed := told.get("confirmed", False), bool):
        raise CoachError(f"confirmed must be true or false, not {shown(confirmed)}.")
    return Answers(
        frozenset(sent),
        fields,
        weight,
        target,
        vocabulary.texts(told.get("health_flags", []), "health_flags"),
        vocabulary.texts(told.get("remove_health_flags", []), "remove_health_flags"),
        _preferences(told.get("preferences", [])),
        confirmed,
        protection.parse_conditions(told.get("conditions", []), "conditions"),
        protection.parse_conditions(told.get("remove_conditions", []), "remove_conditions"),
    )
