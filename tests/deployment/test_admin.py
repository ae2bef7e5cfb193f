"""workspace-admin.py: check and upgrade over many workspaces, export and erase of one."""

import csv
import io
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from coachkit.records import registry
from deployment.deployed import PLAN, USER, eat, snapshot, workspace, write
from support import ROOT, SKILLS, fails, ok, run_shown_commands

STORED = ROOT / "tests/journeys/stored/1.0.0"
MEAL = "data/meals/2026-12-24.json"
MAINTAINING = "Daily calorie target: 1,950"


def admin(*arguments, outcome=ok):
    return outcome("workspace-admin", *arguments)


def codes(entries):
    return sorted((entry["workspace"], entry["code"]) for entry in entries)


@pytest.mark.parametrize(
    ("options", "files", "expected", "said"),
    [
        ({}, {"data/weight.json": '{"2026-'}, ["damaged_file"], "no good copy"),
        ({}, {"data/weight.json": "", "data/weight.json.bak": {}}, ["damaged_file"], "restore"),
        ({}, {"data/badges.json.bak": {}}, ["damaged_file"], "badges.json"),
        ({}, {"data/badges.json": []}, ["damaged_file"], "badges.json"),
        ({}, {"data/weight.json/x": ""}, ["unreadable_file"], "weight.json"),
        ({}, {"data/meals": "a file"}, ["unreadable_file"], "meals"),
        ({}, {MEAL: "[{"}, ["damaged_file"], "2026-12-24"),
        ({}, {"locale.json": "{"}, ["damaged_file"], "not ours"),
        ({}, {"USER.md": "昵称：小雨，怀孕".encode("gbk")}, ["not_unicode"], "iconv"),
        ({}, {"PLAN.md": "每日熱量：1500".encode("big5")}, ["not_unicode"], "iconv"),
        ({}, {MEAL: '[{"name": "午餐"}]'.encode("gbk")}, ["not_unicode"], "iconv"),
        (
            {},
            {"USER.md": "", "USER.md.bak": USER.format(age=35, flags="")},
            ["damaged_file"],
            "cut",
        ),
        ({}, {"USER.md": ""}, ["flags_lost"], "conditions"),
        ({"age": "thirty"}, {}, ["warning"], "Age in USER.md"),
        ({"plan": "Eat a little less"}, {}, ["unreadable_plan"], "calorie target"),
        ({"plan": "Target: 1200 kcal/day"}, {}, ["unsafe_plan"], "floor of 1,415"),
        ({"plan": PLAN + "Weekly Rate: 1.4 kg"}, {}, ["unsafe_plan"], "1.4 kg a week"),
        ({"plan": PLAN + "Target Weight: 45 kg"}, {}, ["unsafe_plan"], "goal of 45 kg"),
        ({"age": 16}, {}, ["protected_person", "unsafe_plan"], "minor"),
        ({"kg": 48, "plan": MAINTAINING}, {}, ["protected_person"], "underweight"),
        ({"flags": "孕期", "plan": MAINTAINING}, {}, ["protected_person"], "pregnant"),
        (
            {"flags": "breastfeeding", "plan": MAINTAINING},
            {},
            ["protected_person", "unsafe_plan"],
            "",
        ),
        (
            {"flags": "Bulimia", "plan": ""},
            {},
            ["missing_tokens", "protected_person"],
            "history_of_ed",
        ),
        ({"flags": "dialysis"}, {}, ["limited_pace"], "0.5 kg"),
        ({"flags": "Ehlers-Danlos"}, {}, ["unclassified_flag"], "Ehlers-Danlos"),
    ],
)
def test_check_finds_each_fault_and_changes_nothing(tmp_path, options, files, expected, said):
    for name in ("a", "c"):
        eat(workspace(tmp_path / name), 1)
    root = workspace(tmp_path / "b", **options)
    for name, content in files.items():
        if name.endswith("/x"):
            (root / name).parent.unlink()
        write(root / name, content)
    before, reply = snapshot(tmp_path), admin("check", "--root", tmp_path)
    assert (reply["workspaces"], codes(reply["findings"])) == (3, [("b", c) for c in expected])
    assert said in " ".join(finding["message"] for finding in reply["findings"])
    assert snapshot(tmp_path) == before and "warnings" not in reply


