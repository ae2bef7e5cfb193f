"""A script on an unlucky host: full or closed streams, an ASCII locale, no time zones."""

import json
import os
import resource
import subprocess
import sys
from datetime import date, timedelta

import pytest

import support
from weight_tracking.tracker import Tracker

pytestmark = pytest.mark.real_processes
needs_dev_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
A_JUMP = ("save", "--value=176", "--unit=kg")


@pytest.fixture
def tracker(tmp_path):
    tracker = Tracker(tmp_path)
    tracker.holds({str(date(2026, 12, 24) - timedelta(day)): 80 for day in range(3000)})
    return tracker


def redirected(command, redirection, env=None, **options):
    return subprocess.run(
        ["sh", "-c", f'exec "$@" {redirection}', "sh", *command],
        env=support.environment(**(env or {})),
        capture_output=True,
        encoding="utf-8",
        **options,
    )


def only_error(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert line.startswith("error: ")
    return line


@pytest.mark.parametrize("form", ["csv", "json"])
def test_output_that_is_cut_short_is_a_failure(tracker, form):
    done = redirected(
        tracker.command("export", "--format", form),
        "> out",
        {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
        cwd=tracker.workspace,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert "File too large" in only_error(done)


@needs_dev_full
@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("save --value=80 --unit=kg", "was carried out, but stdout"),
        ("save --value=8 --unit=kg", "from 25 to 400"),
        ("load --help", "No space left"),
    ],
)
def test_a_full_stdout_is_one_line_on_stderr(tracker, flags, said):
    assert said in only_error(redirected(tracker.command(*flags.split()), "> /dev/full"))


def test_with_stdout_closed_nothing_is_done(tracker):
    assert "not run" in only_error(redirected(tracker.command(*A_JUMP), ">&-"))
    assert len(tracker.stored()) == 3000


@pytest.mark.parametrize(
    "redirection", [pytest.param("2> /dev/full", marks=needs_dev_full), "2>&-", "<&- 2>&-"]
)
def test_a_warning_needs_no_stderr(tracker, redirection):
    done = redirected(tracker.command(*A_JUMP), redirection)
    reply = support.reply_of(done)
    assert (done.returncode, reply["ok"]) == (0, True) and "176 lb" in reply["warnings"][0]
    assert tracker.stored()[reply["key"]]["value"] == 176


def test_a_progress_line_needs_no_stderr(tracker):
    record = (
        '<Record type="HKQuantityTypeIdentifierBodyMass" unit="kg" value="81" '
        'startDate="2026-12-25 07:00:00 +0000"/>'
    )
    path = tracker.write("export.xml", f'<?xml version="1.0"?>\n<HealthData>{record}</HealthData>')
    done = redirected(tracker.command("import", "--file", path), "2>&-")
    assert support.reply_of(done)["added"] == 1


def test_a_closed_stdin_is_an_empty_input():
    done = redirected(support.command("planner-calc", "plan", "--input", "-"), "<&-")
    assert "it is empty" in only_error(done)


def test_a_long_reply_goes_whole_through_a_pipe_that_does_not_block(tracker):
    ours, theirs = os.pipe()
    os.set_blocking(theirs, False)
    with subprocess.Popen(tracker.command("load"), stdout=theirs, env=support.environment()):
        os.close(theirs)
        with open(ours, "rb") as pipe:
            assert len(json.load(pipe)) == 3000


def test_a_siblings_failure_is_printed_once(tracker):
    tracker.file.write_text("{")
    code = (
        "from coachkit.command import cli, siblings\n"
        "raise SystemExit(cli.run(lambda: siblings.weigh_ins('data')))"
    )
    kit = {"PYTHONPATH": str(support.ROOT / "weight-loss-planner/scripts")}
    done = redirected([sys.executable, "-c", code], "", kit, cwd=tracker.workspace)
    assert only_error(done) == f"error: {support.reply_of(done)['error']}"
    assert "damaged" in done.stderr


def test_importing_the_command_line_changes_nothing_global():
    code = (
        "import argparse, sys; before = dict(vars(argparse)), sys.stdout\n"
        "from coachkit.command import cli; cli.Parser()\n"
        "assert (vars(argparse), sys.stdout) == before"
    )
    scripts = support.ROOT / "weight-loss-planner/scripts"
    subprocess.run([sys.executable, "-c", code], cwd=scripts, check=True)


def test_arguments_and_paths_in_an_ascii_locale(tmp_path):
    tracker = Tracker(tmp_path / "小雨")
    assert tracker.save("１３０", "斤", env=ASCII)["value"] == 65
    answers = {"name": "小雨", "weight": "131斤"}  # This goes on to the tracker.
    flags = ("--workspace-dir", tracker.workspace, "--input", "-")
    support.ok("user-profile", "save", *flags, stdin=answers, env=ASCII)
    assert [entry["value"] for entry in tracker.stored().values()] == [65.5]


@needs_dev_full
def test_the_batch_worker_on_such_a_host(tmp_path):
    handoff = json.loads((support.ROOT / "plan-card/examples/sample-input-zh.json").read_bytes())
    order = json.dumps({"input": handoff, "output": str(tmp_path / "卡片.png"), "width": 240})
    worker = support.command("render-batch")
    assert support.reply_of(redirected(worker, "2>&-", ASCII, input=order))["ok"]
    assert (tmp_path / "卡片.png").exists()
    orders = "{}\n" * 5000  # So that the layout process is still at work when the reply fails.
    assert "No space left" in only_error(redirected(worker, "> /dev/full", input=orders))


def test_a_host_with_no_zones_uses_tzdata_or_names_it(tmp_path):
    tracker = Tracker(tmp_path)
    tracker.write("USER.md", "- **Timezone:** America/New_York\n")
    no_zones = {"PYTHONTZPATH": str(tmp_path / "none")}
    assert tracker.save(80, env=no_zones)["key"] == "2026-12-25T07:00:00-05:00"
    python, *command = tracker.command("save", "--value=80", "--unit=kg")
    done = redirected([python, "-S", *command], "", no_zones)
    assert "pip install 'tzdata'" in done.stderr and "must be a time zone" not in done.stderr
