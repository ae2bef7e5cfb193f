"""The movements that can be drawn: poses from movements.json, and names from the catalogues."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict, Union

from coachkit import language
from coachkit.parsing import values

Place = Union[str, Sequence[float]]  # A joint's name, or a point.


class Limb(TypedDict, total=False):
    angles: Sequence[float]  # Forward and outward at the hip or shoulder, then the bend.
    reach: Sequence[float]  # Or where the ankle or wrist is, with z counted outward.
    turn: float  # Outward, about its own length.
    planted: float  # The slope, tip down, of a foot or hand that bears on something.
    flex: float  # Or its angle from neutral.
    holds: Literal["grip", "across", "along", "upright"]  # All but a grip are a dumbbell.


class Prop(TypedDict, total=False):
    slab: Sequence[Sequence[float]]  # The ends of its working face, which is on the left.
    rod: Sequence[Place]
    drum: Sequence[float]  # The axis, in x and y, of a wheel, a roller or a pulley.
    bar: float  # Half the length of a straight bar through both hands.
    plates: float  # Their radius, on a bar that has them.
    size: float  # A slab's, rod's or bar's thickness, or a drum's radius.
    span: Sequence[float]  # A slab's or a drum's extent in z.
    count: int  # Slabs piled behind the first, as in a weight stack.
    finish: Literal["frame", "iron"]
    over: Literal["far_arm", "far_leg", "trunk", "legs", "arms"]  # Without it, behind the body.


class _Body(TypedDict):
    hips: Sequence[float]
    legs: Sequence[Limb]  # Right and left, or one for both.
    arms: Sequence[Limb]


class Pose(_Body, total=False):
    lean: float  # The pelvis: forward, and to the right.
    tilt: float
    curl: float  # The spine: forward, and to the right.
    bend: float
    nod: float
    props: Sequence[Prop]


class Arrow(TypedDict, total=False):
    """It runs as `joint` does from the start to the end, moved aside by `shift`."""

    joint: str
    shift: Sequence[float]
    bow: float  # How far it curves to its left, as a share of its length.


class Movement(NamedTuple):
    muscles: Sequence[str]
    start: Pose
    end: Pose
    arrows: Sequence[Arrow]
    view: Sequence[float] = (18, 8)  # Round from the right side to the front, and from above.
    props: Sequence[Prop] = ()


class Listed(TypedDict):
    id: str
    names: list[str]


@cache
def movements() -> dict[str, Movement]:
    document = json.loads(Path(__file__).with_name("movements.json").read_bytes())
    return {key: Movement(**entry) for key, entry in document.items()}


def listing(section: str = "movements") -> list[Listed]:
    """Each key of a section of the catalogues, with its names in every language."""
    tables = [language.strings(tag, section) for tag in language.available()]
    return [
        Listed(id=key, names=list(dict.fromkeys(name for each in tables for name in each[key])))
        for key in language.strings(language.DEFAULT, section)
    ]


def _spelling(name: str) -> str:
    """Without letter case, spaces, hyphens, apostrophes or a plural's s.

    Training apps put the equipment last, so `Squat (Barbell)` is spelled as `Barbell squat` is.
    """
    words, _, equipment = values.slug(name).partition("(")
    return (equipment + words).translate(dict.fromkeys(map(ord, "_'’)"))).removesuffix("s")


@cache
def _keys(section: str) -> dict[str, str]:
    rows = listing(section)
    return {_spelling(name): row["id"] for row in rows for name in (row["id"], *row["names"])}


def find(name: str, section: str = "movements") -> str:
    """The key with exactly this name, or nothing: a near miss could teach the wrong movement."""
    return _keys(section).get(_spelling(name), "")