def test_many_workspaces_are_shared_out_and_reported_in_order(tmp_path):
    for number in range(35):
        workspace(tmp_path / f"{number:02}", age="?!" if number == 30 else 35)
    (tmp_path / "04/PLAN.md").write_text("Eat less")
    (tmp_path / "17/USER.md").write_bytes("怀孕".encode("gbk"))
    found = admin("check", "--root", tmp_path)["findings"]
    expected = [("04", "unreadable_plan"), ("17", "not_unicode"), ("30", "warning")]
    assert [(each["workspace"], each["code"]) for each in found] == expected


def test_check_searches_a_hosts_folder(tmp_path):
    shutil.copytree(STORED, tmp_path / "old")
    for name in ("workspace-wechat-dm-Ab", "workspace-wechat-dm-ab", "skills/coach/examples/ws"):
        workspace(tmp_path / name)
    write(tmp_path / "skills/coach/SKILL.md", "")
    (tmp_path / "again").symlink_to(tmp_path / "old/en")
    (tmp_path / "old/loop").symlink_to(tmp_path)
    eat(tmp_path / "workspace-wechat-dm-ab", 1)
    write(tmp_path / "workspace-wechat-dm-ab/data/meals/2026-03-01.json", "[")
    twins = [(f"workspace-wechat-dm-{name}", "case_twins") for name in ("Ab", "ab")]
    reply = admin("check", "--root", tmp_path)
    assert (reply["workspaces"], codes(reply["findings"])) == (4, twins)
    assert admin("check", "--root", tmp_path, "--full")["counts"] == {
        "case_twins": 2,
        "damaged_file": 1,
    }
    assert admin("check", "--root", tmp_path / "old/zh")["workspaces"] == 1
    assert admin("check", "--root", tmp_path / "no", outcome=fails)["code"] == "root_not_found"


@pytest.mark.in_process
def test_upgrade_mends_once_and_a_dry_run_changes_nothing(tmp_path):
    eat(workspace(tmp_path / "ed", flags="- 暴食症"), 1)
    write(workspace(tmp_path / "finalized", mark="") / ".onboarding-completed", "")
    write(workspace(tmp_path / "halfway", mark="") / "data/onboarding.json", {"confirmed": False})
    for name in ("ours", "never-asked-about-meals"):
        shutil.copytree(STORED / "en", tmp_path / name)
    health = tmp_path / "ours/health-profile.md"
    health.write_text(health.read_text("utf-8").replace("Lunch:** —", "Lunch:** 12:30"), "utf-8")
    write(workspace(tmp_path / "bad") / "USER.md", "怀孕".encode("gbk"))
    workspace(tmp_path / "card", plan=PLAN + "<!-- plan-conditions: pregnant -->")
    for ago, kcal in ((1, 1550), (2, 2400), (200, 1500)):
        eat(workspace(tmp_path / "logger"), ago, kcal)
    expected = [
        ("card", "flag_tokens"),
        ("ed", "flag_tokens"),
        ("finalized", "completion_mark"),
        ("logger", "badge_days"),
        ("ours", "completion_mark"),
    ]
    before = snapshot(tmp_path)
    assert codes(admin("upgrade", "--root", tmp_path, "--dry-run")["changes"]) == expected
    assert snapshot(tmp_path) == before

    reply = admin("upgrade", "--root", tmp_path)
    assert (codes(reply["changes"]), codes(reply["findings"])) == (
        expected,
        [("bad", "not_unicode")],
    )
    user = (tmp_path / "ed/USER.md").read_text("utf-8")
    assert "- 暴食症\n- history_of_ed\n- avoid_weight_focus\n" in user and "Asia/Shanghai" in user
    assert "- pregnant\n" in (tmp_path / "card/USER.md").read_text("utf-8")
    assert ok("onboarding-check", "--workspace", tmp_path / "ours")["onboarding_completed"]
    assert ok("badge-calc", "status", "--workspace-dir", tmp_path / "logger")["current_count"] == 2
    mended = snapshot(tmp_path)
    assert admin("upgrade", "--root", tmp_path)["changes"] == [] and snapshot(tmp_path) == mended


