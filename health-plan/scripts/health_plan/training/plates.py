"""The loads that exist: on a bar, in a dumbbell rack and on a machine's stack."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

_STEPS = {"kg": 2.5, "lb": 5.0}
_KETTLEBELL_STEPS = {"kg": 4.0, "lb": 5.0}
_LIGHT_DUMBBELLS = {"kg": (1, 2, 3, 4, 5, 6, 7, 8, 9, 10), "lb": (1, 2, 3, 5, 8, 10, 12, 15)}
_EMPTY_BAR = {"kg": 20, "lb": 45}


class Plates(NamedTuple):
    """The loads are those in `light`, and every multiple of `step` above them."""

    step: float
    light: tuple[float, ...] = ()

    def above(self, weight: float) -> float:
        """The next load up. One that is a hair above, as after a change of unit, is no step."""
        weight += 0.1
        heavier = (each for each in self.light if each > weight)
        return next(heavier, (math.floor(weight / self.step) + 1) * self.step)

    def at_most(self, weight: float, present: float) -> float:
        """The heaviest load up to `weight`; else the lightest, unless `present` is lighter."""
        load = math.floor(weight / self.step + 1e-6) * self.step
        if self.light and load <= self.light[-1]:
            load = max((each for each in self.light if each <= weight), default=self.light[0])
        return min(max(load, self.step) if weight > 0 and not self.light else load, present)


def plates_for(equipment: str, unit: str, lifted: Iterable[float]) -> Plates:
    """What they have `lifted` shows how their rack goes up, and what bar they have."""
    used = set(lifted)
    if equipment == "dumbbell":
        by_halves = any(each % 2.5 == 0 and each % 2 and each > 5 for each in used)
        if unit == "kg" and (by_halves or 2.5 in used):
            return Plates(2.5)
        return Plates(2 if unit == "kg" else 5, _LIGHT_DUMBBELLS[unit])
    if equipment == "barbell" and min(used, default=0) >= _EMPTY_BAR[unit]:
        return Plates(_STEPS[unit], (_EMPTY_BAR[unit],))
    return Plates((_KETTLEBELL_STEPS if equipment == "kettlebell" else _STEPS)[unit])
