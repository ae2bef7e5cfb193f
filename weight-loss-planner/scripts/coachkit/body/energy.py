"""BMI, and what a body burns."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple, TypedDict

from coachkit.body import protection
from coachkit.parsing import vocabulary
from coachkit.parsing.vocabulary import Activity

KCAL_PER_KG = 7700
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
_HEAVIEST_CHILD_BMI = 25  # The child's formula was fitted to children of a healthy weight.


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


def bmi_at_age(
    weight_kg: float, height_cm: float, standard: str, age: int | None
) -> tuple[float, str | None]:
    """As `classified_bmi`, but a minor's has no class, since the classes are for adults."""
    index, name = classified_bmi(weight_kg, height_cm, standard)
    return index, None if protection.is_minor(age) else name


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


def _child_tdee(person: Body, activity: Activity) -> int:
    """The Institute of Medicine's estimated energy requirement for ages 9 to 18 (2005)."""
    kg = min(person.weight_kg, weight_at_bmi(_HEAVIEST_CHILD_BMI, person.height_cm))
    metres, level = person.height_cm / 100, min(vocabulary.ACTIVITY_LEVELS.index(activity), 3)
    boy = 88.5 - 61.9 * person.age + (1, 1.13, 1.26, 1.42)[level] * (26.7 * kg + 903 * metres)
    girl = 135.3 - 30.8 * person.age + (1, 1.16, 1.31, 1.56)[level] * (10 * kg + 934 * metres)
    growth = 25
    return round({"male": boy, "female": girl, "other": (boy + girl) / 2}[person.sex] + growth)


def daily_burn(person: Body, activity: Activity, body_fat_pct: float | None = None) -> int:
    """The TDEE by formula. A minor's is the larger of the adult's and the child's."""
    adult = tdee(bmr(person, body_fat_pct), activity)
    return max(adult, _child_tdee(person, activity)) if protection.is_minor(person.age) else adult


def activity_from_steps(steps: float | None) -> Activity:
    if steps is None:
        return DEFAULT_ACTIVITY
    return vocabulary.ACTIVITY_LEVELS[bisect_right(_STEP_BOUNDS, steps)]


def calorie_range(kcal: int) -> Span:
    return {"min": kcal - RANGE_KCAL, "max": kcal + RANGE_KCAL}
