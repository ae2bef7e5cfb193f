"""The commands in SKILL.md run, and the skill's pages agree with the code."""

import support
from coachkit.body import conditions
from health_plan.movements import library
from health_plan.posters import muscles


def test_the_shown_commands_run_in_order(tmp_path):
    _, saved, metrics, listed, local, prompts, fallback = support.run_shown_commands(
        "health-plan/SKILL.md", tmp_path
    )
    assert (metrics["bmi"], metrics["retest"]) == (25.0, [])
    assert saved["ok"] and "weight_loss_drug" in (tmp_path / "USER.md").read_text("utf-8")
    assert metrics["action"] == "created" and listed["api_key_set"] is False
    assert len({job["prompt"] for job in prompts["jobs"]}) == 7
    assert "OPENAI_API_KEY" in fallback["fallback_reason"]
    assert local["provider"] == "local" and len(list(tmp_path.glob("*/day_?.png"))) == 7


def test_the_pages_list_every_muscle():
    for page in ("health-plan/SKILL.md", "docs/health-plan.md"):
        text = (support.ROOT / page).read_text("utf-8")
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
    assert all(row["id"] in skill for row in library.listing("recovery_actions"))
    assert f"{len(library.movements())} movements" in manual
