"""Protein, fat and carbohydrate for a calorie target, and its split into meals."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import NamedTuple, TypedDict

from coachkit.body import energy, protection
from coachkit.body.conditions import Condition
from coachkit.body.energy import Span
from coachkit.parsing.vocabulary import DietMode, Intent


class Grams(TypedDict):
    min: float
    target: float
    max: float
    unit: str


class MealShare(TypedDict):
    meal: str
    pct: int
    cal: int


class FiveTwo(TypedDict):
    light_day_cal: int
    regular_day_cal: int


class _ForOneMode(TypedDict, total=False):
    five_two: FiveTwo


class MacrosJson(_ForOneMode):
    daily_cal: int
    cal_range: Span
    diet_mode: str
    fat_pct_range: Span
    protein: Grams | None  # None where only a kidney team may set it.
    fat: Grams
    carb: Grams
    allocation: list[MealShare]
    hand_portions_per_meal: dict[str, float | None]


class Mode(NamedTuple):
    protein_per_kg: tuple[float, float, float] = (1.2, 1.4, 1.6)
    fat_pct: tuple[int, int] = (20, 35)
    carb_limit_g: float = float("inf")


MODES = {
    "balanced": Mode(),
    "usda": Mode(),
    "high_protein": Mode(protein_per_kg=(1.4, 1.6, 1.8)),
    "mediterranean": Mode(),
    "plant_based": Mode(fat_pct=(20, 30)),
    "low_carb": Mode(fat_pct=(40, 50), carb_limit_g=130),
    "keto": Mode(fat_pct=(65, 75), carb_limit_g=50),
    "if_16_8": Mode(),
    "if_5_2": Mode(),
}
_MEAL_SHARES = {
    3: {"breakfast": 30, "lunch": 40, "dinner": 30},
    2: {"meal_1": 50, "meal_2": 50},
}
# Grams of the nutrient in a palm of lean meat, a cupped hand of grain and a thumb of oil or nuts.
_PALM_G, _CUPPED_HAND_G, _THUMB_G = 25, 25, 10
_MOST_PROTEIN_SHARE = 0.8  # Leaves the lowest fat share of any mode.
# Grams a kg that a person may choose: from the adult's RDA to the most that has shown a benefit.
_OWN_PROTEIN_PER_KG = (0.8, 2.4)
_MOST_OWN_PROTEIN_IN_PREGNANCY = 1.6  # The top of the usual range; more is not known to be safe.
_OWN_PROTEIN_MARGIN = 0.1


class Eater(NamedTuple):
    """The facts of a person that set their protein."""

    weight_kg: float
    goal_kg: float | None  # A goal that their plan moves towards.
    height_cm: float | None
    age: int | None
    conditions: tuple[Condition, ...]

    @property
    def reference_kg(self) -> float:
        return _at_most_obese(self.goal_kg or self.weight_kg, self.height_cm)

    @property
    def protein_bounds(self) -> tuple[int, int] | None:
        """The least and the most grams that they may choose; None if they have no choice."""
        if protection.leaves_protein_to_team(self.age, self.conditions):
            return None
        if limits := protection.protein_per_kg(self.conditions):
            least, most = limits[0] * self.reference_kg, limits[-1] * self.reference_kg
        else:
            low, high = _OWN_PROTEIN_PER_KG
            high = _MOST_OWN_PROTEIN_IN_PREGNANCY if "pregnant" in self.conditions else high
            kg = _at_most_obese(self.weight_kg, self.height_cm)
            least, most = low * min(kg, self.reference_kg), high * kg
        return (math.ceil(least), math.floor(round(most, 6))) if most - least >= 1 else None

    def safe_protein(self, grams: int | None) -> int | None:
        """The nearest that they may have to a target of their own."""
        bounds = self.protein_bounds
        return min(max(grams, bounds[0]), bounds[1]) if bounds and grams is not None else None


def _at_most_obese(kg: float, height_cm: float | None) -> float:
    return min(kg, energy.weight_at_bmi(energy.OBESE_BMI, height_cm)) if height_cm else kg


def mode_for(
    chosen: DietMode | None, intent: Intent, named: Collection[Condition], protected: bool
) -> DietMode:
    usual: DietMode = "high_protein" if intent in ("recomp", "gain") else "balanced"
    return protection.safe_mode(chosen or usual, named, protected)


def _split(kcal: int, protein: float, fat_pct: float, mode: Mode) -> tuple[float, float, float]:
    """Grams that add up to `kcal`. Carbohydrate is the remainder; at its limits, fat is."""
    protein = round(min(protein, kcal * _MOST_PROTEIN_SHARE / 4), 1)
    fat = round(kcal * fat_pct / 100 / 9, 1)
    carb = (kcal - protein * 4 - fat * 9) / 4
    if not 0 <= carb <= mode.carb_limit_g:
        carb = min(max(carb, 0.0), float(mode.carb_limit_g))
        fat = round((kcal - protein * 4 - carb * 4) / 9, 1)
    return protein, fat, round(carb, 1)


def _palms(protein: Grams, meals: int) -> float:
    """Palms a meal whose day's total is inside the range: in halves, or finer if none is."""
    least, aim, most = (
        grams / meals / _PALM_G for grams in (protein["min"], protein["target"], protein["max"])
    )
    for parts in (2, 4):
        low, high = math.ceil(least * parts), math.floor(most * parts)
        if low <= high:
            return min(max(round(aim * parts), low), high) / parts
    return round(aim, 1)


