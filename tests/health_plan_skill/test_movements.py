"""The drawn movements: a body that could exist, resting on something, in safe form."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from coachkit import language
from coachkit.drawing.canvas import Canvas
from health_plan.movements import equipment, figure, illustration, library, scene, skeleton
from health_plan.movements.space import ROOM, Vector
from health_plan.posters import muscles

MOVEMENTS = library.movements()
TOUCH = 1.6  # Centimetres: flesh gives a little, and a drawn line is as thick.
# Shares of body mass, roughly.
MASS = {"trunk": 48, "head": 8, "thigh": 11, "shin": 4.5, "foot": 1.5, "arm": 3, "forearm": 2}
HANGING = ("pull_up", "dip")
every_pose = pytest.mark.parametrize(
    ("name", "pose"),
    [
        pytest.param(name, getattr(movement, which), id=f"{name}-{which}")
        for name, movement in MOVEMENTS.items()
        for which in ("start", "end")
    ],
)


def angle(one, other):
    return math.degrees(math.acos(max(-1, min(1, one @ other / abs(one) / abs(other)))))


def bone(pose, name):
    return skeleton.build(pose)[name][0]


def props(name, pose, kind):
    return [each for each in (*MOVEMENTS[name].props, *pose.get("props", ())) if kind in each]


def axes_of_equipment(name, pose):
    """Each straight length of a rod, bar or roller, as its two ends and its radius."""
    bones = skeleton.build(pose)
    for rod in props(name, pose, "rod"):
        points = [equipment.place(bones, each) for each in rod["rod"]]
        yield from ((one, other, rod["size"] / 2) for one, other in zip(points, points[1:]))
    for bar in props(name, pose, "bar"):
        yield *(equipment.bar_at(bones, way * bar["bar"]) for way in (-1, 1)), bar["size"] / 2
    for drum in props(name, pose, "drum"):
        yield *(Vector(*drum["drum"], z) for z in drum["span"]), drum["size"]


def nearest(point, one, other):
    run = other - one
    return one + run * max(0, min(1, (point - one) @ run / (run @ run)))


def distance_to_a_grip(name, pose, side):
    hand = bone(pose, f"{side}_hand").end
    return min(
        abs(nearest(hand, one, other) - hand) for one, other, _ in axes_of_equipment(name, pose)
    )


def gaps_to_equipment(name, pose):
    """For each part but the hands, the least gap to a rod, bar or roller; negative when inside."""

    def gap(ring, one, other, radius):
        """The flesh about a ring is taken to be an ellipsoid that reaches the next ring."""
        way = nearest(ring.centre, one, other) - ring.centre
        thin = min(abs(ring.deep), abs(ring.wide))
        deep, wide = (way @ axis / (axis @ axis) for axis in (ring.deep, ring.wide))
        along = abs(way - ring.deep * deep - ring.wide * wide) / min(thin, 5)
        share = math.hypot(deep, wide, along)
        return (abs(way) * (1 - 1 / share) if share else -thin) - radius

    lengths = list(axes_of_equipment(name, pose))
    return {
        key: min((gap(ring, *each) for ring in part.rings() for each in lengths), default=99)
        for key, part in scene.parts(pose).items()
        if not key.endswith("hand")
    }


def clearance(point, surfaces):
    """How far a point is from the floor, or from the nearest working face that it is over."""
    gaps = [point.y]
    for slab in surfaces:
        one, other = (Vector(*end) for end in slab["slab"])
        way = (other - one) * (1 / abs(other - one))
        low, high = slab.get("span", (-20, 20))
        gap = (point - one) @ Vector(-way.y, way.x)
        over = 0 <= (point - one) @ way <= abs(other - one) and low <= point.z <= high
        if over and gap > -slab["size"]:
            gaps.append(gap)
    return min(gaps)


def gaps(name, pose):
    """For each part, the points that could touch something, with their clearance."""
    surfaces = props(name, pose, "slab")

    def points(part):
        every = surfaces or name in HANGING
        near = (ring for ring in part.rings() if every or ring.centre.y < 20)
        return [point for ring in near for point in ring.points()[::2]]

    parts = scene.parts(pose).items()
    return {key: [(clearance(p, surfaces), p) for p in points(part)] for key, part in parts}


@every_pose
def test_the_body_rests_on_the_floor_or_a_prop_and_sinks_into_neither(name, pose):
    found = gaps(name, pose)
    least = {key: min((gap for gap, _ in points), default=99) for key, points in found.items()}
    assert {key: round(gap, 1) for key, gap in least.items() if gap < -2 * TOUCH} == {}
    for side in skeleton.SIDES:
        for limb, ends in zip(skeleton.limbs(pose, side), (("foot", "toes"), ("hand",))):
            if "planted" in limb:
                assert abs(min(least[f"{side}_{end}"] for end in ends)) <= TOUCH, (side, ends)
    support = [point for points in found.values() for gap, point in points if gap <= TOUCH]
    if name in HANGING:
        assert min(least.values()) > 10, "clear of the floor"
        support = [point for _, point in found["right_hand"]]
        assert distance_to_a_grip(name, pose, "right") <= TOUCH
    assert support
    if name not in ("jog", "cycling", "wall_sit"):  # In flight, on a saddle, and leaning back.
        bones = skeleton.build(pose)
        middles = [
            ((chain[0].start + chain[-1].end) * 0.5, MASS.get(key.split("_")[-1], 0))
            for key, chain in bones.items()
        ]
        centre = sum(point.x * mass for point, mass in middles) / sum(mass for _, mass in middles)
        assert min(p.x for p in support) - 2 <= centre <= max(p.x for p in support) + 2


@every_pose
def test_limbs_reach_their_marks_within_the_range_of_each_joint(name, pose):
    bones = skeleton.build(pose)
    pelvis, chest = bones["trunk"][0].axes, bones["trunk"][-1].axes
    assert -45 <= pose.get("curl", 0) <= 65 and abs(pose.get("bend", 0)) <= 35
    assert -25 <= pose.get("nod", 0) <= 40
    for side, sign in skeleton.SIDES.items():
        thigh, shin, foot, arm, forearm, hand = (
            bones[f"{side}_{each}"][0]
            for each in ("thigh", "shin", "foot", "arm", "forearm", "hand")
        )
        for limb, lower in zip(skeleton.limbs(pose, side), (shin, forearm)):
            if "reach" in limb:
                x, y, z = limb["reach"]
                assert abs(lower.end - Vector(x, y, z * sign)) <= TOUCH, side
        way = thigh.axes.up
        assert -30 <= math.degrees(math.atan2(way @ pelvis.front, -(way @ pelvis.up))) <= 135
        assert abs(way @ pelvis.side) <= math.sin(math.radians(45))
        assert angle(way, shin.axes.up) <= 155 and shin.axes.up @ thigh.axes.front <= 1e-6
        assert 15 <= angle(shin.axes.up, foot.axes.up) <= 128, "ankle"
        assert arm.axes.up @ chest.front >= -math.sin(math.radians(60))
        assert angle(arm.axes.up, forearm.axes.up) <= 150
        assert forearm.axes.up @ arm.axes.front >= -1e-6
        assert angle(forearm.axes.up, hand.axes.up) <= 95, "wrist"


@pytest.mark.parametrize("name", MOVEMENTS)
def test_no_bar_rod_or_roller_passes_through_the_body(name):
    for pose in (MOVEMENTS[name].start, MOVEMENTS[name].end):
        sunk = {key: round(gap, 1) for key, gap in gaps_to_equipment(name, pose).items()}
        assert {key: gap for key, gap in sunk.items() if gap < -2 * TOUCH} == {}


@pytest.mark.parametrize(
    ("name", "which", "part"),
    [
        ("barbell_squat", "start end", "trunk"),
        ("bench_press", "start", "trunk"),
        ("deadlift", "start", "right_shin"),
        ("deadlift", "end", "right_thigh"),
        ("barbell_row", "end", "trunk"),
        ("overhead_press", "start", "trunk"),
        ("hip_thrust", "start end", "right_thigh"),
        ("leg_curl", "start end", "right_shin"),
        ("seated_leg_curl", "start end", "right_shin"),
        ("barbell_romanian_deadlift", "end", "right_shin"),
        ("leg_extension", "start end", "right_shin"),
    ],
)
def test_a_bar_or_roller_touches_where_it_should(name, which, part):
    for each in which.split():
        assert gaps_to_equipment(name, getattr(MOVEMENTS[name], each))[part] <= TOUCH, each


@pytest.mark.parametrize(
    "name", ["barbell_squat", "deadlift", "barbell_romanian_deadlift", "overhead_press"]
)
def test_a_standing_lifts_bar_travels_straight_up_over_the_feet(name):
    pose = MOVEMENTS[name].start
    start, end = (bone(each, "right_hand").end for each in (pose, MOVEMENTS[name].end))
    ankle, ball = bone(pose, "right_foot").start, bone(pose, "right_foot").end
    assert abs(start.x - end.x) <= 5 and all(ankle.x < bar.x < ball.x for bar in (start, end))


@pytest.mark.parametrize("name", [n for n, each in MOVEMENTS.items() if props(n, each.end, "bar")])
def test_the_hands_keep_their_places_on_a_bar(name):
    poses = (MOVEMENTS[name].start, MOVEMENTS[name].end)
    assert all(distance_to_a_grip(name, pose, "left") <= TOUCH for pose in poses)
    start, end = (bone(pose, "right_hand").end for pose in poses)
    assert abs(start.z - end.z) <= TOUCH
    if name in HANGING:
        assert abs(start - end) <= TOUCH and bone(poses[1], "head").start.y > end.y, "chin over it"
    if name == "deadlift":
        assert start.y == pytest.approx(props(name, poses[0], "bar")[0]["plates"], abs=TOUCH)


LIMB = st.fixed_dictionaries(
    {"reach": st.tuples(*[st.integers(-150, 150).map(lambda n: n + 0.3)] * 3)},
    optional={"turn": st.integers(-90, 90)},
) | st.fixed_dictionaries({"angles": st.tuples(*[st.integers(-180, 180)] * 3)})


@given(LIMB, LIMB, st.integers(-180, 180), st.integers(-90, 90), st.integers(-60, 60))
def test_no_pose_can_stretch_a_limb_or_part_it_from_the_body(leg, arm, lean, tilt, curl):
    pose = {"hips": [0, 90], "lean": lean, "tilt": tilt, "curl": curl, "legs": [leg], "arms": [arm]}
    bones = skeleton.build(pose)
    for side in skeleton.SIDES:
        for root, width, names, lengths in (
            ("hips", 8.5, ("thigh", "shin"), (42, 41)),
            ("trunk", 17.5, ("arm", "forearm"), (29, 25)),
        ):
            upper, lower = (bones[f"{side}_{each}"][0] for each in names)
            joints = (skeleton.joint(bones, root), upper.start, lower.start, lower.end)
            found = [abs(b - a) for a, b in zip(joints, joints[1:])]
            assert found == pytest.approx([width, *lengths])


@pytest.mark.parametrize(
    "name", [name for name in MOVEMENTS if name.endswith(("push_up", "plank"))]
)
def test_a_plank_is_one_straight_line(name):
    pose = MOVEMENTS[name].end
    assert angle(bone(pose, "right_thigh").axes.up, bone(pose, "trunk").axes.up) >= 168
    assert not pose.get("curl") and not pose.get("bend")
    if name.endswith("plank"):
        assert angle(bone(pose, "right_arm").axes.up, ROOM.up) >= 172, "elbow under shoulder"


@pytest.mark.parametrize("name", [n for n in MOVEMENTS if n.endswith(("squat", "lunge", "sit"))])
def test_a_bent_knee_stays_over_its_foot(name):
    for pose in (MOVEMENTS[name].start, MOVEMENTS[name].end):
        knee, ankle = bone(pose, "right_thigh").end, bone(pose, "right_shin").end
        assert knee.x <= bone(pose, "right_toes").end.x + 5
        assert knee.z >= ankle.z - 4 and pose["legs"][0]["planted"] == 0


def test_a_back_under_load_is_straight():
    loaded = [
        pose
        for movement in MOVEMENTS.values()
        for pose in (movement.start, movement.end)
        if "holds" in pose["arms"][0] and "planted" not in pose["arms"][0]
    ]
    assert len(loaded) > 30 and not any(pose.get("curl") or pose.get("bend") for pose in loaded)


@pytest.mark.parametrize("name", MOVEMENTS)
def test_each_movement_moves_along_its_arrows_with_a_working_muscle_in_view(name):
    movement = MOVEMENTS[name]
    view, poses = scene.camera(movement), (movement.start, movement.end)
    assert movement.arrows
    for arrow in movement.arrows:
        tail, tip = (skeleton.joint(skeleton.build(pose), arrow["joint"]) for pose in poses)
        assert abs(view.seen(tip - tail)) > 3
    parts = scene.parts(movement.end).values()
    assert any(any(part.muscle(view, each)) for each in movement.muscles for part in parts)


@pytest.mark.parametrize(
    "name",
    [
        *("squat", "dead_bug", "lat_pulldown", "cycling", "knee_side_plank", "lateral_raise"),
        *("deadlift", "bench_press", "pull_up", "leg_extension"),
    ],
)
def test_a_picture_stays_in_its_box_and_shows_an_arrow_and_a_working_muscle(name):
    picture, movement = Canvas(260, 240, "#FFFFFF"), MOVEMENTS[name]
    illustration.draw(picture, (10, 10, 250, 230), movement, movement.muscles)
    image = Image.frombytes("RGB", (260, 240), picture.pixmap().samples)
    left, top, right, bottom = image.convert("L").point(lambda level: level < 255).getbbox()
    assert 9 <= left < right <= 251 and 9 <= top < bottom <= 231
    assert right - left > 230 or bottom - top > 210
    counts = image.getcolors(10**5)
    assert sum(count for count, (red, _, blue) in counts if red - blue > 150) >= 20, "the arrow"
    assert sum(count for count, (red, _, blue) in counts if blue - red > 150) >= 15, "a muscle"


def test_every_movement_and_muscle_has_its_names_and_no_name_has_two_meanings():
    assert len(MOVEMENTS) >= 40 and set(figure.anatomy().muscles) == set(muscles.REGIONS)
    for tag in language.available():
        assert language.strings(tag, "movements").keys() == MOVEMENTS.keys()
    for section in ("movements", "recovery_actions"):
        for row in library.listing(section):
            assert {library.find(name, section) for name in row["names"]} == {row["id"]}


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("PUSH UP", "push_up"),
        ("Pushups", "push_up"),
        ("Farmer’s carry", "farmers_carry"),
        ("死虫式", "dead_bug"),
        *[(name, "bench_press") for name in ("Bench Press (Barbell)", "卧推（杠铃）", "臥推")],
        ("press de banca", "bench_press"),
        ("Bench Press (Dumbbell)", "dumbbell_bench_press"),
        *[(name, "barbell_squat") for name in ("Squats (Barbell)", "Sentadilla (Barra)")],
        *[(name, "squat") for name in ("Squat", "深蹲", "Squat (Bodyweight)")],
        ("Bent Over Row (Barbell)", "barbell_row"),
        ("Bent-over row", "bent_over_row"),
        ("Overhead Press (Dumbbell)", "shoulder_press"),
        ("Rowing (Machine)", "rowing_machine"),
        *[(name, "") for name in ("Jump squat", "Decline push-up", "Row", "Row (Machine)", "()")],
        *[(name, "") for name in ("Chin-up", "Pull Up (Assisted)", "Bench dip", "Sumo deadlift")],
        *[(name, "") for name in ("Squat (Smith Machine)", "Squat (Barbell) (Paused)", "相扑硬拉")],
    ],
)
def test_only_an_exact_name_finds_a_movement(name, key):
    assert library.find(name) == key
