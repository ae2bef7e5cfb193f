"""Where the weight is heading, judged against what the person is aiming for."""

from __future__ import annotations

from datetime import date
from typing import Literal, NamedTuple, TypedDict

from coachkit.body import alerts, outliers, trend
from coachkit.body.trend import Point, Rate
from coachkit.parsing import units
from coachkit.parsing.units import Weight
from coachkit.parsing.vocabulary import Intent
from coachkit.records.weights import Entry

Status = Literal["too_little_data", "stale", "on_track", "plateau", "rising", "losing_too_fast"]

_LONGEST_WINDOW_DAYS = 56
_ENOUGH_READINGS = 10
_PLATEAU_SPAN_DAYS = 21
_STALE_DAYS = 14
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
    wild: set[int]
    trend: list[Point]
    rate: Rate | None
    status: Status
    aim: Aim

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


class Interval(TypedDict):
    low: float
    high: float


class SummaryReply(TypedDict):
    status: Status
    unit: str
    trend_weight: float | None
    weekly_rate: float | None
    weekly_rate_interval: Interval | None
    days_used: int
    last_weigh_in: str | None
    ignored_dates: list[str]
    goal_weight: float | None
    to_goal: float | None
    goal_reached_on: str | None
    maintenance_band: Interval | None
    hide_numbers: bool
    avoid_weight_focus: bool


def _window(points: list[Point]) -> list[Point]:
    """The last four weeks, or up to eight where that is what it takes to hold ten readings."""
    return [
        point
        for place, point in enumerate(points, -len(points))
        if points[-1].day - point.day
        < (_LONGEST_WINDOW_DAYS if -place <= _ENOUGH_READINGS else trend.RATE_DAYS)
    ]


def _status(rate: Rate, span_days: int, kg: float, aim: Aim) -> Status:
    """Each verdict but on_track needs the whole interval on its side."""
    holding = aim.intent in ("maintain", "recomp") or aim.left_kg(kg) == 0
    gaining = aim.intent == "gain" and not holding
    if rate.high < -min(_FASTEST_KG, _FASTEST_SHARE * kg):
        return "losing_too_fast"
    if (aim.protected or gaining) and rate.high < -_FLAT_KG:
        return "losing_too_fast"
    if rate.kg > _FLAT_KG and rate.low > (_USUAL_PACE_KG if gaining else 0.05):
        return "rising"
    if holding:  # A regain that has levelled off is still a rise, until it is coming down.
        return "rising" if aim.regained and rate.high >= 0 else "on_track"
    pace = aim.pace_kg or _USUAL_PACE_KG
    progress, at_best = (rate.kg, rate.high) if gaining else (-rate.kg, -rate.low)
    if progress >= min(_STALLED_KG, pace / 2):
        return "on_track"
    return "plateau" if span_days >= _PLATEAU_SPAN_DAYS and at_best < pace else "too_little_data"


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
    window = _window(sound)
    span_days = window[-1].day - window[0].day
    rate = None
    status: Status = "too_little_data"
    if today.toordinal() - readings[-1].day > _STALE_DAYS:
        status = "stale"
    elif trend.shows_a_rate(window):
        rate = trend.weekly_rate(readings, min(span_days, trend.RATE_DAYS))
        status = _status(rate, span_days, weight_kg, aim)
    if alerts.is_losing_fast(readings, today.toordinal()):
        status = "losing_too_fast"
    return Summary(readings, ignored, line, rate, status, aim)


def summarise(entries: list[Entry], today: date, aim: Aim) -> Summary:
    """Tomorrow counts, as it is today somewhere. A weigh-in dated later is a mistake."""
    firsts = {entry.day.toordinal(): entry.weight.kg for entry in reversed(entries)}
    readings = sorted(Point(*each) for each in firsts.items() if each[0] <= today.toordinal() + 1)
    return of_readings(readings, today, aim)


def reply(found: Summary, unit: str) -> SummaryReply:
    def shown(kg: float) -> float:
        return round(Weight(kg, "kg").to(unit), 2) + 0.0

    def as_typed(kg: float) -> float:
        return round(units.from_stored_kg(kg, unit), 2 if unit in ("kg", "st") else 1)

    def day(point: Point) -> str:
        return date.fromordinal(point.day).isoformat()

    rate, aim, window = found.rate, found.aim, _window(found.trend)
    band, to_goal_kg, reached_on = aim.band, found.to_goal_kg, found.reached_on
    ignored = [each for each in _window(found.readings) if each.day in found.wild]
    return {
        "status": found.status,
        "unit": unit,
        "trend_weight": as_typed(window[-1].kg) if window else None,
        "weekly_rate": shown(rate.kg) if rate else None,
        "weekly_rate_interval": rate and Interval(low=shown(rate.low), high=shown(rate.high)),
        "days_used": len(window),
        "last_weigh_in": day(found.readings[-1]) if window else None,
        "ignored_dates": [day(point) for point in ignored],
        "goal_weight": aim.goal_kg and as_typed(aim.goal_kg),
        "to_goal": None if to_goal_kg is None else shown(to_goal_kg),
        "goal_reached_on": reached_on.isoformat() if reached_on else None,
        "maintenance_band": band and Interval(low=shown(band.low_kg), high=shown(band.high_kg)),
        "hide_numbers": aim.hide_numbers,
        "avoid_weight_focus": aim.avoid_weight_focus,
    }
