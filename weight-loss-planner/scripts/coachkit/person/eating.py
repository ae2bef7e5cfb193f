"""What the food log shows: whether they eat enough, and how near to their target."""

from __future__ import annotations

from datetime import date, timedelta
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from coachkit.body import alerts
from coachkit.body.alerts import WEEK_DAYS
from coachkit.records import meals

if TYPE_CHECKING:
    from coachkit.person.facts import Person

_MOST_MEALS = 2
_MARKS_FOR_A_REST, _REST_DAYS = 3, 14
_RECENT_DAYS, _FEWEST_DAYS = 14, 4
_NEAR_SHARE, _ONE_STEP_KCAL = 0.1, 150
_NEAR_SHARE_OF_A_DAY = 0.25


class Eating(NamedTuple):
    """The means of the last two weeks' full days."""

    average_calories: int
    over_target: int
    days: int
    is_steady: bool  # Whether half the days or more were themselves anywhere near their target.

    @property
    def is_near_target(self) -> bool:
        return abs(self.over_target) <= _NEAR_SHARE * (self.average_calories - self.over_target)


def lately(person: Person) -> Eating | None:
    """None with too few full days. Days away, or on a very different target, are left out."""
    if (today := person.targets.today) is None:
        return None
    eaten = person.logs.intake(person.diary_day() - timedelta(1), _RECENT_DAYS, person.main_meals)
    targets = {day: person.targets.for_badges(day) for day in eaten if not person.away.covers(day)}
    days = [
        (eaten[day], target.calories)
        for day, target in targets.items()
        if target and abs(target.plan.kcal - today.plan.kcal) <= _ONE_STEP_KCAL
    ]
    if len(days) < _FEWEST_DAYS:
        return None
    average, aim = (round(fmean(column)) for column in zip(*days))
    near = sum(abs(kcal - target) <= _NEAR_SHARE_OF_A_DAY * target for kcal, target in days)
    return Eating(average, average - aim, len(days), 2 * near >= len(days))


def _week_until(last: date) -> list[date]:
    return [last - timedelta(ago) for ago in range(WEEK_DAYS)]


def full_days_are_low(person: Person) -> bool:
    today = person.diary_day()
    last = today if person.logs.is_full(today, person.main_meals) else today - timedelta(1)
    eaten = person.logs.intake(last, WEEK_DAYS, person.main_meals)
    return bool(eaten) and alerts.is_under_eating(list(eaten.values()), person.bmr)


def has_little_appetite(person: Person) -> bool:
    return bool({"weight_loss_drug", "bariatric_surgery"}.intersection(person.conditions))


def no_day_is_enough(person: Person) -> bool:
    """The test for someone who skips a meal, and so has few full days or none."""
    logs, today = person.logs, person.diary_day()

    def counts(day: date) -> bool:
        log = logs.day(day)
        is_left_out = logs.mark(day) == "incomplete" or person.away.covers(day)
        return logs.is_full(day, person.main_meals) or bool(
            log and not (is_left_out or log.imported)
        )

    def is_mostly_logged(day: date) -> bool:
        log = logs.day(day)
        main_meals = log.main_meals if log and not log.unmeasured else 0
        # With little appetite, a snack may be all the second meal that they have.
        snack_counts = has_little_appetite(person) and meals.has_meal(log, [meals.SNACK])
        has_meals = main_meals >= (1 if snack_counts else _MOST_MEALS)
        return counts(day) and (has_meals or logs.is_full(day, person.main_meals))

    so_far = logs.day(today)
    has_dined = bool(so_far and any(meal.kind == "dinner" for meal in so_far.meals))
    is_over = is_mostly_logged(today) and (has_dined or logs.is_full(today, person.main_meals))
    week = _week_until(today if is_over else today - timedelta(1))
    eaten = [logs.calories(day) for day in {*week, today} if counts(day)]
    mostly_logged = sum(map(is_mostly_logged, week))
    return bool(eaten) and alerts.never_eats_enough(eaten, mostly_logged, person.bmr)


def _days_of_two_meals(person: Person, count: int) -> list[float]:
    """The kcal of each such day before today, but for those marked incomplete."""
    days = (person.diary_day() - timedelta(ago) for ago in range(1, count + 1))
    logs = (person.logs.day(day) for day in days if person.logs.mark(day) != "incomplete")
    return [log.calories for log in logs if log and log.main_meals >= _MOST_MEALS]


def has_many_low_days(person: Person) -> bool:
    """Whether most of the last week was low, though one day of enough may keep the alert off."""
    low = [kcal for kcal in _days_of_two_meals(person, WEEK_DAYS) if kcal < person.targets.floor]
    return len(low) >= _FEWEST_DAYS


def has_been_low_for_weeks(person: Person) -> bool:
    """Whether the last three weeks are low throughout, which is a matter for a doctor."""
    eaten = _days_of_two_meals(person, 3 * WEEK_DAYS)
    return len(eaten) > 2 * WEEK_DAYS and max(eaten) < person.targets.floor


def is_known_to_log_in_part(person: Person) -> bool:
    """Whether, in the last two weeks, they marked a third day of one week as incomplete."""

    def is_marked(day: date) -> bool:
        return person.logs.mark(day) == "incomplete"

    recent = (person.diary_day() - timedelta(ago) for ago in range(_REST_DAYS))
    return any(
        sum(map(is_marked, _week_until(day))) >= _MARKS_FOR_A_REST
        for day in filter(is_marked, recent)
    )
