"""The count and the levels: each day once, each level once, and never down."""

import json
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import support
from coachkit.command.errors import CoachError, take_warnings
from coachkit.records.badges import Ledger
from coachkit.workspace import Workspace
from reward_engine.reward_fixtures import TODAY, Home, days_ago, three_meals
from rewards import awards, levels

THRESHOLDS = (3, 7, 14, 21, 30, 45, 60, 90)


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path)
    home.eat()
    return home


def test_the_specifications_example(tmp_path):
    root = shutil.copytree(support.ROOT / "reward-engine/examples/workspace", tmp_path / "w")
    call = ("badge-calc", "check", "--workspace-dir", root, "--tz-offset", 28800)
    assert support.ok(*call, now="2026-05-19T12:00:00Z") == {
        "ok": True,
        "qualified_today": True,
        "already_counted": False,
        "current_count": 14,
        "current_level": 3,
        "level_up": True,
        "alerts": [],
        "new_badge": {
            "level": 3,
            "name": "⭐⭐⭐ 自由支配者",
            "message": '两周的精准分配。你不是在"控制饮食"，你是真的会吃了。',
            "milk_tea_cups": 28,
            "progress_bar": "━━━━━━━━━━░░░░ 14/21 → 下一级：稳定输出选手",
        },
        "badge_image": str(root / "data/badges/badge_level_3.png"),
    }
    again = support.ok(*call, now="2026-05-19T13:00:00Z")
    assert (again["already_counted"], again["current_count"]) == (True, 14)
    assert (again["level_up"], again["new_badge"], again["badge_image"]) == (False, None, None)


@pytest.mark.parametrize(
    ("level", "count", "name", "bar"),
    [
        (1, 3, "⭐ Steady Eater", "━━━━━━░░░░░░░░ 3/7 → Next: Calorie Pilot"),
        (5, 44, "⭐⭐⭐⭐⭐ True Compass", "━━━━━━━━━━━━━░ 44/45 → Next: Evergreen"),
        (6, 45, "⭐×6 Evergreen", "━━━━━━━━━━━░░░ 45/60 → Next: Long-Game Player"),
        (8, 120, "⭐×8 Unshakable", "━━━━━━━━━━━━━━ 90/90 → Top level reached"),
    ],
)
def test_names_and_bars(level, count, name, bar):
    badge = levels.Badge(level, count, 385, "en")
    assert (badge.name, badge.progress_bar) == (name, bar)


def test_levels_come_on_their_days():
    ledger = Ledger({})
    for day in map(days_ago, range(100, 0, -1)):
        ledger.count_day(day, day)
    stored = ledger.document(TODAY, 0)["calorie_target"]
    assert list(stored["unlocked_at"].values()) == [str(days_ago(101 - n)) for n in THRESHOLDS]
    assert (stored["current_level"], stored["next_level_target"]) == (8, 90)


@pytest.mark.in_process
def test_a_surplus_saves_no_milk_tea(home):
    home.write("PLAN.md", "Daily calorie target: 1,530\nDaily calorie surplus: ~300")
    home.seed(current_count=2)
    assert home.ok("check")["new_badge"]["milk_tea_cups"] == 0
    assert home.stored()["daily_deficit"] == 0


def test_of_simultaneous_checks_exactly_one_celebrates(home):
    for count in (2, 6, 13):
        home.seed(current_count=count)
        replies = home.at_once(8, "check")
        assert sorted(reply["level_up"] for reply in replies) == [False] * 7 + [True]
        assert {reply["current_count"] for reply in replies} == {count + 1}


@pytest.mark.parametrize("damage", ["", '{"calorie_ta', "[]", {"calorie_target": "20"}])
def test_a_damaged_store_never_restarts_the_count(home, damage):
    before = home.write("data/badges.json", damage).read_bytes()
    assert home.fails("check")["code"] == "damaged_store"
    assert home.badges.read_bytes() == before

    home.seed(current_count=19)
    home.eat(day=days_ago(1))
    home.ok("check", "--date", days_ago(1))
    home.write("data/badges.json", damage)
    reply = home.ok("check")
    assert reply["current_count"] == 21 and "restored" in reply["warnings"][0]
    assert (home.root / "data/badges.json.damaged-1").read_bytes() == before


@pytest.mark.in_process
def test_a_stored_file_keeps_all_that_it_holds(home):
    section = {
        "current_level": 3,
        "current_count": 14,
        "qualified_dates": ["2026-05-01", "spring", "2026-05-03"],
        "unlocked_at": {"1": "2026-04-15", "2": "2026-04-28", "3": "2026-05-10"},
        "note": "moved from the old host",
    }
    home.write("data/badges.json", {"water": {"count": 9}, "calorie_target": section})
    assert home.ok("check")["level_up"] is False
    assert json.loads(home.badges.read_bytes()) == {
        "water": {"count": 9},
        "calorie_target": {
            **section,
            "current_count": 15,
            "qualified_dates": ["spring", "2026-05-01", "2026-05-03", str(TODAY)],
            "next_level_target": 21,
            "daily_deficit": 385,
            "last_calculated": str(TODAY),
        },
    }


