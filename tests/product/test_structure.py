"""The rules that keep six skills one product: imports, calls, catalogues and manifests."""

import ast
import json
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from coachkit.command import libraries
from support import ROOT, SKILLS

KIT = ROOT / "weight-loss-planner/scripts/coachkit"
PACKAGES = {path.parent.name: path.parts[-4] for path in ROOT.glob("*/scripts/*/__init__.py")}
SIGNS_OF_A_CALL = {
    "weight-loss-planner": r"\bPLANNER\b",
    "reward-engine": r"\bBADGES\b",
    "weight-tracking": r"\bWEIGHT_TRACKER\b|siblings\.weigh_ins",
}


def sources(skill):
    return [path for path in (ROOT / skill / "scripts").rglob("*.py") if KIT not in path.parents]


def imports(path):
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module)
    return {name.split(".")[0] for name in names}


def test_skills_import_no_other_skill_and_call_in_one_direction():
    calls = {}
    for skill in SKILLS:
        used = set().union(*map(imports, sources(skill)))
        assert {PACKAGES[name] for name in used & PACKAGES.keys() - {"coachkit"}} == {skill}
        assert "subprocess" not in used
        assert skill == "health-plan" or not used & {"socket", "http", "ssl"}
        text = "".join(path.read_text("utf-8") for path in sources(skill))
        assert skill == "health-plan" or "urllib.request" not in text
        calls[skill] = {other for other, sign in SIGNS_OF_A_CALL.items() if re.search(sign, text)}
    assert calls == {
        "plan-card": {"weight-loss-planner"},
        "health-plan": {"weight-tracking"},
        "weight-loss-planner": set(),
        "reward-engine": {"weight-loss-planner"},
        "user-onboarding-profile": {"weight-loss-planner", "weight-tracking", "reward-engine"},
        "weight-tracking": set(),
    }
    TopologicalSorter(calls).prepare()
    assert set().union(*map(imports, KIT.rglob("*.py"))) & PACKAGES.keys() == {"coachkit"}


def test_the_packages_of_coachkit_form_no_cycle():
    packages = {path.parent.name for path in KIT.glob("*/__init__.py")}
    uses = {name: set() for name in packages}
    for name in packages:
        for path in (KIT / name).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ImportFrom) and node.module.startswith("coachkit"):
                    full = {f"{node.module}.{alias.name}".split(".")[1] for alias in node.names}
                    uses[name] |= full & packages - {name}
    assert "files" in uses["records"]
    TopologicalSorter(uses).prepare()


def test_no_two_modules_or_classes_share_a_name():
    paths = [path for path in ROOT.glob("*/scripts/**/*.py") if path.stem[0] != "_"]
    modules = Counter(path.stem for path in paths if path.stem != "retired")
    texts = (path.read_text("utf-8") for path in paths)
    classes = Counter(name for text in texts for name in re.findall(r"(?m)^class ([A-Z]\w+)", text))
    assert [name for name, count in (modules + classes).items() if count > 1] == []


@pytest.mark.parametrize("package", PACKAGES)
def test_every_module_imports_with_the_standard_library_alone(package):
    scripts = ROOT / PACKAGES[package] / "scripts"
    modules = [
        ".".join(path.relative_to(scripts).with_suffix("").parts)
        for path in (scripts / package).rglob("[!_]*.py")
        if path.name != "build_fonts.py"  # A developer's tool, which needs fontTools.
    ]
    code = f"import sys; sys.path += {[str(scripts), str(KIT.parent)]}; import {', '.join(modules)}"
    subprocess.run([sys.executable, "-S", "-E", "-c", code], check=True)


def test_there_is_one_list_of_requirements():
    listed = re.findall(r"(?m)^\w.*", (ROOT / "plan-card/requirements.txt").read_text())
    assert listed == list(libraries.REQUIREMENTS.values())
    assert f"dependencies = {json.dumps(listed)}" in (ROOT / "pyproject.toml").read_text()
    assert "-r plan-card/requirements.txt" in (ROOT / "requirements.txt").read_text()


def test_the_plugin_lists_all_six_skills_at_the_projects_version():
    plugin = json.loads((ROOT / ".claude-plugin/plugin.json").read_text())
    assert plugin["skills"] == [f"./{skill}" for skill in SKILLS] and len(SKILLS) == 6
    assert f'version = "{plugin["version"]}"' in (ROOT / "pyproject.toml").read_text()
    for skill in SKILLS:
        assert f'version: "{plugin["version"]}"' in (ROOT / skill / "SKILL.md").read_text("utf-8")


@pytest.mark.skipif(sys.version_info < (3, 11), reason="the validator needs Python 3.11")
@pytest.mark.parametrize("skill", SKILLS)
def test_the_agent_skills_validator_passes(skill):
    subprocess.run(
        [Path(sys.executable).with_name("agentskills"), "validate", ROOT / skill], check=True
    )


@pytest.mark.parametrize("skill", SKILLS)
def test_a_skill_is_short_and_has_scenarios(skill):
    text = (ROOT / skill / "SKILL.md").read_text("utf-8")
    assert text.count("\n") < 200 and len(text.encode()) < 15_000
    evals = json.loads((ROOT / skill / "evals/evals.json").read_text("utf-8"))
    assert evals["skill_name"] == skill and len(evals["evals"]) >= 3
    assert all(case["prompt"] and case["expectations"] for case in evals["evals"])
