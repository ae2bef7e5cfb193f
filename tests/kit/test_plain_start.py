"""A script leaves Python as it found it, and ends as any program does."""

import subprocess
import sys

import pytest

from support import ROOT, command, environment

HOOKS = """
import argparse, atexit, gc, sys, typing

def report():
    is_plain = "compile" not in vars(typing) and argparse._ is not str
    is_plain &= sys.modules["datetime"].__name__ == "datetime"
    print("atexit ran", is_plain, gc.isenabled(), file=sys.stderr)

atexit.register(report)
"""
HOME = ("--workspace-dir", ROOT / "reward-engine/examples/workspace")
CARD = ("--input", ROOT / "plan-card/examples/sample-input-zh.json", "--output", "card.png")


@pytest.mark.parametrize(
    ("words", "collects"),
    [
        (("meal-log", "search", "--query", "米饭", *HOME), True),
        (("badge-calc", "status", "--workspace-dir"), True),
        (("plan-to-image", *CARD), False),
    ],
)
def test_a_hosts_exit_handler_runs_and_the_standard_library_is_whole(tmp_path, words, collects):
    (tmp_path / "sitecustomize.py").write_text(HOOKS)
    env = {**environment(), "PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command(*words), env=env, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr.splitlines()[-1] == f"atexit ran True {collects}"


def test_the_card_inside_a_program_leaves_its_collector_on(tmp_path):
    program = (
        "import atexit, gc, runpy, sys; sys.argv = sys.argv[1:]; "
        "atexit.register(lambda: print(gc.isenabled())); "
        "runpy.run_path(sys.argv[0], {}, '__main__')"
    )
    words = [sys.executable, "-c", program, *command("plan-to-image", *CARD)[1:]]
    done = subprocess.run(words, env=environment(), cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.splitlines()[-1] == "True"
