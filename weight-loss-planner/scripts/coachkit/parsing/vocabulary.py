"""The choices that a profile, a plan and a command line share."""

from __future__ import annotations

import re
from typing import Literal, cast, get_args

from coachkit.command.errors import CoachError
from coachkit.parsing import values

Sex = Literal["male", "female", "other"]
Intent = Literal["lose", "maintain", "recomp", "gain"]
Unit = Literal["kg", "lb", "jin"]
Activity = Literal[
    "sedentary", "lightly_active", "moderately_active", "very_active", "extremely_active"
]
DietMode = Literal[
    "balanced",
    "usda",
    "high_protein",
    "mediterranean",
    "plant_based",
    "low_carb",
    "keto",
    "if_16_8",
    "if_5_2",
]

SEXES: tuple[Sex, ...] = get_args(Sex)
INTENTS: tuple[Intent, ...] = get_args(Intent)
WORK_TYPES = ("sedentary", "active")
ACTIVITY_LEVELS: tuple[Activity, ...] = get_args(Activity)
DIET_MODES: tuple[DietMode, ...] = get_args(DietMode)
MOST_ITEMS = 100

_YEARS = r"(?:[周週足]?[岁歲]|a[ñn]os(?: de edad)?|y/?o|(?:years?|yrs?)(?: old)?)$"
_SEX_ALIASES = {
    **dict.fromkeys(("m", "man", "hombre", "masculino", "varón", "男", "男性", "男生"), "male"),
    **dict.fromkeys(("f", "woman", "mujer", "femenino", "女", "女性", "女生"), "female"),
    **dict.fromkeys(("unknown", "nonbinary", "non_binary", "其他", "非二元"), "other"),
    **dict.fromkeys(("otro", "otra", "no_binario", "no_binaria", "no_binarie"), "other"),
}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY_NAMES = "monday tuesday tues wednesday thursday thur thurs friday saturday sunday"
_WORK_ALIASES = {
    **dict.fromkeys(("sedentario", "sedentaria", "久坐"), "sedentary"),
    **dict.fromkeys(("activo", "activa"), "active"),
}
_COUNT_WORDS = {"两": 2, "兩": 2, "二": 2, "dos": 2, "三": 3, "tres": 3}


def sex(value: object, field: str) -> Sex:
    return cast(Sex, values.choice(value, field, SEXES, _SEX_ALIASES))


def age(value: object, field: str) -> int:
    """Completed years."""
    if isinstance(value, str) and not value.isdecimal():
        value = re.sub(_YEARS, "", values.fold(value))
    return int(values.AGE.parse(value, field))


def intent(value: object, field: str) -> Intent:
    return cast(Intent, values.choice(value, field, INTENTS))


def work_type(value: object, field: str) -> str:
    return values.choice(value, field, WORK_TYPES, _WORK_ALIASES)


def activity(value: object, field: str) -> Activity:
    return cast(Activity, values.choice(value, field, ACTIVITY_LEVELS))


def diet_mode(value: object, field: str) -> DietMode:
    return cast(
        DietMode, values.choice(value, field, DIET_MODES, {"16_8": "if_16_8", "5_2": "if_5_2"})
    )


def meal_count(value: object, field: str) -> int:
    """`2-3` means 3."""
    words = re.findall(
        r"\d+|[两兩二三]|\b(?:dos|tres)\b", values.fold(values.text(value, field))[:40]
    )
    counts = [_COUNT_WORDS.get(word) or int(word) for word in words]
    return values.Range(1, 8).whole(max(counts) if counts else value, field)


def weekdays(value: object, field: str) -> tuple[int, ...]:
    """`mon,thu` or `Monday Thursday`, as numbers from 0 for Monday, in the order of the week."""
    names = {name: name[:3] for name in _WEEKDAY_NAMES.split()}
    words = re.split(r"[\s,;、]+", values.fold(values.text(value, field)).strip(" ,"))
    return tuple(sorted({WEEKDAYS.index(values.choice(w, field, WEEKDAYS, names)) for w in words}))


def listed(value: object, field: str) -> list[object]:
    """A list of no more items than a person could mean, or one item alone."""
    items = value if isinstance(value, list) else [value]
    if len(items) > MOST_ITEMS:
        message = f"{field} has {len(items):,} items; the limit is {MOST_ITEMS}."
        raise CoachError(message, "too_large")
    return items


def texts(value: object, field: str) -> list[str]:
    """A list of a person's words, or one of them alone, without blanks or repeats."""
    items = (values.text(item, field) for item in listed(value, field))
    return list(dict.fromkeys(item for item in items if not values.is_blank(item)))
