"""The reply of body-metrics.py, in the reader's language."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict

from coachkit import language
from coachkit.body import energy
from coachkit.language.formats import Style
from coachkit.parsing import values
from health_plan.body import composition, warning_signs
from health_plan.body.composition import Derived, Doubt
from health_plan.body.scale_reading import ScaleReading
from health_plan.body.warning_signs import Sign

_OF_THE_HEART = ("resting_heart_rate", "scale_heart_rate", "diastolic")


class Bmi(TypedDict):
    bmi: float
    classification: str | None
    standard: str


class Flag(TypedDict):
    code: str
    message: str


class Retest(Flag):
    field: str
    label: str
    reported: float
    expected: float | None


class BodyReport(Derived):
    bmi: float
    bmi_classification: str | None
    bmi_standard: str
    retest: list[Retest]
    red_flags: list[Flag]
    downgrades: list[Flag]


def bmi_of(reading: ScaleReading, standard: str, age: int | None = None) -> Bmi:
    standard = values.choice(standard, "--bmi-standard", energy.BMI_CLASSES)
    age = age or int(dict(reading.unchecked).get("age", 0)) or None
    index, name = energy.bmi_at_age(reading.weight_kg, reading.height_cm, standard, age)
    return Bmi(bmi=index, classification=name, standard=standard)


def _retest(doubt: Doubt, style: Style, hide_numbers: bool) -> Retest:
    words = language.strings(style.language, "body_metrics")
    digits = 2 if doubt.field == "waist_hip_ratio" else 1
    reported, expected = (style.number(n or 0, digits) for n in (doubt.reported, doubt.expected))
    is_hidden = hide_numbers and doubt.field not in _OF_THE_HEART
    message = words["retest_no_figures"] if is_hidden else words["checks"][doubt.code]
    return Retest(
        field=doubt.field,
        code=doubt.code,
        label=words["retest"],
        reported=round(doubt.reported, digits),
        expected=doubt.expected and round(doubt.expected, digits),
        message=message.format(reported=reported, expected=expected),
    )


def _flags(signs: Iterable[Sign], style: Style, hide_numbers: bool) -> list[Flag]:
    words, listed = language.strings(style.language, "body_metrics")["flags"], []
    for code, figures in signs:
        written = {key: style.number(value, 1) for key, value in figures.items()}
        key = "rapid_change_no_figures" if hide_numbers and code == "rapid_weight_change" else code
        listed.append(Flag(code=code, message=words[key].format(**written)))
    return listed


def build(reading: ScaleReading, bmi: Bmi, *, hide_numbers: bool = False) -> BodyReport:
    style = Style(reading.language)
    doubts = composition.contradictions(reading, bmi["bmi"])
    doubts += warning_signs.pulses_to_repeat(reading)
    return {
        "bmi": bmi["bmi"],
        "bmi_classification": bmi["classification"],
        "bmi_standard": bmi["standard"],
        **composition.derived(reading),
        "retest": [_retest(doubt, style, hide_numbers) for doubt in doubts],
        "red_flags": _flags(warning_signs.red_flags(reading), style, hide_numbers),
        "downgrades": _flags(warning_signs.downgrades(reading), style, hide_numbers),
    }
