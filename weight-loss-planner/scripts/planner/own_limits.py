"""The nearest safe figures to a person's own."""

from __future__ import annotations

from coachkit.body.own_targets import HigherDays
from coachkit.parsing.vocabulary import Intent
from planner import pace

MOST_HIGHER_DAYS = 3
MOST_EXTRA_KCAL = 600

_LEAST_EXTRA_KCAL = 50  # Less than this is lost in any day's estimates.
_MOST_GAP_KCAL = pace.deficit_for(0.5)  # From the expenditure, but for a losing plan's deficit.
# Someone who maintains may know that they burn somewhat less than the formula says.
_MOST_DEFICIT_KCAL = {"recomp": _MOST_GAP_KCAL, "maintain": 300, "gain": 0}


def calories(asked: int, intent: Intent, needs: int, floor: int, safe_deficit: int) -> int:
    """`safe_deficit` is the most that this person may have, on any plan."""
    least = needs - min(safe_deficit, _MOST_DEFICIT_KCAL.get(intent, safe_deficit))
    return max(min(asked, needs + _MOST_GAP_KCAL), least, floor)


def codes_for(name: str, asked: int, given: int) -> tuple[str, ...]:
    if asked == given:
        return ()
    return (f"{name}_raised",) if given > asked else (f"{name}_lowered",)


def higher_days(asked: HigherDays, target: pace.Target, floor: int) -> HigherDays | None:
    """As much of the wish as keeps every day on the floor or over it, and half of any deficit."""
    weekdays = asked.weekdays[-MOST_HIGHER_DAYS:]  # Of too many, those nearest the weekend.
    days = HigherDays(weekdays, min(asked.extra_kcal, MOST_EXTRA_KCAL))
    spare_kcal = target.daily_cal - floor + max(target.deficit or 0, 0) // 2
    if days.saved_kcal <= spare_kcal:
        return days
    extra_kcal = 7 * spare_kcal // len(weekdays) // 10 * 10
    return HigherDays(weekdays, extra_kcal) if extra_kcal >= _LEAST_EXTRA_KCAL else None
