"""The SMS service's hand-off JSON, parsed into a request. Its TDEE and BMR are the authority."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

from coachkit import foods, language
from coachkit.body import energy, protection
from coachkit.command.errors import CoachError, shown, warn
from coachkit.language.formats import Style
from coachkit.parsing import values, vocabulary
from coachkit.person.plan_reply import HandoffJson, HandoffReply
from planner import plan_notes, plan_output, plans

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
    "conditions",
    "rate_kg",
    "diet_mode",
    "meals_per_day",
    "food_restrictions",
)
_HEALTH_KEYS = ("health_flags", "conditions", "food_restrictions")
_TOP_KEYS = ("profile", "tdee", "locale", "qr", *_HEALTH_KEYS)
_TDEE_KEYS = ("recommended", "bmr", "low", "high", *_HEALTH_KEYS)
_LOCALE_KEYS = ("country", "language", "units", *_HEALTH_KEYS)
_NEAR_MISSES = "goal|target|activ|step|intent|diet|meal|^rate|pace"
_KEYS_OF_FLAGS = r"(?:^|, |health ?)(?:flag|condition)s?\b|medic|diagnos"
_KEYS_OF_RESTRICTIONS = "allerg|intoleran|(?:^|(?:food|diet[a-z]*)[ _]?)restriction"
_DENIALS = ("no", "no.", "false", "0")
_MOST_UNKNOWN_KEYS = 500  # Each one is searched for the names of conditions.
_COUNTRY_NAMES = {"usa": "US", "united_states": "US", "china": "CN", "chn": "CN"}


def _country(value: object, field: str) -> str:
    name = values.slug(values.text(value, field))
    return _COUNTRY_NAMES.get(name, name.upper())


def _language_tag(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise CoachError(f"{field} must be a tag such as en or zh, not {shown(value)}.")
    return values.text(value, field, limit=40)


def _units(value: object, field: str) -> str:
    return values.choice(value, field, ("imperial", "metric"))


def _optional(
    section: dict[str, Any], path: str, parse: Callable[[Any, str], Any], default: Any = None
) -> Any:
    value = section.get(path.split(".")[-1])
    return default if values.is_blank(value) else parse(value, path)


def _warn_of_near_misses(profile: dict[str, Any]) -> None:
    """A misspelt goal or pace would change the plan in silence. Other extra keys are fine."""
    for key in sorted(profile.keys() - set(_PROFILE_KEYS)):
        if re.search(_NEAR_MISSES, key) and not re.search(_KEYS_OF_RESTRICTIONS, key):
            warn(f"profile.{key[:40]} was ignored; the keys are {', '.join(_PROFILE_KEYS)}.")


def _leaves(key: str, value: object) -> Iterator[tuple[str, object]]:
    """Each single value that does not say no, with all the keys that lead to it as words."""
    if isinstance(value, dict):
        for inner, each in value.items():
            yield from _leaves(f"{key}, {inner}"[-200:], each)
    elif isinstance(value, list):
        for each in value:
            yield from _leaves(key, each)
    elif value and not values.is_blank(value) and values.fold(str(value)) not in _DENIALS:
        yield values.slug(key[-200:]).replace("_", " "), value


def _health_notes(top: dict[str, Any], profile: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The health flags and the food restrictions, wherever in the hand-off its sender put them."""
    flags: list[str] = []
    avoided: list[str] = []
    unknown: dict[str, list[object]] = {}
    sections = (
        (profile, "profile.", _PROFILE_KEYS),
        (top, "", _TOP_KEYS),
        (values.mapping(top.get("tdee"), "tdee"), "tdee.", _TDEE_KEYS),
        (_optional(top, "locale", values.mapping, {}), "locale.", _LOCALE_KEYS),
    )
    for section, path, known in sections:
        flags += _optional(section, f"{path}health_flags", vocabulary.texts, ())
        flags += _optional(section, f"{path}conditions", protection.parse_conditions, ())
        avoided += _optional(section, f"{path}food_restrictions", vocabulary.texts, ())
        for name in sorted(section.keys() - set(known)):
            for key, value in _leaves(name, section[name]):
                unknown.setdefault(key, []).append(value)
    if len(unknown) > _MOST_UNKNOWN_KEYS:
        message = f"The input has {len(unknown):,} unknown keys; the limit is {_MOST_UNKNOWN_KEYS}."
        raise CoachError(message, "too_large")
    for key, given in unknown.items():
        words = [each[:500] for each in given if isinstance(each, str)]
        words = [each for each in words if values.fold(each) not in ("yes", "true")]
        # Keys are read in lower case, so that `isPregnant` has lost the break between its words.
        if named := protection.tokens([re.sub("^(?:is|has|on|uses)", r"\g<0> ", key)]):
            flags += named
            warn(f"The key {shown(key)} was read as {', '.join(named)}; use profile.conditions.")
        elif re.search(_KEYS_OF_RESTRICTIONS, key):
            avoided += words or [key.split(", ")[-1]]
            warn(f"The key {shown(key)} was read as profile.food_restrictions.")
        if words and re.search(_KEYS_OF_FLAGS, key):
            flags += words
            warn(f"The key {shown(key)} was read as profile.health_flags.")
        elif re.search("note|comment", key) and (mentioned := protection.named_by(words)):
            warn(
                f"The key {shown(key)} was ignored. If {mentioned[0]} holds, list it in conditions."
            )
    return vocabulary.texts(flags, "health_flags"), vocabulary.texts(avoided, "food_restrictions")


