"""Who is never coached to eat less, and the limits that a condition or an age puts on a plan."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence

from coachkit.body import conditions
from coachkit.body.conditions import Condition
from coachkit.parsing import values, vocabulary
from coachkit.parsing.vocabulary import DietMode

ADULT_AGE = 18
LOWEST_HEALTHY_BMI = 18.5
# A healthy BMI is lower while someone grows. Under this one, a doctor is needed at any age from 13.
LOWEST_BMI_OF_A_MINOR = 16
CODES = ("minor", "underweight", "health_flag")

# Other skills match these two exact words in USER.md.
HISTORY_OF_ED = "history_of_ed"
AVOID_WEIGHT_FOCUS = "avoid_weight_focus"
# Stands for a flag that an older PLAN.md recorded without saying which it was.
UNNAMED_FLAG = "health_flag"

BREASTFEEDING_KCAL = 330
LEAST_KCAL = 1000
FASTEST_PACE_KG = 1.0
CLINICAL_PACE_KG = 0.5
CLINICAL_DEFICIT_KCAL = 550  # A day, at that pace.

_OLDER_AGE = 70
_LOWEST_BMI_WHEN_OLDER = {"who": 22, "asian": 20}
_RESTRICTIVE_MODES = ("keto", "low_carb", "if_16_8", "if_5_2")
_PROTEIN_PER_KG: dict[Condition, tuple[float, float, float]] = {
    "dialysis": (1.0, 1.1, 1.2),  # First, since it overrides kidney disease.
    "kidney_disease": (0.8, 0.8, 0.8),
}


def lowest_bmi(age: int | None, standard: str) -> float:
    """The lowest BMI that this person is coached to lose to."""
    return _LOWEST_BMI_WHEN_OLDER[standard] if (age or 0) >= _OLDER_AGE else LOWEST_HEALTHY_BMI


def calorie_floor(bmr: float) -> int:
    return max(round(bmr), LEAST_KCAL)


def healthy_kg(height_cm: float, bmi: float = LOWEST_HEALTHY_BMI) -> float:
    """The lowest healthy weight, free of floating-point dust."""
    return round(bmi * (height_cm / 100) ** 2, 6)


def is_minor(age: int | None) -> bool:
    return age is not None and age < ADULT_AGE


def underweight_kg(height_cm: float, age: int | None) -> float:
    """The weight under which someone is told that they are underweight."""
    return healthy_kg(height_cm, LOWEST_BMI_OF_A_MINOR if is_minor(age) else LOWEST_HEALTHY_BMI)


def safe_goal_kg(goal_kg: float, height_cm: float, bmi: float = LOWEST_HEALTHY_BMI) -> float:
    """The goal, or else the first tenth of a kilogram inside the healthy range."""
    lowest = healthy_kg(height_cm, bmi)
    return goal_kg if goal_kg >= lowest else math.ceil(round(lowest * 10, 6)) / 10


def parse_conditions(value: object, field: str) -> tuple[Condition, ...]:
    return tuple(conditions.parse(name, field) for name in vocabulary.texts(value, field))


def named_by(flags: Iterable[str]) -> tuple[Condition, ...]:
    found = {name for flag in flags for name in conditions.in_flag(flag)}
    return tuple(name for name in conditions.NAMES if name in found)


def avoids_weight_focus(flags: Collection[str]) -> bool:
    asked = any(AVOID_WEIGHT_FOCUS in values.slug(flag) for flag in flags)
    return asked or "eating_disorder" in named_by(flags)


def tokens(flags: Collection[str]) -> tuple[str, ...]:
    """All that matters in some flags, as words that a program can match."""
    return (*named_by(flags), AVOID_WEIGHT_FOCUS) if avoids_weight_focus(flags) else named_by(flags)


def with_tokens(flags: Sequence[str]) -> list[str]:
    """Flags as USER.md holds them: an eating disorder brings the words that other skills match."""
    needed = (HISTORY_OF_ED, AVOID_WEIGHT_FOCUS) if "eating_disorder" in named_by(flags) else ()
    return list(dict.fromkeys([*flags, *needed]))


def reasons(
    age: int | None, weight_kg: float | None, height_cm: float | None, flags: Iterable[str]
) -> tuple[str, ...]:
    """Which of CODES apply, as far as the facts are known."""
    flags = tuple(flags)
    applies = (
        is_minor(age),
        weight_kg and height_cm and weight_kg < underweight_kg(height_cm, age),
        UNNAMED_FLAG in flags or conditions.NO_DEFICIT.intersection(named_by(flags)),
    )
    return tuple(code for code, holds in zip(CODES, applies) if holds)


def needs(tdee: int, named: Collection[Condition]) -> int:
    """The kcal that keep this person's weight."""
    return tdee + BREASTFEEDING_KCAL if "breastfeeding" in named else tdee


def protein_per_kg(named: Collection[Condition]) -> tuple[float, float, float] | None:
    """The least, usual and most grams, where a condition sets them."""
    return next((grams for name, grams in _PROTEIN_PER_KG.items() if name in named), None)


def leaves_protein_to_team(age: int | None, named: Collection[Condition]) -> bool:
    """The kidney guidelines' figures are not for growth, pregnancy or breastfeeding."""
    needs_more = is_minor(age) or "pregnant" in named or "breastfeeding" in named
    return needs_more and protein_per_kg(named) is not None


def needs_equal_days(named: Collection[Condition], protected: bool) -> bool:
    """Whether eating less on some days than on others could do this person harm."""
    return protected or "glucose_lowering_drug" in named


def needs_slow_pace(named: Collection[Condition]) -> bool:
    return "glucose_lowering_drug" in named or protein_per_kg(named) is not None


def safe_mode(mode: DietMode, named: Collection[Condition], protected: bool) -> DietMode:
    """The diet mode, or `balanced` in place of one that could do this person harm."""
    too_strict = mode in _RESTRICTIVE_MODES and needs_equal_days(named, protected)
    too_rich = mode == "high_protein" and protein_per_kg(named) is not None
    return "balanced" if too_strict or too_rich else mode
