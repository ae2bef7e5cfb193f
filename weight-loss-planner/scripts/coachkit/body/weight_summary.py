"""Where the weight is heading, judged against what the person is aiming for."""

from __future__ import annotations

from datetime import date
from typing import Literal, NamedTuple

from coachkit.body import alerts, outliers, rebound, trend
from coachkit.body.alerts import Code
from coachkit.body.trend import Point, Rate
from coachkit.parsing.vocabulary import Intent

Status = Literal["too_little_data", "stale", "on_track", "plateau", "rising", "losing_too_fast"]

_LONGEST_WINDOW_DAYS = 56
_ENOUGH_READINGS = 10
PLATEAU_SPAN_DAYS = 21
_FLAT_KG = 0.15  # A week, as are the next three.
_STALLED_KG = 0.2
_USUAL_PACE_KG = 0.5
_FASTEST_KG = 1.0
_FASTEST_SHARE = 0.015


class Band(NamedTuple):
    """The weights that count as holding steady, from the day that maintenance began."""

    since: date | None
    low_kg: float
    high_kg: float
    at_goal: bool  # Whether it began because the goal was reached.


class Aim(NamedTuple):
    """`protected` is someone who is not coached to lose: a minor, underweight or flagged."""

    intent: Intent = "lose"
    goal_kg: float | None = None
    pace_kg: float | None = None
    protected: bool = False
    lowest_kg: float = 0
    band: Band | None = None
    regained: bool = False
    avoid_weight_focus: bool = False
    hide_numbers: bool = False
    may_lose_kg: float | None = None  # A week, for someone who should not be losing at all.
    is_settling: bool = False  # They are away or just back, so the scale says little.
    is_spared: bool = False  # A healthy adult's first week back, which has no alert about weight.
    is_shedding_water: bool = False  # They came back heavier within the last four weeks.
    was_lately_away: bool = False  # A holiday in the last three weeks explains a level trend.
    is_under_eating: bool = False
    eats_all_they_burn: bool = False  # By the food log, on a plan to lose.

    @property
    def pace(self) -> float:
        return self.pace_kg or _USUAL_PACE_KG

    @property
    def least_progress(self) -> float:
        """Kilograms a week, under which the weight counts as level."""
        return min(_STALLED_KG, self.pace / 2)

    def is_holding(self, kg: float) -> bool:
        return self.intent in ("maintain", "recomp") or self.left_kg(kg) == 0

    def left_kg(self, kg: float) -> float | None:
        """How much is left to lose or to gain from this weight; 0 at the goal."""
        if self.goal_kg is None:
            return None
        if self.intent == "maintain":
            is_there = self.band and self.band.at_goal and not self.regained
            return 0.0 if is_there else abs(kg - self.goal_kg)
        left = self.goal_kg - kg if self.intent == "gain" else kg - self.goal_kg
        return left if round(left, 1) > 0 else 0.0  # A plan takes the weight to one decimal too.


class Summary(NamedTuple):
    readings: list[Point]  # Each day's first.
    wild: set[int]  # The days of the outliers among them.
    trend: list[Point]
    rate: Rate | None
    status: Status
    aim: Aim
    today: date = date.min

    @property
    def to_goal_kg(self) -> float | None:
        """How much is left to lose or to gain; 0 once the trend is there."""
        return self.aim.left_kg(self.trend[-1].kg) if self.trend else None

    @property
    def reached_on(self) -> date | None:
        """When maintenance began at the goal, or else when the trend last arrived there."""
        if self.aim.intent == "maintain":
            return self.aim.band.since if self.aim.band and self.aim.band.at_goal else None
        day = None
        for point in reversed(self.trend):
            if self.aim.left_kg(point.kg) != 0:
                break
            day = date.fromordinal(point.day)
        return day


def window(points: list[Point]) -> list[Point]:
    """The last four weeks, or up to eight where that is what it takes to hold ten readings."""
    return [
        point
        for place, point in enumerate(points, -len(points))
        if points[-1].day - point.day
        < (_LONGEST_WINDOW_DAYS if -place <= _ENOUGH_READINGS else trend.RATE_DAYS)
    ]


def _is_too_fast(sound: list[Point], rate: Rate, days: int, kg: float, aim: Aim) -> bool:
    if aim.may_lose_kg is not None:
        return rate.high < -aim.may_lose_kg
    if aim.protected or (aim.intent == "gain" and not aim.is_holding(kg)):
        return rate.high < -_FLAT_KG
    limit = min(_FASTEST_KG, _FASTEST_SHARE * kg)
    return rate.high < -limit and rebound.lasting_loss(sound, days) > limit


def _status(sound: list[Point], rate: Rate, span_days: int, kg: float, aim: Aim) -> Status:
    """Each verdict but on_track needs the whole interval on its side."""
    holding = aim.is_holding(kg)
    gaining = aim.intent == "gain" and not holding
    if _is_too_fast(sound, rate, min(span_days, trend.RATE_DAYS), kg, aim):
        return "losing_too_fast"
    if rate.kg > _FLAT_KG and rate.low > (_USUAL_PACE_KG if gaining else 0.05):
        return "rising"
    if aim.may_lose_kg is not None and rate.kg < -aim.may_lose_kg and not rate.in_doubt:
        return "too_little_data"  # It is not yet sure to be too fast, but it is not on track.
    if holding:  # A regain that has levelled off is still a rise, until it is coming down.
        return "rising" if aim.regained and rate.high >= 0 else "on_track"
    progress, at_best = (rate.kg, rate.high) if gaining else (-rate.kg, -rate.low)
    if progress >= aim.least_progress:
        return "on_track"
    is_level = span_days >= PLATEAU_SPAN_DAYS and at_best < aim.pace and not aim.was_lately_away
    return "plateau" if is_level else "too_little_data"


def alarming_losses(readings: list[Point], today: date, aim: Aim) -> dict[Code, Rate]:
    """Each alert that a falling weight calls for, with the rate that it rests on."""
    day, limit = today.toordinal(), aim.may_lose_kg
    found: dict[Code, Rate | None] = {
        "fast_loss": alerts.fast_loss(readings, day),
        "unplanned_loss": alerts.unplanned_loss(readings, day, limit) if limit else None,
    }
    return {code: rate for code, rate in found.items() if rate}


def of_readings(
    readings: list[Point], today: date, aim: Aim, weight_kg: float | None = None
) -> Summary:
    """`readings` has each day's first weigh-in, oldest first. The line ends at `weight_kg`."""
    ignored = outliers.outlier_days(readings)
    sound = [point for point in readings if point.day not in ignored]
    if not sound:
        return Summary([], ignored, [], None, "too_little_data", aim)
    if weight_kg is None:
        weight_kg = trend.level(readings)
    line = [*trend.smoothed(sound)[:-1], Point(sound[-1].day, weight_kg)]
    recent = window(sound)
    span_days = recent[-1].day - recent[0].day
    rate = None
    status: Status = "too_little_data"
    if today.toordinal() - readings[-1].day > alerts.STALE_DAYS:
        status = "stale"
    elif trend.shows_a_rate(recent):
        rate = trend.weekly_rate(readings, min(span_days, trend.RATE_DAYS))
        status = _status(sound, rate, span_days, weight_kg, aim)
    if not aim.is_spared and (losses := alarming_losses(readings, today, aim)):
        status, rate = "losing_too_fast", next(iter(losses.values()))
    elif aim.is_settling and status in ("plateau", "rising", "losing_too_fast"):
        status = status if aim.protected else "too_little_data"
    return Summary(readings, ignored, line, rate, status, aim, today)
