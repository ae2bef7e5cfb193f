"""What a span of the exercise log adds up to."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from coachkit.records import exercise_sets
from coachkit.records.exercise_log import ExerciseLog, LoggedSession, working_sets

WEEKLY_MINUTES, WEEKLY_STRENGTH_DAYS = 150, 2

_AEROBIC = ("cardio", "hiit", "sports")


class TrainingTotals(NamedTuple):
    sessions: int
    days: tuple[date, ...]  # Those with a workout.
    strength_days: tuple[date, ...]
    minutes: int
    aerobic_minutes: int  # What counts towards the 150, where a vigorous minute is two.
    sets: int
    volume_kg: float  # Weight × reps, with warm-ups. Assistance counts by its size.
    steps: int


def _aerobic_minutes(session: LoggedSession) -> float:
    if session.category not in _AEROBIC:
        return 0
    is_vigorous = session.fields.get("intensity") in ("high", "vigorous")
    return 2 * session.minutes if is_vigorous or session.category == "hiit" else session.minutes


def totals(log: ExerciseLog, first: date, last: date) -> TrainingTotals:
    sessions = log.sessions(first, last)
    workouts = [each for each in sessions if not each.steps]
    sets = [one for session in workouts for each in session.exercises for one in each.sets]
    return TrainingTotals(
        sessions=len(workouts),
        days=tuple(sorted({each.day for each in workouts})),
        strength_days=tuple(sorted({each.day for each in workouts if each.category == "strength"})),
        minutes=round(sum(each.minutes for each in workouts)),
        aerobic_minutes=round(sum(map(_aerobic_minutes, workouts))),
        sets=len(sets),
        volume_kg=round(sum(abs(each.kg) * each.reps for each in sets), 1),
        steps=sum(each.steps for each in sessions),
    )


def records_in(log: ExerciseLog, first: date, last: date) -> list[str]:
    """The name of each lift that beat, in the span, all that came before it."""
    names = []
    for history in log.by_lift(last).values():
        if within := [each for each in history if each.day >= first and not each.has_pain]:
            earlier = working_sets(each for each in history if each.day < first)
            if exercise_sets.records(working_sets(within), earlier, has_max=within[-1].has_max):
                names.append(within[-1].name)
    return names
