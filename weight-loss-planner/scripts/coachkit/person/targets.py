"""The target of a day. The diary, the badges, the weekly report and the card all ask here."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from coachkit.body import alerts, light_days, macros, protection
from coachkit.body.macros import Grams, MacrosJson
from coachkit.body.own_targets import OwnTargets
from coachkit.command.errors import warn
from coachkit.records import plan_intent
from coachkit.records.plan_history import DatedPlan

if TYPE_CHECKING:
    from coachkit.person.facts import Person

# Needs move with every weigh-in. A plan with no deficit stands until it is this far under them.
_DRIFT_KCAL = 50


class DayTarget(NamedTuple):
    calories: int
    ranges: tuple[tuple[float, float], ...]  # Around `calories`; then 5:2's other figure, if open.
    floor: float  # A day under this is too little, whatever the range allows.
    protein: Grams | None
    plan: DatedPlan  # The plan in force, as protection has changed it.
    carbs: Grams | None = None

    def range_for(self, eaten: float) -> tuple[float, float]:
        """The range that holds these kcal, or else the day's own."""
        holding = (each for each in self.ranges if each[0] <= eaten <= each[1])
        return next(holding, self.ranges[0])

    def fits(self, eaten: float) -> bool:
        low, high = self.range_for(eaten)
        return max(low, self.floor) <= eaten <= high


