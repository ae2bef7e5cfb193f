"""The commands that SKILL.md and the manual show really run."""

import support
from reward_engine.reward_fixtures import Home


def test_skill_md(tmp_path):
    home = Home(tmp_path)
    home.seed(current_count=2)
    home.eat()
    replies = support.run_shown_commands("reward-engine/SKILL.md", tmp_path)
    assert replies[0]["level_up"] and replies[-1]["action"] == "deleted"
    assert all(reply["ok"] for reply in replies)


def test_the_manual(tmp_path):
    (tmp_path / "reward-engine").symlink_to(support.ROOT / "reward-engine")
    replies = support.run_shown_commands("docs/reward-engine.md", tmp_path)
    manual = (support.ROOT / "docs/reward-engine.md").read_text("utf-8")
    assert replies[0]["new_badge"]["progress_bar"] in manual
    assert all(reply["ok"] for reply in replies)
