"""BMI, and what a body burns."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple, TypedDict

from coachkit.body import protection
from coachkit.parsing import vocabulary
from coachkit.parsing.vocabulary import Activity

OBESE_BMI = 30
BMI_CLASSES = {
    "who": (
        (protection.LOWEST_HEALTHY_BMI, 25, OBESE_BMI, 35, 40),
        (
            "Underweight",
            "Normal weight",
            "Overweight",
            "Obese (Class I)",
            "Obese (Class II)",
            "Obese (Class III)",
        ),
    ),
    "asian": (
        (protection.LOWEST_HEALTHY_BMI, 24, 28),
        ("Underweight", "Normal weight", "Overweight", "Obese"),
    ),
}
MULTIPLIERS: dict[str, float] = dict(
    zip(vocabulary.ACTIVITY_LEVELS, (1.2, 1.375, 1.55, 1.725, 1.9))
)
SEX_OFFSETS = {"male": 5, "female": -161, "other": -78}
DEFAULT_ACTIVITY: Activity = "lightly_active"
RANGE_KCAL = 100

_ASIAN_COUNTRIES = ("CN", "TW", "HK", "MO", "SG", "JP", "KR")
_ASIAN_LANGUAGES = ("zh", "ja", "ko")
_STEP_BOUNDS = (5000, 8000, 12000)


class Body(NamedTuple):
    weight_kg: float
    height_cm: float
    age: int
    sex: str
    health_flags: tuple[str, ...] = ()  # Free text, or the names of conditions.


class Span(TypedDict):
    min: int
    max: int


def bmi(weight_kg: float, height_cm: float) -> float:
    return weight_kg / (height_cm / 100) ** 2


def weight_at_bmi(index: float, height_cm: float) -> float:
    return index * (height_cm / 100) ** 2


def classified_bmi(weight_kg: float, height_cm: float, standard: str) -> tuple[float, str]:
    """BMI to one decimal, and the class of that rounded figure, so that the two agree."""
    rounded = round(bmi(weight_kg, height_cm), 1)
    bounds, names = BMI_CLASSES[standard]
    return rounded, names[bisect_right(bounds, rounded)]


def bmi_standard(country: str, language_tag: str) -> str:
    return "asian" if country in _ASIAN_COUNTRIES or language_tag in _ASIAN_LANGUAGES else "who"


def bmr(person: Body, body_fat_pct: float | None = None) -> float:
    """Mifflin-St Jeor, or Katch-McArdle when body fat is known."""
    if body_fat_pct is not None:
        return round(370 + 21.6 * person.weight_kg * (1 - body_fat_pct / 100), 1)
    size = 10 * person.weight_kg + 6.25 * person.height_cm
    return round(size - 5 * person.age + SEX_OFFSETS[person.sex], 1)


def tdee(resting_kcal: float, activity: str) -> int:
    return round(resting_kcal * MULTIPLIERS[activity])


def activity_from_steps(steps: float | None) -> Activity:
    if steps is None:
        return DEFAULT_ACTIVITY
    return vocabulary.ACTIVITY_LEVELS[bisect_right(_STEP_BOUNDS, steps)]


def calorie_range(kcal: int) -> Span:
    return {"min": kcal - RANGE_KCAL, "max": kcal + RANGE_KCAL}
