"""The one way to make a plan. Every command that gives a calorie target for a person uses it."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Any, NamedTuple

from coachkit.body import energy
from coachkit.command.errors import CoachError
from planner import macros, pace, safety

RECOMP_DEFICIT = 200
GAIN_RATE_KG = 0.25
LONGEST_WEEKS = 260


class Request(NamedTuple):
    """A person's wish, and the energy figures to anchor it on."""

    person: energy.Person
    tdee: int
    bmr: float
    intent: str = "lose"
    goal_kg: float | None = None
    rate_kg: float | None = None
    deadline: date | None = None
    activity: str = energy.DEFAULT_ACTIVITY
    activity_assumed: bool = False
    daily_steps: int | None = None
    diet_mode: str | None = None
    meals: int = 3
    bmi_standard: str = "who"


class Plan(NamedTuple):
    request: Request
    made_on: date
    intent: str
    goal_kg: float | None
    target: pace.Target
    chosen_rate_kg: float | None  # What the person's pace or deadline asks for, before any cap.
    weeks: float | None
    completion: date | None
    safety: tuple[str, ...]

    @property
    def floor(self) -> int:
        return pace.calorie_floor(self.request.bmr)

    @property
    def to_lose_kg(self) -> float | None:
        weight = self.request.person.weight_kg
        return _distance(self.intent, weight, self.goal_kg) if self.intent == "lose" else None

    @property
    def needs_goal(self) -> bool:
        """Whether a goal weight is all that stands between the person and a date."""
        has_pace = self.intent in ("lose", "gain") and "timeline_too_long" not in self.safety
        return has_pace and self.goal_kg is None

    @property
    def pursued_goal_kg(self) -> float | None:
        """The goal, unless this plan does not move towards it."""
        weight = self.request.person.weight_kg
        idle = self.intent != "recomp" and _distance(self.intent, weight, self.goal_kg) is None
        return None if idle else self.goal_kg


def _distance(intent: str, weight_kg: float, goal_kg: float | None) -> float | None:
    """Kilograms to go, or None if there is no goal in the direction of the intent."""
    direction = {"lose": -1, "gain": 1}.get(intent, 0)
    distance = 0 if goal_kg is None else round((goal_kg - weight_kg) * direction, 1)
    return distance if distance > 0 else None


def weeks_until(deadline: date, today: date) -> float:
    if deadline <= today:
        message = f"--deadline must be after today, {today}, not {deadline}."
        raise CoachError(message, "deadline_past")
    return (deadline - today).days / 7


def _target(intent: str, tdee: int, floor: int, rate_kg: float) -> pace.Target:
    if intent == "lose":
        return pace.losing_target(tdee, rate_kg, floor)
    change = {"maintain": 0, "recomp": -RECOMP_DEFICIT, "gain": pace.deficit_for(GAIN_RATE_KG)}
    kcal = max(tdee + change[intent], floor)
    clamped = kcal != tdee + change[intent]
    if intent == "gain":
        return pace.Target(kcal, tdee - kcal, pace.rate_for(tdee - kcal), clamped)
    return pace.Target(kcal, max(tdee - kcal, 0) if intent == "recomp" else None, None, clamped)


def make(request: Request, today: date) -> Plan:
    intent, goal_kg, codes = safety.rule_on(request.person, request.intent, request.goal_kg)
    distance = _distance(intent, request.person.weight_kg, goal_kg)
    available = weeks_until(request.deadline, today) if request.deadline else None

    chosen = request.rate_kg if intent == "lose" else None
    if intent == "lose" and available:
        if distance is None:
            raise CoachError("--deadline needs a goal weight; give one.", "missing_field")
        chosen = max(round(distance / available, 2), pace.SLOWEST_KG)
    if chosen and chosen > pace.FASTEST_KG:
        codes += ("pace_capped",)
    rate = chosen or pace.recommended(distance).default
    target = _target(intent, request.tdee, pace.calorie_floor(request.bmr), rate)

    weeks = completion = None
    if distance and target.rate_kg:
        weeks = round(distance / target.rate_kg, 1)
        if available and target.rate_kg == chosen:
            # The pace was rounded from the deadline, which is therefore the truer date.
            weeks = round(available, 1)
    if (target.rate_kg is not None and not round(target.rate_kg, 2)) or (
        weeks or 0
    ) > LONGEST_WEEKS:
        weeks, codes = None, (*codes, "timeline_too_long")
    if weeks is not None:
        completion = today + timedelta(days=round(weeks * 7))
    return Plan(request, today, intent, goal_kg, target, chosen, weeks, completion, codes)


def macro_targets(plan: Plan) -> dict[str, Any]:
    request, kcal = plan.request, plan.target.daily_cal
    mode = request.diet_mode or (
        "high_protein" if plan.intent in ("recomp", "gain") else "balanced"
    )
    reference_kg = plan.pursued_goal_kg or request.person.weight_kg
    result = macros.targets(kcal, reference_kg, request.person.height_cm, mode, request.meals)
    if mode == "if_5_2":
        result["five_two"] = macros.five_two_week(kcal, plan.floor, request.tdee)
    return result
