"""The intensity downgrades of references/safety.md, against the person's own baseline."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import get_args

from coachkit.person.cautions import Level
from coachkit.person.vitals import HIGH_PULSE
from coachkit.records.exercise_sets import stored_number
from health_plan.body import warning_signs
from health_plan.training.lifter import Lifter, Reply

_SLEEPLESS_HOURS, _POOR_SLEEP_HOURS = 5, 6
_UNKNOWN = r"not provided|unknown|declined|未提供|未知|desconocid|no proporcionad"


def _downgrades(lifter: Lifter, has_barbell: bool) -> Iterator[tuple[str, Level]]:
    """Each reason is a key of the catalogues' `training.reasons`."""
    vitals, today = lifter.vitals, lifter.today
    now = lifter.training.readings.get(str(today), {})
    if now.get("unwell"):
        yield "unwell", "rest"
    if stored_number(now.get("resting_heart_rate")) > HIGH_PULSE:
        yield "resting_heart_rate_over_100", "easy"
    if warning_signs.is_pulse_raised(*vitals.against_baseline("resting_heart_rate", today)):
        yield "resting_heart_rate_above_baseline", "easy"
    if warning_signs.is_hrv_low(*vitals.against_baseline("hrv", today)):
        yield "hrv_below_baseline", "easy"
    nights, _ = vitals.against_baseline("sleep_hours", today)
    is_sleepless = "sleep_hours" in now and nights[-1] < _SLEEPLESS_HOURS
    if is_sleepless or (len(nights) > 1 and max(nights) < _POOR_SLEEP_HOURS):
        yield "poor_sleep", "easy"
    if now.get("sore"):
        yield "sore", "easy"
    # An answer that they declined is unknown. With no context at all, nobody has asked.
    experience = str(lifter.training.context.get("experience", "unasked") or "unknown")
    if has_barbell and re.match(_UNKNOWN, experience.lower()):
        yield "experience_unknown", "easy"


def of(lifter: Lifter, has_barbell: bool) -> Reply:
    found = [(code, level, "") for code, level in _downgrades(lifter, has_barbell)]
    found += [(kind, level, flag) for flag, kind, level in lifter.cautions if level != "normal"]
    reasons = {lifter.words["reasons"][code].format(flag=flag): code for code, _, flag in found}
    level = max((level for _, level, _ in found), key=get_args(Level).index, default="normal")
    return {
        "level": level,
        "reasons": list(reasons),
        "codes": list(reasons.values()),
        "advice": lifter.words["advice"].get(level),
    }
