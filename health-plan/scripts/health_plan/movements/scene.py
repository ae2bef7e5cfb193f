"""One position as flat layers of colour, from back to front."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence

from health_plan.movements import equipment, figure, skeleton
from health_plan.movements.colour_layer import Layer
from health_plan.movements.figure import Part
from health_plan.movements.library import Movement, Pose
from health_plan.movements.space import ROOM, Axes

WORKING = "#1F66F0"

_COLOURS = {
    "skin": "#F4F6FB",
    "top": "#CBD6EB",
    "shorts": "#97A7C6",
    "hair": "#1B2F5B",
    "shoe": "#2B3F6B",
}
_JOINED = {"thigh": 9, "shin": 4, "arm": 3, "forearm": 4, "neck": 5}  # No line up to here.
_LIMBS = {10: ("thigh", "shin", "foot", "toes"), 20: ("arm", "forearm", "hand")}  # By depth.
_FOLDED = 0.2  # The cosine of a bend past which one half of a limb may hide the other.
_FROM_THE_FRONT = 45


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
        for nearer, piece in equipment.dumbbell(skeleton.limbs(pose, side)[1], hand, forearm, view):
            yield depth * 20 + nearer, piece


def layers(movement: Movement, pose: Pose, muscles: Collection[str]) -> list[Layer]:
    bones, view = skeleton.build(pose), camera(movement)
    props = [
        piece
        for prop in (*movement.props, *pose.get("props", ()))
        for piece in equipment.pieces(prop, bones, view)
    ]
    ordered = sorted([*props, *_body(movement, pose, muscles)], key=lambda each: each[0])
    return [layer for _, layer in ordered]
