"""The commands that SKILL.md and the manual show really run."""

import re
import shlex

import pytest

import support
from reward_engine.reward_fixtures import Home, days_ago


def test_skill_md(tmp_path):
    home = Home(tmp_path)
    home.seed(current_count=2)
    home.eat({"breakfast": 400, "dinner": 650})
    meal, _, check, week = support.run_shown_commands("reward-engine/SKILL.md", tmp_path)
    assert [item["basis"] for item in meal["items"]] == ["table", "estimate"]
    assert meal["badge"]["level_up"] and check["already_counted"] and week["png"]
    for page in ("badges", "food-diary"):
        support.run_shown_commands(f"reward-engine/references/{page}.md", tmp_path)


@pytest.mark.in_process
def test_the_commands_in_skill_mds_table(tmp_path):
    home = Home(tmp_path)
    home.eat(day=days_ago(1))
    text = (support.ROOT / "reward-engine/SKILL.md").read_text("utf-8")
    shown = re.findall(r'(?m)^\| ".*" \| `([a-z][^`]*)`', text)
    home.log("lunch", ("rice", "1 cup"))
    assert len(shown) == 7 and all(home.ok(*shlex.split(words)) for words in shown)


def test_the_manual(tmp_path):
    (tmp_path / "reward-engine").symlink_to(support.ROOT / "reward-engine")
    replies = support.run_shown_commands("docs/reward-engine.md", tmp_path)
    manual = (support.ROOT / "docs/reward-engine.md").read_text("utf-8")
    assert replies[0]["new_badge"]["progress_bar"] in manual
    assert all(reply["ok"] for reply in replies)
    replies = support.run_shown_commands("docs/food-diary.md", tmp_path)
    assert [item["estimated"] for item in replies[1]["items"]] == [False, False, True]
