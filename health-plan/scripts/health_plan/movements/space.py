"""Points, directions and the view of them. Lengths are centimetres and angles are degrees.

A standing figure faces along x, y is up from the floor, and z is to the figure's right.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

Outline = list[complex]  # A polygon as seen: across is real, and up is imaginary.


@dataclass
class Vector:
    x: float
    y: float
    z: float = 0

    def __add__(self, other: Vector) -> Vector:
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vector) -> Vector:
        return self + other * -1

    def __mul__(self, factor: float) -> Vector:
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def __matmul__(self, other: Vector) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def __abs__(self) -> float:
        return math.sqrt(self @ self)


def _turned(one: Vector, toward: Vector, angle: float) -> tuple[Vector, Vector]:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return one * cos + toward * sin, toward * cos - one * sin


class Axes(NamedTuple):
    """Which way something faces. `side` is to the right, or outward on a limb."""

    front: Vector
    up: Vector
    side: Vector

    def pitched(self, angle: float) -> Axes:
        """With the top tipped forward."""
        up, front = _turned(self.up, self.front, angle)
        return Axes(front, up, self.side)

    def rolled(self, angle: float) -> Axes:
        """With the top tipped to the side."""
        return Axes(self.front, *_turned(self.up, self.side, angle))

    def turned(self, angle: float) -> Axes:
        """With the front turned to the side."""
        front, side = _turned(self.front, self.side, angle)
        return Axes(front, self.up, side)

    def seen(self, point: Vector) -> complex:
        """Where a point appears through these axes as a camera, whose `side` is toward the eye."""
        return complex(point @ self.front, point @ self.up)


ROOM = Axes(Vector(1, 0, 0), Vector(0, 1, 0), Vector(0, 0, 1))


def hull(points: Iterable[complex]) -> Outline:
    """The convex outline, anticlockwise, so that overlapping ones fill as one shape."""
    ordered = sorted((point.real, point.imag) for point in points)
    outline: list[tuple[float, float]] = []
    for sweep in (ordered, ordered[::-1]):
        half: list[tuple[float, float]] = []
        for x, y in sweep:
            while len(half) > 1:
                (ax, ay), (bx, by) = half[-2], half[-1]
                if (bx - ax) * (y - by) > (by - ay) * (x - bx):
                    break
                half.pop()
            half.append((x, y))
        outline += half[:-1]
    return [complex(x, y) for x, y in outline]
