"""What to lift next, by double progression: first more reps, then the smallest real step."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from datetime import date
from itertools import groupby, takewhile
from typing import NamedTuple

from coachkit.records.exercise_log import LoggedExercise
from coachkit.records.exercise_sets import SAME_KG, LiftSet
from health_plan.training.plates import Plates, plates_for

LIGHTER = 0.9

_BIG_STEP = 1.1
_USUAL_RPE = 8
_USUAL_REPS = 8  # Where they go back to after a big step, if no plan gives a range.
_FEWEST_REPS, _MOST_REPS = 3, 20
_MORE_SECONDS, _MOST_SECONDS = 5, 120
_MISSES_TO_LIGHTEN = 3
_ENTRIES_READ = 60
_BREAK_DAYS = 21
_LEAP, _LEAP_KG, _LEAP_DAYS = 1.5, 20, 56
_SHARES_AFTER_BREAK = ((182, 0.7), (56, 0.8), (_BREAK_DAYS, LIGHTER))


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
        has_pain = any(each.fields.get("pain") for each in logged)
        if sets := [one for each in logged for one in each.working_sets]:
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
    """`chosen`, unless the last of them is stale or the last of all brought pain."""
    is_recent = chosen and (days[-1].day - chosen[-1].day).days < _BREAK_DAYS
    return chosen if is_recent and not days[-1].has_pain else days


def is_leap(sets: Sequence[LiftSet], earlier: Sequence[LiftSet]) -> bool:
    """Whether a load is so far over their best that a slip is likelier than a record."""
    heaviest, best = (max((one.kg for one in each), default=0) for each in (sets, earlier))
    return best > 0 and heaviest > max(best * _LEAP, best + _LEAP_KG)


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


def plates_of(history: Sequence[LoggedExercise], unit: str) -> Plates:
    used = (one.weight for each in history[-10:] for one in each.working_sets if one.unit == unit)
    return plates_for(history[-1].text("equipment"), unit, used)


def _habit(run: Sequence[Sequence[LiftSet]], before: Sequence[LiftSet]) -> Dose:
    """With no plan, the aim is the reps that earned this load, or else their latest best."""
    reps = max(each.reps for each in run[-1])
    if before and before[0].kg < run[-1][0].kg <= before[0].kg * _BIG_STEP + SAME_KG:
        earned = min(each.reps for each in before)
        reps = earned if reps < earned <= reps + 3 else reps
    return Dose(1, reps, reps)


def _after_success(done: LiftSet, low: int, plates: Plates, has_max: bool) -> NextLoad:
    heavier = done._replace(weight=plates.above(done.weight) + 0.0, reps=min(low, done.reps))
    if not has_max or heavier.weight <= done.weight * _BIG_STEP + 1e-6:
        return NextLoad(heavier, "less_assistance" if done.weight < 0 else "heavier")
    # The step is big. Wait for the reps at which Epley's formula says that they can take it.
    needed = math.ceil(30 * (heavier.weight / done.weight * (1 + low / 30) - 1))
    if done.reps >= min(needed, _MOST_REPS):
        return NextLoad(heavier, "heavier")
    return NextLoad(done._replace(reps=done.reps + 1), "more_reps")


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
) -> NextLoad | None:
    """The next working set of a lift that they have done. The first rule that fits wins."""
    dose_in_reps = dose if dose and not dose.is_timed else None
    days = _days(history, dose_in_reps, other_doses)
    if not days:
        return None
    latest = days[-1].day
    days = _preferring([each for each in days if str(each.day) not in easy_days], days)
    fewest = min(dose_in_reps.low, _FEWEST_REPS) if dose_in_reps else _FEWEST_REPS
    mains = [each.main_sets(fewest) for each in days[-12:]]
    last, main = days[-1], mains[-1]
    weakest = min(main, key=lambda each: (each.reps, each.seconds))
    done = weakest._replace(rpe=0, seconds=0 if weakest.reps else weakest.seconds)
    if not done.weight:
        done = done._replace(unit=next((each.unit for each in last.sets if each.weight), done.unit))
    plates, has_max = plates_of(history, done.unit), history[-1].has_max and done.weight > 0
    run = list(takewhile(lambda each: abs(each[0].kg - done.kg) <= SAME_KG, mains[::-1]))[::-1]
    aim = dose_in_reps or _habit(run, mains[-len(run) - 1] if len(run) < len(mains) else ())
    best_reps = max(each.reps for each in main)

    if last.has_pain:
        return NextLoad(lighter(done, LIGHTER, plates), "pain")
    for gap, share in _SHARES_AFTER_BREAK:
        if (today - latest).days >= gap:
            return NextLoad(lighter(done, share, plates), "after_break")
    # After months with nothing logged, a far heavier load may well be true.
    is_recent = len(days) > 1 and (last.day - days[-2].day).days < _LEAP_DAYS
    if is_recent and is_leap(main, [one for each in days[:-1] for one in each.sets]):
        before = min(mains[-2], key=lambda each: each.reps)
        return NextLoad(before._replace(rpe=0, reps=min(before.reps, done.reps)), "leap")
    if str(last.day) in easy_days:
        return NextLoad(done, "after_easy")
    if is_held:
        return NextLoad(done, "held")
    if has_max and done.reps and best_reps < aim.low - 3:
        load = plates.at_most(done.weight * (30 + best_reps) / (30 + aim.low), done.weight)
        if load < done.weight:
            return NextLoad(done._replace(weight=load, reps=aim.low), "fit_range")
    if done.weight and 0 < done.reps < aim.low:
        misses = [each for each in run[-_MISSES_TO_LIGHTEN:] if min(s.reps for s in each) < aim.low]
        totals = [sum(each.reps for each in sets) for sets in misses]
        if len(misses) == _MISSES_TO_LIGHTEN and totals[-1] <= totals[0]:
            return NextLoad(lighter(done._replace(reps=aim.low), LIGHTER, plates), "stalled")
        return NextLoad(done._replace(reps=min(aim.low, best_reps + 1)), "finish_sets")
    if max(each.rpe for each in main) > (dose.rpe if dose and dose.rpe else _USUAL_RPE):
        return NextLoad(done, "too_hard")
    if dose and len(last.sets) < dose.sets:
        return NextLoad(done, "finish_sets")
    if not (done.weight and done.reps):
        return _without_load(done, dose)
    if done.reps < aim.high:
        return NextLoad(done._replace(reps=done.reps + 1), "more_reps")
    if done.reps < fewest:
        return NextLoad(done, "too_hard")
    is_big_step = has_max and plates.above(done.weight) > done.weight * _BIG_STEP + 1e-6
    low = min(aim.low, _USUAL_REPS) if is_big_step and not dose_in_reps else aim.low
    return _after_success(done, low, plates, has_max)
