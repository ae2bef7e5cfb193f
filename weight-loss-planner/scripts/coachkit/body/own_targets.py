"""What a person sets for themselves in place of the planner's choice."""

from __future__ import annotations

from typing import NamedTuple

from coachkit.parsing import values, vocabulary

USUAL_EXTRA_KCAL = 300
# What may be asked for. The planner makes the nearest safe plan of anything in these ranges.
CALORIES = values.Range(0, 100_000, "kcal")
PROTEIN = values.Range(0, 100_000, "g")


class HigherDays(NamedTuple):
    """Weekdays that have `extra_kcal` more than the others."""

    weekdays: tuple[int, ...]
    extra_kcal: int = USUAL_EXTRA_KCAL

    @property
    def saved_kcal(self) -> int:
        """How far each of the other days is under the week's mean."""
        return round(len(self.weekdays) * self.extra_kcal / 7)

    def kcal_on(self, weekday: int, mean_kcal: int) -> int:
        usual = mean_kcal - self.saved_kcal
        return usual + self.extra_kcal if weekday in self.weekdays else usual

    @property
    def names(self) -> list[str]:
        return [vocabulary.WEEKDAYS[day] for day in self.weekdays]

    def text(self) -> str:
        """`300 fri,sat`, which `parse_higher_days` reads."""
        return f"{self.extra_kcal} {','.join(self.names)}"


class OwnTargets(NamedTuple):
    """Each is None where the planner chooses."""

    calories: int | None = None
    protein_g: int | None = None
    higher_days: HigherDays | None = None


def parse_higher_days(value: object, field: str) -> HigherDays:
    extra, _, weekdays = values.text(value, field).partition(" ")
    return HigherDays(vocabulary.weekdays(weekdays, field), CALORIES.whole(extra, field))
