"""Flesh on the bones: each part is a run of oval rings, from figure.json.

There a shape's rows are a distance along the bone, the radii front to back and side to side, and a
shift forward. An area of another colour has rows of a distance, an angle round from the front and a
half-width. A muscle is where it begins and ends, with its angle and half-width.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from health_plan.movements.skeleton import Bone
from health_plan.movements.space import Axes, Outline, Vector, hull

Rows = Sequence[Sequence[float]]

_CAP = [(math.sin(angle), math.cos(angle)) for angle in (0.45, 0.9, 1.3)]
_ROUND = [(math.cos(math.tau * n / 16), math.sin(math.tau * n / 16)) for n in range(16)]
_RUN = 3  # Gaps between rings that are drawn as one convex piece.
_OPEN_ENDED = ("trunk", "head")  # Their rows close the far end themselves.


class Anatomy(NamedTuple):
    shapes: dict[str, Rows]
    colours: dict[str, str]
    areas: dict[str, dict[str, Rows]]
    muscles: dict[str, dict[str, Sequence[float]]]


@cache
def anatomy() -> Anatomy:
    return Anatomy(**json.loads(Path(__file__).with_name("figure.json").read_bytes()))


def _between(rows: Rows, along: float) -> list[float]:
    """The row at this distance, on straight lines between the given ones."""
    after = next((n for n, row in enumerate(rows) if n and row[0] >= along), len(rows) - 1)
    low, high = rows[after - 1], rows[after]
    share = min(1, max(0, (along - low[0]) / (high[0] - low[0])))
    return [one + (other - one) * share for one, other in zip(low, high)]


@cache
def _profile(shape: str) -> Rows:
    """A shape's rows with the corners cut and the ends rounded."""
    given = anatomy().shapes[shape]
    rows = [given[0]]
    for low, high in zip(given, given[1:]):
        rows += [_between(given, low[0] + (high[0] - low[0]) * share) for share in (0.25, 0.75)]
    rows.append(given[-1])

    def cap(row: Sequence[float], way: int) -> list[Sequence[float]]:
        along, deep, wide, shift = row
        return [(along + way * min(deep, wide) * s, deep * c, wide * c, shift) for s, c in _CAP]

    return [*cap(rows[0], -1)[::-1], *rows, *([] if shape in _OPEN_ENDED else cap(rows[-1], 1))]


class Ring(NamedTuple):
    along: float
    centre: Vector
    deep: Vector
    wide: Vector

    def points(self) -> list[Vector]:
        return [self.centre + self.deep * cos + self.wide * sin for cos, sin in _ROUND]


class Part(NamedTuple):
    shape: str
    bones: list[Bone]

    def _ring(self, row: Sequence[float]) -> Ring:
        along, deep, wide, shift = row
        index = min(len(self.bones) - 1, max(0, int(along // self.bones[0].length)))
        start, axes, length = self.bones[index]
        centre = start + axes.up * (along - index * length) + axes.front * shift
        return Ring(along, centre, axes.front * deep, axes.side * wide)

    def rings(self) -> list[Ring]:
        return [self._ring(row) for row in _profile(self.shape)]

    def outlines(self, camera: Axes) -> list[tuple[float, Outline]]:
        """Overlapping pieces of the silhouette, each with its distance along the bone."""
        seen = []
        for ring in self.rings():
            centre, deep, wide = map(camera.seen, ring[1:])
            seen.append((ring.along, [centre + deep * cos + wide * sin for cos, sin in _ROUND]))
        runs = (seen[n : n + _RUN + 1] for n in range(0, len(seen) - 1, _RUN))
        return [(run[0][0], hull(p for _, ring in run for p in ring)) for run in runs]

    def patch(self, camera: Axes, rows: Rows) -> Iterator[Outline]:
        """What the camera sees of an area of the surface."""
        profile = _profile(self.shape)
        first, last = max(rows[0][0], profile[0][0]), min(rows[-1][0], profile[-1][0])
        stops = sorted({first, last, *(r[0] for r in (*rows, *profile) if first < r[0] < last)})
        arcs = [
            _arcs(self._ring(_between(profile, along)), camera, *_between(rows, along)[1:])
            for along in stops
        ]
        for n in range(0, len(arcs) - 1, _RUN):
            for stretch in zip(*arcs[n : n + _RUN + 1]):
                if any(stretch):
                    yield hull(point for arc in stretch for point in arc)

    def muscle(self, camera: Axes, name: str) -> Iterator[Outline]:
        """A muscle as an oval on the surface; on the trunk, one on each side."""
        if self.shape not in anatomy().muscles[name]:
            return
        first, last, angle, half = anatomy().muscles[name][self.shape]
        turns = [math.pi * (n + 0.1) / 8.2 for n in range(9)]
        for way in (1, -1) if self.shape in ("trunk", "neck") else (1,):
            middle, reach = (first + last) / 2, (last - first) / 2
            oval = [(middle - reach * math.cos(t), way * angle, half * math.sin(t)) for t in turns]
            yield from self.patch(camera, oval)


def _arcs(ring: Ring, camera: Axes, angle: float, half: float) -> list[Outline]:
    """The visible stretches of an arc of a ring, which may come into view at either edge."""
    toward = [axis @ camera.side / (axis @ axis) for axis in (ring.wide, ring.deep)]
    facing = math.degrees(math.atan2(*toward))
    centre, deep, wide = map(camera.seen, ring[1:])
    arcs = []
    for middle in (angle - 360, angle, angle + 360):
        low, high = max(middle - half, facing - 100), min(middle + half, facing + 100)
        if half == 180:
            low, high = (-180, 180) if middle == angle else (1, 0)
        count = math.ceil((high - low) / 22) if low < high else 0
        steps = [math.radians(low + (high - low) * n / count) for n in range(count + 1) if count]
        arcs.append([centre + deep * math.cos(t) + wide * math.sin(t) for t in steps])
    return arcs
