#!/usr/bin/env python3
"""Render many plan cards: a JSON line on stdin, a reply line on stdout, in order.

A line is {"input": {...}, "output": "path", "width"?, "max_bytes"?, "id"?}. Each reply is
flushed, so a service can keep this open as a worker. A bad line fails alone.
"""

from __future__ import annotations

import json
import os
import signal
import sys
from collections.abc import Iterator

HERE = os.path.dirname(os.path.realpath(__file__))
sys.path[:0] = [HERE, os.path.normpath(f"{HERE}/../../weight-loss-planner/scripts")]
try:
    from coachkit.command import cli
except ImportError:
    problem = "coachkit was not found: put the weight-loss-planner folder beside this skill's."
    print(json.dumps({"ok": False, "error": problem, "code": "missing_skill"}))
    sys.exit(f"error: {problem}")

from plan_card import process

process.begin()


from plan_card import batch, card, pipeline


def build_parser() -> cli.Parser:
    example = "render-batch.py < orders.jsonl > replies.jsonl"
    return cli.Parser(example, prog="render-batch.py", description=__doc__)


def main() -> None:
    build_parser().parse_args()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends the batch, not just one card.

    def drafts() -> Iterator[card.Attempted]:
        process.prepare_worker()
        with open(sys.stdin.fileno(), "rb", closefd=False) as source:
            yield from batch.drafts(source)

    attempts = pipeline.ahead(drafts, process.collect)
    process.prepare_painter()
    batch.answer(attempts)


if __name__ == "__main__":
    sys.exit(cli.run(main))
