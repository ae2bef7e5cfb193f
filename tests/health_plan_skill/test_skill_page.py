"""The commands in SKILL.md run, and the skill's pages agree with the code."""

import support
from health_plan.posters import muscles


def test_the_shown_commands_run_in_order(tmp_path):
    _, metrics, prompts, fallback, local = support.run_shown_commands(
        "health-plan/SKILL.md", tmp_path
    )
    assert (metrics["bmi"], metrics["retest"]) == (25.0, [])
    assert len({job["prompt"] for job in prompts["jobs"]}) == 7
    assert "OPENAI_API_KEY" in fallback["fallback_reason"]
    assert local["provider"] == "local" and len(list(tmp_path.glob("*/day_?.png"))) == 7


def test_the_pages_list_every_muscle():
    for page in ("health-plan/SKILL.md", "docs/health-plan.md"):
        text = (support.ROOT / page).read_text("utf-8")
        assert [name for name in muscles.NAMES if name not in text] == []
