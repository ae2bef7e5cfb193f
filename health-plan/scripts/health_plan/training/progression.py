"""What to lift next, by double progression: first more reps, then the smallest real step."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from datetime import date
from itertools import groupby, takewhile
from typing import NamedTuple

from coachkit.records.exercise_log import LoggedExercise, working_sets
from coachkit.records.exercise_sets import SAME_KG, LiftSet, is_leap
from health_plan.training.plates import Plates, plates_for

LIGHTER = 0.9

_BIG_STEP = 1.1
_USUAL_RPE = 8
_USUAL_REPS = 8  # Where they go back to after a big step, if no plan gives a range.
_FEWEST_REPS, _MOST_REPS = 3, 20
_MORE_SECONDS, _MOST_SECONDS = 5, 120
_MISSES_TO_LIGHTEN = 3
_ENTRIES_READ = 60
BREAK_DAYS = 21
_LEAP_DAYS = 56  # After longer with nothing logged, a far heavier load may well be true.
_SHARES_AFTER_BREAK = ((182, 0.7), (56, 0.8), (BREAK_DAYS, LIGHTER))


class Dose(NamedTuple):
    """What a plan asks for. `low` and `high` are reps, or seconds if it `is_timed`."""

    sets: int
    low: int
    high: int
    is_timed: bool = False
    rpe: float = 0


class NextLoad(NamedTuple):
    """`why` is a key of the catalogues' `training.why`."""

    set: LiftSet
    why: str


class _LiftDay(NamedTuple):
    day: date
    sets: list[LiftSet]
    has_pain: bool

    def main_sets(self, fewest: int) -> list[LiftSet]:
        """The sets at the heaviest load that had at least this many reps, if any had."""
        candidates = [each for each in self.sets if each.reps >= fewest] or self.sets
        kg = max(each.kg for each in candidates)
        return [each for each in self.sets if abs(each.kg - kg) <= SAME_KG]


def _days(
    history: Sequence[LoggedExercise], dose: Dose | None, others: Sequence[Dose]
) -> list[_LiftDay]:
    """Their days of this lift. Where a week has a heavy and a light day, each follows its own."""
    days = []
    for day, group in groupby(history[-_ENTRIES_READ:], lambda each: each.day):
        logged = list(group)
        has_pain = any(each.has_pain for each in logged)
        if sets := working_sets(logged):
            days.append(_LiftDay(day, sets, has_pain))
        elif days and has_pain:  # It hurt in the warm-up, and they stopped there.
            days[-1] = days[-1]._replace(has_pain=True)
    if dose is None or not days:
        return days

    def is_of_this_dose(day: _LiftDay) -> bool:
        reps = day.main_sets(_FEWEST_REPS)[0].reps
        gaps = [max(each.low - reps, reps - each.high, 0) for each in (dose, *others)]
        return gaps[0] == min(gaps)

    return _preferring([day for day in days if is_of_this_dose(day)], days)


def _preferring(chosen: list[_LiftDay], days: list[_LiftDay]) -> list[_LiftDay]:
    """`chosen`, unless the last of them is stale or a later day brought pain."""
    if not chosen or (days[-1].day - chosen[-1].day).days >= BREAK_DAYS:
        return days
    return days if any(each.has_pain and each.day > chosen[-1].day for each in days) else chosen


def lighter(done: LiftSet, share: float, plates: Plates) -> LiftSet:
    """Less load, or more assistance. Where no lighter load exists, fewer reps or seconds."""
    if done.weight < 0:
        weight = plates.at_most(done.weight * (2 - share), done.weight)
    else:
        weight = plates.at_most(done.weight * share, done.weight)
    if weight < done.weight:
        return done._replace(weight=weight)
    reps = max(int(done.reps * share), min(done.reps, 1))
    seconds = done.seconds * share // _MORE_SECONDS * _MORE_SECONDS or done.seconds
    return done._replace(reps=reps, seconds=seconds)


def _weakest(sets: Sequence[LiftSet]) -> LiftSet:
    one = min(sets, key=lambda each: (each.reps, each.seconds))
    return one._replace(rpe=0, seconds=0 if one.reps else one.seconds)


def _habit(run: Sequence[Sequence[LiftSet]], before: Sequence[LiftSet]) -> Dose:
    """With no plan, the aim is the reps that they opened with, or have lately done in every set.

    `run` is their latest sessions at this load, and `before` is the session that earned it.
    """
    reps = max(run[-1][0].reps, *(_weakest(sets).reps for sets in run[-_MISSES_TO_LIGHTEN:]))
    if before and before[0].kg < run[-1][0].kg <= before[0].kg * _BIG_STEP + SAME_KG:
        earned = _weakest(before).reps
        reps = earned if reps < earned <= reps + 3 else reps
    return Dose(1, reps, reps)


def _is_unfinished(sets: list[LiftSet], top: LiftSet, dose: Dose | None) -> bool:
    """Whether they skipped planned sets, or took weight off and still did fewer reps."""
    dropped = [each for each in sets[sets.index(top) :] if each.kg < top.kg - SAME_KG]
    if dose:
        return len(sets) - len(dropped) < dose.sets
    return any(each.reps < top.reps for each in dropped)


