"""Their pulse, HRV, sleep and blood pressure, whether `today` or body-metrics.py stored them."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

from coachkit.records.body_metrics import Record
from coachkit.records.exercise_sets import stored_number
from coachkit.records.training_week import Training

HIGH_PULSE = 100
_CRISIS_SYSTOLIC, _CRISIS_DIASTOLIC = 180, 120
_BASELINE_DAYS, _BASELINE_READINGS = 60, 3
_RECENT_DAYS = 3
_SCALE_KEYS = {"hrv": "hrv_ms"}
_DEVICE_BASELINES = {"resting_heart_rate": "resting_heart_rate_baseline", "hrv": "hrv_baseline_ms"}


def is_crisis(systolic: float, diastolic: float) -> bool:
    return systolic >= _CRISIS_SYSTOLIC or diastolic >= _CRISIS_DIASTOLIC


class Vitals(NamedTuple):
    training: Training
    scale: list[Record]

    def daily(self, key: str) -> list[tuple[date, float]]:
        """One figure a day, oldest first. A scale's list has one for each day up to its date."""
        found = {}
        for at, fields in self.scale:
            taken = fields.get(_SCALE_KEYS.get(key, key), [])
            for ago, value in enumerate(reversed(taken) if isinstance(taken, list) else [taken]):
                found[at.date() - timedelta(ago)] = stored_number(value)
        for day, fields in self.training.readings.items():
            with suppress(KeyError, ValueError):
                found[date.fromisoformat(day)] = stored_number(fields[key])
        return sorted(found.items())

    def against_baseline(self, key: str, today: date) -> tuple[list[float], float]:
        """The last two readings of the past three days, and their usual figure, or 0."""
        ages = [((today - day).days, value) for day, value in self.daily(key)]
        series = [(age, value) for age, value in ages if 0 <= age <= _BASELINE_DAYS]
        recent = [value for age, value in series[-2:] if age < _RECENT_DAYS]
        earlier = [value for _, value in series[: len(series) - len(recent)]]
        if len(earlier) < _BASELINE_READINGS:
            stated = self.daily(_DEVICE_BASELINES[key]) if key in _DEVICE_BASELINES else []
            return recent, stated[-1][1] if stated else 0
        # The past week is left out if it can be, or a run of bad days would become the baseline.
        older = sum(age > 7 for age, _ in series)
        return recent, median(earlier[: max(older, _BASELINE_READINGS)])
