"""The intensity downgrades of references/safety.md, against the person's own baseline."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from statistics import median

from coachkit.records.body_metrics import Record
from coachkit.records.exercise_sets import stored_number
from coachkit.records.training_week import Training
from health_plan.body import warning_signs
from health_plan.training.cautions import Level

_BASELINE_DAYS, _BASELINE_READINGS = 60, 3
_RECENT_DAYS = 3
_SLEEPLESS_HOURS, _POOR_SLEEP_HOURS = 5, 6
_UNKNOWN = r"not provided|unknown|declined|未提供|未知|desconocid|no proporcionad"


def _series(
    training: Training, key: str, today: date, stated: float = 0
) -> tuple[list[float], float]:
    """The last two readings of the past three days, and the median of those before them.

    Until there are enough of those, the baseline is the one that their device `stated`.
    """
    days = (today - timedelta(ago) for ago in range(_BASELINE_DAYS, -1, -1))
    taken = [(day, training.readings.get(str(day), {})) for day in days]
    series = [(day, stored_number(fields[key])) for day, fields in taken if key in fields]
    recent = [value for day, value in series[-2:] if (today - day).days < _RECENT_DAYS]
    earlier = [value for _, value in series[: len(series) - len(recent)]]
    return recent, median(earlier) if len(earlier) >= _BASELINE_READINGS else stated


def downgrades(
    training: Training, scale: Sequence[Record], today: date, has_barbell: bool
) -> Iterator[tuple[str, Level]]:
    """Each reason is a key of the catalogues' `training.reasons`."""
    usual_pulse, usual_hrv = (
        next(filter(None, (each.number(key) for each in reversed(scale))), 0.0)
        for key in ("resting_heart_rate_baseline", "hrv_baseline_ms")
    )
    now = training.readings.get(str(today), {})
    if now.get("unwell"):
        yield "unwell", "rest"
    if stored_number(now.get("resting_heart_rate")) > warning_signs.HIGH_PULSE:
        yield "resting_heart_rate_over_100", "easy"
    if warning_signs.is_pulse_raised(*_series(training, "resting_heart_rate", today, usual_pulse)):
        yield "resting_heart_rate_above_baseline", "easy"
    if warning_signs.is_hrv_low(*_series(training, "hrv", today, usual_hrv)):
        yield "hrv_below_baseline", "easy"
    nights, _ = _series(training, "sleep_hours", today)
    is_sleepless = "sleep_hours" in now and nights[-1] < _SLEEPLESS_HOURS
    if is_sleepless or (len(nights) > 1 and max(nights) < _POOR_SLEEP_HOURS):
        yield "poor_sleep", "easy"
    if now.get("sore"):
        yield "sore", "easy"
    # An answer that they declined is unknown. With no context at all, nobody has asked.
    experience = str(training.context.get("experience", "unasked") or "unknown")
    if has_barbell and re.match(_UNKNOWN, experience.lower()):
        yield "experience_unknown", "easy"
