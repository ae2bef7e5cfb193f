"""The weekly check-in's line and panel for training."""

from datetime import timedelta

import pymupdf
import pytest

from coachkit import language
from coachkit.drawing.canvas import Canvas
from coachkit.person.facts import Person
from coachkit.workspace import Workspace
from training.gym import MONDAY, Gym, sets
from weekly_report import training_panel

pytestmark = pytest.mark.in_process


def second_week(gym, name="Deadlift", **options):
    gym.lift(name, sets(100, 5), day=2)
    gym.lift(name, sets(105, 5), day=7)
    gym.add({"name": "Run", "minutes": 1200}, day=13)
    gym.add(steps=9000, day=12)
    gym.lift("Dip", sets(0, 5), day=14)
    return training_panel.of(Person(Workspace(gym.root)), MONDAY + timedelta(7), **options)


def test_the_week_counts_its_own_workouts_and_records(tmp_path):
    found = second_week(Gym(tmp_path))
    assert found.sentence == "You trained on 2 days, with a new best in Deadlift."
    assert [found.reply[key] for key in ("sessions", "strength_days", "minutes")] == [2, 1, 1200]
    assert training_panel.of(Person(Workspace(tmp_path)), MONDAY - timedelta(7)) is None


def test_nothing_is_praised_under_an_alert_or_counted_with_an_eating_disorder(tmp_path):
    assert second_week(Gym(tmp_path / "a"), may_praise=False).sentence == "You trained on 2 days."
    assert second_week(Gym(tmp_path / "b", flags=["eating_disorder"])) is None


@pytest.mark.parametrize("code", language.available())
def test_the_panel_keeps_inside_its_box_and_reads_on_a_phone(tmp_path, written, code):
    picture = Canvas(1080, training_panel.HEIGHT, language=code)
    second_week(Gym(tmp_path, code), "Deadlift " * 11).draw(picture, (84, 0, 996, picture.height))
    picture.png()
    assert min(span["size"] for span in written) >= 30
    assert all(pymupdf.Rect(83, 0, 997, picture.height).contains(s["bbox"]) for s in written)
