"""The lists that `save` takes: dislikes, conditions as flags, and their limits."""

import pytest

from deployment.deployed import snapshot, workspace
from support import fails, ok


def save(root, document, outcome=ok):
    return outcome("user-profile", "save", "--workspace-dir", root, "--input", "-", stdin=document)


def profile(root):
    return ok("user-profile", "show", "--workspace-dir", root)["profile"]


@pytest.mark.in_process
def test_dislikes_are_replaced_with_a_word_on_what_went(tmp_path):
    assert profile(workspace(tmp_path))["dislikes"] == []
    save(tmp_path, {"dislikes": ["salmon", "香菜", "*beans*"]})
    save(tmp_path, {"dislikes": None})
    assert profile(tmp_path)["dislikes"] == ["salmon", "香菜", "*beans*"]
    reply = save(tmp_path, {"dislikes": ["Salmon", "*beans*", "tofu"]})
    assert reply["warnings"][0] == "These dislikes were removed: 香菜."
    save(tmp_path, {"dislikes": []})
    assert (profile(tmp_path)["dislikes"], profile(tmp_path)["food_restrictions"]) == ([], [])


def test_a_condition_needs_no_json(tmp_path):
    command = ("user-profile", "save", "--workspace-dir", workspace(tmp_path))
    reply = ok(*command, "--condition", "pregnant", "--condition", "Kidney disease")
    assert reply["conditions"] == ["pregnant", "kidney_disease"]
    assert reply["no_deficit"] and reply["needs_replan"]
    assert "breastfeeding" in fails(*command, "--condition", "tired")["error"]
    assert fails(*command)["code"] == "usage"


@pytest.mark.parametrize(
    "key",
    [
        "health_flags",
        "remove_health_flags",
        "conditions",
        "remove_conditions",
        "food_restrictions",
        "dislikes",
        "preferences",
        "core_motivation",
        "exercise_habits",
        "communication_preferences",
    ],
)
def test_an_endless_list_is_refused(tmp_path, key):
    before = snapshot(workspace(tmp_path) / "data"), (tmp_path / "USER.md").read_bytes()
    reply = save(tmp_path, {key: [f"item {number}" for number in range(50_000)]}, fails)
    assert reply["code"] == "too_large" and key in reply["error"] and "100" in reply["error"]
    assert (snapshot(tmp_path / "data"), (tmp_path / "USER.md").read_bytes()) == before


@pytest.mark.in_process
def test_flags_cannot_pile_up_but_a_condition_always_fits(tmp_path):
    for batch in "ab":
        save(tmp_path, {"health_flags": [f"{batch}{number}" for number in range(100)]})
    assert save(tmp_path, {"health_flags": ["one more"]}, fails)["code"] == "too_large"
    assert save(tmp_path, {"conditions": ["pregnant"]})["no_deficit"]
    assert save(tmp_path, {"name": "Sam"})["known"] == {"name": "Sam"}
