"""The one way to make a plan. Every command that gives a calorie target for a person uses it."""

from __future__ import annotations

from datetime import date, timedelta
from typing import NamedTuple

from coachkit.body import energy, light_days, macros, protection
from coachkit.body.baseline import Baseline
from coachkit.body.conditions import Condition
from coachkit.body.light_days import LightDays
from coachkit.body.macros import MacrosJson
from coachkit.command.errors import CoachError
from coachkit.parsing.vocabulary import Activity, DietMode, Intent
from coachkit.records import plan_intent
from coachkit.records.plan_file import Maintenance
from planner import pace, safety

RECOMP_DEFICIT = 200
GAIN_RATE_KG = 0.25
LONGEST_WEEKS = 260


class Request(NamedTuple):
    """A person's wish, and the energy figures to anchor it on."""

    person: energy.Body
    tdee: int
    bmr: float
    intent: Intent = "lose"
    goal_kg: float | None = None
    rate_kg: float | None = None
    deadline: date | None = None
    activity: Activity = energy.DEFAULT_ACTIVITY
    activity_assumed: bool = False
    daily_steps: int | None = None
    diet_mode: DietMode | None = None
    meals: int = 3
    bmi_standard: str = "who"
    food_restrictions: tuple[str, ...] = ()
    light_days: tuple[int, ...] = light_days.USUAL  # The weekdays, if the diet mode is 5:2.
    # The rest are known only in a workspace.
    baseline: Baseline | None = None  # Where `tdee` started from, if not from itself.
    held_cal: int = 0  # The present target, while an alert forbids a lower one.
    has_pursued_goal: bool = False  # A saved plan has led towards this goal.
    maintenance: Maintenance | None = None

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return protection.named_by(self.person.health_flags)

    @property
    def fastest_kg(self) -> float:
        is_slowed = protection.needs_slow_pace(self.conditions)
        return protection.CLINICAL_PACE_KG if is_slowed else pace.FASTEST_KG


class Plan(NamedTuple):
    request: Request
    made_on: date
    intent: Intent
    goal_kg: float | None
    target: pace.Target
    chosen_rate_kg: float | None  # What the person's pace or deadline asks for, before any cap.
    weeks: float | None
    completion: date | None
    safety: tuple[str, ...]
    saved_week: LightDays | None = None  # The figures of a 5:2 plan that is being read back.

    @property
    def floor(self) -> int:
        return pace.calorie_floor(self.request.bmr)

    @property
    def is_protected(self) -> bool:
        return bool(safety.protections(self.request.person))

    @property
    def diet_mode(self) -> DietMode:
        request = self.request
        return macros.mode_for(
            request.diet_mode, self.intent, request.conditions, self.is_protected
        )

    @property
    def meals(self) -> int:
        """Two meals go when their fast does, and an eating disorder calls for three."""
        request = self.request
        ends_fast = request.diet_mode == "if_16_8" and self.diet_mode != "if_16_8"
        return 3 if ends_fast or "eating_disorder" in request.conditions else request.meals

    @property
    def week(self) -> LightDays | None:
        """The light and the regular days, if it is a 5:2 plan."""
        if self.diet_mode != "if_5_2":
            return None
        kcal, request = self.target.daily_cal, self.request
        return self.saved_week or light_days.around(
            kcal, self.floor, request.tdee, request.light_days
        )

    @property
    def to_lose_kg(self) -> float | None:
        weight = self.request.person.weight_kg
        return (
            plan_intent.distance(self.intent, weight, self.goal_kg)
            if self.intent == "lose"
            else None
        )

    @property
    def needs_goal(self) -> bool:
        """Whether a goal weight is all that stands between the person and a date."""
        has_pace = self.intent in ("lose", "gain") and "timeline_too_long" not in self.safety
        return has_pace and self.goal_kg is None

    @property
    def pursued_goal_kg(self) -> float | None:
        """The goal, unless this plan does not move towards it."""
        return plan_intent.pursued(self.intent, self.request.person.weight_kg, self.goal_kg)