class Targets:
    def __init__(self, person: Person) -> None:
        self._person, self._timeline = person, person.timeline

    def on(self, day: date) -> DayTarget | None:
        """None if no plan was in force on that day."""
        plan = self._timeline.on(day)
        if plan is None:
            return None
        plan = self._protected(plan, day)
        if plan.kcal < protection.LEAST_KCAL and day >= self._person.diary_day():
            least = protection.LEAST_KCAL
            warn(f"The saved target is under {least:,} kcal, which is not safe. Make a new plan.")
        return self._target(plan, day)

    @cached_property
    def today(self) -> DayTarget | None:
        return self.on(self._person.diary_day())

    def for_badges(self, day: date) -> DayTarget | None:
        """As `on`, but a day before the first plan is held to the present one."""
        return self.on(day) or (self.today and self._target(self.today.plan, day))

    def departures_from_the_plan(self) -> list[DatedPlan]:
        """The present plan as protection or the diet mode has changed it, from each such day."""
        if not self._person.plan.daily_kcal:
            return []
        plan = self._timeline.plans[-1]
        weighed = (date.fromordinal(point.day) for point in self._person.logs.readings)
        days = [day for day in weighed if day > plan.since] if self._has_been_underweight else []
        departures, before = [], plan
        for day in (plan.since, *days):
            if (followed := self._protected(plan, day)) != before:
                departures.append(followed._replace(since=min(day, self._person.diary_day())))
                before = followed
        return departures

    @cached_property
    def floor(self) -> float:
        return alerts.least_intake(self._person.bmr)

    def _target(self, plan: DatedPlan, day: date) -> DayTarget:
        kcal, ranges = plan.kcal, [plan.calorie_range or plan_intent.range_around(plan.kcal)]
        if week := plan.light_days:
            figures = [week.regular_kcal]
            if self._light_days_before(day, week) < light_days.EACH_WEEK:
                figures.insert(0 if day.weekday() in week.weekdays else 1, week.light_kcal)
            kcal, ranges = figures[0], [plan_intent.range_around(each) for each in figures]
        elif higher := plan.own.higher_days:
            kcal = higher.kcal_on(day.weekday(), plan.kcal)
            ranges = [plan_intent.range_around(kcal)]
        grams = self._macros(plan)
        protein, carbs = (grams["protein"], grams["carb"]) if grams else (None, None)
        return DayTarget(kcal, tuple(ranges), self.floor, protein, plan, carbs)

    def _light_days_before(self, day: date, week: light_days.LightDays) -> int:
        """How many earlier days of its week were eaten as light days.

        Where the two ranges overlap, a day that fits both is light only if it was named so.
        """
        eaten = self._person.logs.intake(day - timedelta(1), day.weekday(), self._person.main_meals)
        lightest_regular = plan_intent.range_around(week.regular_kcal)[0]
        heaviest_light = plan_intent.range_around(week.light_kcal)[1]
        return sum(
            kcal <= heaviest_light and (kcal < lightest_regular or each.weekday() in week.weekdays)
            for each, kcal in eaten.items()
        )

    def _macros(self, plan: DatedPlan) -> MacrosJson | None:
        """The plan's ranges, for their weight of today."""
        person = self._person
        if (kg := person.weight_kg) is None:
            return None
        named, is_protected = person.conditions, bool(person.protections)
        mode = macros.mode_for(person.diet_mode, person.intent, named, is_protected)
        goal_kg = plan_intent.pursued(person.intent, kg, person.goal_kg)
        eater = macros.Eater(kg, goal_kg, person.height_cm, person.age, named)
        return macros.for_eater(plan.kcal, eater, mode, 3, plan.own.protein_g)

    # What protection makes of a plan.

    def _burn(self, plan: DatedPlan) -> int | None:
        """The expenditure that a plan rests on."""
        if plan.deficit is not None:
            return plan.kcal + plan.deficit
        return self._person.baseline.tdee if self._person.baseline else None

    def _week_around(self, plan: DatedPlan) -> light_days.LightDays | None:
        burn, bmr = self._burn(plan), self._person.bmr
        if burn is None or bmr is None:
            return None
        chosen = plan.light_days or self._person.plan.light_days
        weekdays = chosen.weekdays if chosen else light_days.USUAL
        return light_days.around(plan.kcal, protection.calorie_floor(bmr), burn, weekdays)

    def _with_light_days(self, plan: DatedPlan) -> DatedPlan:
        """The diet mode is in the profile, and may have been chosen or ended since the plan."""
        mode = self._person.diet_mode
        if mode is None:
            return plan
        week = (plan.light_days or self._week_around(plan)) if mode == "if_5_2" else None
        own = plan.own._replace(higher_days=None) if week else plan.own
        return plan._replace(light_days=week, own=own)

    def _protected(self, stored: DatedPlan, day: date) -> DatedPlan:
        """The present plan, raised to what is safe. The history has earlier ones as followed."""
        if stored is not self._timeline.plans[-1]:
            return stored
        person, plan, named = self._person, self._with_light_days(stored), self._person.conditions
        has_no_deficit = self._has_no_deficit_on(day)
        if protection.needs_equal_days(named, has_no_deficit):
            plan = plan._replace(light_days=None, own=plan.own._replace(higher_days=None))

        if has_no_deficit:
            if plan.intent in ("lose", "recomp"):  # They chose these before they were protected.
                plan = plan._replace(own=OwnTargets())
            if burn := person.baseline.tdee if person.baseline else self._burn(plan):
                needs = protection.needs(burn, named)
                slack = _DRIFT_KCAL if plan.intent in ("maintain", "gain") else 1
                if needs - plan.kcal >= slack:
                    own = OwnTargets(protein_g=plan.own.protein_g)
                    return DatedPlan(plan.since, needs, "maintain", own=own)
        elif protection.needs_slow_pace(named) and (burn := self._burn(plan)):
            most = protection.CLINICAL_DEFICIT_KCAL
            if burn - plan.kcal > most:
                plan = plan._replace(kcal=burn - most, deficit=most, calorie_range=None)
                return plan._replace(light_days=plan.light_days and self._week_around(plan))
        return plan

    @cached_property
    def _underweight_kg(self) -> float:
        return protection.underweight_kg(self._person.height_cm or 0, self._person.age)

    @cached_property
    def _has_been_underweight(self) -> bool:
        return any(point.kg < self._underweight_kg for point in self._person.logs.readings)

    def _has_no_deficit_on(self, day: date) -> bool:
        """A low weight protects the days on which they had it. Any other protection is undated."""
        person = self._person
        is_undated = person.disputed_weight or set(person.protections) - {"underweight"}
        if is_undated or day >= person.diary_day() or not self._has_been_underweight:
            return bool(person.protections)
        return person.logs.was_under(self._underweight_kg, day)
