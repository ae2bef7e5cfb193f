"""The one way to make a plan. Every command that gives a calorie target for a person uses it."""

from __future__ import annotations

from datetime import date, timedelta
from typing import NamedTuple

from coachkit.body import energy, light_days, macros, protection
from coachkit.body.baseline import Baseline
from coachkit.body.conditions import Condition
from coachkit.body.light_days import LightDays
from coachkit.body.macros import MacrosJson
from coachkit.body.own_targets import OwnTargets
from coachkit.command.errors import CoachError
from coachkit.parsing.vocabulary import Activity, DietMode, Intent
from coachkit.records import plan_intent
from coachkit.records.plan_file import Maintenance
from planner import own_limits, pace, safety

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
    dislikes: tuple[str, ...] = ()
    own: OwnTargets = OwnTargets()  # As asked for. Own calories outrank a pace and a deadline.
    keeps_calories: bool = False  # Whether those calories are the saved plan's, and no new wish.
    is_measured: bool = False  # Whether `tdee` is from their logs.

    @property
    def needs(self) -> int:
        """The kcal that keep their weight. What the logs show includes any milk that they make."""
        return self.tdee if self.is_measured else protection.needs(self.tdee, self.conditions)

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
    own: OwnTargets = OwnTargets()  # The request's, made safe.
    agreed_rate_kg: float | None = None  # The chosen pace after any cap, which later plans keep.

    def noting(self, *codes: str) -> Plan:
        return self._replace(safety=(*self.safety, *codes))

    @property
    def floor(self) -> int:
        return pace.calorie_floor(self.request.bmr)

    @property
    def least_cal(self) -> int:
        """The lowest mean at which no day of the week is under the floor."""
        return self.floor + (self.own.higher_days.saved_kcal if self.own.higher_days else 0)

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
    def day_targets(self) -> list[int]:
        """The kcal of each day from Monday."""
        kcal, higher = self.target.daily_cal, self.own.higher_days
        if week := self.week:
            return [week.light_kcal if n in week.weekdays else week.regular_kcal for n in range(7)]
        return [higher.kcal_on(n, kcal) if higher else kcal for n in range(7)]

    @property
    def eater(self) -> macros.Eater:
        body, named = self.request.person, self.request.conditions
        return macros.Eater(body.weight_kg, self.pursued_goal_kg, body.height_cm, body.age, named)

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
    needs = request.needs
    change = {"maintain": 0, "recomp": -RECOMP_DEFICIT, "gain": pace.deficit_for(GAIN_RATE_KG)}
    kcal = max(needs + change[intent], floor)
    clamped = kcal != needs + change[intent]
    if intent == "gain":
        return pace.Target(kcal, needs - kcal, pace.rate_for(needs - kcal), clamped)
    return pace.Target(kcal, max(needs - kcal, 0) if intent == "recomp" else None, None, clamped)


def _target_of(kcal: int, plan: Plan) -> pace.Target:
    """The deficit and the pace that these kcal give. Both are None if they lead the wrong way."""
    deficit = plan.request.needs - kcal
    if (plan.intent == "lose" and deficit > 0) or (plan.intent == "gain" and deficit < 0):
        return pace.Target(kcal, deficit, pace.rate_for(deficit))
    return pace.Target(kcal, max(deficit, 0) if plan.intent == "recomp" else None)


def _moved_to(kcal: int, plan: Plan) -> Plan:
    own = plan.own._replace(calories=kcal if plan.own.calories else None)
    return plan._replace(target=_target_of(kcal, plan), own=own)


def _at_pace(plan: Plan, available_weeks: float | None) -> Plan:
    """The plan with the target that their pace, their deadline or the table gives."""
    request = plan.request
    distance = plan_intent.distance(plan.intent, request.person.weight_kg, plan.goal_kg)
    chosen = request.rate_kg if plan.intent == "lose" else None
    if plan.intent == "lose" and available_weeks:
        if distance is None:
            raise CoachError("--deadline needs a goal weight; give one.", "missing_field")
        chosen = max(round(distance / available_weeks, 2), pace.SLOWEST_KG)
    if chosen and chosen > request.fastest_kg:
        plan = plan.noting("pace_capped")
    rate = min(chosen or pace.recommended(distance).default, request.fastest_kg)
    target = _target(plan.intent, request, rate)
    agreed = target.rate_kg if chosen else None
    return plan._replace(target=target, chosen_rate_kg=chosen, agreed_rate_kg=agreed)


