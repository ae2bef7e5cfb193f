"""`progress`: how each lift has changed, and whether that is more than noise."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from coachkit.body import straight_line
from coachkit.command.common_flags import png_path
from coachkit.command.errors import CoachError, shown
from coachkit.files import writing
from coachkit.parsing import units, values
from coachkit.records import exercise_totals
from coachkit.records.exercise_log import LoggedExercise, working_sets
from coachkit.records.exercise_sets import SAME_KG, LiftSet
from health_plan.training.lifter import Lifter, Reply

_FEWEST_SESSIONS, _FEWEST_DAYS = 4, 14
_LEAST_SHARE = 0.04  # One rep more or less moves an estimated maximum by about 3 %.
_LEAST_CHANGE = {"reps": 1.5, "seconds": 7.5}
_LIFTS_SHOWN, _POINTS_SHOWN = 12, 60


class LiftTrend(NamedTuple):
    """Loads are in `unit`. The `verdict` is up, down, noise or too_soon."""

    name: str
    measure: str
    unit: str
    points: list[tuple[date, float]]
    change: float
    verdict: str

    @property
    def is_load(self) -> bool:
        return self.measure not in _LEAST_CHANGE


def judged(points: Sequence[tuple[date, float]], least: float = 0) -> tuple[float, str]:
    """The last figure less the first. It is real if a least-squares line surely goes that way."""
    (first, start), (last, latest) = points[0], points[-1]
    change, span, freedom = latest - start, (last - first).days, len(points) - 2
    if len(points) < _FEWEST_SESSIONS or span < _FEWEST_DAYS:
        return change, "too_soon"
    slope, error = straight_line.slope_and_error([(day.toordinal(), each) for day, each in points])
    students_t = 1.96 + 2.4 / freedom + 4.4 / freedom**2  # Close to the 95 % table value.
    least = max(least, _LEAST_SHARE * abs(fmean(each for _, each in points)))
    if slope * change <= 0 or abs(slope * span) <= max(students_t * error * span, least):
        return change, "noise"
    return change, "up" if slope > 0 else "down"


def _measured(
    days: dict[date, list[LiftSet]], has_max: bool
) -> tuple[str, list[tuple[date, float]]]:
    """What best shows this lift's change, and each day's figure for it.

    Reps and seconds can be compared only at one load, so they count where the load is unchanged.
    """
    maximums = [(day, max(one.estimated_max_kg for one in sets)) for day, sets in days.items()]
    maximums = [(day, kg) for day, kg in maximums if kg]
    if has_max and 2 * len(maximums) > len(days):
        return "estimated_max", maximums
    loads = [(day, max(one.kg for one in sets)) for day, sets in days.items()]
    kg = loads[-1][1]
    if abs(kg - loads[0][1]) > SAME_KG:
        return "weight", loads
    measure = "reps" if any(one.reps for one in days[loads[-1][0]]) else "seconds"
    best = [
        (
            day,
            max((getattr(one, measure) for one in sets if abs(one.kg - kg) <= SAME_KG), default=0),
        )
        for day, sets in days.items()
    ]
    return measure, [(day, count) for day, count in best if count]


def _trend(lifter: Lifter, history: Sequence[LoggedExercise], since: date) -> LiftTrend | None:
    within = [each for each in history if each.day >= since and each.category == "strength"]
    by_day = groupby(within, lambda each: each.day)
    days = {day: sets for day, group in by_day if (sets := working_sets(group))}
    days = {day: sets for day, sets in days.items() if str(day) not in lifter.easy_days} or days
    if not days:
        return None
    loaded = [one for sets in days.values() for one in sets if one.weight]
    unit = loaded[-1].unit if loaded else lifter.unit
    measure, points = _measured(days, history[-1].has_max)
    if not points:
        return None
    if measure not in _LEAST_CHANGE:
        points = [(day, kg / units.KG_PER[unit]) for day, kg in points]
    change = judged(points, _LEAST_CHANGE.get(measure, 0))
    return LiftTrend(history[-1].name, measure, unit, points, *change)


def _trend_reply(trend: LiftTrend, points_shown: int) -> Reply:
    def figures(key: str, value: float) -> Reply:
        in_kg = {f"{key}_kg": round(value * units.KG_PER[trend.unit], 1)} if trend.is_load else {}
        return {key: round(value, 1), **in_kg}

    (first, _), (last, latest) = trend.points[0], trend.points[-1]
    return {
        "name": trend.name,
        "measure": trend.measure,
        "unit": trend.unit if trend.is_load else trend.measure,
        **figures(trend.measure, latest),
        "sessions": len(trend.points),
        "change": {
            **figures("amount", trend.change),
            "days": (last - first).days,
            "real": trend.verdict in ("up", "down"),
            "verdict": trend.verdict,
        },
        "history": [
            {"date": str(day), **figures(trend.measure, value)}
            for day, value in trend.points[-points_shown:]
        ],
    }


def progress(lifter: Lifter, flags: Namespace) -> Reply:
    output = None if flags.output is None else png_path(flags.output)
    weeks = values.Range(2, 1040, "weeks").whole(flags.weeks, "--weeks")
    histories = lifter.histories.all
    if flags.exercise is not None:
        known = sorted(each[-1].name for each in histories)[:100]
        histories = [lifter.histories.of(flags.exercise)]
        if not histories[0]:
            message = f"{shown(flags.exercise)} is not logged; give one of `known_lifts`."
            raise CoachError(message, "not_found", known_lifts=known)
    # The span ends at their last lift, so that someone who has paused still sees their history.
    lifted = (each[-1].day for each in histories if each[-1].category == "strength")
    since = max(lifted, default=lifter.today) - timedelta(weeks=weeks)
    trends = [trend for each in histories if (trend := _trend(lifter, each, since))]
    trends.sort(key=lambda each: (-len(each.points), each.measure, -each.points[-1][1]))
    week = exercise_totals.totals(lifter.log, lifter.today - timedelta(6), lifter.today)
    # With an eating disorder there is no amount to reach or to praise, and with a standing
    # caution the guideline for healthy adults is not theirs.
    is_limited = any(each.level != "normal" or each.kind == "alert" for each in lifter.cautions)
    has_aims = not (is_limited or lifter.person.hide_numbers)
    if output:
        from health_plan.training import strength_picture

        writing.write_file(output, strength_picture.draw(lifter, trends, week, has_aims).png())
    shown_points = _POINTS_SHOWN if flags.exercise else _LIFTS_SHOWN
    aims = (exercise_totals.WEEKLY_MINUTES, exercise_totals.WEEKLY_STRENGTH_DAYS)
    amounts = {
        "from": str(lifter.today - timedelta(6)),
        "minutes": week.aerobic_minutes,
        "minutes_target": aims[0] if has_aims else None,
        "strength_days": len(week.strength_days),
        "strength_days_target": aims[1] if has_aims else None,
        "steps": week.steps,
    }
    return {
        "exercises": [_trend_reply(each, shown_points) for each in trends[:_LIFTS_SHOWN]],
        "other_lifts": [each.name for each in trends[_LIFTS_SHOWN:]],
        "week": None if lifter.person.hide_numbers else amounts,
        "png": output and str(output),
        **lifter.about(),
    }
