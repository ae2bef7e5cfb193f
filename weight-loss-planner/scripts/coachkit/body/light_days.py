"""The week of a 5:2 fast: two light days and five regular ones."""

from __future__ import annotations

from typing import NamedTuple

from coachkit.body import macros
from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values, vocabulary

EACH_WEEK = 2
USUAL = (0, 3)  # Monday and Thursday.


class LightDays(NamedTuple):
    light_kcal: int
    regular_kcal: int
    weekdays: tuple[int, ...] = USUAL

    @property
    def names(self) -> list[str]:
        return [vocabulary.WEEKDAYS[day] for day in self.weekdays]

    def text(self) -> str:
        """`1579 1883 mon,thu`, which `parse` reads."""
        return f"{self.light_kcal} {self.regular_kcal} {','.join(self.names)}"


def around(kcal: int, floor: int, tdee: int, weekdays: tuple[int, ...] = USUAL) -> LightDays:
    """The week whose mean is `kcal`."""
    week = macros.five_two_week(kcal, floor, tdee)
    return LightDays(week["light_day_cal"], week["regular_day_cal"], weekdays)


def parse_weekdays(value: object, field: str) -> tuple[int, ...]:
    if len(weekdays := vocabulary.weekdays(value, field)) != EACH_WEEK:
        raise CoachError(f"{field} must name two days, such as mon,thu, not {shown(value)}.")
    return weekdays


def parse(value: object, field: str) -> LightDays:
    light, regular, weekdays = [*values.text(value, field).split(" ", 2), None, None][:3]
    light_kcal, regular_kcal = (values.DAY_KCAL.whole(each, field) for each in (light, regular))
    return LightDays(light_kcal, regular_kcal, parse_weekdays(weekdays, field))