def _at_own_calories(plan: Plan, asked: int) -> Plan:
    request, needs = plan.request, plan.request.needs
    if request.keeps_calories and plan.intent != request.intent and asked < needs:
        return _at_pace(plan, None)  # They chose the figure for a deficit that a ruling has ended.
    must_hold = plan.is_protected or safety.is_at_lowest(request.person, request.bmi_standard)
    safe_deficit = 0 if must_hold else pace.deficit_for(request.fastest_kg)
    kcal = own_limits.calories(asked, plan.intent, needs, plan.floor, safe_deficit)
    target = _target_of(kcal, plan)._replace(floor_clamped=asked < kcal == plan.floor)
    leads_nowhere = plan.intent in ("lose", "gain") and target.deficit is None
    if leads_nowhere and not request.keeps_calories:
        return _at_pace(plan._replace(intent="maintain").noting("calories_maintain"), None)
    plan = plan.noting(*own_limits.codes_for("calories", asked, kcal))
    if must_hold and asked < kcal:
        # Keeping the raised figure as their own would stop it from following their needs.
        return _at_pace(plan, None)
    return plan._replace(target=target, own=OwnTargets(kcal))


def _held(plan: Plan) -> Plan:
    """While an alert stands, the target goes no lower than the present one."""
    if plan.target.daily_cal >= plan.request.held_cal:
        return plan
    return _moved_to(plan.request.held_cal, plan).noting("target_held")


def _with_higher_days(plan: Plan) -> Plan:
    request, asked = plan.request, plan.request.own.higher_days
    if asked is None:
        return plan
    if plan.week:
        return plan.noting("higher_days_fasting")
    if protection.needs_equal_days(request.conditions, plan.is_protected):
        return plan.noting("higher_days_unsafe")
    days = own_limits.higher_days(asked, plan.target, plan.floor)
    plan = plan._replace(own=plan.own._replace(higher_days=days))
    if days != asked:
        plan = plan.noting("higher_days_eased" if days else "higher_days_no_room")
    if plan.target.daily_cal >= plan.least_cal:
        return plan
    return plan._replace(target=_target_of(plan.least_cal, plan)).noting("higher_days_floor")


def _with_own_protein(plan: Plan) -> Plan:
    if (asked := plan.request.own.protein_g) is None:
        return plan
    if (grams := plan.eater.safe_protein(asked)) is None:
        return plan.noting("protein_set")
    plan = plan._replace(own=plan.own._replace(protein_g=grams))
    return plan.noting(*own_limits.codes_for("protein", asked, grams))


def _with_date(plan: Plan, available_weeks: float | None) -> Plan:
    rate_kg, weeks = plan.target.rate_kg, None
    distance = plan_intent.distance(plan.intent, plan.request.person.weight_kg, plan.goal_kg)
    if distance and rate_kg:
        weeks = round(distance / rate_kg, 1)
        if available_weeks and rate_kg == plan.chosen_rate_kg:
            # The pace was rounded from the deadline, which is therefore the truer date.
            weeks = round(available_weeks, 1)
    is_too_slow = rate_kg is not None and not round(rate_kg, 2)
    if is_too_slow or (weeks or 0) > LONGEST_WEEKS:
        return plan.noting("timeline_too_long")
    if weeks is None:
        return plan
    return plan._replace(weeks=weeks, completion=plan.made_on + timedelta(days=round(weeks * 7)))


def make(request: Request, today: date) -> Plan:
    intent, goal_kg, codes = safety.rule_on(
        request.person, request.intent, request.goal_kg, request.bmi_standard
    )
    available = weeks_until(request.deadline, today) if request.deadline else None
    plan = Plan(request, today, intent, goal_kg, pace.Target(request.tdee), None, None, None, codes)
    asked = request.own.calories
    plan = _at_pace(plan, available) if asked is None else _at_own_calories(plan, asked)
    for rule in (_held, _with_higher_days, _with_own_protein):
        plan = rule(plan)
    return _with_date(plan, available)


def at_calories(plan: Plan, kcal: int) -> Plan:
    """The same plan on the same expenditure at another target, with no day under the floor."""
    if (kcal := max(kcal, plan.least_cal)) == plan.target.daily_cal:
        return plan
    codes = tuple(code for code in plan.safety if code != "timeline_too_long")
    moved = _moved_to(kcal, plan._replace(weeks=None, completion=None, safety=codes))
    asked = plan.request.own.higher_days
    if asked and kcal - asked.saved_kcal >= plan.floor:
        # Higher days that were trimmed to suit the other target fit this one whole.
        codes = tuple(code for code in codes if not code.startswith("higher_days_"))
        moved = _with_higher_days(moved._replace(safety=codes))
    return _with_date(moved, None)


def macro_targets(plan: Plan) -> MacrosJson:
    kcal = plan.target.daily_cal
    result = macros.for_eater(kcal, plan.eater, plan.diet_mode, plan.meals, plan.own.protein_g)
    if week := plan.week:
        result["five_two"] = {
            "light_day_cal": week.light_kcal,
            "regular_day_cal": week.regular_kcal,
        }
    return result
