"""The body-weight model of Hall et al., Lancet 2011 (NIH Body Weight Planner).

Units are kcal, kg and days.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from coachkit.body import energy

_FAT_KCAL, _LEAN_KCAL, _GLYCOGEN_KCAL = 9440, 1807, 4180  # Stored in a kilogram.
_FAT_UPKEEP, _LEAN_UPKEEP = 3.2, 22  # Burnt by a kilogram in a day.
_FAT_SYNTHESIS, _LEAN_SYNTHESIS = 180, 230  # Spent to build a kilogram.
_FORBES_KG = 10.4
_GLYCOGEN_KG = 0.5
_WEIGHT_PER_GLYCOGEN = 3.7  # With the water that it binds.
_ADAPTATION, _ADAPTATION_DAYS = 0.14, 14
_AFTER_DIGESTION = 0.9
_SODIUM_MG, _SODIUM_PER_FLUID, _FLUID_SODIUM_MG = 4000, 3000, 3220
_FAT_PCT = {"male": (37.31, -103.94), "female": (39.96, -102.01)}


class State(NamedTuple):
    fat: float
    lean: float
    glycogen: float = _GLYCOGEN_KG
    fluid: float = 0.0
    adaptation: float = 0.0

    @property
    def weight(self) -> float:
        stored = _WEIGHT_PER_GLYCOGEN * (self.glycogen - _GLYCOGEN_KG)
        return self.fat + self.lean + stored + self.fluid

    def moved(self, rates: State, days: float) -> State:
        return State(*(value + rate * days for value, rate in zip(self, rates)))


def resting_kcal(person: energy.Body) -> float:
    kcal = 9.99 * person.weight_kg + 6.25 * person.height_cm - 4.92 * person.age
    return kcal + energy.SEX_OFFSETS[person.sex]


class Model:
    """One person who, from today, eats `deficit` less than keeps their weight."""

    def __init__(self, person: energy.Body, pal: float, deficit: float) -> None:
        kg, resting = person.weight_kg, resting_kcal(person)
        self.maintenance = pal * resting
        self.intake = self.maintenance - deficit
        self._movement = max(_AFTER_DIGESTION * pal - 1, 0) * resting / kg
        # For a sex that the model lacks, take the mean of its two.
        fits = [_FAT_PCT[person.sex]] if person.sex in _FAT_PCT else list(_FAT_PCT.values())
        log_bmi = math.log(energy.bmi(kg, person.height_cm))
        fat_pct = 0.14 * person.age + sum(a * log_bmi + b for a, b in fits) / len(fits)
        fat = kg * min(max(fat_pct, 0), 60) / 100
        self._start = State(fat, kg - fat)

    def _imbalance(self, state: State) -> float:
        """Energy left over each day for tissue and glycogen."""
        start = self._start
        return (
            _AFTER_DIGESTION * (self.intake - self.maintenance)
            - state.adaptation
            - _FAT_UPKEEP * (state.fat - start.fat)
            - _LEAN_UPKEEP * (state.lean - start.lean)
            - self._movement * (state.weight - start.weight)
        )

    def rates(self, state: State) -> State:
        ratio = self.intake / self.maintenance
        to_glycogen = 0.5 * self.maintenance * (ratio - (state.glycogen / _GLYCOGEN_KG) ** 2)
        forbes = _FORBES_KG * _LEAN_KCAL / _FAT_KCAL
        lean_share = forbes / (forbes + state.fat)
        to_tissue = (self._imbalance(state) - to_glycogen) / (
            1
            + lean_share * _LEAN_SYNTHESIS / _LEAN_KCAL
            + (1 - lean_share) * _FAT_SYNTHESIS / _FAT_KCAL
        )
        sodium = 2 * _SODIUM_MG * (ratio - 1) - _SODIUM_PER_FLUID * state.fluid
        settled = _ADAPTATION * (self.intake - self.maintenance)
        return State(
            fat=(1 - lean_share) * to_tissue / _FAT_KCAL,
            lean=lean_share * to_tissue / _LEAN_KCAL,
            glycogen=to_glycogen / _GLYCOGEN_KCAL,
            fluid=sodium / _FLUID_SODIUM_MG,
            adaptation=(settled - state.adaptation) / _ADAPTATION_DAYS,
        )

    def states(self) -> Iterator[State]:
        """Today's state, then each day's, by fourth-order Runge-Kutta."""
        # Glycogen turns over faster the more is eaten, until a whole day's step is unstable.
        substeps = math.ceil(max(self.maintenance, self.intake) / _GLYCOGEN_KCAL)
        step, state = 1 / substeps, self._start
        while True:
            yield state
            for _ in range(substeps):
                k1 = self.rates(state)
                k2 = self.rates(state.moved(k1, step / 2))
                k3 = self.rates(state.moved(k2, step / 2))
                k4 = self.rates(state.moved(k3, step))
                for slope, share in ((k1, 1), (k2, 2), (k3, 2), (k4, 1)):
                    state = state.moved(slope, step * share / 6)

    def plateau(self) -> float:
        """The weight at which this intake is maintenance, found by bisection on lean mass."""
        ratio, start = self.intake / self.maintenance, self._start
        low, high = start.lean - 400, start.lean + 400
        for _ in range(60):
            lean = (low + high) / 2
            state = State(
                fat=start.fat * math.exp((lean - start.lean) / _FORBES_KG),
                lean=lean,
                glycogen=_GLYCOGEN_KG * math.sqrt(ratio),
                fluid=2 * _SODIUM_MG * (ratio - 1) / _SODIUM_PER_FLUID,
                adaptation=_ADAPTATION * (self.intake - self.maintenance),
            )
            low, high = (lean, high) if self._imbalance(state) > 0 else (low, lean)
        return state.weight
