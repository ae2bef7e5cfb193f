"""Conditions and flags: protection begins with any mention, and ends only by a removal."""

import json

import pytest

from support import ROOT, fails, ok

pytestmark = pytest.mark.in_process

SAM = json.loads((ROOT / "user-onboarding-profile/examples/answers-en.json").read_text())


def save(root, outcome=ok, **document):
    return outcome("user-profile", "save", "--workspace-dir", root, "--input", "-", stdin=document)


def show(root):
    return ok("user-profile", "show", "--workspace-dir", root)


def plan(root, *flags, outcome=ok):
    return outcome("planner-calc", "plan", "--workspace-dir", root, *flags)


def forget(root, *names):
    for name in names:
        (root / name).unlink()


@pytest.fixture
def sam(tmp_path):
    save(tmp_path, **SAM)
    return tmp_path


def test_a_condition_overtakes_the_plan_until_it_is_removed(sam):
    plan(sam, "--write")
    reply = save(sam, conditions=["Pregnancy", "insulin"])
    assert reply["conditions"] == ["pregnant", "glucose_lowering_drug"]
    assert reply["no_deficit"] and reply["needs_replan"] and not reply["hide_numbers"]
    assert plan(sam, "--write")["plan"]["intent"] == "maintain" and not show(sam)["needs_replan"]
    assert save(sam, conditions=[], health_flags=None)["no_deficit"]

    reply = save(sam, remove_conditions=["pregnant"], conditions=["breastfeeding"])
    assert reply["conditions"] == ["breastfeeding", "glucose_lowering_drug"]
    assert reply["needs_replan"]
    assert not save(sam, remove_conditions="breastfeeding")["no_deficit"]
    made = plan(sam)["plan"]
    assert (made["intent"], made["safety"]) == ("lose", ["clinician"])


def test_an_unknown_condition_is_refused_and_an_absent_one_warned_of(sam):
    assert "kidney_disease" in save(sam, fails, conditions=["gout"])["error"]
    assert "not a stored" in save(sam, remove_conditions=["pregnant"])["warnings"][0]


@pytest.mark.parametrize(
    ("added", "removal"),
    [
        ({"conditions": ["eating_disorder"]}, {"remove_conditions": ["eating_disorder"]}),
        ({"health_flags": ["厌食症"]}, {"remove_conditions": ["eating_disorder"]}),
        ({"health_flags": ["Bulimia"]}, {"remove_health_flags": ["bulimia"]}),
    ],
)
def test_an_eating_disorder_brings_its_tokens_and_takes_them_away(sam, added, removal):
    reply = save(sam, **added)
    assert reply["hide_numbers"] and list(reply["in_their_units"]) == ["height"]
    assert "- history_of_ed\n- avoid_weight_focus\n" in (sam / "USER.md").read_text("utf-8")
    plan(sam, "--write")
    reply = save(sam, **removal)
    assert (reply["health_flags"], reply["avoid_weight_focus"]) == ([], False)
    assert show(sam)["conditions"] == [] and plan(sam)["plan"]["intent"] == "lose"


def test_a_token_cannot_go_while_its_condition_stands(sam):
    save(sam, conditions=["eating_disorder"])
    reply = save(sam, remove_health_flags=["avoid_weight_focus", "history_of_ed"])
    assert reply["hide_numbers"] and "history_of_ed" in reply["health_flags"]
    assert "remove_conditions" in reply["warnings"][0]


def test_removing_one_condition_of_a_flag_keeps_the_other(sam):
    save(sam, health_flags=["pregnant, on insulin", "asthma"])
    reply = save(sam, remove_conditions=["pregnant"])
    assert reply["health_flags"] == ["asthma", "glucose_lowering_drug"]
    assert "pregnant, on insulin" in reply["warnings"][0]


