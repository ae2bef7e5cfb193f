"""The nearest safe figures to a person's own, and the codes that say where they differ."""

from __future__ import annotations

from typing import NamedTuple

from coachkit.body.own_targets import HigherDays
from coachkit.parsing.vocabulary import Intent
from planner import pace

MOST_HIGHER_DAYS = 3
MOST_EXTRA_KCAL = 600

_LEAST_EXTRA_KCAL = 50  # Less than this is lost in any day's estimates.
_WIDEST_GAP_KCAL = pace.deficit_for(0.5)  # From the expenditure, on any plan but a losing one.
_FORMULA_DOUBT_KCAL = 300  # Someone who maintains may know that they burn this much less.


class Room(NamedTuple):
    """What bounds a person's own calories."""

    needs: int
    floor: int
    fastest_kg: float
    may_eat_less: bool

    def span(self, intent: Intent) -> tuple[int, int]:
        """The least and the most kcal of a plan with this intent."""
        under, over = {
            "lose": (pace.deficit_for(self.fastest_kg), 0),
            "recomp": (_WIDEST_GAP_KCAL, 0),
            "maintain": (_FORMULA_DOUBT_KCAL if self.may_eat_less else 0, _WIDEST_GAP_KCAL),
            "gain": (0, _WIDEST_GAP_KCAL),
        }[intent]
        return max(self.needs - under, self.floor), max(self.needs + over, self.floor)


def codes_for(name: str, asked: int, given: int) -> tuple[str, ...]:
    if asked == given:
        return ()
    return (f"{name}_raised",) if given > asked else (f"{name}_lowered",)


def calories(asked: int, intent: Intent, room: Room) -> tuple[Intent, int | None, tuple[str, ...]]:
    """The intent and the calories to plan for. With None, the plan maintains at their needs."""
    least, most = room.span(intent)
    kcal = min(max(asked, least), most)
    if (intent == "lose" and kcal >= room.needs) or (intent == "gain" and kcal <= room.needs):
        return "maintain", None, ("calories_maintain",)
    if intent == "maintain" and not room.may_eat_less and asked < least:
        # Keeping the raised figure as their own would stop it from following their needs.
        return intent, None, ("calories_raised",)
    return intent, kcal, codes_for("calories", asked, kcal)


def higher_days(asked: HigherDays, target: pace.Target, floor: int) -> HigherDays | None:
    """As much of the wish as keeps every day on the floor or over it, and half of any deficit."""
    weekdays = asked.weekdays[-MOST_HIGHER_DAYS:]  # Of too many, those nearest the weekend.
    days = HigherDays(weekdays, min(asked.extra_kcal, MOST_EXTRA_KCAL))
    spare_kcal = target.daily_cal - floor + max(target.deficit or 0, 0) // 2
    if days.saved_kcal <= spare_kcal:
        return days
    extra_kcal = 7 * spare_kcal // len(weekdays) // 10 * 10
    return HigherDays(weekdays, extra_kcal) if extra_kcal >= _LEAST_EXTRA_KCAL else None
