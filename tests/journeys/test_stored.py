"""Workspaces as released versions wrote them. They must open whole for ever: never edit one."""

import json
import shutil

import pytest

from coachkit.records import plan_file
from support import ROOT, ok

STORED = ROOT / "tests/journeys/stored"
EXPECTED = {
    "1.0.0/en": {
        "name": "Sam",
        "height_cm": 167.6,
        "target_weight_kg": 70.3,
        "weigh_ins": 22,
        "first": (190, "lb"),
        "days": 21,
        "level": 4,
        "target": 1937,
        "food_days": 21,
    },
    "1.0.0/zh": {
        "name": "小雨",
        "height_cm": 163,
        "target_weight_kg": 58,
        "weigh_ins": 5,
        "first": (70, "kg"),
        "days": 4,
        "level": 1,
        "target": 1530,
        "food_days": 4,
    },
    "1.1.0/es": {
        "name": "Lupe",
        "height_cm": 160,
        "target_weight_kg": 70,
        "weigh_ins": 9,
        "first": (194, "lb"),
        "days": 8,
        "level": 2,
        "target": 1600,
        "food_days": 8,
    },
    "1.1.0/zh": {
        "name": "阿芳",
        "height_cm": 162,
        "target_weight_kg": 58.25,
        "weigh_ins": 6,
        "first": (138, "jin"),
        "days": 5,
        "level": 1,
        "target": 1994,
        "food_days": None,  # Breastfeeding: the logs do not set her target.
    },
}


def midday(name):
    return "2026-12-20T06:00:00Z" if name.endswith("zh") else "2026-12-20T18:00:00Z"


def test_every_stored_workspace_is_checked():
    assert {str(path.relative_to(STORED)) for path in STORED.glob("*/*")} == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_it_opens_whole_and_takes_new_entries(tmp_path, name):
    root, expected = shutil.copytree(STORED / name, tmp_path / "workspace"), EXPECTED[name]
    home, data = ("--workspace-dir", root), ("--data-dir", root / "data")

    def reply(*arguments, **options):
        result = ok(*arguments, now=midday(name), **options)
        assert isinstance(result, list) or not result.get("warnings")
        return result

    shown = reply("user-profile", "show", *home)
    for key in ("name", "height_cm", "target_weight_kg"):
        assert shown["profile"][key] == expected[key]
    assert len(shown["preferences"]) == 1
    assert reply("user-profile", "status", *home)["next_round"] == "done"
    assert plan_file.read(root).target == expected["target"]
    assert reply("weight-tracker", "trend", *data)["asked_on"] == "2026-12-20"
    burn = reply("planner-calc", "replan", *home)["expenditure"]
    assert (burn and burn["food_days"]) == expected["food_days"]

    weights = reply("weight-tracker", "load", *data)
    assert len(weights) == expected["weigh_ins"]
    assert (weights[0]["value"], weights[0]["unit"]) == expected["first"]
    stored = json.loads((root / "data/weight.json").read_text())
    reply(
        "weight-tracker",
        "save",
        *data,
        "--value",
        weights[-1]["value"],
        "--unit",
        weights[-1]["unit"],
    )
    assert reply("weight-tracker", "load", *data)[:-1] == weights
    assert stored.items() <= json.loads((root / "data/weight.json").read_text()).items()

    assert reply("meal-log", "list", *home, "--date", "2026-12-19")["main_meals"] == 3
    badges = reply("badge-calc", "status", *home)
    assert (badges["current_count"], badges["current_level"]) == (
        expected["days"],
        expected["level"],
    )
    for meal in ("breakfast", "lunch", "dinner"):
        reply("meal-log", "add", *home, "--meal", meal, "--calories", expected["target"] // 3)
    assert reply("badge-calc", "check", *home)["current_count"] == expected["days"] + 1


@pytest.mark.parametrize(
    ("name", "settings", "own_food", "waist_cm"),
    [
        (
            "1.1.0/es",
            {"conditions": ["glucose_lowering_drug"], "handoff": {"tdee": 2150, "bmr": 1459}},
            "Mi licuado",
            101,
        ),
        (
            "1.1.0/zh",
            {"conditions": ["breastfeeding"], "unit_preference": "jin", "day_starts_at": "04:00"},
            "月子汤",
            84,
        ),
    ],
)
def test_what_format_2_adds_is_read(tmp_path, name, settings, own_food, waist_cm):
    root = shutil.copytree(STORED / name, tmp_path / "workspace")

    def reply(*arguments):
        return ok(*arguments, "--workspace-dir", root, now=midday(name))

    assert settings.items() <= reply("user-profile", "show")["profile"].items()
    assert reply("planner-calc", "replan")["plan"]["daily_cal"] == EXPECTED[name]["target"]
    assert reply("body-metrics")["reading"]["waist_cm"] == waist_cm
    add = ("meal-log", "add", "--meal=snack", "--name", own_food, "--amount=1")
    assert reply(*add, "--message-id=SM19lunch")["action"] == "duplicate"
    assert reply(*add)["items"][0]["name"] == own_food
