"""`progress`, and its picture."""

import random
from datetime import timedelta

import pymupdf
import pytest

from coachkit import language
from health_plan.training import strength_trend
from training.gym import MONDAY, Gym, sets, three_weeks

pytestmark = pytest.mark.in_process


def share_called_real(sessions, gain, tries=1000):
    """Of lifters seen twice a week, whose best set varies by 3 % from day to day."""
    chance, real = random.Random(sessions), 0
    for _ in range(tries):
        points = [
            (MONDAY + timedelta(3.5 * n), 100 * (1 + gain * n / sessions) + chance.gauss(0, 3))
            for n in range(sessions)
        ]
        real += strength_trend.judged(points)[1] in (("up",) if gain else ("up", "down"))
    return real / tries


@pytest.mark.parametrize("sessions", [6, 12, 24])
def test_noise_is_seldom_called_a_change(sessions):
    assert share_called_real(sessions, gain=0) <= 0.06


def test_a_tenth_gained_in_twelve_weeks_is_seen():
    assert share_called_real(24, gain=0.1) >= 0.95


def train(gym):
    for n in range(5):
        gym.add(
            {"name": "Bench press", "sets": sets(60 + 2.5 * n, 5, 5)},
            {"name": "Deadlift", "sets": sets(120, 5 + n % 2)},
            {"name": "Assisted pull-up", "sets": sets(30 - 5 * n, 8)},
            {"name": "Push-up", "sets": sets(None, 20 - 2 * n)},
            {"name": "Lateral raise", "sets": sets(6, 13 + n)},
            {"name": "Run", "minutes": 40},
            day=7 * n,
        )


def test_each_lift_has_its_own_measure_and_verdict(tmp_path):
    gym = Gym(tmp_path)
    train(gym)
    gym.lift("Overhead press", sets(30, 5), day=29)
    gym.lift("Overhead press", sets(40, 5), day=30)
    reply = gym.run("progress")
    found = {
        e["name"]: (e["measure"], e["change"]["verdict"], e["change"]["real"])
        for e in reply["exercises"]
    }
    assert found == {
        "Bench press": ("estimated_max", "up", True),
        "Deadlift": ("estimated_max", "noise", False),
        "Assisted pull-up": ("weight", "up", True),
        "Lateral raise": ("reps", "up", True),
        "Push-up": ("reps", "down", True),
        "Overhead press": ("estimated_max", "too_soon", False),
    }
    keys = ("minutes", "minutes_target", "strength_days", "strength_days_target")
    assert [reply["week"][key] for key in keys] == [40, 150, 3, 2]
    (bench,) = gym.run("progress", "--exercise", "卧推", day=400)["exercises"]
    assert (bench["estimated_max_kg"], bench["change"]["amount_kg"]) == (81.7, 11.7)
    assert "Deadlift" in gym.refuse("progress", "--exercise", "snatch")["known_lifts"]


@pytest.mark.parametrize("code", language.available())
def test_the_picture_reads_at_360_px(tmp_path, written, code):
    gym = Gym(tmp_path, code, "lb")
    train(gym)
    for n in range(6):
        gym.lift(
            "Single-arm half-kneeling landmine press, left side", sets(20 + 5 * n, 8), day=5 * n + 4
        )
    picture = pymupdf.Pixmap(gym.run("progress", "--output", tmp_path / "s.png")["png"])
    assert min(span["size"] for span in written) * 360 / picture.width >= 10
    boxes = [pymupdf.Rect(span["bbox"]) + (2, 14, -2, -14) for span in written]  # noqa: RUF005
    assert not [a for n, a in enumerate(boxes) for b in boxes[:n] if a.intersects(b)]
    assert all(40 < box.x0 < box.x1 < picture.width - 40 for box in boxes)
    assert any("40 / 150" in span["text"] for span in written)


def test_with_an_eating_disorder_nothing_urges_or_praises_more(tmp_path, written):
    gym = Gym(tmp_path, flags=["eating_disorder"])
    train(gym)
    reply = gym.add(
        {"name": "Bench press", "sets": sets(75, 5)}, {"name": "Push-up", "sets": sets(0, 15)}
    )
    assert [(each["records"], each["next"]["code"]) for each in reply["exercises"]] == [
        ([], "held")
    ] * 2
    assert gym.run("progress", "--output", tmp_path / "s.png")["week"] is None
    assert written and not any("150" in span["text"] for span in written)


def test_the_demos_three_weeks_show_a_real_gain(tmp_path):
    bench, *others = three_weeks(Gym(tmp_path, unit="lb"))["exercises"]
    assert (bench["name"], bench["change"]["verdict"]) == ("Dumbbell bench press", "up")
    assert {each["change"]["verdict"] for each in others} == {"too_soon"}
