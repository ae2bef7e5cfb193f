"""`adopt`: from the card's hand-off to a workspace."""

import json
import resource
import shutil

import pytest

from support import ROOT, fails, ok

CARD = json.loads((ROOT / "plan-card/examples/sample-input-with-goalweight.json").read_text())


def handoff(**profile):
    return {**CARD, "profile": {**CARD["profile"], **profile}}


def call(command, root, document, outcome=ok, **options):
    flags = ("--workspace-dir", root, "--input", "-")
    return outcome("user-profile", command, *flags, stdin=document, **options)


def show(root):
    return ok("user-profile", "show", "--workspace-dir", root)["profile"]


def files(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_a_handoff_becomes_the_cards_plan_and_a_second_run_changes_nothing(tmp_path):
    given = handoff(food_restrictions=["nuts (peanut, cashew)", "pork"])
    reply = call("adopt", tmp_path, given)
    assert (reply["action"], reply["next_round"], reply["has_plan"]) == ("adopted", "name", True)
    assert reply["missing"] == ["name", "core_motivation", "work_type", "exercise_habits"]
    assert reply["in_their_units"]["weight"] == "190 lb"
    card = ok("planner-calc", "plan", "--input", "-", stdin=given)
    assert (tmp_path / "PLAN.md").read_text("utf-8") == card["plan_markdown"]
    again = ok("planner-calc", "plan", "--workspace-dir", tmp_path)
    assert again["plan"]["daily_cal"] == card["plan"]["daily_cal"]
    assert show(tmp_path)["food_restrictions"] == ["nuts (peanut, cashew)", "pork"]
    before = files(tmp_path)
    assert call("adopt", tmp_path, given, now="2027-01-05T00:00Z")["action"] == "unchanged"
    assert files(tmp_path) == before


@pytest.mark.parametrize("weight_kg", [86.2, 84])
def test_nothing_said_since_is_overwritten(tmp_path, weight_kg):
    given = {"conditions": ["pregnant"], "food_restrictions": ["pork", "eggs, milk"]}
    call("adopt", tmp_path, handoff(**given))
    said = {"age": 35, "weight": "180 lb", "target_weight": "165 lb", "language": "zh"}
    said |= {"remove_conditions": ["pregnant"], "food_restrictions": ["eggs", "milk"]}
    call("save", tmp_path, said, now="2026-12-25T11:00-08:00")
    before = show(tmp_path)
    call("adopt", tmp_path, handoff(**given, weight_kg=weight_kg))
    if weight_kg != CARD["profile"]["weight_kg"]:  # A new hand-off may tell of a new pregnancy.
        before |= {"conditions": ["pregnant"], "health_flags": ["pregnant"]}
        before |= {"food_restrictions": ["eggs", "milk", "pork"]}
    assert show(tmp_path) == before


@pytest.mark.in_process
def test_a_later_handoff_adds_a_new_condition(tmp_path):
    call("adopt", tmp_path, CARD)
    reply = call("adopt", tmp_path, handoff(conditions=["eating_disorder"]))
    assert reply["hide_numbers"] and reply["needs_replan"]
    assert "history_of_ed" in reply["health_flags"]


@pytest.mark.in_process
def test_a_deficit_is_not_saved_over_what_the_workspace_knows(tmp_path):
    call("save", tmp_path, {"health_flags": ["12 weeks pregnant"]})
    reply = call("adopt", tmp_path, CARD)
    assert reply["no_deficit"] and not reply["has_plan"] and "not saved" in reply["warnings"][0]


@pytest.mark.in_process
def test_the_plan_is_dated_in_their_zone(tmp_path):
    call("save", tmp_path, {"timezone": "Pacific/Auckland"})
    call("adopt", tmp_path, CARD)
    assert "plan-date: 2026-12-26" in (tmp_path / "PLAN.md").read_text("utf-8")


@pytest.mark.in_process
def test_a_bad_handoff_makes_no_folder(tmp_path):
    assert "age_years" in call("adopt", tmp_path / "new", handoff(age_years=4), fails)["error"]
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_nothing_and_the_next_run_does_it_all(tmp_path):
    def small_files():  # Room for USER.md, and not for every file.
        resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))

    assert call("adopt", tmp_path, CARD, fails, preexec_fn=small_files)["code"] == "write_failed"
    assert files(tmp_path) == {}
    assert call("adopt", tmp_path, CARD)["action"] == "adopted"


@pytest.mark.in_process
def test_a_damaged_weight_log_stops_it_before_any_write(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/weight.json").write_text("{")
    assert call("adopt", tmp_path, CARD, fails)["code"] == "damaged_store"
    assert list(files(tmp_path).values()) == [b"{"]


_THE_REST = {"name": "Sam", "core_motivation": "Knees", "work_type": None, "exercise_habits": None}


@pytest.mark.parametrize(
    "answer",
    [
        {"food_restrictions": None, "meal_times": None},
        {"food_restrictions": [], "meal_times": {"lunch": "1 pm"}},
    ],
)
def test_they_are_asked_once_about_allergies_and_meal_times(tmp_path, answer):
    def upgraded():
        return ok("workspace-admin", "upgrade", "--root", tmp_path)["counts"]

    call("adopt", tmp_path, CARD)
    reply = call("save", tmp_path, _THE_REST)
    assert (reply["next_round"], reply["ask"]) == ("meals", ["food_restrictions", "meal_times"])
    assert upgraded() == {}
    reply = call("save", tmp_path, answer)
    assert (reply["next_round"], reply["ask"]) == ("confirm", [])
    reply = call("save", tmp_path, {"food_restrictions": "egg", "meal_times": {"lunch": "1 pm"}})
    assert (reply["avoid"], reply["meal_times"]) == (["egg"], {"lunch": "13:00"})


@pytest.mark.in_process
def test_someone_who_finished_unasked_is_asked_only_for_what_is_unknown(tmp_path):
    call("adopt", tmp_path, handoff(food_restrictions=["peanuts"]))
    reply = call("save", tmp_path, {**_THE_REST, "confirmed": True})
    assert (reply["next_round"], reply["ask"]) == ("done", ["meal_times"])
    assert call("save", tmp_path, {"meal_times": None})["ask"] == []


@pytest.mark.parametrize("key", ["health_flags", "conditions", "food_restrictions"])
def test_a_handoff_with_an_endless_list_is_refused(tmp_path, key):
    given = handoff(**{key: [f"flag {number}" for number in range(50_000)]})
    assert call("adopt", tmp_path, given, fails)["code"] == "too_large" and files(tmp_path) == {}


@pytest.mark.in_process
def test_a_second_handoff_counts_for_a_condition_at_its_top_level(tmp_path):
    call("adopt", tmp_path, CARD)
    assert call("adopt", tmp_path, {**CARD, "request_id": 2})["action"] == "unchanged"
    reply = call("adopt", tmp_path, {**CARD, "conditions": ["pregnant"]})
    assert (reply["action"], reply["no_deficit"]) == ("adopted", True)


@pytest.mark.in_process
@pytest.mark.parametrize("has_state", [True, False])
def test_open_questions_about_meals_send_nobody_back(tmp_path, has_state):
    root = shutil.copytree(ROOT / "tests/journeys/stored/1.0.0/en", tmp_path / "sam")
    for path in [] if has_state else root.glob("data/onboarding.json*"):
        path.unlink()
    reply = call("save", root, {"age": 41})
    assert (reply["next_round"], reply["ask"]) == ("done", ["food_restrictions", "meal_times"])
