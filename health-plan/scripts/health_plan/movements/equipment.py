"""Benches, machines and weights as flat layers, each with its depth among the body's."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator

from health_plan.movements import skeleton
from health_plan.movements.colour_layer import Layer, plain
from health_plan.movements.library import Limb, Place, Prop
from health_plan.movements.skeleton import Bone, Skeleton
from health_plan.movements.space import ROOM, Axes, Outline, Vector, hull

# The colour of a thing's sides, and of the face that catches the light.
_FINISHES = {"frame": ("#A5B1C7", "#D5DCE9"), "iron": ("#2B3A58", "#55678C")}
# These fall between the depths that `scene` gives the parts of the body.
_DEPTHS = {"": -99, "far_arm": -15, "far_leg": -5, "trunk": 5, "legs": 15, "arms": 99}
_CIRCLE = [cmath.rect(1, math.tau * n / 32) for n in range(32)]
_HALF_FIST = 3
_SLEEVE, _PLATE = 11, 6  # The bar that shows beyond a plate, and the plate's thickness.
_STACK_GAP = 1.2


def place(bones: Skeleton, where: Place) -> Vector:
    return skeleton.joint(bones, where) if isinstance(where, str) else Vector(*where)


def bar_at(bones: Skeleton, z: float) -> Vector:
    """A point of the bar that the hands hold."""
    hand = skeleton.joint(bones, "right_hand")
    return Vector(hand.x, hand.y, z)


def _disc(centre: complex, radius: float) -> Outline:
    return [centre + each * radius for each in _CIRCLE]


def _drum(
    view: Axes, middle: Vector, axes: Axes, radius: float, length: float, finish: str
) -> Layer:
    """A cylinder along `axes.side`."""
    rim = [view.seen(axes.front * each.real + axes.up * each.imag) * radius for each in _CIRCLE]
    toward = axes.side * math.copysign(length / 2, axes.side @ view.side)
    far, near = ([view.seen(middle + toward * way) + each for each in rim] for way in (-1, 1))
    side, face = _FINISHES[finish]
    return plain([hull(far + near)], side, (face, [hull(near)]))


def _slabs(prop: Prop, view: Axes) -> Iterator[Layer]:
    """The lowest of a pile comes first, so that each hides the face of the one below."""
    side, lit = _FINISHES[prop.get("finish", "frame")]
    one, other = (Vector(*each) for each in prop["slab"])
    back = Vector(other.y - one.y, one.x - other.x) * (1 / abs(other - one))
    corners = [end + Vector(0, 0, z) for end in (one, other) for z in prop.get("span", (-20, 20))]
    for n in reversed(range(prop.get("count", 1))):
        face = [each + back * (n * (prop["size"] + _STACK_GAP)) for each in corners]
        whole = hull(view.seen(each + back * depth) for each in face for depth in (0, prop["size"]))
        top = [(lit, [hull(map(view.seen, face))])] if back @ view.side < 0 else []
        yield plain([whole], side, *top)


def _bar(prop: Prop, bones: Skeleton, view: Axes, depth: float) -> Iterator[tuple[float, Layer]]:
    """Cut at the hands into three lengths, so that it is seen to run through each fist."""

    def length(first: float, last: float, radius: float) -> Layer:
        middle = bar_at(bones, (first + last) / 2)
        return _drum(view, middle, ROOM, radius, last - first, "iron")

    end, grip, radius = prop["bar"], skeleton.joint(bones, "right_hand").z, prop["size"] / 2
    beyond, nearest = [length(-end, -grip, radius)], [length(grip + _HALF_FIST, end, radius)]
    if "plates" in prop:
        outer, inner = end - _SLEEVE, end - _SLEEVE - _PLATE
        beyond += [length(-outer, -inner, prop["plates"]), length(-inner, -grip, radius)]
        nearest += [length(inner, outer, prop["plates"]), length(outer, end, radius)]
    yield from ((_DEPTHS[""], each) for each in beyond)
    yield depth, length(_HALF_FIST - grip, grip, radius)
    yield from ((_DEPTHS["arms"], each) for each in nearest)


def pieces(prop: Prop, bones: Skeleton, view: Axes) -> Iterator[tuple[float, Layer]]:
    size, depth = prop["size"], _DEPTHS[prop.get("over", "")]
    if "bar" in prop:
        yield from _bar(prop, bones, view, depth)
    elif "slab" in prop:
        yield from ((depth, each) for each in _slabs(prop, view))
    elif "drum" in prop:
        (x, y), (far, near) = prop["drum"], prop["span"]
        middle = Vector(x, y, (far + near) / 2)
        yield depth, _drum(view, middle, ROOM, size, near - far, prop.get("finish", "frame"))
    else:
        ends = [_disc(view.seen(place(bones, each)), size / 2) for each in prop["rod"]]
        held = any(isinstance(each, str) for each in prop["rod"])
        colour, _ = _FINISHES[prop.get("finish", "iron" if held else "frame")]
        yield depth, plain([hull(a + b) for a, b in zip(ends, ends[1:])], colour)


def dumbbell(arm: Limb, hand: Bone, forearm: Bone, view: Axes) -> list[tuple[float, Layer]]:
    """Its handle and its two heads, each with how far it is toward the eye from the hand."""
    grips = {
        "across": ROOM,
        "along": Axes(forearm.axes.up, forearm.axes.side, forearm.axes.front),
        "upright": Axes(ROOM.front, ROOM.side, ROOM.up),
    }
    if arm.get("holds") not in grips:
        return []
    axes = grips[arm["holds"]]
    heads = [axes.side * along for along in (10.25, -10.25)]
    return [
        (-0.001, _drum(view, hand.end, axes, 1.6, 14, "iron")),
        *(
            (at @ view.side / 10, _drum(view, hand.end + at, axes, 6.2, 6.5, "iron"))
            for at in heads
        ),
    ]