@pytest.mark.in_process
def test_upgrade_starts_no_process_where_nothing_counts(tmp_path, monkeypatch):
    eat(workspace(tmp_path / "over"), 1, 2400)
    eat(workspace(tmp_path / "counted"), 1)
    badges = {"calorie_target": {"qualified_dates": ["2026-12-24"]}}
    write(tmp_path / "counted/data/badges.json", badges)
    monkeypatch.setattr("subprocess.Popen", None)
    reply = admin("upgrade", "--root", tmp_path)
    assert (reply["workspaces"], reply["changes"], reply["findings"]) == (2, [], [])


@pytest.mark.in_process
def test_someone_who_left_after_their_plan_is_asked_about_meals_and_not_marked(tmp_path):
    write(workspace(tmp_path, mark="") / ".onboarding-completed", "")
    health = tmp_path / "health-profile.md"
    write(health, health.read_text("utf-8").replace("均衡饮食", "—"))
    assert admin("upgrade", "--root", tmp_path)["counts"] == {}
    status = ok("user-profile", "status", "--workspace-dir", tmp_path)
    assert (status["next_round"], status["ask"]) == ("done", ["food_restrictions", "meal_times"])


def test_export_has_every_record_and_no_formula(tmp_path):
    root = workspace(tmp_path / "wen", weigh_ins=3)
    write(root / MEAL, [{"name": "=1+1", "items": [{"name": " @SUM(A1)", "calories": 90}]}])
    write(root / "data/meals/2026-12-23.json", "[{")
    write(root / "data/habits.json", {})
    write(root / "AGENTS.md", "the host's")
    write(tmp_path / "someone-else.json", {})
    (root / "data/link.json").symlink_to(tmp_path / "someone-else.json")
    before = snapshot(root)
    reply = admin("export", "--workspace-dir", root, "--output", tmp_path / "wen.zip")
    assert reply["left_out"] == ["AGENTS.md", "data/link.json"] and snapshot(root) == before
    assert "2026-12-23" in reply["warnings"][0]
    with zipfile.ZipFile(reply["output"]) as archive:
        packed = {name: archive.read(name) for name in archive.namelist()}
    weights, meals = packed.pop("weights.csv"), packed.pop("meals.csv").decode("utf-8-sig")
    for sheet in registry.SHEETS:
        packed.pop(sheet.name, None)
    files = {name: data for name, data in before.items() if isinstance(data, bytes)}
    assert packed == {name: data for name, data in files.items() if name not in reply["left_out"]}
    row = list(csv.reader(io.StringIO(meals)))[1]
    assert (row[1], float(row[2]), row[-1].replace(" ", "")) == ("'=1+1", 90, "'@SUM(A1)")
    elsewhere = ("--data-dir", tmp_path / "new/data", "--file", "-")
    assert ok("weight-tracker", "import", *elsewhere, stdin=weights)["added"] == 3


@pytest.mark.parametrize("is_there", [False, True])
def test_only_its_owner_can_read_an_export(tmp_path, is_there):
    output = tmp_path / "wen.zip"
    if is_there:
        output.touch()
        output.chmod(0o666)
    admin("export", "--workspace-dir", workspace(tmp_path / "wen"), "--output", output)
    assert output.stat().st_mode & 0o777 == 0o600
    with zipfile.ZipFile(output) as archive:
        assert archive.getinfo("weights.csv").external_attr >> 16 & 0o777 == 0o600


