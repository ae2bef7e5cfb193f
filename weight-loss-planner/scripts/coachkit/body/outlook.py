"""Where someone's own trend leads. docs/trend.md gives the reasons for the constants."""

from __future__ import annotations

import math
from datetime import date
from typing import Literal, NamedTuple

from coachkit.body import straight_line, trend, weight_summary
from coachkit.body.weight_summary import Summary

WEEKS = 12

_LONG_RATE_DAYS = 84
_MOST_KEPT = 0.6  # The share of a brisk pace that people keep up.
_NOISE_KG = 0.2  # A week. Of a pace this small, half as much is kept up.
_LEAST_MARGIN_KG, _MARGIN_PER_KG, _MOST_MARGIN_KG = 3.2, 1.5, 3.95
_FASTER, _AGREEING = 1.25, 0.75
_STANDARD_ERRORS = 3
_LASTING_DAYS, _LASTING_SHARE = 56, 0.5
_LONGEST_WEEKS = 260

Status = Literal["on_pace", "slower", "faster", "stalled"]


class TrendOutlook(NamedTuple):
    """`kg` is the weight in twelve weeks, and `margin_kg` is half of its 80 % interval."""

    status: Status
    weekly_kg: float  # The rate that they are likely to keep up, negative for a loss.
    kg: float
    margin_kg: float
    is_progressing: bool  # Surely, and safely, in the direction of their plan.
    goal_date: date | None


def _status(found: Summary, span_days: int) -> Status | None:
    rate, aim = found.rate, found.aim
    assert rate
    if found.status == "losing_too_fast":
        return "stalled" if aim.intent == "gain" else "faster"
    if aim.is_holding(found.trend[-1].kg):
        return "slower" if found.status == "rising" else "on_pace"
    progress, at_worst, at_best = (
        rate if aim.intent == "gain" else (-rate.kg, -rate.high, -rate.low)
    )
    if found.status == "plateau" or (found.status == "rising" and progress < 0):
        return "stalled"
    if progress < aim.least_progress:
        return "slower" if span_days >= weight_summary.PLATEAU_SPAN_DAYS else None
    if at_worst > aim.pace and progress > _FASTER * aim.pace and not aim.is_shedding_water:
        return "faster"
    return "slower" if at_best < aim.pace else "on_pace"


def _readings_agree(found: Summary, direction: int) -> bool:
    """Whether a plain line through the latest weeks shows progress beyond their own scatter.

    The filter alone is not enough: it remembers an earlier pace, and a run of dry mornings
    in someone who stands still sways it about one time in twenty.
    """
    points = [each for each in weight_summary.window(found.readings) if each.day not in found.wild]
    if len(points) < 3:
        return False
    slope, error = straight_line.slope_and_error(points)
    least_weekly_kg = max(_AGREEING * found.aim.least_progress, _STANDARD_ERRORS * 7 * error)
    return direction * 7 * slope >= least_weekly_kg


def _has_lasted(found: Summary, direction: int) -> bool:
    """Whether the weeks before the last four, if there are any, bear the progress out.

    Water can rise and fall away over four weeks in someone who stands still.
    """
    if found.trend[-1].day - found.trend[0].day <= trend.RATE_DAYS:
        return True
    rate = trend.weekly_rate(found.readings, _LASTING_DAYS)
    at_worst = min(direction * rate.low, direction * rate.high)
    return at_worst >= _LASTING_SHARE * found.aim.least_progress


def of(found: Summary) -> TrendOutlook | None:
    """None while there is too little to go by, or a holiday's water is on the scale."""
    if found.rate is None or (found.aim.is_settling and not found.aim.protected):
        return None
    recent, aim, now = weight_summary.window(found.trend), found.aim, found.trend[-1]
    if (status := _status(found, recent[-1].day - recent[0].day)) is None:
        return None
    lately = trend.weekly_rate(found.readings).kg
    rate = (lately + trend.weekly_rate(found.readings, _LONG_RATE_DAYS).kg) / 2
    weekly_kg = rate * _MOST_KEPT * rate**2 / (rate**2 + _NOISE_KG**2)
    change_kg, goal_date = WEEKS * weekly_kg, None

    direction = 1 if aim.intent == "gain" else -1
    is_sure = min(direction * found.rate.low, direction * found.rate.high, direction * rate) > 0
    is_sure &= _readings_agree(found, direction) and _has_lasted(found, direction)
    is_sure &= not (aim.eats_all_they_burn or aim.is_shedding_water)
    is_well = found.status == "on_track" and not (aim.is_under_eating or aim.is_settling)
    is_progressing = is_sure and is_well and not aim.is_holding(now.kg)
    if is_progressing and (left_kg := found.to_goal_kg):
        change_kg = direction * min(abs(change_kg), left_kg)  # They will stop at the goal.
        if (weeks := left_kg / abs(weekly_kg)) <= _LONGEST_WEEKS:
            goal_date = date.fromordinal(
                max(now.day + math.ceil(7 * weeks), found.today.toordinal() + 1)
            )
    margin_kg = min(_LEAST_MARGIN_KG + _MARGIN_PER_KG * abs(rate), _MOST_MARGIN_KG)
    return TrendOutlook(status, weekly_kg, now.kg + change_kg, margin_kg, is_progressing, goal_date)