def read(document: object) -> tuple[plans.Request, Style, HandoffJson]:
    top = values.mapping(document, "The input")
    profile = values.mapping(top.get("profile"), "profile")
    burn = values.mapping(top.get("tdee"), "tdee")
    locale = _optional(top, "locale", values.mapping, {})
    flags, avoided = _health_notes(top, profile)
    _warn_of_near_misses(profile)

    country = _optional(locale, "locale.country", _country, "US")
    tag = _optional(locale, "locale.language", _language_tag)
    units = _optional(locale, "locale.units", _units, "imperial" if country == "US" else "metric")
    steps = _optional(profile, "profile.daily_steps", values.STEPS.parse)
    activity = _optional(profile, "profile.activity_level", vocabulary.activity)
    mode = _optional(profile, "profile.diet_mode", vocabulary.diet_mode)
    meal_count = _optional(profile, "profile.meals_per_day", vocabulary.meal_count)
    for bound in ("tdee.low", "tdee.high"):
        _optional(burn, bound, values.number)

    request = plans.Request(
        person=energy.Body(
            weight_kg=values.WEIGHT_KG.parse(profile.get("weight_kg"), "profile.weight_kg"),
            height_cm=values.HEIGHT_CM.parse(profile.get("height_cm"), "profile.height_cm"),
            age=vocabulary.age(profile.get("age_years"), "profile.age_years"),
            sex=vocabulary.sex(profile.get("sex"), "profile.sex"),
            health_flags=tuple(flags),
        ),
        tdee=round(values.TDEE.parse(burn.get("recommended"), "tdee.recommended")),
        bmr=values.BMR.parse(burn.get("bmr"), "tdee.bmr"),
        intent=_optional(profile, "profile.intent", vocabulary.intent, "lose"),
        goal_kg=_optional(profile, "profile.goal_weight_kg", values.WEIGHT_KG.parse),
        rate_kg=_optional(profile, "profile.rate_kg", values.PACE_KG.parse),
        activity=activity or energy.activity_from_steps(steps),
        activity_assumed=activity is None,
        daily_steps=None if steps is None else int(steps),
        diet_mode=mode,
        meals=2 if meal_count in (1, 2) or mode == "if_16_8" else 3,
        bmi_standard=energy.bmi_standard(country, language.primary_tag(tag)),
        food_restrictions=tuple(avoided),
    )
    style = Style(language.resolve(tag), "lb" if units == "imperial" else "kg", country == "US")
    given = HandoffJson(
        country=country,
        language=tag,
        health_flags=flags,
        diet_mode=mode,
        meals_per_day=meal_count,
    )
    return request, style, given


def parse(document: object) -> tuple[plans.Request, Style]:
    return read(document)[:2]


def reply(document: object, today: date) -> HandoffReply:
    """The reply of `plan --input`."""
    request, style, given = read(document)
    plan = plans.make(request, today)
    plan_notes.warn_of_higher_goal(plan)
    avoids_foods = request.food_restrictions or foods.allergies(request.person.health_flags)
    eats_own_way = given["diet_mode"] or given["meals_per_day"]
    fit_day = bool(avoids_foods or eats_own_way or "weight_loss_drug" in request.conditions)
    return {**plan_output.reply(plan, style, fit_day=fit_day), "handoff": given}
