"""The input of `save`, checked whole before anything is written."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from coachkit import language
from coachkit.body import protection
from coachkit.body.conditions import Condition
from coachkit.command.errors import CoachError, shown
from coachkit.parsing import clock, units, values, vocabulary
from coachkit.parsing.meal_times import meal_time
from coachkit.records import measures, preferences_file
from coachkit.records.preferences_file import Preference
from coachkit.records.profile_fields import FIELDS
from coachkit.records.profile_files import UNKNOWN

_MEALS = ("breakfast", "lunch", "dinner")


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
    "dislikes": ("dislikes", vocabulary.texts),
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
    for index, item in enumerate(vocabulary.listed(value, "preferences")):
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
