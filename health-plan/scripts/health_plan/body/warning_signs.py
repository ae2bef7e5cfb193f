"""The red flags and intensity downgrades that numbers can show. Symptoms have to be asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coachkit.person.vitals import HIGH_PULSE, is_crisis
from health_plan.body.composition import Doubt
from health_plan.body.scale_reading import ScaleReading

_LOW_PULSE = 40
_RAPID_CHANGES = ((31, 5), (183, 10))  # Within this many days, this per cent of body weight.
_DAYS_OFF_BASELINE = 2
_PULSE_RISE = 7
_HRV_SHARE = 0.8


class Sign(NamedTuple):
    """`figures` fill the catalogue's sentence for `code`."""

    code: str
    figures: dict[str, float]


def is_pulse_raised(daily: Sequence[float], usual: float | None) -> bool:
    last = daily[-_DAYS_OFF_BASELINE:]
    return bool(usual and len(last) == _DAYS_OFF_BASELINE and min(last) >= usual + _PULSE_RISE)


def is_hrv_low(daily: Sequence[float], usual: float | None) -> bool:
    last = daily[-_DAYS_OFF_BASELINE:]
    return bool(usual and len(last) == _DAYS_OFF_BASELINE and max(last) <= usual * _HRV_SHARE)


def _high_pulses(reading: ScaleReading) -> list[float]:
    return [pulse for pulse in reading.resting_heart_rate if pulse > HIGH_PULSE]


def red_flags(reading: ScaleReading) -> Iterator[Sign]:
    given = reading.measures
    if len(_high_pulses(reading)) > 1:
        yield Sign("resting_heart_rate_high", {})
    pressure = {key: given.get(key, 0) for key in ("systolic", "diastolic")}
    if is_crisis(**pressure):
        yield Sign("blood_pressure_very_high", pressure)
    if "previous_weight_kg" in given:
        days = given["previous_weight_days_ago"]
        percent = round(100 * (reading.weight_kg / given["previous_weight_kg"] - 1), 1)
        if any(days <= within and abs(percent) >= limit for within, limit in _RAPID_CHANGES):
            yield Sign("rapid_weight_change", {"percent": percent, "days": days})


def downgrades(reading: ScaleReading) -> Iterator[Sign]:
    given = reading.measures
    if is_pulse_raised(reading.resting_heart_rate, given.get("resting_heart_rate_baseline")):
        yield Sign("resting_heart_rate_above_baseline", {})
    if is_hrv_low(reading.hrv_ms, given.get("hrv_baseline_ms")):
        yield Sign("hrv_below_baseline", {})


def pulses_to_repeat(reading: ScaleReading) -> Iterator[Doubt]:
    """A pulse taken once, or standing on a scale, calls for a retest and not for alarm."""
    high = _high_pulses(reading)
    if len(high) == 1:
        yield Doubt("resting_heart_rate", "single_high", high[0])
    lowest = min(reading.resting_heart_rate, default=_LOW_PULSE)
    if lowest < _LOW_PULSE:
        yield Doubt("resting_heart_rate", "very_low", lowest)
    standing = reading.measures.get("scale_heart_rate", HIGH_PULSE)
    if not _LOW_PULSE <= standing <= HIGH_PULSE:
        code = "single_high" if standing > HIGH_PULSE else "very_low"
        yield Doubt("scale_heart_rate", code, standing)
