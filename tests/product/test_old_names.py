"""Every public Python name of a release still imports, and takes the calls that it took."""

import inspect
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from support import ROOT

LINES = Path(__file__).with_name("names-1.0.0.txt").read_text().splitlines()[1:]
NAMES = {module: names for module, *names in map(str.split, LINES)}


@pytest.mark.parametrize("module", NAMES)
def test_a_released_module_has_its_names_and_parameters(module):
    imported = import_module(module)
    for entry in NAMES[module]:
        name, is_callable, parameters = entry.rstrip(")").partition("(")
        found = reduce(getattr, name.split("."), imported)
        if not is_callable:
            continue
        signature = inspect.signature(found)
        ordered = [each.rstrip("=") for each in parameters.split("*")[0].split(",") if each]
        every = [each for each in parameters.split(",") if each not in ("", "*")]
        assert list(signature.parameters)[: len(ordered)] == ordered, entry
        signature.bind(**{each.rstrip("="): None for each in every})
        signature.bind(**{each: None for each in every if not each.endswith("=")})


@pytest.mark.parametrize(
    "statement",
    [
        "import coachkit.units; weigh = coachkit.units.parse_weight",
        "from coachkit import units; weigh = units.parse_weight",
        "from coachkit.units import parse_weight as weigh",
        "from coachkit.units import *; weigh = parse_weight",
    ],
)
def test_every_way_of_importing_works_in_a_new_process(statement):
    code = f"{statement}; print(weigh('130斤', 'weight').kg)"
    scripts = ROOT / "weight-loss-planner/scripts"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=scripts) == b"65.0\n"


def test_setting_an_old_name_reaches_the_code_that_uses_it(monkeypatch, tmp_path):
    old = import_module("coachkit.reading")
    monkeypatch.setattr(old, "LINE_LIMIT", 1)
    (tmp_path / "notes.md").write_text("one\ntwo\n")
    with pytest.raises(import_module("coachkit.errors").CoachError, match="limit of 1 lines"):
        old.read_text(tmp_path / "notes.md")
    monkeypatch.undo()
    assert old.read_text(tmp_path / "notes.md") == "one\ntwo\n"
