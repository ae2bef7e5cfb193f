"""Where the weight is heading, judged against what the person is aiming for."""

from __future__ import annotations

from datetime import date
from typing import Any, NamedTuple

from coachkit.parsing.units import Weight
from coachkit.workspace.weights import Entry
from weight_log import smoothing
from weight_log.smoothing import Point, Rate

_WINDOW_DAYS = 28
_LONGEST_WINDOW_DAYS = 56
_ENOUGH_READINGS = 10
_FEWEST_READINGS = 4
_SHORTEST_SPAN_DAYS = 10
_PLATEAU_SPAN_DAYS = 21
_STALE_DAYS = 14
_FLAT_KG = 0.15  # A week, as are the next two.
_USUAL_PACE_KG = 0.5
_FASTEST_KG = 1.0
_FASTEST_SHARE = 0.015


class Aim(NamedTuple):
    """`protected` is someone who is not coached to lose: a minor, underweight or flagged."""

    intent: str = "lose"
    goal_kg: float | None = None
    pace_kg: float | None = None
    protected: bool = False
    lowest_kg: float = 0


class Summary(NamedTuple):
    readings: list[Point]  # Each day's first.
    wild: set[int]
    trend: list[Point]
    rate: Rate | None
    status: str
    aim: Aim

    @property
    def to_goal_kg(self) -> float | None:
        """How much is left to lose or to gain; 0 once the trend is there."""
        if self.aim.goal_kg is None or not self.trend:
            return None
        return _left(self.aim, self.trend[-1].kg)


def _left(aim: Aim, kg: float) -> float | None:
    if aim.goal_kg is None:
        return None
    return max(0.0, aim.goal_kg - kg if aim.intent == "gain" else kg - aim.goal_kg)


def _window(points: list[Point]) -> list[Point]:
    """The last four weeks, or up to eight where that is what it takes to hold ten readings."""
    return [
        point
        for place, point in enumerate(points, -len(points))
        if points[-1].day - point.day
        < (_LONGEST_WINDOW_DAYS if -place <= _ENOUGH_READINGS else _WINDOW_DAYS)
    ]


def _status(rate: Rate, span_days: int, kg: float, aim: Aim) -> str:
    """Each verdict but on_track needs the whole interval on its side."""
    holding = aim.intent in ("maintain", "recomp") or _left(aim, kg) == 0
    gaining = aim.intent == "gain" and not holding
    if rate.high < -min(_FASTEST_KG, _FASTEST_SHARE * kg):
        return "losing_too_fast"
    if (aim.protected or gaining) and rate.high < -_FLAT_KG:
        return "losing_too_fast"
    if rate.kg > _FLAT_KG and rate.low > (_USUAL_PACE_KG if gaining else 0.05):
        return "rising"
    if holding:
        return "on_track"
    pace = aim.pace_kg or _USUAL_PACE_KG
    progress, at_best = (rate.kg, rate.high) if gaining else (-rate.kg, -rate.low)
    if progress >= min(_FLAT_KG, pace / 2):
        return "on_track"
    return "plateau" if span_days >= _PLATEAU_SPAN_DAYS and at_best < pace else "too_little_data"


def summarise(entries: list[Entry], today: date, aim: Aim) -> Summary:
    """Tomorrow counts, as it is today somewhere. A weigh-in dated later is a mistake."""
    firsts = {entry.day.toordinal(): entry.weight.kg for entry in reversed(entries)}
    readings = sorted(Point(*each) for each in firsts.items() if each[0] <= today.toordinal() + 1)
    wild = smoothing.wild_days(readings)
    sound = [point for point in readings if point.day not in wild]
    trend, window = smoothing.smoothed(sound), _window(sound)
    span_days = window[-1].day - window[0].day if window else 0
    rate, status = None, "too_little_data"
    if readings and today.toordinal() - readings[-1].day > _STALE_DAYS:
        status = "stale"
    elif len(window) >= _FEWEST_READINGS and span_days >= _SHORTEST_SPAN_DAYS:
        rate = smoothing.weekly_rate(window)
        status = _status(rate, span_days, trend[-1].kg, aim)
    return Summary(readings, wild, trend, rate, status, aim)


def reply(found: Summary, unit: str) -> dict[str, Any]:
    def shown(kg: float | None) -> float | None:
        return None if kg is None else round(Weight(kg, "kg").to(unit), 2) + 0.0

    def day(point: Point) -> str:
        return date.fromordinal(point.day).isoformat()

    rate, window = found.rate, _window(found.trend)
    ignored = [each for each in _window(found.readings) if each.day in found.wild]
    return {
        "status": found.status,
        "unit": unit,
        "trend_weight": shown(found.trend[-1].kg if found.trend else None),
        "weekly_rate": shown(rate.kg if rate else None),
        "weekly_rate_interval": rate and {"low": shown(rate.low), "high": shown(rate.high)},
        "days_used": len(window),
        "last_weigh_in": day(found.readings[-1]) if window else None,
        "ignored_dates": [day(point) for point in ignored],
        "goal_weight": shown(found.aim.goal_kg),
        "to_goal": shown(found.to_goal_kg),
    }
