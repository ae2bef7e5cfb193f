"""The manual covers every command and flag, and its examples and links work."""

import argparse
import re
import runpy
import sys

import pytest

from support import ROOT, SCRIPTS, SKILLS, fails, run, run_shown_commands

PAGES = [
    ROOT / "README.md",
    *ROOT.glob("docs/*.md"),
    *ROOT.glob("*/SKILL.md"),
    *ROOT.glob("*/references/*.md"),
]


def commands_of(script, monkeypatch):
    """A script's parsers by command name; the top one has none."""
    monkeypatch.setattr(sys, "path", sys.path[:])
    top = runpy.run_path(str(SCRIPTS[script]))["build_parser"]()
    groups = [
        action.choices for action in top._actions if isinstance(action, argparse._SubParsersAction)
    ]
    return groups[0] if groups else {"": top}


@pytest.mark.parametrize("script", SCRIPTS)
def test_every_command_and_flag_is_documented_with_an_example(script, monkeypatch):
    pages = (path.read_text("utf-8") for path in ROOT.glob("docs/*.md"))
    page = "".join(text for text in pages if re.search(rf"(?m)python3 .*\b{script}\.py", text))
    for name, parser in commands_of(script, monkeypatch).items():
        assert f"{script}.py {name}" in page, f"{script} {name} has no example"
        assert "example:" in parser.format_help()
        for action in parser._actions:
            for flag in set(action.option_strings) - {"-h", "--help"}:
                assert action.help and re.search(rf"{flag}(?![\w-])", page), (
                    f"{script} {name} {flag}"
                )


@pytest.mark.parametrize("script", SCRIPTS)
def test_help_is_text_and_a_wrong_flag_is_json(script):
    done = run(script, "--help", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert done.returncode == 0 and done.stdout.startswith(f"usage: {script}.py")
    assert fails(script, "--no-such-flag")["code"] == "usage"


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(
            r'(?:\]\(|src=")(?!https?:|#)([^)"#\s]+)', page.read_text("utf-8")
        ):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_the_examples_of_onboarding_planning_and_the_card_run(tmp_path):
    for skill in SKILLS:
        (tmp_path / skill).symlink_to(ROOT / skill)
    for skill in ("user-onboarding-profile", "weight-loss-planner", "plan-card"):
        assert all(reply["ok"] for reply in run_shown_commands(f"docs/{skill}.md", tmp_path))
