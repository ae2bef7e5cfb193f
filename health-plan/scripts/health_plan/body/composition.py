"""What follows from a reading, and which of its values cannot all be true."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from health_plan.body.scale_reading import ScaleReading

_WAIST_HIP_RISK = {"male": 0.90, "female": 0.85}
_WAIST_HEIGHT_RISK = 0.5

# Each tolerance is a little wider than the rounding on a scale's display can explain.
_BMI_TOLERANCE = 0.5
_RATIO_TOLERANCE = 0.03
_MASS_TOLERANCE = 0.01  # Of body weight.

_SHARES = {
    "fat_mass_kg": "body_fat_pct",
    "muscle_mass_kg": "muscle_pct",
    "water_mass_kg": "water_pct",
    "protein_mass_kg": "protein_pct",
    "bone_mass_kg": "bone_pct",
}
# Tissues that do not overlap, and so must fit in the fat-free mass together.
_LEAN_PARTS = (
    ("muscle_mass_kg", "bone_mass_kg"),
    ("skeletal_muscle_mass_kg", "bone_mass_kg"),
    ("water_mass_kg", "protein_mass_kg", "bone_mass_kg"),
)


class Doubt(NamedTuple):
    """A value to measure again. `expected` is what the others imply, or the most they allow."""

    field: str
    code: str
    reported: float
    expected: float | None = None


class Derived(TypedDict):
    fat_mass_kg: float | None
    fat_free_mass_kg: float | None
    ffmi: float | None
    waist_hip_ratio: float | None
    waist_hip_raised: bool | None
    waist_height_ratio: float | None
    waist_height_raised: bool | None


def _mass(reading: ScaleReading, key: str) -> tuple[str, float] | None:
    """A tissue's mass, with the field that it came from."""
    given, share = reading.measures, _SHARES.get(key, "")
    if key in given:
        return key, given[key]
    return (share, reading.weight_kg * given[share] / 100) if share in given else None


def _fat_mass(reading: ScaleReading) -> float | None:
    """From the percentage, else from either mass. An impossible mass yields nothing."""
    given, weight = reading.measures, reading.weight_kg
    if "body_fat_pct" in given:
        return weight * given["body_fat_pct"] / 100
    fat = given.get("fat_mass_kg", weight - given.get("fat_free_mass_kg", weight))
    return fat if 0 < fat < weight else None


def _waist_hip_ratio(given: dict[str, float]) -> float | None:
    if "waist_cm" in given and "hip_cm" in given:
        return given["waist_cm"] / given["hip_cm"]
    return given.get("waist_hip_ratio")


def derived(reading: ScaleReading) -> Derived:
    """The reply's figures, each null where the reading lacks what it needs."""
    fat, waist = _fat_mass(reading), reading.measures.get("waist_cm")
    lean = fat and reading.weight_kg - fat
    to_hip = _waist_hip_ratio(reading.measures)
    to_hip = to_hip and round(to_hip, 2)
    to_height = waist and round(waist / reading.height_cm, 2)
    limit = _WAIST_HIP_RISK.get(reading.sex)
    return {
        "fat_mass_kg": fat and round(fat, 1),
        "fat_free_mass_kg": lean and round(lean, 1),
        "ffmi": lean and round(lean / (reading.height_cm / 100) ** 2, 1),
        "waist_hip_ratio": to_hip,
        "waist_hip_raised": to_hip >= limit if to_hip and limit else None,
        "waist_height_ratio": to_height,
        "waist_height_raised": to_height >= _WAIST_HEIGHT_RISK if to_height else None,
    }


def _mismatches(reading: ScaleReading, bmi: float) -> Iterator[Doubt]:
    given, weight = reading.measures, reading.weight_kg
    fat, slack = _fat_mass(reading), weight * _MASS_TOLERANCE
    implied = {
        "bmi": (bmi, _BMI_TOLERANCE),
        "waist_hip_ratio": (_waist_hip_ratio(given), _RATIO_TOLERANCE),
        "fat_free_mass_kg": (fat and weight - fat, slack),
    }
    for mass, share in _SHARES.items():
        if share in given:
            implied[mass] = (weight * given[share] / 100, slack)
    for field, (expected, tolerance) in implied.items():
        if field in given and expected and round(abs(given[field] - expected), 6) > tolerance:
            yield Doubt(field, "mismatch", given[field], expected)


def _excesses(reading: ScaleReading) -> Iterator[Doubt]:
    given, weight = reading.measures, reading.weight_kg
    slack, lean = weight * _MASS_TOLERANCE, weight - (_fat_mass(reading) or 0)
    for field in ("fat_mass_kg", "fat_free_mass_kg"):
        if given.get(field, 0) >= weight:
            yield Doubt(field, "exceeds", given[field], weight)
    for parts in _LEAN_PARTS:
        found = dict(filter(None, (_mass(reading, key) for key in parts)))
        if sum(found.values()) > lean + 2 * slack:
            yield Doubt(" + ".join(found), "exceeds", sum(found.values()), lean)
    muscle, skeletal = given.get("muscle_mass_kg"), given.get("skeletal_muscle_mass_kg")
    if muscle and skeletal and skeletal > muscle + slack:
        yield Doubt("skeletal_muscle_mass_kg", "exceeds", skeletal, muscle)
    if "systolic" in given and given["diastolic"] >= given["systolic"]:
        yield Doubt("diastolic", "exceeds", given["diastolic"], given["systolic"])


def contradictions(reading: ScaleReading, bmi: float) -> list[Doubt]:
    """One doubt a field."""
    doubts = [*_excesses(reading), *_mismatches(reading, bmi)]
    return list({doubt.field: doubt for doubt in doubts}.values())
