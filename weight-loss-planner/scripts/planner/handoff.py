"""The SMS service's hand-off JSON, parsed into a request. Its TDEE and BMR are the authority."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from coachkit import language
from coachkit.body import energy
from coachkit.command.errors import CoachError, shown, warn
from coachkit.language.formats import Style
from coachkit.parsing import values, vocabulary
from planner import plans

_PROFILE_KEYS = (
    "sex",
    "age_years",
    "height_cm",
    "weight_kg",
    "goal_weight_kg",
    "intent",
    "daily_steps",
    "activity_level",
    "health_flags",
)
_COUNTRY_NAMES = {"usa": "US", "united_states": "US", "china": "CN", "chn": "CN"}


def _flags(value: object, field: str) -> tuple[str, ...]:
    return tuple(
        values.text(flag, field) for flag in (value if isinstance(value, list) else [value])
    )


def _country(value: object, field: str) -> str:
    name = values.slug(values.text(value, field))
    return _COUNTRY_NAMES.get(name, name.upper())


def _language_tag(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise CoachError(f"{field} must be a tag such as en or zh, not {shown(value)}.")
    return language.primary_tag(value)


def _units(value: object, field: str) -> str:
    return values.choice(value, field, ("imperial", "metric"))


def _optional(
    section: dict[str, Any], path: str, parse: Callable[[Any, str], Any], default: Any = None
) -> Any:
    value = section.get(path.split(".")[-1])
    return default if values.is_blank(value) else parse(value, path)


def _warn_of_near_misses(profile: dict[str, Any]) -> None:
    """A misspelt goal or flag would change the plan in silence. Other extra keys are fine."""
    for key in sorted(profile.keys() - set(_PROFILE_KEYS)):
        if re.search("goal|target|flag|activ|step|intent", key):
            warn(f"profile.{key[:40]} was ignored; the keys are {', '.join(_PROFILE_KEYS)}.")


def parse(document: object) -> tuple[plans.Request, Style]:
    top = values.mapping(document, "The input")
    profile = values.mapping(top.get("profile"), "profile")
    burn = values.mapping(top.get("tdee"), "tdee")
    locale = _optional(top, "locale", values.mapping, {})
    _warn_of_near_misses(profile)

    country = _optional(locale, "locale.country", _country, "US")
    tag = _optional(locale, "locale.language", _language_tag, "")
    units = _optional(locale, "locale.units", _units, "imperial" if country == "US" else "metric")
    steps = _optional(profile, "profile.daily_steps", values.STEPS.parse)
    activity = _optional(profile, "profile.activity_level", vocabulary.activity)
    for bound in ("tdee.low", "tdee.high"):
        _optional(burn, bound, values.number)

    request = plans.Request(
        person=energy.Person(
            weight_kg=values.WEIGHT_KG.parse(profile.get("weight_kg"), "profile.weight_kg"),
            height_cm=values.HEIGHT_CM.parse(profile.get("height_cm"), "profile.height_cm"),
            age=vocabulary.age(profile.get("age_years"), "profile.age_years"),
            sex=vocabulary.sex(profile.get("sex"), "profile.sex"),
            health_flags=_optional(profile, "profile.health_flags", _flags, ()),
        ),
        tdee=round(values.TDEE.parse(burn.get("recommended"), "tdee.recommended")),
        bmr=values.BMR.parse(burn.get("bmr"), "tdee.bmr"),
        intent=_optional(profile, "profile.intent", vocabulary.intent, "lose"),
        goal_kg=_optional(profile, "profile.goal_weight_kg", values.WEIGHT_KG.parse),
        activity=activity or energy.activity_from_steps(steps),
        activity_assumed=activity is None,
        daily_steps=None if steps is None else int(steps),
        bmi_standard=energy.bmi_standard(country, tag),
    )
    return request, Style(
        language.resolve(tag), "lb" if units == "imperial" else "kg", country == "US"
    )