def test_avoiding_weight_ends_no_deficit_but_no_weight_is_asked_for(tmp_path):
    told = {"name": "Al", "core_motivation": "Sleep", "health_flags": ["Avoid weight focus"]}
    reply = save(tmp_path, **told)
    assert (reply["avoid_weight_focus"], reply["no_deficit"]) == (True, False)
    assert reply["ask"] == ["height", "age", "sex"]
    assert "- avoid_weight_focus\n" in (tmp_path / "USER.md").read_text("utf-8")
    assert save(tmp_path, remove_health_flags=["avoid_weight_focus"])["health_flags"] == []


def test_nobody_protected_is_asked_for_a_target(tmp_path):
    body = {key: SAM[key] for key in ("name", "core_motivation", "height", "weight", "sex")}
    assert save(tmp_path, **body, age=16)["next_round"] == "lifestyle"


@pytest.mark.parametrize("is_older_plan", [False, True])
def test_a_flag_that_only_the_plan_knows(sam, is_older_plan):
    clean = (sam / "USER.md").read_bytes()
    save(sam, conditions=["pregnant"])
    plan(sam, "--write")
    if is_older_plan:
        lines = (sam / "PLAN.md").read_text("utf-8").splitlines(keepends=True)
        newer = ("<!-- plan-conditions", "<!-- plan-basis", "<!-- plan-wish")
        (sam / "PLAN.md").write_text("".join(line for line in lines if not line.startswith(newer)))
    (sam / "USER.md").write_bytes(clean)
    forget(sam, "USER.md.bak")
    assert show(sam)["no_deficit"] and save(sam, name="Sammy")["no_deficit"]
    assert not save(sam, remove_conditions=["pregnant"])["no_deficit"]
    assert plan(sam)["plan"]["intent"] == "lose"


@pytest.mark.parametrize("keep", [None, 0, 120, -48])
def test_a_missing_emptied_or_cut_user_file_ends_nothing(sam, keep):
    save(sam, health_flags=["怀孕了"])
    user = sam / "USER.md"
    user.unlink() if keep is None else user.write_bytes(user.read_bytes()[:keep])
    assert show(sam)["conditions"] == ["pregnant"] and plan(sam)["plan"]["intent"] == "maintain"
    assert save(sam, age=35)["no_deficit"] and "怀孕了" in user.read_text("utf-8")


@pytest.mark.parametrize("keep", [None, 0, 200])
def test_with_no_copy_either_there_is_no_deficit_until_they_are_asked(sam, keep):
    user = sam / "USER.md"
    user.unlink() if keep is None else user.write_bytes(user.read_bytes()[:keep])
    forget(sam, "USER.md.bak")
    assert save(sam, age=34, height="168 cm", sex="female")["flags_lost"]
    assert plan(sam, outcome=fails)["code"] == "damaged_store"
    assert not save(sam, conditions=[])["flags_lost"]
    assert plan(sam)["plan"]["intent"] == "lose"


def test_a_hosts_user_file_has_lost_nothing(tmp_path):
    (tmp_path / "USER.md").write_text("# USER.md\n\n- Name:\n- Timezone:\n")
    assert not save(tmp_path, **SAM)["flags_lost"] and plan(tmp_path)["plan"]["intent"] == "lose"


def test_a_damaged_weight_log_does_not_keep_a_condition_out(sam):
    forget(sam, "data/weight.json.bak")
    (sam / "data/weight.json").write_text("{")
    assert save(sam, conditions=["pregnant"])["no_deficit"]
    assert save(sam, fails, weight="80 kg")["code"] == "damaged_store"


def test_zone_language_and_the_start_of_the_day(sam):
    save(sam, timezone="america/new york", language="pt-BR", day_starts_at="4 am")
    stored = show(sam)["profile"]
    keys = ("timezone", "language", "day_starts_at")
    assert [stored[key] for key in keys] == ["America/New_York", "pt-BR", "04:00"]
    for key, bad in zip(keys, ("Mars", "Portuguese", "18:00")):
        assert key in save(sam, fails, **{key: bad})["error"]


def test_a_weight_is_dated_in_the_zone_that_comes_with_it(tmp_path):
    save(tmp_path, timezone="Pacific/Auckland", weight="70 kg")
    assert show(tmp_path)["profile"]["weighed_on"] == "2026-12-26"
