"""One set of an exercise, its estimated maximum, and the records that it can break."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from coachkit.parsing.units import KG_PER

MOST_REPS_TO_ESTIMATE = 12  # Epley's formula is poor past this.
SAME_KG = 0.25  # Loads this close are one load, since 135 lb comes back as 61.2 or 61.25 kg.

_LEAP, _LEAP_KG = 1.5, 20
_FIGURE = r"\d{1,6}(?:\.\d+)?"
_STORED_SET = re.compile(
    rf"(?:(-?{_FIGURE}) (kg|lb) )?x(\d{{1,6}})(?: ({_FIGURE})s)?(?: @({_FIGURE}))?( warm-up)?"
)


class LiftSet(NamedTuple):
    """`weight` is in `unit`, kg or lb: 0 for body weight, and negative for assistance."""

    weight: float = 0
    unit: str = "kg"
    reps: int = 0
    seconds: float = 0
    rpe: float = 0
    warm_up: bool = False

    @property
    def kg(self) -> float:
        return self.weight * KG_PER[self.unit]

    @property
    def estimated_max_kg(self) -> float:
        """By Epley's formula; 0 where it does not apply."""
        if self.weight <= 0 or not 1 <= self.reps <= MOST_REPS_TO_ESTIMATE:
            return 0
        return self.kg if self.reps == 1 else self.kg * (1 + self.reps / 30)

    def given(self) -> dict[str, object]:
        """The fields that it has, as a reply or a sheet shows them."""
        fields = {key: value for key, value in self._asdict().items() if value}
        return {key: value for key, value in fields.items() if key != "unit" or self.weight}


def stored_number(value: object) -> float:
    """A figure in a file that others also write; 0 if it is absent or is no figure."""
    if isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) < 1e9:
        return value
    return 0


def sets_line(sets: Sequence[LiftSet]) -> str:
    """Sets as they are stored: `40 kg x10 warm-up, 60 kg x8 @7, x12, x0 45s`.

    With an object for each set, ten years of lifting would take twice as long to read and write.
    """
    return ", ".join(
        (f"{round(each.weight, 3):g} {each.unit} " if each.weight else "")
        + f"x{each.reps}"
        + (f" {round(each.seconds, 1):g}s" if each.seconds else "")
        + (f" @{round(each.rpe, 1):g}" if each.rpe else "")
        + (" warm-up" if each.warm_up else "")
        for each in sets
    )


@cache  # Years of training repeat the same few lines.
def read_sets(line: str | None) -> tuple[LiftSet, ...]:
    return tuple(
        LiftSet(
            float(weight or 0),
            unit or "kg",
            int(reps),
            float(seconds or 0),
            float(rpe or 0),
            bool(warm_up),
        )
        for weight, unit, reps, seconds, rpe, warm_up in _STORED_SET.findall(line or "")
    )


def is_leap(sets: Sequence[LiftSet], earlier: Sequence[LiftSet]) -> bool:
    """Whether a load is so far over their best that a slip is likelier than a record."""
    heaviest, best = (max((one.kg for one in each), default=0) for each in (sets, earlier))
    return best > 0 and heaviest > max(best * _LEAP, best + _LEAP_KG)


class PersonalRecord(NamedTuple):
    kind: str  # weight, estimated_max, reps or seconds
    by: LiftSet


def records(
    sets: Sequence[LiftSet], earlier: Sequence[LiftSet], *, has_max: bool = True
) -> list[PersonalRecord]:
    """What working `sets` did that no earlier working set had. A first session breaks nothing."""
    if not sets or not earlier or is_leap(sets, earlier):
        return []
    found = []
    heaviest = max(sets, key=lambda each: (each.kg, each.reps))
    if heaviest.kg > max(each.kg for each in earlier) + SAME_KG:
        found.append(PersonalRecord("weight", heaviest))
    strongest = max(sets, key=lambda each: each.estimated_max_kg)
    best_max = max(each.estimated_max_kg for each in earlier)
    if has_max and best_max and strongest.estimated_max_kg > best_max + SAME_KG:
        found.append(PersonalRecord("estimated_max", strongest))
    # More reps or seconds count only at the day's top load, and only if it was lifted before.
    rivals = [each for each in earlier if each.kg >= heaviest.kg - SAME_KG]
    if not any(abs(each.kg - heaviest.kg) <= SAME_KG for each in rivals):
        return found
    if heaviest.reps > max(each.reps for each in rivals) > 0:
        found.append(PersonalRecord("reps", heaviest))
    longest = max(sets, key=lambda each: (each.kg, each.seconds))
    if not longest.reps and longest.seconds > max(each.seconds for each in rivals) > 0:
        found.append(PersonalRecord("seconds", longest))
    return found
