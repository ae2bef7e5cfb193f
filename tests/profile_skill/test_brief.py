"""`brief`: what a new conversation is told."""

import json
import re

import pytest

from deployment.deployed import HEALTH, MARK, USER, eat, snapshot, workspace, write
from support import ok, reply_of, run

WEEK = {"weeks": [{"starts": "2026-12-21", "jobs": [{"day": 5, "title": "Push"}]}]}
RUN = {"2026-12-23": {"exercises": [{"activity": "running", "duration_min": 30}]}}


def brief(root):
    """The reply, which must be within its size and must have written nothing."""
    before, done = snapshot(root), run("user-profile", "brief", "--workspace-dir", root)
    assert len(done.stdout.encode()) <= 2000 and snapshot(root) == before
    assert done.returncode == 0, done.stdout
    return reply_of(done)


def person(root, **options):
    workspace(root, weigh_ins=30, **options)
    write(root / "health-profile.md", HEALTH.replace("均衡饮食", "balanced") + MARK)
    write(root / "data/meals/2026-12-25.json", [{"name": "lunch", "calories": 620, "protein": 31}])
    return root


def save(root, **told):
    ok("user-profile", "save", "--workspace-dir", root, "--input", "-", stdin=told)


def test_it_agrees_with_the_other_scripts(tmp_path):
    root = person(tmp_path)
    save(root, food_restrictions=["pork"], dislikes=["salmon"], language="es")
    save(root, health_flags=["peanut allergy"], conditions=["weight_loss_drug"])
    write(root / "data/training.json", WEEK)
    write(root / "data/exercise.json", RUN)
    write(root / "data/leave.json", {"start": "2026-12-27", "end": "2027-01-04"})
    reply = brief(root)
    assert (reply["name"], reply["language"], reply["unit"]) == ("Wen", "es", "kg")
    assert (reply["conditions"], reply["dislikes"]) == (["weight_loss_drug"], ["salmon"])
    assert reply["avoid"] == ["pork", "peanut allergy"] and reply["shortened"] == []
    assert reply["away"] == {
        "start": "2026-12-27",
        "end": "2027-01-04",
        "reason": None,
        "now": False,
    }
    assert reply["training"] == {"today": "Push", "rest_day": False, "has_log": True}
    diary, today = ok("meal-log", "list", "--workspace-dir", root), reply["today"]
    assert (today["weekday"], today["time"], today["meals"]) == ("fri", "20:00", ["lunch"])
    for key in ("date", "target", "total_calories", "remaining_calories", "protein"):
        assert today[key] == diary[key] is not None
    trend = ok("weight-tracker", "trend", "--data-dir", root / "data")
    for key in ("status", "trend_weight"):
        assert reply["trend"][key] == trend[key] is not None
    assert reply["trend"]["weekly_rate"] is None  # A level weight has no sure direction.


@pytest.mark.in_process
def test_a_newcomer_has_one_too(tmp_path):
    reply = ok("user-profile", "brief", "--workspace-dir", tmp_path / "new")
    assert (reply["name"], reply["next_round"], reply["today"]["target"]) == (None, "name", None)
    assert reply["trend"] is reply["training"] is reply["away"] is None and snapshot(tmp_path) == {}


@pytest.mark.parametrize(
    ("flag", "has_calories"), [("- bulimia", False), ("- avoid_weight_focus", True)]
)
def test_it_keeps_back_what_they_must_not_be_shown(tmp_path, flag, has_calories):
    reply = brief(person(tmp_path, flags=flag))
    figures = re.findall(r"\d+", re.sub(r"2026-\d\d-\d\d|20:00", "", json.dumps(reply)))
    assert reply["trend"] is None and reply["today"]["meals"] == ["lunch"]
    assert figures == (["1550", "620", "930", "31"] if has_calories else [])


@pytest.mark.in_process
def test_a_red_flag_is_raised_until_it_is_cleared(tmp_path):
    root, flag = person(tmp_path), "red flag: chest pain"
    save(root, health_flags=[flag])
    (warning,) = brief(root)["warnings"]
    assert flag in warning and "no training" in warning and "today" in warning
    ok("workout-log", "clear", "--workspace-dir", root, "--flag", flag)
    assert "warnings" not in brief(root)
    save(root, health_flags=[flag])
    assert brief(root)["warnings"] == [warning]


def test_an_alert_is_shown_and_not_used_up(tmp_path):
    for ago in range(8):
        eat(person(tmp_path) if ago == 0 else tmp_path, ago, 700)
    for _ in range(2):
        assert [(each["code"], each["say"]) for each in brief(tmp_path)["alerts"]] == [
            ("under_eating", True)
        ]


@pytest.mark.parametrize("name", ["weight", "onboarding", "away", "training", "meals/2026-12-25"])
def test_a_damaged_file_is_neither_fatal_nor_mended(tmp_path, name):
    write(person(tmp_path) / f"data/{name}.json", "{")
    reply = brief(tmp_path)
    assert name.split("/")[-1] in reply["warnings"][0]
    assert reply["today"]["remaining_calories"] == (None if "meals" in name else 930)


@pytest.mark.parametrize("language", ["en", "es", "zh", "zh-TW"])
@pytest.mark.parametrize("letter", ["x", "菜", '"', "🥜"])
def test_it_fits_whatever_is_stored_and_keeps_allergies_longest(tmp_path, language, letter):
    root, long = person(tmp_path), letter * 400
    conditions = "glucose_lowering_drug kidney_disease dialysis weight_loss_drug bariatric_surgery"
    flags = "\n".join([*conditions.split(), *(f"- {long}{number}" for number in range(30))])
    user = USER.format(age=35, flags=flags).replace("Wen", long)
    write(root / "USER.md", f"{user}- Language: {language}\n## Communication Preferences\n{long}")
    many = ", ".join(f"{long}{number}" for number in range(300))
    lists = f"- Food Restrictions: peanuts, {many}\n- Dislikes: {many}\n"
    write(root / "health-profile.md", HEALTH + lists)
    write(root / "data/leave.json", {"start": "2026-12-27", "end": "2027-01-04", "reason": long})
    write(root / "data/training.json", json.dumps(WEEK).replace('"Push"', json.dumps(long)))
    for ago in range(8):
        eat(root, ago, 700)
    falling = {f"2026-12-{day:02}": 80 - day * 0.3 for day in range(1, 26)}
    write(root / "data/weight.json", falling)
    reply = brief(root)
    assert reply["avoid"][0] == "peanuts" and {"avoid", "dislikes"} <= set(reply["shortened"])
    assert len(reply["conditions"]) >= 5 and len(reply["alerts"]) == 2
    assert reply["trend"]["weekly_rate"] < -1
