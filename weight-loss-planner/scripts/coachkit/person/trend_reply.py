"""A weight summary as JSON, in the unit of the reply."""

from __future__ import annotations

from datetime import date
from typing import TypedDict

from coachkit.body import outlook, weight_summary
from coachkit.body.trend import Point
from coachkit.body.weight_summary import Status, Summary
from coachkit.parsing import units
from coachkit.parsing.units import Weight


class Interval(TypedDict):
    low: float
    high: float


class WeightAhead(Interval):
    weight: float


class OutlookJson(TypedDict):
    status: outlook.Status
    goal_date: str | None
    in_12_weeks: WeightAhead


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
    outlook: OutlookJson | None
    hide_numbers: bool
    avoid_weight_focus: bool


def outlook_of(found: Summary, unit: str) -> OutlookJson | None:
    if (ahead := outlook.of(found)) is None:
        return None
    kgs = (ahead.kg, ahead.kg - ahead.margin_kg, ahead.kg + ahead.margin_kg)
    weight, low, high = (round(Weight(kg, "kg").to(unit), 1) for kg in kgs)
    return {
        "status": ahead.status,
        "goal_date": ahead.goal_date.isoformat() if ahead.goal_date else None,
        "in_12_weeks": {"weight": weight, "low": low, "high": high},
    }


def reply(found: Summary, unit: str) -> SummaryReply:
    def shown(kg: float) -> float:
        return round(Weight(kg, "kg").to(unit), 2) + 0.0

    def as_typed(kg: float) -> float:
        return round(units.from_stored_kg(kg, unit), 2 if unit in ("kg", "st") else 1)

    def day(point: Point) -> str:
        return date.fromordinal(point.day).isoformat()

    rate, aim, window = found.rate, found.aim, weight_summary.window(found.trend)
    band, to_goal_kg, reached_on = aim.band, found.to_goal_kg, found.reached_on
    ignored = [each for each in weight_summary.window(found.readings) if each.day in found.wild]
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
        "outlook": outlook_of(found, unit),
        "hide_numbers": aim.hide_numbers,
        "avoid_weight_focus": aim.avoid_weight_focus,
    }