def targets(
    kcal: int,
    reference_kg: float,
    height_cm: float | None,
    diet_mode: str,
    meals: int,
    protein_per_kg: tuple[float, float, float] | None = None,
) -> MacrosJson:
    """Daily ranges. Protein follows `reference_kg`, up to the weight at BMI 30."""
    mode = MODES[diet_mode]
    reference_kg = _at_most_obese(reference_kg, height_cm)
    low, high = mode.fat_pct
    splits = [
        _split(kcal, reference_kg * per_kg, fat_pct, mode)
        for per_kg, fat_pct in zip(
            protein_per_kg or mode.protein_per_kg, (low, (low + high) / 2, high)
        )
    ]
    protein, fat, carb = (
        Grams(min=min(grams), target=grams[1], max=max(grams), unit="g") for grams in zip(*splits)
    )
    return {
        "daily_cal": kcal,
        "cal_range": energy.calorie_range(kcal),
        "diet_mode": diet_mode,
        "fat_pct_range": {"min": low, "max": high},
        "protein": protein,
        "fat": fat,
        "carb": carb,
        "allocation": [
            {"meal": meal, "pct": pct, "cal": round(kcal * pct / 100)}
            for meal, pct in _MEAL_SHARES[meals].items()
        ],
        "hand_portions_per_meal": {
            "protein_palms": _palms(protein, meals),
            "fat_thumbs": round(fat["target"] / meals / _THUMB_G * 2) / 2,
            "carb_cupped_hands": round(carb["target"] / meals / _CUPPED_HAND_G * 2) / 2,
        },
    }


def for_eater(
    kcal: int, eater: Eater, diet_mode: str, meals: int, own_protein_g: int | None
) -> MacrosJson:
    """`targets`, with the protein that a condition sets or that the person chose."""
    kg = eater.reference_kg
    if protection.leaves_protein_to_team(eater.age, eater.conditions):
        usual = targets(kcal, kg, None, diet_mode, meals)
        usual["protein"] = usual["hand_portions_per_meal"]["protein_palms"] = None
        return usual
    per_kg = protection.protein_per_kg(eater.conditions)
    if (own := eater.safe_protein(own_protein_g)) and (bounds := eater.protein_bounds):
        margin = own * _OWN_PROTEIN_MARGIN
        per_kg = max(own - margin, bounds[0]) / kg, own / kg, min(own + margin, bounds[1]) / kg
    return targets(kcal, kg, None, diet_mode, meals, per_kg)


def five_two_week(kcal: int, floor: int, tdee: int) -> FiveTwo:
    """Two light days and five regular ones that average `kcal`, between the floor and the TDEE."""
    light = min(kcal, max(floor, round((7 * kcal - 5 * tdee) / 2)))
    return {"light_day_cal": light, "regular_day_cal": round((7 * kcal - 2 * light) / 5)}
