"""A week's figures, from Monday to Sunday. What was not logged is None, never a guess."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Literal, NamedTuple

from coachkit.body import outliers, trend
from coachkit.body.alerts import Alert
from coachkit.body.macros import Grams
from coachkit.body.trend import Point
from coachkit.command import sibling_replies, siblings
from coachkit.command.errors import CoachError, warn
from coachkit.parsing import clock
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.records.badges import store_in
from rewards import eligibility, levels

Status = Literal["on_target", "over", "under", "logged", "partial", "not_logged", "upcoming"]

_FULLY_LOGGED: tuple[Status, ...] = ("on_target", "over", "under", "logged")
_WEIGHT_DAYS = 28
_FEWEST_FOR_A_LINE = 4


class Day(NamedTuple):
    day: date
    status: Status
    calories: float | None = None
    protein: float | None = None
    target: int | None = None

    @property
    def is_whole(self) -> bool:
        return self.status in _FULLY_LOGGED


class WeekWeight(NamedTuple):
    kg: float
    change_kg: float | None  # Of the trend over the week, where there are weigh-ins enough.
    weigh_ins: int
    line: list[Point]  # The trend's last four weeks.


class ReportedWeek(NamedTuple):
    days: list[Day]
    target: int | None  # The mean of the plan that was in force on its last day so far.
    protein: Grams | None
    weight: WeekWeight | None
    badge: levels.Badge | None
    proposal: sibling_replies.Revised | None
    alerts: list[Alert]

    @property
    def logged_days(self) -> int:
        return sum(day.is_whole or day.status == "partial" for day in self.days)

    @property
    def whole_days(self) -> list[Day]:
        return [day for day in self.days if day.is_whole]

    @property
    def days_on_target(self) -> int:
        return sum(day.status == "on_target" for day in self.days)

    @property
    def average_calories(self) -> int | None:
        return _mean([day.calories for day in self.whole_days])

    @property
    def average_protein(self) -> int | None:
        return _mean([day.protein for day in self.whole_days])


def _mean(figures: list[float | None]) -> int | None:
    known = [figure for figure in figures if figure is not None]
    return round(sum(known) / len(known)) if known else None


def monday_of(today: date, within: date | None) -> date:
    """Of the week that holds `within`, or by default of the last Sunday's."""
    if within and within > today:
        raise CoachError(
            f"--week-of must be today, {today}, or earlier, not {within}.", "future_date"
        )
    day = within or today - timedelta((today.weekday() + 1) % 7)
    return day - timedelta(day.weekday())


def _day(person: Person, day: date) -> Day:
    aim = person.targets.on(day)
    target = aim.calories if aim else None
    if day > person.diary_day():
        return Day(day, "upcoming", target=target)
    log = person.logs.day(day)
    if log is None or not log.meals:
        return Day(day, "not_logged", target=target)
    status: Status
    if not person.logs.intake(day, 1, person.main_meals):
        status = "partial"
    elif aim is None:
        status = "logged"
    elif log.calories > aim.range_for(log.calories)[1]:
        status = "over"
    else:
        status = "under" if eligibility.objections(person, day, log) else "on_target"
    has_figure = any(meal.calories is not None for meal in log.meals)
    protein = log.protein if log.has_all_protein else None
    return Day(day, status, log.calories if has_figure else None, protein, target)


def _weight(person: Person, monday: date) -> WeekWeight | None:
    last = min(monday + timedelta(6), person.today)
    readings, kg = person.logs.readings_until(last), person.logs.weight_on(last)
    recent = [point for point in readings if last.toordinal() - point.day < _WEIGHT_DAYS]
    in_week = sum(point.day >= monday.toordinal() for point in recent)
    if person.avoid_weight_focus or kg is None or not in_week:
        return None
    if len(recent) < _FEWEST_FOR_A_LINE:
        return WeekWeight(kg, None, in_week, [])
    ignored = outliers.outlier_days(recent)
    sound = [point for point in recent if point.day not in ignored]
    change_kg = trend.weekly_rate(readings, 7).kg if trend.shows_a_rate(sound) else None
    return WeekWeight(kg, change_kg, in_week, trend.smoothed(sound))


def _proposal(person: Person) -> sibling_replies.Revised | None:
    if person.plan.target is None:
        return None
    where = (f"--workspace-dir={person.workspace.root}", clock.offset_flag(person.now))
    try:
        revised: sibling_replies.Revised = siblings.call(siblings.PLANNER, "replan", *where)
    except CoachError as error:
        warn(f"Next week's target could not be worked out. {error}")
        return None
    return revised


def of(person: Person, monday: date) -> ReportedWeek:
    ledger = store_in(person.workspace.data).read()
    aim = person.targets.for_badges(min(monday + timedelta(6), person.diary_day()))
    badge = levels.Badge(ledger.level, ledger.count, 0, person.language)
    return ReportedWeek(
        [_day(person, monday + timedelta(n)) for n in range(7)],
        aim.plan.kcal if aim else None,
        aim.protein if aim else None,
        _weight(person, monday),
        None if eligibility.obstacles(person) else badge,
        _proposal(person),
        assessment.for_person(person),
    )
