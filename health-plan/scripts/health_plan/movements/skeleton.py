"""From a pose to bones. Every bone has one length, whatever the pose asks for."""

from __future__ import annotations

import math
from typing import NamedTuple

from health_plan.movements.library import Limb, Pose
from health_plan.movements.space import ROOM, Axes, Vector

SIDES = {"right": 1, "left": -1}
LEG, ARM = (42, 41), (29, 25)

_VERTEBRAE, _VERTEBRA = 10, 5
_HIP_WIDTH, _SHOULDER_WIDTH = 8.5, 17.5  # From the midline.
_NECK, _HEAD, _HAND, _TOES = 11, 20, 7, 4
_BALL = (13, 4.9)  # Of the foot: ahead of the ankle, and below it.


class Bone(NamedTuple):
    """It runs along `axes.up`."""

    start: Vector
    axes: Axes
    length: float

    @property
    def end(self) -> Vector:
        return self.start + self.axes.up * self.length


Skeleton = dict[str, list[Bone]]  # Only the spine has more than one.


def limbs(pose: Pose, side: str) -> tuple[Limb, Limb]:
    """One side's leg and arm."""
    index = 0 if side == "right" else -1
    return pose["legs"][index], pose["arms"][index]


def _hanging(start: Vector, axes: Axes, length: float) -> Bone:
    return Bone(start, axes._replace(up=axes.up * -1), length)


def _corner(one: float, other: float, opposite: float) -> float:
    cosine = (one**2 + other**2 - opposite**2) / (2 * one * other)
    return math.degrees(math.acos(max(-1, min(1, cosine))))


def _limb(
    root: Vector, trunk: Axes, limb: Limb, lengths: tuple[int, int], sign: int
) -> tuple[Bone, Bone, Axes]:
    """The two long bones, and the lower one's axes. A knee folds back and an elbow forward."""
    fold, lead = 1 if lengths == LEG else -1, 0.0
    if "reach" in limb:
        x, y, z = limb["reach"]
        line = Vector(x, y, z * sign) - root
        swing = math.degrees(math.atan2(line @ trunk.front, -(line @ trunk.up)))
        spread = math.degrees(math.asin(line @ trunk.side / abs(line)))
        lead = _corner(lengths[0], abs(line), lengths[1])
        bend = 180 - _corner(*lengths, abs(line))
    else:
        swing, spread, bend = limb["angles"]
    axes = trunk.pitched(-swing).rolled(-spread).turned(limb.get("turn", 0)).pitched(-fold * lead)
    upper = _hanging(root, axes, lengths[0])
    axes = axes.pitched(fold * bend)
    return upper, _hanging(upper.end, axes, lengths[1]), axes


def _pointing(start: Vector, axes: Axes, length: float) -> Bone:
    """A bone along `axes.front`, whose own front is its upper face."""
    return Bone(start, Axes(axes.up, axes.front, axes.side), length)


def _side(pose: Pose, side: str, pelvis: Bone, chest: Bone) -> dict[str, Bone]:
    sign, (leg, arm) = SIDES[side], limbs(pose, side)
    room, hips, ribs = (
        axes._replace(side=axes.side * sign) for axes in (ROOM, pelvis.axes, chest.axes)
    )
    thigh, shin, axes = _limb(pelvis.start + hips.side * _HIP_WIDTH, hips, leg, LEG, sign)
    if "planted" in leg:
        axes = room.turned(leg.get("turn", 0)).pitched(leg["planted"])
    else:
        axes = axes.pitched(leg.get("flex", 10))
    foot = _pointing(shin.end, axes, _BALL[0])
    ball = foot.end - axes.up * _BALL[1]
    on_tiptoe = 0 < leg.get("planted", 0) < 100
    toes = _pointing(ball, room if on_tiptoe else axes, _TOES)
    upper, fore, axes = _limb(chest.end + ribs.side * _SHOULDER_WIDTH, ribs, arm, ARM, sign)
    if "planted" in arm:
        hand = _pointing(fore.end, room.pitched(arm["planted"]), _HAND)
    else:
        hand = _hanging(fore.end, axes.pitched(arm.get("flex", 0)).turned(60), _HAND)
    names = ("thigh", "shin", "foot", "toes", "arm", "forearm", "hand")
    return dict(zip(names, (thigh, shin, foot, toes, upper, fore, hand)))


def build(pose: Pose) -> Skeleton:
    axes = ROOM.pitched(pose.get("lean", 0)).rolled(pose.get("tilt", 0))
    spine = [Bone(Vector(*pose["hips"]), axes, _VERTEBRA)]
    for _ in range(_VERTEBRAE - 1):
        axes = axes.pitched(pose.get("curl", 0) / (_VERTEBRAE - 1))
        axes = axes.rolled(pose.get("bend", 0) / (_VERTEBRAE - 1))
        spine.append(Bone(spine[-1].end, axes, _VERTEBRA))
    nod = pose.get("nod", 0)
    neck = Bone(spine[-1].end, axes.pitched(8 + nod / 2), _NECK)
    bones = {"trunk": spine, "neck": [neck], "head": [Bone(neck.end, axes.pitched(nod), _HEAD)]}
    for side in SIDES:
        for name, bone in _side(pose, side, spine[0], spine[-1]).items():
            bones[f"{side}_{name}"] = [bone]
    return bones


def joint(bones: Skeleton, name: str) -> Vector:
    """`hips`, `mid_back`, or the far end of a bone: `right_thigh` is the right knee."""
    vertebra = {"hips": 0, "mid_back": _VERTEBRAE // 2}.get(name)
    return bones[name][-1].end if vertebra is None else bones["trunk"][vertebra].start