def weeks_until(deadline: date, today: date) -> float:
    if deadline <= today:
        message = f"--deadline must be after today, {today}, not {deadline}."
        raise CoachError(message, "deadline_past")
    return (deadline - today).days / 7


def _target(intent: Intent, request: Request, rate_kg: float) -> pace.Target:
    floor = pace.calorie_floor(request.bmr)
    if intent == "lose":
        return pace.losing_target(request.tdee, rate_kg, floor)
    needs = protection.needs(request.tdee, request.conditions)
    change = {"maintain": 0, "recomp": -RECOMP_DEFICIT, "gain": pace.deficit_for(GAIN_RATE_KG)}
    kcal = max(needs + change[intent], floor)
    clamped = kcal != needs + change[intent]
    if intent == "gain":
        return pace.Target(kcal, needs - kcal, pace.rate_for(needs - kcal), clamped)
    return pace.Target(kcal, max(needs - kcal, 0) if intent == "recomp" else None, None, clamped)


def _raised_to(kcal: int, intent: Intent, target: pace.Target) -> pace.Target:
    """A higher target, with the deficit and the pace that are left of the lower one's."""
    deficit = (target.deficit or 0) - (kcal - target.daily_cal)
    if intent == "gain" or deficit > 0:
        return pace.Target(kcal, deficit, target.rate_kg and pace.rate_for(deficit))
    # Someone who is losing too fast on this target is still on their way, whatever the sums say.
    return target._replace(daily_cal=kcal, floor_clamped=False)


def make(request: Request, today: date) -> Plan:
    person = request.person
    intent, goal_kg, codes = safety.rule_on(
        person, request.intent, request.goal_kg, request.bmi_standard
    )
    distance = plan_intent.distance(intent, person.weight_kg, goal_kg)
    available = weeks_until(request.deadline, today) if request.deadline else None

    chosen = request.rate_kg if intent == "lose" else None
    if intent == "lose" and available:
        if distance is None:
            raise CoachError("--deadline needs a goal weight; give one.", "missing_field")
        chosen = max(round(distance / available, 2), pace.SLOWEST_KG)
    if chosen and chosen > request.fastest_kg:
        codes += ("pace_capped",)
    rate = min(chosen or pace.recommended(distance).default, request.fastest_kg)
    target = _target(intent, request, rate)
    if target.daily_cal < request.held_cal:
        target, codes = _raised_to(request.held_cal, intent, target), (*codes, "target_held")
        if target.deficit is not None and intent != "gain":
            request = request._replace(tdee=target.daily_cal + target.deficit)

    weeks = completion = None
    if distance and target.rate_kg:
        weeks = round(distance / target.rate_kg, 1)
        if available and target.rate_kg == chosen:
            # The pace was rounded from the deadline, which is therefore the truer date.
            weeks = round(available, 1)
    is_too_slow = target.rate_kg is not None and not round(target.rate_kg, 2)
    if is_too_slow or (weeks or 0) > LONGEST_WEEKS:
        weeks, codes = None, (*codes, "timeline_too_long")
    if weeks is not None:
        completion = today + timedelta(days=round(weeks * 7))
    return Plan(request, today, intent, goal_kg, target, chosen, weeks, completion, codes)


def macro_targets(plan: Plan) -> MacrosJson:
    request, kcal = plan.request, plan.target.daily_cal
    result = macros.targets(
        kcal,
        plan.pursued_goal_kg or request.person.weight_kg,
        request.person.height_cm,
        plan.diet_mode,
        plan.meals,
        protection.protein_per_kg(request.conditions),
    )
    if week := plan.week:
        result["five_two"] = {
            "light_day_cal": week.light_kcal,
            "regular_day_cal": week.regular_kcal,
        }
    return result
