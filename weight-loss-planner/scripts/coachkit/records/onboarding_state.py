"""`data/onboarding.json`: what the profile cannot hold, so that a conversation can resume."""

from __future__ import annotations

from typing import TypedDict, cast

from coachkit.command.errors import CoachError
from coachkit.parsing import clock, units, values
from coachkit.records.store_kind import StoreKind, json_object

NAME = "onboarding.json"
SENTINEL = ".onboarding-completed"  # In the workspace itself, where other skills look for it.


class Disputed(TypedDict, total=False):
    """What a later hand-off said, where that protects the person and the profile does not."""

    age: int
    weight_kg: float
    height_cm: float  # That of the hand-off, by which its weight is too low.
    weighed_at: str


class Progress(TypedDict, total=False):
    asked: list[str]
    weight_unit: str
    weight_key: str
    confirmed: bool
    adopted: list[str]  # A digest of each hand-off that has been taken in.
    disputed: Disputed
    age_given_after: str  # The date of a minor's plan, whose age they have since given again.


def _checked(document: object) -> Progress:
    fields = json_object(document)
    asked = fields.get("asked", [])
    if not (isinstance(asked, list) and all(isinstance(field, str) for field in asked)):
        raise CoachError("It must have a list of names under `asked`.")
    if fields.get("weight_unit") not in (None, *units.KG_PER):
        raise CoachError("Its `weight_unit` is not known.")
    disputed = json_object(fields.get("disputed", {}))
    if "age" in disputed:
        disputed["age"] = values.AGE.whole(disputed["age"], "age")
    if "weight_kg" in disputed:
        disputed["weight_kg"] = values.WEIGHT_KG.parse(disputed["weight_kg"], "weight_kg")
        disputed["height_cm"] = values.HEIGHT_CM.parse(disputed.get("height_cm"), "height_cm")
        clock.parse_moment(disputed.get("weighed_at"), "weighed_at")
    return cast(Progress, fields)


KIND = StoreKind(NAME, _checked)
