"""One position as flat layers of colour, from back to front."""

from __future__ import annotations

import cmath
import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from health_plan.movements import figure, skeleton
from health_plan.movements.figure import Part
from health_plan.movements.library import Limb, Movement, Place, Pose, Prop
from health_plan.movements.skeleton import Bone, Skeleton
from health_plan.movements.space import ROOM, Axes, Outline, Vector, hull

WORKING = "#1F66F0"

_COLOURS = {
    "skin": "#F4F6FB",
    "top": "#CBD6EB",
    "shorts": "#97A7C6",
    "hair": "#1B2F5B",
    "shoe": "#2B3F6B",
}
_IRON, _IRON_FACE, _FRAME, _PAD = "#2B3A58", "#55678C", "#A5B1C7", "#D5DCE9"
_JOINED = {"thigh": 9, "shin": 4, "arm": 3, "forearm": 4, "neck": 5}  # No line up to here.
_LIMBS = {10: ("thigh", "shin", "foot", "toes"), 20: ("arm", "forearm", "hand")}  # By depth.
_FOLDED = 0.2  # The cosine of a bend past which one half of a limb may hide the other.
_FROM_THE_FRONT = 45


class Layer(NamedTuple):
    """A solid thing: colours laid in order within its outlines. Only flesh has `edges`."""

    outlines: list[Outline]
    fills: Sequence[tuple[str, list[Outline]]]
    edges: Sequence[Outline] = ()
    far: bool = False


def plain(outlines: list[Outline], colour: str, *more: tuple[str, list[Outline]]) -> Layer:
    return Layer(outlines, [(colour, outlines), *more])


def camera(movement: Movement) -> Axes:
    around, above = movement.view
    return ROOM.turned(-around).rolled(-above)


def parts(pose: Pose) -> dict[str, Part]:
    bones = skeleton.build(pose)
    found = {name: Part(name.split("_")[-1], chain) for name, chain in bones.items()}
    for side in skeleton.SIDES:
        if "holds" in skeleton.limbs(pose, side)[1]:
            found[f"{side}_hand"] = Part("fist", bones[f"{side}_hand"])
    return {**found, "nose": Part("nose", bones["head"])}


def place(bones: Skeleton, where: Place) -> Vector:
    return skeleton.joint(bones, where) if isinstance(where, str) else Vector(*where)


def _disc(centre: complex, radius: float) -> Outline:
    return [centre + cmath.rect(radius, math.tau * n / 24) for n in range(24)]


def _prop(prop: Prop, bones: Skeleton, view: Axes) -> Layer:
    size = prop["size"]
    if "wheel" in prop:
        return plain([_disc(view.seen(Vector(*prop["wheel"])), size)], _PAD)
    if "rod" in prop:
        ends = [_disc(view.seen(place(bones, each)), size / 2) for each in prop["rod"]]
        held = any(isinstance(each, str) for each in prop["rod"])
        return plain([hull(a + b) for a, b in zip(ends, ends[1:])], _IRON if held else _FRAME)
    one, other = (Vector(*each) for each in prop["slab"])
    back = Vector(other.y - one.y, one.x - other.x) * (size / abs(other - one))
    face = [end + Vector(0, 0, z) for end in (one, other) for z in prop.get("span", (-20, 20))]
    whole = hull(view.seen(each) for corner in face for each in (corner, corner + back))
    lit = [(_PAD, [hull(map(view.seen, face))])] if back @ view.side < 0 else []
    return plain([whole], _FRAME, *lit)


def _dumbbell(arm: Limb, hand: Bone, forearm: Bone, view: Axes) -> list[tuple[float, Layer]]:
    """Its handle and its two heads, each with how far it is toward the eye from the hand."""
    grips = {
        "across": (ROOM.side, ROOM.front, ROOM.up),
        "along": (forearm.axes.front, forearm.axes.up, forearm.axes.side),
        "upright": (ROOM.up, ROOM.front, ROOM.side),
    }
    if arm.get("holds") not in grips:
        return []
    axis, other, third = grips[arm["holds"]]

    def drum(first: float, last: float, radius: float) -> Layer:
        rings = (hand.end + axis * along for along in (first, last))
        points = (figure.Ring(0, each, other * radius, third * radius).points() for each in rings)
        ends = [hull(map(view.seen, each)) for each in points]
        face = ends[(last - first) * (axis @ view.side) > 0]
        return plain([hull(ends[0] + ends[1])], _IRON, (_IRON_FACE, [face]))

    heads = [(way * (axis @ view.side), drum(way * 7, way * 13.5, 6.2)) for way in (1, -1)]
    return [(-0.001, drum(-7, 7, 1.6)), *heads]


def _flesh(group: Sequence[Part], view: Axes, muscles: Collection[str], far: bool) -> Layer:
    anatomy, outlines, edges, fills, working = figure.anatomy(), [], [], [], []
    for part in group:
        pieces = part.outlines(view)
        joined = _JOINED.get(part.shape, -math.inf) if part is group[0] else -math.inf
        edges += [piece for along, piece in pieces if along >= joined]
        fills.append((_COLOURS[anatomy.colours.get(part.shape, "skin")], [p for _, p in pieces]))
        outlines += fills[-1][1]
        for colour, rows in anatomy.areas.get(part.shape, {}).items():
            fills.append((_COLOURS[colour], list(part.patch(view, rows))))
        working += [piece for name in sorted(muscles) for piece in part.muscle(view, name)]
    return Layer(outlines, [*fills, (WORKING, working)], edges, far)


def _body(
    movement: Movement, pose: Pose, muscles: Collection[str]
) -> Iterator[tuple[float, Layer]]:
    """Each layer with its depth. Seen from the side, the left limbs are behind the trunk."""
    view, body = camera(movement), parts(pose)
    frontal = movement.view[0] > _FROM_THE_FRONT

    def layer(*names: str, far: bool = False) -> Layer:
        return _flesh([body[name] for name in names], view, muscles, far)

    yield 0, layer("trunk")
    yield 0.1, layer("neck")
    yield 0.2, layer("nose", "head")
    for side, sign in skeleton.SIDES.items():
        far = sign < 0 and not frontal
        depth = -1 if far else 1 + sign / 10
        for forward, shapes in _LIMBS.items():
            upper, *lower = (f"{side}_{shape}" for shape in shapes)
            one, other = (body[name].bones[0].axes.up for name in (upper, lower[0]))
            if one @ other > _FOLDED:
                yield depth * forward, layer(upper, *lower, far=far)
            else:
                behind = frontal and other @ view.side < -0.5
                yield depth * forward - 0.002, layer(upper, far=far)
                yield -1 if behind else depth * forward, layer(*lower, far=far)
        hand, forearm = (body[f"{side}_{name}"].bones[0] for name in ("hand", "forearm"))
        for nearer, piece in _dumbbell(skeleton.limbs(pose, side)[1], hand, forearm, view):
            yield depth * 20 + nearer, piece


def layers(movement: Movement, pose: Pose, muscles: Collection[str]) -> list[Layer]:
    bones, view = skeleton.build(pose), camera(movement)
    props = [
        (5 if prop.get("near") else -99, _prop(prop, bones, view))
        for prop in (*movement.props, *pose.get("props", ()))
    ]
    ordered = sorted([*props, *_body(movement, pose, muscles)], key=lambda each: each[0])
    return [layer for _, layer in ordered]
