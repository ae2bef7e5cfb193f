"""The reply of body-metrics.py, in the reader's language."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from coachkit import language
from coachkit.parsing import units
from health_plan.body import composition, warning_signs
from health_plan.body.composition import Doubt
from health_plan.body.scale_reading import Reading
from health_plan.body.warning_signs import Sign


def _retest(doubt: Doubt, words: dict[str, Any]) -> dict[str, Any]:
    digits = 2 if doubt.field == "waist_hip_ratio" else 1
    figures = {"reported": doubt.reported, "expected": doubt.expected}
    written = {key: units.trimmed(value, digits) for key, value in figures.items() if value}
    return {
        "field": doubt.field,
        "code": doubt.code,
        "label": words["retest"],
        **{key: value and round(value, digits) for key, value in figures.items()},
        "message": words["checks"][doubt.code].format(**written),
    }


def _signs(signs: Iterable[Sign], words: dict[str, Any]) -> list[dict[str, str]]:
    listed = []
    for code, figures in signs:
        written = {key: units.trimmed(value) for key, value in figures.items()}
        listed.append({"code": code, "message": words["flags"][code].format(**written)})
    return listed


def build(reading: Reading, bmi: dict[str, Any]) -> dict[str, Any]:
    """`bmi` is the reply of the planner's command of that name."""
    words = language.strings(reading.language, "body_metrics")
    doubts = composition.contradictions(reading, bmi["bmi"])
    doubts += warning_signs.pulses_to_repeat(reading)
    return {
        "bmi": bmi["bmi"],
        "bmi_classification": bmi["classification"],
        "bmi_standard": bmi["standard"],
        **composition.derived(reading),
        "retest": [_retest(doubt, words) for doubt in doubts],
        "red_flags": _signs(warning_signs.red_flags(reading), words),
        "downgrades": _signs(warning_signs.downgrades(reading), words),
    }