def _step_up(done: LiftSet, low: int, plates: Plates, has_max: bool, is_planned: bool) -> NextLoad:
    weight = plates.above(done.weight)
    if has_max and weight > done.weight * _BIG_STEP + 1e-6:
        # The step is big. Wait for the reps at which Epley's formula says that they can take it.
        low = low if is_planned else min(low, _USUAL_REPS)
        needed = math.ceil(30 * (weight / done.weight * (1 + low / 30) - 1))
        if done.reps < min(needed, _MOST_REPS):
            return NextLoad(done._replace(reps=done.reps + 1), "more_reps")
    heavier = done._replace(weight=weight, reps=min(low, done.reps))
    return NextLoad(heavier, "less_assistance" if done.weight < 0 else "heavier")


def _without_load(done: LiftSet, dose: Dose | None) -> NextLoad:
    """More reps or seconds, up to the top of a planned range, or else a limit of our own."""
    most = _MOST_REPS if done.reps else _MOST_SECONDS
    if dose and dose.is_timed != bool(done.reps):
        most = dose.high if dose.high > dose.low else max(dose.high, most)
    if (done.reps or done.seconds) >= most:
        return NextLoad(done, "harder_version")
    if done.reps:
        return NextLoad(done._replace(reps=done.reps + 1), "more_reps")
    return NextLoad(done._replace(seconds=min(done.seconds + _MORE_SECONDS, most)), "longer")


def next_load(
    history: Sequence[LoggedExercise],
    today: date,
    dose: Dose | None = None,
    *,
    other_doses: Sequence[Dose] = (),
    easy_days: Collection[str] = (),
    is_held: bool = False,
    is_easy: bool = False,
) -> NextLoad | None:
    """The next working set of a lift that they have done. The first rule that fits wins."""
    dose_in_reps = dose if dose and not dose.is_timed else None
    days = _days(history, dose_in_reps, other_doses)
    if not days:
        return None
    days_off = (today - days[-1].day).days
    days = _preferring([each for each in days if str(each.day) not in easy_days], days)
    fewest = min(dose_in_reps.low, _FEWEST_REPS) if dose_in_reps else _FEWEST_REPS
    mains = [each.main_sets(fewest) for each in days]
    last, main, done = days[-1], mains[-1], _weakest(mains[-1])
    is_recent = len(days) > 1 and (last.day - days[-2].day).days < _LEAP_DAYS
    is_doubted = is_recent and is_leap(main, [one for each in days[:-1] for one in each.sets])
    if is_doubted:  # Every rule then starts from the session before the doubtful one.
        done = _weakest(mains[-2])._replace(reps=min(_weakest(mains[-2]).reps, done.reps))
    used = (one.weight for one in working_sets(history[-10:]) if one.unit == done.unit)
    plates = plates_for(history[-1].text("equipment"), done.unit, used)

    # Reasons to do no more than last time, however well it went.
    share = next((share for gap, share in _SHARES_AFTER_BREAK if days_off >= gap), 0)
    if last.has_pain or share:
        why = "pain" if last.has_pain else "after_break"
        return NextLoad(lighter(done, share or LIGHTER, plates), why)
    if str(last.day) in easy_days and not is_doubted:
        return NextLoad(done, "held" if is_held else "after_easy")
    if is_easy:
        return NextLoad(lighter(done, LIGHTER, plates), "easy")
    if is_doubted or is_held:
        return NextLoad(done, "leap" if is_doubted else "held")

    # They fell short of the aim.
    run = list(takewhile(lambda each: abs(each[0].kg - done.kg) <= SAME_KG, mains[::-1]))[::-1]
    aim = dose_in_reps or _habit(run, mains[-len(run) - 1] if len(run) < len(mains) else ())
    best_reps, has_max = max(each.reps for each in main), history[-1].has_max and done.weight > 0
    if dose_in_reps and has_max and done.reps and best_reps < aim.low - 3:
        load = plates.at_most(done.weight * (30 + best_reps) / (30 + aim.low), done.weight)
        if load < done.weight:
            return NextLoad(done._replace(weight=load, reps=aim.low), "fit_range")
    if done.weight and 0 < done.reps < aim.low:
        misses = [sets for sets in run[-_MISSES_TO_LIGHTEN:] if _weakest(sets).reps < aim.low]
        totals = [sum(each.reps for each in sets) for sets in misses]
        if len(misses) == _MISSES_TO_LIGHTEN and totals[-1] <= totals[0]:
            return NextLoad(lighter(done._replace(reps=aim.low), LIGHTER, plates), "stalled")
        return NextLoad(done._replace(reps=min(aim.low, best_reps + 1)), "finish_sets")
    effort = max(each.rpe for each in main)
    # A single or a double that no plan asked for is taken for a test, unless they say otherwise.
    is_a_test = done.weight and 0 < done.reps < fewest and not effort
    if is_a_test or effort > (dose.rpe if dose and dose.rpe else _USUAL_RPE):
        return NextLoad(done, "too_hard")
    if _is_unfinished(last.sets, main[0], dose):
        return NextLoad(done, "finish_sets")

    # They did it all.
    if not (done.weight and done.reps):
        return _without_load(done, dose)
    if done.reps < aim.high:
        return NextLoad(done._replace(reps=done.reps + 1), "more_reps")
    return _step_up(done, aim.low, plates, has_max, bool(dose_in_reps))
