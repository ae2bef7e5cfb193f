"""The choices that a profile, a plan and a command line share."""

from __future__ import annotations

import re

from coachkit.parsing import values

SEXES = ("male", "female", "other")
INTENTS = ("lose", "maintain", "recomp", "gain")
WORK_TYPES = ("sedentary", "active")
ACTIVITY_LEVELS = (
    "sedentary",
    "lightly_active",
    "moderately_active",
    "very_active",
    "extremely_active",
)
DIET_MODES = (
    "balanced",
    "usda",
    "high_protein",
    "mediterranean",
    "plant_based",
    "low_carb",
    "keto",
    "if_16_8",
    "if_5_2",
)

_YEARS = r"(?:周?岁|y/?o|(?:years?|yrs?)(?: old)?)$"
_SEX_ALIASES = {
    **dict.fromkeys(("m", "man", "男", "男性", "男生"), "male"),
    **dict.fromkeys(("f", "woman", "女", "女性", "女生"), "female"),
    **dict.fromkeys(("unknown", "nonbinary", "non_binary", "其他"), "other"),
}


def sex(value: object, field: str) -> str:
    return values.choice(value, field, SEXES, _SEX_ALIASES)


def age(value: object, field: str) -> int:
    """Completed years."""
    years = re.sub(_YEARS, "", values.fold(value)) if isinstance(value, str) else value
    return int(values.AGE.parse(years, field))


def intent(value: object, field: str) -> str:
    return values.choice(value, field, INTENTS)


def work_type(value: object, field: str) -> str:
    return values.choice(value, field, WORK_TYPES, {"久坐": "sedentary"})


def activity(value: object, field: str) -> str:
    return values.choice(value, field, ACTIVITY_LEVELS)


def diet_mode(value: object, field: str) -> str:
    return values.choice(value, field, DIET_MODES, {"16_8": "if_16_8", "5_2": "if_5_2"})
