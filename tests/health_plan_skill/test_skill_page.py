"""The commands in SKILL.md run, and the skill's pages agree with the code."""

import support
from coachkit.body import conditions
from health_plan.movements import library
from health_plan.posters import muscles


def test_the_shown_commands_run_in_order(tmp_path):
    _, saved, metrics, listed, local, prompts = support.run_shown_commands(
        "health-plan/SKILL.md", tmp_path
    )
    (fallback,) = support.run_shown_commands("health-plan/references/posters.md", tmp_path)
    assert (metrics["bmi"], metrics["retest"]) == (25.0, [])
    assert saved["ok"] and "weight_loss_drug" in (tmp_path / "USER.md").read_text("utf-8")
    assert metrics["action"] == "created" and listed["api_key_set"] is False
    assert len({job["prompt"] for job in prompts["jobs"]}) == 7
    assert "OPENAI_API_KEY" in fallback["fallback_reason"]
    assert local["provider"] == "local" and len(list(tmp_path.glob("*/day_?.png"))) == 7


def test_the_page_lists_every_muscle():
    text = (support.ROOT / "health-plan/references/posters.md").read_text("utf-8")
    assert [name for name in muscles.NAMES if name not in text] == []


def test_the_pages_list_every_condition_icon_and_movement():
    skill, safety, manual = (
        (support.ROOT / page).read_text("utf-8")
        for page in (
            "health-plan/SKILL.md",
            "health-plan/references/safety.md",
            "docs/health-plan.md",
        )
    )
    assert all(f"`{name}`" in page for name in conditions.NAMES for page in (skill, safety))
    posters = (support.ROOT / "health-plan/references/posters.md").read_text("utf-8")
    assert all(row["id"] in posters for row in library.listing("recovery_actions"))
    assert f"{len(library.movements())} movements" in manual


def test_the_training_logs_commands_run_in_order(tmp_path):
    page = "health-plan/references/training-log.md"
    added, edited, _, listed, *_, progress = support.run_shown_commands(page, tmp_path)
    assert [each["next"] and each["next"]["code"] for each in added["exercises"]] == [
        "heavier",
        "less_assistance",
        "pain",
        None,
    ]
    assert edited["exercises"][0]["text"] == "100 kg × 5, 5, 4" and listed["total_sets"] == 8
    assert (tmp_path / "posters/week.json").exists() and progress["png"]
