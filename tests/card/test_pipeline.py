"""A card's two processes: neither outlives the other, and one core gives the same card."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from benchmarks.harness import children_of
from support import ROOT, command, environment, ok

EXAMPLE = ROOT / "plan-card/examples/sample-input-zh.json"

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="there is one process"
)


def started(*words):
    """A script whose caller ignores SIGCHLD, as some servers do."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    ignore = partial(signal.signal, signal.SIGCHLD, signal.SIG_IGN)
    return subprocess.Popen(
        command(*words), env=environment(), bufsize=0, preexec_fn=ignore, **pipes
    )


@pytest.fixture
def worker():
    """A worker that has answered a line, and the id of the process that lays out for it."""
    with started("render-batch") as running:
        running.stdin.write(b"{}\n")
        assert json.loads(running.stdout.readline())["ok"] is False
        (child,) = children_of(running.pid)
        yield running, child
        running.kill()


def test_a_worker_whose_layout_dies_says_so_and_ends(worker):
    running, child = worker
    os.kill(child, signal.SIGKILL)
    assert running.wait(60) == 1
    assert "status -9" in json.loads(running.stdout.read())["error"]


def test_a_card_whose_layout_dies_says_so(tmp_path):
    with started("plan-to-image", "--input", EXAMPLE, "--output", tmp_path / "card.png") as running:
        while running.poll() is None and not (children := children_of(running.pid)):
            time.sleep(0.005)
        os.kill(children[0], signal.SIGKILL)
        assert "status -9" in json.loads(running.stdout.read())["error"]
        assert running.wait(60) == 1


def test_a_killed_worker_leaves_no_process_holding_its_pipes(worker):
    running, _ = worker
    running.kill()
    assert select.select([running.stdout], [], [], 60)[0] and running.stdout.read() == b""


def test_one_core_gives_the_same_card_and_warnings(tmp_path):
    def on_one_core():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    document = json.loads(EXAMPLE.read_bytes())
    # The planner warns of the language, and the painter of the code.
    document["locale"]["language"] = "tlh"
    document["qr"] = {"kind": "sms_claim", "number": "+12025550142", "body": "7K3M9QXD"}
    flags = ("--input", "-", "--output", tmp_path / "card.png", "--width", 300)
    cards = []
    for options in ({}, {"preexec_fn": on_one_core}):
        reply = ok("plan-to-image", *flags, stdin=document, **options)
        cards.append((reply, Path(reply["png"]).read_bytes()))
    assert cards[0] == cards[1] and len(reply["warnings"]) == 2
