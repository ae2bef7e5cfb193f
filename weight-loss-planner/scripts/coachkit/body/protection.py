"""Who is never coached to eat less, and the lowest weight that anyone is coached towards."""

from __future__ import annotations

import math
from collections.abc import Iterable

from coachkit.body import health_flags

ADULT_AGE = 18
LOWEST_HEALTHY_BMI = 18.5
CODES = ("minor", "underweight", "health_flag")


def healthy_kg(height_cm: float) -> float:
    """The lowest healthy weight, free of floating-point dust."""
    return round(LOWEST_HEALTHY_BMI * (height_cm / 100) ** 2, 6)


def safe_goal_kg(goal_kg: float, height_cm: float) -> float:
    """The goal, or else the first tenth of a kilogram inside the healthy range."""
    lowest = healthy_kg(height_cm)
    return goal_kg if goal_kg >= lowest else math.ceil(round(lowest * 10, 6)) / 10


def reasons(
    age: int | None, weight_kg: float | None, height_cm: float | None, flags: Iterable[str]
) -> tuple[str, ...]:
    """Which of CODES apply, as far as the facts are known."""
    applies = (
        age and age < ADULT_AGE,
        weight_kg and height_cm and weight_kg < healthy_kg(height_cm),
        health_flags.conditions(flags),
    )
    return tuple(code for code, holds in zip(CODES, applies) if holds)
