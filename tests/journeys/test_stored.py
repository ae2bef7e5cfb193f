"""Workspaces as released versions wrote them. They must open whole for ever: never edit one."""

import json
import re
import shutil

import pytest

from coachkit.records import plan_file, registry
from support import ROOT, ok

STORED = ROOT / "tests/journeys/stored"
FORMAT_3_STORES = {
    f"{name}.json"
    for name in (
        *("alerts-said", "away", "day-marks", "exercise", "plan-history", "reminders"),
        *("training", "weight-imports", "workout-messages"),
    )
}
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
    "1.2.0/en": {
        "name": "Maya",
        "height_cm": 168,
        "target_weight_kg": 68,
        "weigh_ins": 14,
        "first": (182.1, "lb"),
        "days": 5,
        "level": 1,
        "target": 1800,
        "food_days": 13,
    },
    "1.2.0/zh-TW": {
        "name": "雅婷",
        "height_cm": 168,
        "target_weight_kg": 68,
        "weigh_ins": 14,
        "first": (76.6, "kg"),
        "days": 5,
        "level": 1,
        "target": 2015,
        "food_days": 13,
    },
}


def midday(name):
    return "2026-12-20T06:00:00Z" if "zh" in name else "2026-12-20T18:00:00Z"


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


@pytest.mark.parametrize(
    ("name", "first_target", "week", "food", "lift"),
    [
        (
            "1.2.0/en",
            1740,
            [1714] * 4 + [2014, 2014, 1714],
            ("protein bar", "Kirkland"),
            "Bench press",
        ),
        ("1.2.0/zh-TW", 2229, [2145, 1690, 2145, 2145, 1690, 2145, 2145], ("優格", "福樂"), "臥推"),
    ],
)
def test_what_format_3_adds_is_read(tmp_path, name, first_target, week, food, lift):
    root = shutil.copytree(STORED / name, tmp_path / "workspace")
    assert {kind.name for kind in registry.STORES} >= FORMAT_3_STORES
    assert {path.name for path in root.glob("data/*.json")} >= FORMAT_3_STORES

    def reply(*arguments, **options):
        return ok(*arguments, "--workspace-dir", root, now=midday(name), **options)

    assert (
        ok("workspace-admin", "check", "--root", root, "--full", now=midday(name))["counts"] == {}
    )
    days = reply("weekly-report", "--week-of=2026-12-09")["days"]
    assert [day["status"] for day in days] == ["away"] * 2 + ["under"] * 5  # Closed, on two meals.
    assert days[-1]["target"] == first_target
    assert list(reply("planner-calc", "plan", "--saved")["plan"]["day_targets"].values()) == week
    brief = reply("user-profile", "brief")
    assert brief["away"]["start"] == "2027-01-10" and len(brief["dislikes"]) == 1
    said = ok("meal-log", "list", "--workspace-dir", root, now="2026-12-15T06:00:00Z")["alerts"]
    assert [(alert["code"], alert["say"]) for alert in said] == [("under_eating", False)]

    add = ("meal-log", "add", "--meal=snack", "--name", food[0], "--brand", food[1], "--amount=1")
    assert reply(*add, "--message-id=SM19lunch")["action"] == "duplicate"
    learned = reply(*add, "--calories=250")["items"][0]
    assert (learned["basis"], learned["calories"]) == ("own", 200)
    assert reply("workout-log", "list", "--from=2026-11-01")["total_sets"] == 8
    session = {"exercises": [{"name": lift, "sets": [{"weight": "32.5 kg", "reps": 8}]}]}
    assert (
        reply("workout-log", "add", "--input=-", "--message-id=W12", stdin=session)["action"]
        == "duplicate"
    )
    assert reply("workout-log", "next-week")["jobs"]
    assert len(reply("reminders", "list")["reminders"]) == 1

    food_id = re.search(r"\d{8}-\w{8}", (root / "data/meals/2026-11-20.json").read_text("utf-8"))[0]
    assert reply("meal-log", "undo-import", "--id", food_id)["removed"] == 2
    weight_id = re.search(r"\d{8}-\w{8}", (root / "data/weight-imports.json").read_text())[0]
    assert (
        ok("weight-tracker", "undo-import", "--data-dir", root / "data", "--id", weight_id)[
            "removed"
        ]
        == 2
    )
