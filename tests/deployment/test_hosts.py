"""What the skills' pages must say, and never do, to work on every host and beside other skills."""

import json
import re

import pytest

from support import ROOT, SKILLS, ok

FOR_THE_MODEL = [*ROOT.glob("*/SKILL.md"), *ROOT.glob("*/references/*.md")]


def page_of(skill):
    return " ".join((ROOT / skill / "SKILL.md").read_text("utf-8").split())


def test_no_page_leads_the_model_to_pipe_into_python():
    piped = r"(?m)^(?! *\|).*\|[\s\\]*python|`[^`|\n]+\| *python"  # A table's bar is no pipe.
    assert re.search(piped, "  echo '{}' | python3 x.py") and not re.search(piped, "| a | python |")
    assert [page for page in FOR_THE_MODEL if re.search(piped, page.read_text("utf-8"))] == []


@pytest.mark.parametrize("skill", SKILLS)
def test_a_skill_says_once_what_to_do_without_a_heredoc(skill):
    assert page_of(skill).count("a heredoc is denied") == 1


@pytest.mark.parametrize("skill", [skill for skill in SKILLS if skill != "plan-card"])
def test_a_conversation_starts_from_the_brief(skill):
    assert "user-profile.py brief --workspace-dir {workspaceDir}" in page_of(skill)


@pytest.mark.parametrize("skill", SKILLS)
def test_a_skill_that_draws_says_how_to_send_the_picture(skill):
    page = page_of(skill)
    draws = ".png" in page or "posters" in page
    assert not draws or ("MEDIA:" in page and "message(action=send)" in page)


def test_no_page_leads_to_periodic_recalc():
    for page in FOR_THE_MODEL:
        for paragraph in page.read_text("utf-8").split("\n\n"):
            if "periodic-recalc" in paragraph:
                assert re.search(
                    r"Never run periodic-recalc|periodic-recalc, for anyone", paragraph
                )
            if "--skip-existing" in paragraph:
                assert "do not run it" in paragraph, page


def test_each_description_defers_as_the_operators_table_says():
    manual = (ROOT / "docs/deployment.md").read_text("utf-8")
    table = manual.split("## Which skill answers")[1].split("\n## ")[0]
    rows = re.findall(r"(?m)^\| .* \| ([a-z, -]+) \| ([a-z, -]+) \|$", table)
    assert len(rows) >= 7
    for theirs, ours in rows:
        for skill in ours.split(", "):
            description = page_of(skill).split("description:")[1].split("license:")[0]
            for name in theirs.split(", "):
                assert name.removesuffix("-analysis") in description, (skill, name)


def test_the_marketplace_offers_this_plugin():
    plugin, market = (
        json.loads((ROOT / f".claude-plugin/{name}.json").read_text())
        for name in ("plugin", "marketplace")
    )
    assert [(each["name"], each["source"]) for each in market["plugins"]] == [
        (plugin["name"], "./")
    ]
    assert market["owner"]["name"]


@pytest.mark.in_process
def test_a_flag_may_still_be_abbreviated_as_in_earlier_releases(tmp_path):
    reply = ok("user-profile", "save", "--workspace", tmp_path, "--in", "-", stdin={"name": "Sam"})
    assert reply["known"] == {"name": "Sam"}


def test_wechats_automatic_greeting_is_answered_only_as_the_first_message():
    rule = page_of("user-onboarding-profile").split("我已经添加了你")[1].split("##")[0]
    first, later = rule.split("At any later point")
    assert "save nothing" in first and "怎么称呼你" in first
    assert "NO_REPLY" in later and "怎么称呼你" not in later
