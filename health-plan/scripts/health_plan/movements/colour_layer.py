"""A flat piece of a picture: a part of the body, or of the equipment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from health_plan.movements.space import Outline


class Layer(NamedTuple):
    """A solid thing: colours laid in order within its outlines. Only flesh has `edges`."""

    outlines: list[Outline]
    fills: Sequence[tuple[str, list[Outline]]]
    edges: Sequence[Outline] = ()
    far: bool = False


def plain(outlines: list[Outline], colour: str, *more: tuple[str, list[Outline]]) -> Layer:
    return Layer(outlines, [(colour, outlines), *more])
