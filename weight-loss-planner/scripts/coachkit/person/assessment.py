"""How a person is doing. Every script takes its status, alerts, praise and dates from here."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from coachkit import language
from coachkit.body import alerts, energy, outlook, rebound, trend, weight_summary
from coachkit.body.alerts import REGAIN_KG, Alert, Code
from coachkit.body.expenditure import Estimate
from coachkit.body.weight_summary import Aim, Band, Summary
from coachkit.command.errors import CoachError, warn
from coachkit.person import eating
from coachkit.person.eating import Eating
from coachkit.records import alerts_said

if TYPE_CHECKING:
    from coachkit.person.facts import Person

_NEAR_GOAL_KG = 0.5
_FEEDING_LOWEST_BMI = 20
_SUMMARY_DAYS = 365
_QUIET_DAYS = 7
_FOOD_DAYS_TO_SHOW, _WEIGH_INS_TO_SHOW, _RECENT_DAYS_TO_SHOW = 14, 4, 10
_LEAST_DEFICIT_KCAL = 150
_WELL_OVER, _WELL_OVER_A_GUESS = 1.05, 1.1

# What the logs say of the present target.
Fit = Literal["fits", "learning", "eats_over", "eats_under", "not_moving", "falling"]


class Assessment:
    """Each verdict is worked out when it is first asked for."""

    def __init__(self, person: Person) -> None:
        self._person = person

    # The weight.

    @cached_property
    def left_on(self) -> date | None:
        """Their last ordinary day, while they are away or in their first week back."""
        person, today = self._person, self._person.today
        if person.away.covers(today) or person.away.is_first_week_back(today):
            return max(
                leave.start for leave in person.away.leaves if leave.start <= today
            ) - timedelta(1)
        unannounced = rebound.left_on(person.logs.readings, today.toordinal())
        return date.fromordinal(unannounced) if unannounced else None

    @property
    def is_settling(self) -> bool:
        return self.left_on is not None

    def _band(self, goal_kg: float | None) -> Band | None:
        person = self._person
        if person.maintenance is None:
            return None
        since, kg = person.maintenance
        at_goal = False
        if goal_kg:
            readings = person.logs.readings
            is_past = bool(readings) and (readings[0].kg - goal_kg) * (kg - goal_kg) < 0
            is_near = abs(kg - goal_kg) <= _NEAR_GOAL_KG
            at_goal = is_past or is_near or "goal_reached" in person.plan.safety
        return Band(since, kg - REGAIN_KG, kg + REGAIN_KG, at_goal)

    def _may_lose_kg(self, band: Band | None) -> float | None:
        """The weekly loss that is harmless, for someone who should not be losing."""
        person, kg = self._person, self._person.weight_kg
        if person.protections:
            bmi = energy.bmi(kg, person.height_cm) if kg and person.height_cm else 0
            only_feeds = person.protections == ("health_flag",) and not (
                {"pregnant", "eating_disorder"} & {*person.conditions}
            )
            if only_feeds and "breastfeeding" in person.conditions and bmi >= _FEEDING_LOWEST_BMI:
                return alerts.UNPLANNED_WHILE_FEEDING_KG
            return alerts.UNPLANNED_KG
        # Someone who has passed their goal, with no new plan yet, should be holding it too.
        held_kg = person.goal_kg if person.intent == "lose" else None
        if person.intent == "maintain":
            held_kg = person.plan.weight_kg or person.goal_kg
        lowest = band.low_kg if band else held_kg and held_kg - REGAIN_KG
        return alerts.UNPLANNED_KG if kg and lowest and kg < lowest else None

    @cached_property
    def _aim_of_the_plan(self) -> Aim:
        person, now_kg = self._person, self._person.logs.weight_kg
        intent = "maintain" if person.intent == "recomp" else person.intent
        goal_kg = person.goal_kg if intent != "maintain" or person.has_pursued_goal else None
        band = self._band(goal_kg)
        is_above = bool(band and now_kg and round(now_kg - band.high_kg, 2) > 0)
        return Aim(
            intent,
            goal_kg,
            pace_kg=person.plan.rate_kg,
            protected=bool(person.protections),
            lowest_kg=person.lowest_kg,
            band=band,
            regained=is_above and not person.avoid_weight_focus,
            avoid_weight_focus=person.avoid_weight_focus,
            hide_numbers=person.hide_numbers,
            may_lose_kg=self._may_lose_kg(band),
            is_settling=self.is_settling,
            is_spared=self.is_settling and not (person.limits or person.away.covers(person.today)),
            is_shedding_water=intent != "gain"
            and bool(
                rebound.left_on(person.logs.readings, person.today.toordinal(), trend.RATE_DAYS)
            ),
            was_lately_away=any(
                person.away.covers(person.today - timedelta(ago))
                for ago in range(weight_summary.PLATEAU_SPAN_DAYS)
            ),
        )

    @cached_property
    def aim(self) -> Aim:
        ate = self.eating if self._person.intent == "lose" else None
        burn = self.expenditure if ate and ate.over_target > _LEAST_DEFICIT_KCAL else None
        return self._aim_of_the_plan._replace(
            is_under_eating="under_eating" in self.codes,
            eats_all_they_burn=bool(burn and burn.deficit_kcal < _LEAST_DEFICIT_KCAL),
        )

    def summary_on(self, day: date, days: int | None = _SUMMARY_DAYS) -> Summary:
        """The trend as it stood on a day, from its last `days` of weigh-ins or from all."""
        logs = self._person.logs
        readings = logs.readings_until(day)
        if days and readings:
            readings = [point for point in readings if readings[-1].day - point.day <= days]
        return weight_summary.of_readings(readings, day, self.aim, logs.weight_on(day))

    @cached_property
    def summary(self) -> Summary:
        return self.summary_on(self._person.today)

    # Alerts and praise.

    @cached_property
    def _losses(self) -> list[Code]:
        """These hold the target and stop praise, even in a week when they are not raised."""
        person, aim = self._person, self._aim_of_the_plan
        return list(weight_summary.alarming_losses(person.logs.readings, person.today, aim))

    @cached_property
    def codes(self) -> list[Code]:
        """The alerts that stand, the most urgent first."""
        person, aim = self._person, self._aim_of_the_plan
        losses = [] if aim.is_spared else self._losses
        is_at_risk = aim.protected or "fast_loss" in losses or eating.has_little_appetite(person)
        is_low = eating.full_days_are_low(person) or (
            eating.no_day_is_enough(person)
            and (is_at_risk or not eating.is_known_to_log_in_part(person))
        )
        found: list[Code] = ["under_eating", *losses] if is_low else [*losses]
        return [*found, "regain"] if aim.regained and not aim.is_settling else found

    @property
    def holds_target(self) -> bool:
        """Whether an alert forbids a lower target, even one that they ask for.

        An unprotected adult who has left their band may mean to, and may set a new goal.
        """
        holding = {*self.codes, *self._losses}.intersection(alerts.HOLDING)
        return bool(holding if self.aim.protected else holding - {"unplanned_loss"})

    @cached_property
    def may_be_praised(self) -> bool:
        """Not during an alert, nor while the records are on their way to one."""
        found, limit = self.summary, self.aim.may_lose_kg
        seems_to_lose = bool(limit and found.rate and found.rate.kg < -limit)
        is_falling = found.status == "losing_too_fast" or self._losses or seems_to_lose
        eats_short = self.aim.protected and self.fit == "eats_under"
        return not (
            self.codes or is_falling or eats_short or eating.has_many_low_days(self._person)
        )

    # The target.

    @cached_property
    def expenditure(self) -> Estimate | None:
        return self._person.measured()

    @cached_property
    def eating(self) -> Eating | None:
        return eating.lately(self._person)

    @cached_property
    def fit(self) -> Fit:
        """A target fits only if they eat near it, and their weight then does what it should."""
        ate, logs, found = self.eating, self.expenditure, self.summary
        if ate and not ate.is_near_target:
            return "eats_over" if ate.over_target > 0 else "eats_under"
        if found.status == "losing_too_fast":
            return "falling"
        if not (ate and logs and found.rate) or self.is_settling or self.codes:
            return "learning"
        has_days = logs.food_days >= _FOOD_DAYS_TO_SHOW and ate.days >= _RECENT_DAYS_TO_SHOW
        if not has_days or logs.weigh_ins < _WEIGH_INS_TO_SHOW:
            return "learning"
        if found.status in ("plateau", "rising"):
            return "not_moving"
        if self.aim.is_holding(found.trend[-1].kg):
            is_shown = found.status == "on_track" and found.rate.in_doubt
        else:
            ahead = outlook.of(found)
            is_shown = ahead is not None and ahead.is_progressing
        return "fits" if is_shown and ate.is_steady else "learning"

    @property
    def target_defeats_the_plan(self) -> bool:
        """Whether a plan to lose has a target well over what they burn."""
        person = self._person
        kcal, known = person.plan.target, person.baseline
        # A model's plan does not say what expenditure it assumed, so it gets more room.
        over = _WELL_OVER if person.plan.baseline else _WELL_OVER_A_GUESS
        if person.intent != "lose" or not (kcal and known) or kcal <= over * known.tdee:
            return False
        return self.expenditure is None or kcal > self.expenditure.high


def _message(person: Person, code: Code) -> str:
    """For someone who must not hear of weight, the words leave it out."""
    key: str = code
    if person.hide_numbers or (person.avoid_weight_focus and code != "under_eating"):
        key = "without_figures"
    elif code == "under_eating" and eating.has_been_low_for_weeks(person):
        key = "under_eating_for_weeks"
    return str(language.strings(person.language, "alerts")[key])


def _unsaid(person: Person, said: dict[str, date]) -> list[Code]:
    def is_recent(code: Code) -> bool:
        return code in said and abs((person.today - said[code]).days) < _QUIET_DAYS

    return [code for code in person.assessment.codes if not is_recent(code)]


def _take_unsaid(person: Person, mark_said: bool) -> list[Code]:
    """Of simultaneous callers that mark, only one is told to say an alert."""
    store = alerts_said.KIND.at(person.workspace.data)
    unsaid = _unsaid(person, store.peek())
    if unsaid and mark_said and not person.workspace.read_only:
        try:
            with store.editing() as said:
                unsaid = _unsaid(person, said)
                said.update(dict.fromkeys(unsaid, person.today))
                store.write({code: day.isoformat() for code, day in said.items()})
        except CoachError as error:  # Saying an alert twice is better than not saying it.
            warn(f"The alert was not noted as said. {error}")
    return unsaid


def for_person(person: Person, mark_said: bool = False) -> list[Alert]:
    """A reply's `alerts`. With `mark_said`, `say` is then false in every script for a week."""
    standing = person.assessment.codes
    unsaid = _take_unsaid(person, mark_said) if standing else []
    return [
        Alert(code=code, message=_message(person, code), say=code in unsaid) for code in standing
    ]
