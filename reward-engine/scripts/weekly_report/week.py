"""A week's figures, from Monday to Sunday. What was not logged is None, never a guess."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Literal, NamedTuple

from coachkit.body import outlook
from coachkit.body.alerts import Alert
from coachkit.body.macros import Grams
from coachkit.body.trend import Point
from coachkit.body.weight_summary import Summary
from coachkit.command import sibling_replies, siblings
from coachkit.command.errors import CoachError, warn
from coachkit.parsing import clock
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.person.targets import DayTarget
from coachkit.records import plan_intent
from coachkit.records.badges import store_in
from rewards import eligibility, levels

Status = Literal[
    "on_target", "over", "under", "logged", "partial", "not_logged", "away", "upcoming"
]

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
    change_kg: float | None  # A week, and only if `trend` is sure of its direction.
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
    may_be_praised: bool

    @property
    def logged_days(self) -> int:
        return sum(day.is_whole or day.status == "partial" for day in self.days)

    @property
    def days_away(self) -> int:
        return sum(day.status == "away" for day in self.days)

    @property
    def is_near_target(self) -> bool:
        """Whether the full days, taken together, are within a tenth of their targets."""
        judged = [(day.calories or 0, day.target) for day in self.whole_days if day.target]
        eaten, aimed_at = sum(kcal for kcal, _ in judged), sum(target for _, target in judged)
        low, high = plan_intent.range_around(aimed_at)
        return low <= eaten <= high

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


def _status(person: Person, day: date, aim: DayTarget | None) -> Status:
    log, kcal = person.logs.day(day), person.logs.calories(day)
    if not person.logs.is_full(day, person.main_meals):
        if person.away.covers(day):
            return "away"
        if day > person.diary_day():
            return "upcoming"
        return "partial" if log and log.meals else "not_logged"
    if aim is None:
        return "logged"
    if kcal > aim.range_for(kcal)[1]:
        return "over"
    return "on_target" if aim.fits(kcal) else "under"


def _day(person: Person, day: date) -> Day:
    aim, log = person.targets.on(day), person.logs.day(day)
    found = Day(day, _status(person, day, aim), target=aim.calories if aim else None)
    if found.is_whole or (log and any(meal.calories is not None for meal in log.meals)):
        found = found._replace(calories=person.logs.calories(day))
    return found._replace(protein=log.protein if log and log.has_all_protein else None)


def _is_worth_saying(found: Summary) -> bool:
    """A loss towards the goal is good news, so it is given only where the outlook bears it out."""
    rate, ahead = found.rate, outlook.of(found)
    if found.status == "losing_too_fast":
        return True
    if rate is None or rate.in_doubt or found.aim.is_settling:
        return False
    is_good_news = rate.kg < 0 and not found.aim.is_holding(found.trend[-1].kg)
    return not is_good_news or bool(ahead and ahead.is_progressing)


def _weight(person: Person, monday: date) -> WeekWeight | None:
    last = min(monday + timedelta(6), person.today)
    found, kg = person.assessment.summary_on(last), person.logs.weight_on(last)
    in_week = sum(point.day >= monday.toordinal() for point in found.readings)
    if person.avoid_weight_focus or kg is None or not in_week:
        return None
    line = [point for point in found.trend if last.toordinal() - point.day < _WEIGHT_DAYS]
    change_kg = found.rate.kg if found.rate and _is_worth_saying(found) else None
    return WeekWeight(kg, change_kg, in_week, line if len(line) >= _FEWEST_FOR_A_LINE else [])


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
    ledger = person.workspace.read(store_in(person.workspace.data))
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
        person.assessment.may_be_praised,
    )
