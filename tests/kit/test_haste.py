"""What makes a script quick changes no reply, and no process but the script's own."""

import os
import subprocess
import sys
import threading

import pytest

from coachkit import language
from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.parsing import clock
from support import ROOT, command, environment

INSIDE_A_PROGRAM = """
import gc, runpy, sys, typing
sys.argv = sys.argv[1:]
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
except SystemExit as leaving:
    assert gc.isenabled() and "compile" not in vars(typing)
    print("The program goes on after", leaving.code, file=sys.stderr)
"""
HOME = ("--workspace-dir", ROOT / "reward-engine/examples/workspace")


def finished(words):
    return subprocess.run(words, env=environment(), capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (("meal-log", "search", "--query", "米饭", *HOME), 0),
        (("meal-log", "list", "--date", "never", *HOME), 1),
        (("badge-calc", "status", "--workspace-dir"), 2),
        (("meal-log", "add", "--help"), 0),
    ],
)
def test_a_script_inside_a_program_replies_alike_and_leaves_it_running(words, status):
    python, *script = command(*words)
    alone, inside = finished([python, *script]), finished([python, "-c", INSIDE_A_PROGRAM, *script])
    assert alone.returncode == status and alone.stdout == inside.stdout != ""
    assert inside.stderr == f"{alone.stderr}The program goes on after {status}\n"


def test_a_search_loads_nothing_that_it_defers():
    done = finished([sys.executable, "-Ximporttime", *command("meal-log", "search", *HOME)[1:]])
    loaded = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "sqlite3" in loaded and not loaded & {"urllib.parse", "gettext"}


@pytest.mark.parametrize("code", language.available())
def test_the_front_of_a_catalogue_is_what_a_plan_needs(code):
    whole = language.catalogue(code)
    assert language._front(code) == {name: whole[name] for name in ("format", "plan")}


@pytest.mark.parametrize("size", [0, 1, 100_000, 100_001])
def test_a_pipe_has_no_size_and_is_read_whole_up_to_the_limit(tmp_path, size):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=(b"x" * size,))
    writer.start()
    if size > 100_000:
        with pytest.raises(CoachError, match="larger than"):
            reading.read_bytes(pipe, 100_000)
    else:
        assert reading.read_bytes(pipe, 100_000) == b"x" * size
    writer.join()


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "2026-02-30", "1899-12-31", "3000-01-01", "2026-W1-1", "2026-3-4"),
        *("2026-03-14T07:30:00+08:00", "2026-03-14T07:30:00-00:00", "2026-03-14x07:30:00+08:00"),
        *("2026-03-14T24:00:00+08:00", "2026-03-14T07:30:00+08:60", "2026-W11-6T07:30:00+08:00"),
    ],
)
@pytest.mark.parametrize("parse", [clock.parse_date, clock.parse_moment])
def test_the_quick_way_with_a_date_agrees_with_the_tolerant_one(parse, text):
    def outcome(typed):
        try:
            return parse(typed, "date").isoformat()
        except CoachError as error:
            return error.code

    assert outcome(text) == outcome(f" {text} ")
