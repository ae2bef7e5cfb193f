"""The planner's reply, as the skills that call it read it."""

from __future__ import annotations

from typing import Literal, TypedDict

from coachkit.body.conditions import Condition
from coachkit.body.macros import MacrosJson
from coachkit.parsing.vocabulary import Intent


class BmiJson(TypedDict):
    bmi_standard: str
    bmi_current: float
    bmi_current_class: str | None  # None for a minor.
    bmi_target: float | None
    bmi_target_class: str | None


class OutcomeJson(BmiJson):
    """The keys that every reply with a plan in it shares."""

    intent: Intent
    requested_intent: Intent
    safety: list[str]
    goal_weight_kg: float | None
    requested_goal_weight_kg: float | None
    to_lose_kg: float | None
    bmr: float
    calorie_floor: int
    macros: MacrosJson


class PaceJson(TypedDict):
    daily_cal: int
    daily_deficit: int | None
    floor_clamped: bool
    rate_kg_per_week: float | None
    rate_lbs_per_week: float | None
    weeks: float | None
    estimated_completion: str | None


class SampleItemJson(TypedDict):
    food_id: str
    name: str
    portion: str  # As the person would measure it.
    grams: float
    calories: int
    protein: float
    fat: float
    carbs: float


class SampleMealJson(TypedDict):
    meal: str
    text: str  # The meal as a sentence, with its portions.
    calories: int
    items: list[SampleItemJson]


class PlanJson(OutcomeJson, PaceJson):
    date: str
    language: str  # With no region or script: callers know every Chinese as `zh`.
    catalogue: str
    units: Literal["imperial", "metric"]
    unit: str
    us_style: bool
    sex: str
    age_years: int
    height_cm: float
    weight_kg: float
    daily_steps: int | None
    activity: str
    activity_assumed: bool
    tdee: int
    reason: str
    timeline_locked: bool
    pursued_goal_weight_kg: float | None
    conditions: list[Condition]
    hide_numbers: bool
    avoid_weight_focus: bool
    notes: list[str]  # The sentences for `safety`, the most important first.
    food_restrictions: list[str]
    allergies: list[str]  # The health flags that tell of a food allergy.
    dislikes: list[str]
    light_days: list[str] | None  # Those of a 5:2 plan, such as `mon`.
    higher_days: list[str] | None
    day_targets: dict[str, int]  # From `mon` to `sun`. Their mean is `daily_cal`.
    own_calories: int | None  # As they stand once made safe; None where the planner chose.
    own_protein_g: int | None
    under_way: bool  # Whether a saved plan's person is past their first week.
    personal_day: bool  # Whether a day was to be fitted, so that the standard one will not do.
    sample_meals: list[SampleMealJson] | None


class PlanReply(TypedDict):
    plan: PlanJson
    plan_markdown: str
    conditions: list[Condition]
    unclassified_flags: list[str]
    hide_numbers: bool


class HandoffJson(TypedDict):
    """What a hand-off gave that its plan does not show, as it was understood."""

    country: str
    language: str | None
    health_flags: list[str]
    diet_mode: str | None
    meals_per_day: int | None


class HandoffReply(PlanReply):
    handoff: HandoffJson


def catalogue_of(plan: PlanJson) -> str:
    """A plan that 1.0.0 made has only its language."""
    return plan.get("catalogue", plan["language"])