@pytest.mark.in_process
def test_after_erase_nothing_comes_back(tmp_path):
    root = shutil.copytree(STORED / "en", tmp_path / "sam")
    home, data = ("--workspace-dir", root), ("--data-dir", root / "data")
    write(root / "data/weight.json", "{")  # The next command sets it aside.
    ok("onboarding-finalize", "--workspace", root, "--weight-value", 80, "--weight-unit", "kg")
    ok("user-profile", "save", *home, "--input", "-", stdin={"conditions": ["dialysis"]})
    ok("save-and-check", *data, "--mark-intervention")
    ok("badge-calc", "render", *home, "--level", 1)
    ok("meal-log", "add", *home, "--meal", "lunch", "--calories", 500)
    leftovers = ".USER.md.lock data/.weight.json.bak.tmp data/.bmr-estimate.json plan-card.png"
    for name in (*leftovers.split(), "posters/day_1.webp", "data/body-metrics.json.damaged-12"):
        write(root / name, "")
    write(root / "data/habits.json", {})
    write(root / "memory/USER.md", "")

    before = snapshot(root)
    assert admin("erase", *home, "--confirm", "Sam", outcome=fails)["code"] == "not_confirmed"
    assert snapshot(root) == before
    reply = admin("erase", *home, "--confirm", "sam")
    left = ["data/habits.json", "locale.json", "memory/USER.md", "timezone.json"]
    assert reply["left"] == left and "data/weight.json.damaged-1" in reply["removed"]
    assert ok("weight-tracker", "load", *data) == []
    assert ok("badge-calc", "status", *home)["current_count"] == 0
    status = ok("user-profile", "status", *home)
    assert (status["known"], status["conditions"], status["next_round"]) == ({}, [], "name")
    assert sorted(snapshot(root)) == sorted([*left, "data", "memory"])
    assert admin("erase", *home, "--confirm", "sam")["removed"] == []


@pytest.mark.parametrize("linked", ["data", "data/meals", "data/weight.json", "USER.md"])
def test_erase_follows_no_link(tmp_path, linked):
    root, other = workspace(tmp_path / "one"), workspace(tmp_path / "other")
    for each in (root, other):
        eat(each, 1)
    (shutil.rmtree if (root / linked).is_dir() else os.unlink)(root / linked)
    (root / linked).symlink_to(other / linked)
    before = snapshot(other)
    reply = admin("erase", "--workspace-dir", root, "--confirm", "one")
    assert snapshot(other) == before and str(other / linked) in reply["warnings"][0]
    assert reply["left"] == [linked] * (other / linked).is_dir()


@pytest.mark.in_process
def test_erase_leaves_the_state_that_another_skill_wrote(tmp_path):
    state = {"last_intervention_date": "2026-12-01", "streak": 2}
    write(path := workspace(tmp_path) / "data/weight-gain-state.json", state)
    reply = admin("erase", "--workspace-dir", tmp_path, "--confirm", tmp_path.name)
    assert (
        reply["left"] == ["data/weight-gain-state.json"] and json.loads(path.read_text()) == state
    )


def test_the_operators_commands_run(tmp_path):
    (tmp_path / "checkout").symlink_to(ROOT)
    for old in ("weight-tracking", "periodic-recalc", "meal-planner"):
        write(tmp_path / "skills" / old / "SKILL.md", "The published skill")
    workspace(tmp_path / "workspaces/workspace-42", plan="Target: 1200 kcal/day")
    replies = run_shown_commands("docs/operators.md", tmp_path)
    assert all(reply["ok"] for reply in replies) and replies[0]["counts"]["unsafe_plan"] == 1
    assert replies[4]["plan"]["daily_cal"] > 1400
    assert sorted(os.listdir(tmp_path / "skills")) == sorted([*SKILLS, "meal-planner"])
    assert sorted(os.listdir(tmp_path / "old-skills")) == ["periodic-recalc", "weight-tracking"]
    assert (tmp_path / "workspaces.backup/workspace-42/USER.md").exists()
    assert not list((tmp_path / "workspaces/workspace-42").iterdir())


def test_erase_knows_every_file_that_a_skill_leads_the_model_to_write():
    pages = (*ROOT.glob("*/SKILL.md"), *ROOT.glob("*/references/*.md"))
    text = "".join(page.read_text("utf-8") for page in pages)
    names = set(re.findall(r"\{workspaceDir\}/([\w./-]+\.\w+)", text))
    assert "plan-card.png" in names
    assert [name for name in names if not registry.is_ours(Path(name))] == []