@pytest.mark.parametrize(
    ("section", "count", "level"),
    [
        ({}, 1, 0),
        ({"qualified_dates": ["1 May 2026"]}, 2, 0),
        ({"current_count": "15"}, 16, 3),
        ({"current_level": 3, "qualified_dates": None}, 15, 3),
        ({"qualified_dates": ["2026-05-01", "2026/5/1", "2026-05-02", "2026-05-03"]}, 4, 1),
        ({"current_count": 2, "current_level": 0, "unlocked_at": {"3": "2026-05-10"}}, 3, 3),
        ({"current_count": 90, "current_level": 8}, 91, 8),
    ],
)
def test_missing_keys_repeat_no_celebration(home, section, count, level):
    home.seed(**section)
    reply = home.ok("check")
    assert (reply["current_count"], reply["current_level"]) == (count, level)
    assert reply["level_up"] is False


@pytest.mark.in_process
def test_a_counted_day_stays_counted(home):
    home.ok("check")
    home.eat(three_meals(2500))
    reply = home.ok("check")
    assert (reply["qualified_today"], reply["already_counted"]) == (False, True)
    assert reply["current_count"] == 1


def test_backfill_counts_history_quietly_and_reports_what_it_cannot_read(home):
    for days in (-1, 2, 4, 6):
        home.eat(day=days_ago(days))
    home.eat(three_meals(2500), days_ago(3))
    home.eat("{", days_ago(5))
    reply = home.ok("backfill")
    assert (reply["added"], reply["current_level"], reply["level_up"]) == (4, 1, False)
    assert reply["unreadable_dates"] == [str(days_ago(5))]
    assert not (home.root / "data/badges").exists()
    assert home.ok("backfill")["added"] == 0
    assert home.ok("status") == {
        "ok": True,
        "current_count": 4,
        "current_level": 1,
        "next_level_target": 7,
        "name": "⭐ 稳稳吃饭的人",
        "milk_tea_cups": 8,
        "progress_bar": "━━━━━━━━░░░░░░ 4/7 → 下一级：热量掌控达人",
        "unlocked_at": {"1": str(days_ago(2))},
        "already_counted": True,
        "paused": False,
    }


@pytest.mark.in_process
def test_backfill_does_not_count_undated_days_again(home):
    for days in range(1, 6):
        home.eat(day=days_ago(days))
    home.seed(current_count=5, qualified_dates=[str(days_ago(5))], last_calculated=str(days_ago(2)))
    assert home.ok("backfill")["current_count"] == 7  # Only yesterday and today are surely new.


@pytest.mark.in_process
def test_status_of_a_newcomer_writes_nothing(tmp_path):
    reply = Home(tmp_path).ok("status")
    assert (reply["name"], reply["progress_bar"][:18]) == (None, "░" * 14 + " 0/3")
    assert [path.name for path in tmp_path.iterdir()] == ["PLAN.md"]


def test_a_check_without_a_level_up_imports_no_drawing_library(home):
    log = support.run(*home.arguments("check"), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "coachkit.records.badges" in log
    assert "mupdf" not in log and "canvas" not in log


DAY = st.integers(0, 7).map(days_ago)
STEP = st.one_of(
    st.tuples(st.just("eat"), DAY, st.sampled_from([three_meals(), three_meals(2000), [], "{"])),
    st.tuples(st.just("plan"), DAY, st.sampled_from(["1530", "2000", "none"])),
    st.tuples(st.sampled_from(["check", "check", "check", "backfill", "damage"]), DAY, st.none()),
)


@settings(max_examples=40)
@given(st.sampled_from([0, 1, 2, 5, 6, 13, 88]), st.lists(STEP, min_size=8, max_size=30))
def test_no_sequence_lowers_the_count_or_celebrates_twice(start, steps):
    with tempfile.TemporaryDirectory() as folder, mock.patch("rewards.drawing.png") as png:
        png.return_value = b"picture"
        home = Home(Path(folder))
        home.seed(current_count=start)
        for days in range(8):
            home.eat(day=days_ago(days))
        count, level = start, sum(start >= days for days in THRESHOLDS)
        for action, day, value in steps:
            workspace = Workspace(home.root)
            if action == "eat":
                home.eat(value, day)
            elif action == "plan":
                home.write("PLAN.md", f"Daily calorie target: {value}")
            elif action == "damage" and home.badges.with_suffix(".json.bak").exists():
                home.write("data/badges.json", "{")
            elif action == "backfill":
                awards.backfill(workspace, TODAY)
            elif action == "check":
                try:
                    reply = awards.check(workspace, day, TODAY)
                except CoachError as error:
                    assert error.code == "unreadable_meal_file"
                    continue
                is_new = reply["qualified_today"] and not reply["already_counted"]
                assert reply["current_count"] == count + is_new
                assert reply["level_up"] == (reply["current_level"] > level)
            now = awards.status(workspace, TODAY)
            assert count <= now["current_count"] <= start + 8
            count, level = now["current_count"], now["current_level"]
            assert level == sum(count >= days for days in THRESHOLDS)
    take_warnings()
