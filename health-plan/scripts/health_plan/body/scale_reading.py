"""A smart-scale reading, parsed into metric numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from coachkit import language
from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import clock, units, values, vocabulary
from coachkit.parsing.values import Range
from coachkit.records import measures

_SHARE = Range(1, 100, "%", ((100, "Give a percentage, not a fraction."),))
_GIRTH = Range(40, 250, "cm", ((values.CM_PER_INCH, "Is that inches?"),))
_MASS = Range(0.5, 300, "kg")
_PULSE = Range(20, 250, "bpm")
_HRV = Range(1, 400, "ms")

_MEASURES = {
    "bmi": Range(5, 150),
    "body_fat_pct": values.BODY_FAT,
    "fat_mass_kg": _MASS,
    "fat_free_mass_kg": _MASS,
    "muscle_mass_kg": _MASS,
    "muscle_pct": _SHARE,
    "skeletal_muscle_mass_kg": _MASS,
    "water_mass_kg": _MASS,
    "water_pct": _SHARE,
    "protein_mass_kg": _MASS,
    "protein_pct": _SHARE,
    "bone_mass_kg": _MASS,
    "bone_pct": _SHARE,
    "waist_cm": _GIRTH,
    "hip_cm": _GIRTH,
    "waist_hip_ratio": Range(0.4, 2),
    "scale_heart_rate": _PULSE,
    "resting_heart_rate_baseline": _PULSE,
    "hrv_baseline_ms": _HRV,
    "systolic": Range(50, 320, "mmhg"),
    "diastolic": Range(20, 220, "mmhg"),
    "previous_weight_kg": values.WEIGHT_KG,
    "previous_weight_days_ago": Range(1, 3650),
}
_SERIES = {"resting_heart_rate": _PULSE, "hrv_ms": _HRV}
_PAIRS = (("systolic", "diastolic"), ("previous_weight_kg", "previous_weight_days_ago"))
# A scale reports these too, but nothing can be worked out from them or checked against them.
_UNUSED = ("age", "bmr", "body_age", "body_score", "visceral_fat_level")
KEYS = ("locale", "date", "sex", "height_cm", "weight_kg", *_MEASURES, *_SERIES, *_UNUSED)


class ScaleReading(NamedTuple):
    """`measures` holds only what was given. Each series has one value a day, oldest first."""

    language: str
    sex: str
    height_cm: float
    weight_kg: float
    measures: dict[str, float]
    resting_heart_rate: list[float]
    hrv_ms: list[float]
    weighed: units.Weight | None = None  # As typed; None where `weight_kg` is the workspace's.
    taken: datetime | None = None
    unchecked: tuple[tuple[str, float], ...] = ()


def _measure(value: object, field: str, limits: Range) -> float:
    """A number in the range's own unit, or in another that is written after it."""
    factors = {"kg": units.KG_PER, "cm": units.CM_PER}.get(limits.unit, {})
    if isinstance(value, str) and (match := re.fullmatch(r"([\d.,]+) ?(\D+)", values.fold(value))):
        unit = units.UNIT_ALIASES.get(match[2], match[2])
        if unit in factors and unit != limits.unit:
            return limits.check(values.number(match[1], field) * factors[unit], field)
        if unit == limits.unit:
            value = match[1]
    return limits.parse(value, field)


def _series(value: object, field: str) -> list[float]:
    listed = value if isinstance(value, list) else [value]
    return [_measure(each, field, _SERIES[field]) for each in listed if not values.is_blank(each)]


def _unchecked(given: Mapping[str, object]) -> Iterator[tuple[str, float]]:
    for key in _UNUSED:
        with suppress(CoachError):  # Some scales give a word, and nothing depends on it.
            yield key, values.number(given.get(key), key)


def parse(document: object, known: Mapping[str, object] | None = None) -> ScaleReading:
    """`known` has what the workspace says, under the same keys, for whatever is not given."""
    given = values.mapping(document, "The reading")
    given = {key: value for key, value in given.items() if not values.is_blank(value)}
    # A misspelt key could hide a red flag, so it is never dropped in silence.
    for key in sorted(given.keys() - KEYS):
        warn(f"{shown(key)} was not checked. The keys are {', '.join(KEYS)}.")
    is_weighed = "weight_kg" in given
    given = {**{key: value for key, value in (known or {}).items() if value}, **given}
    for key in ("height_cm", "weight_kg"):
        if key not in given:
            raise CoachError(
                f"{key} is required: a number, or text with its unit.", "missing_field"
            )
    for pair in _PAIRS:
        if (pair[0] in given) != (pair[1] in given):
            raise CoachError(f"{pair[0]} and {pair[1]} go together; give both.", "missing_field")
    locale = values.mapping(given.get("locale", {}), "locale")
    lang = language.resolve(locale.get("language"))
    for key, value in given.items():
        if isinstance(value, str) and re.search("(?<!公)斤|jin", values.fold(value)):
            measures.check_unit("jin", lang, key)
    weight = units.parse_weight(given["weight_kg"], "weight_kg", "kg")
    return ScaleReading(
        language=lang,
        sex=vocabulary.sex(given.get("sex", "other"), "sex"),
        height_cm=units.parse_height(given["height_cm"], "height_cm"),
        weight_kg=weight.kg,
        measures={
            key: _measure(given[key], key, limits)
            for key, limits in _MEASURES.items()
            if key in given
        },
        resting_heart_rate=_series(given.get("resting_heart_rate"), "resting_heart_rate"),
        hrv_ms=_series(given.get("hrv_ms"), "hrv_ms"),
        weighed=weight if is_weighed else None,
        taken=clock.parse_moment(given["date"], "date") if "date" in given else None,
        unchecked=tuple(_unchecked(given)),
    )
