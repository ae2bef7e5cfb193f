"""A worker that dies or hangs is reported, and the other workspaces are still visited."""

import multiprocessing
import os
import signal

import pytest

from coachkit.command import forks
from coachkit.fleet import Fleet, Note

NAMES = [f"person-{number:02}" for number in range(12)]


@pytest.fixture
def fleet(tmp_path):
    for name in NAMES:
        (tmp_path / name).mkdir()
        (tmp_path / name / "USER.md").touch()
    return Fleet(str(tmp_path))


def codes(fleet, job):
    return [(each["workspace"], each["code"]) for each in fleet.visit(job, in_parallel=True)]


@pytest.mark.parametrize("doomed", [NAMES[:1], NAMES[-1:], NAMES[3:8], NAMES])
def test_a_killed_worker_costs_one_workspace(fleet, doomed):
    def job(folder):
        if folder.name in doomed:
            os.kill(os.getpid(), signal.SIGKILL)
        yield Note("seen", folder.name)

    expected = [(name, "worker_stopped" if name in doomed else "seen") for name in NAMES]
    assert codes(fleet, job) == expected


def test_a_workspace_that_never_answers_is_passed_over(fleet, tmp_path, monkeypatch):
    monkeypatch.setattr(forks, "PATIENCE_SECONDS", 1)
    os.mkfifo(tmp_path / NAMES[4] / "PLAN.md")

    def job(folder):
        for path in folder.iterdir():
            path.read_bytes()
        yield Note("seen", folder.name)

    found = dict(codes(fleet, job))
    assert (found[NAMES[4]], found[NAMES[-1]]) == ("worker_stopped", "seen")


def test_a_caller_that_stops_early_leaves_no_worker(fleet):
    outcomes = fleet.outcomes(lambda folder: ["x" * 100_000])
    assert next(outcomes)[0].name == NAMES[0] and multiprocessing.active_children()
    outcomes.close()
    assert multiprocessing.active_children() == []
