#!/usr/bin/env python3
"""Turn a hand-off profile into a PNG plan card and the text of PLAN.md."""

from __future__ import annotations

import json
import os
import sys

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

from coachkit.command import siblings
from coachkit.command.errors import CoachError
from coachkit.files import reading
from plan_card import card


def build_parser() -> cli.Parser:
    example = "plan-to-image.py --input examples/sample-input-zh.json --output card.png"
    parser = cli.Parser(example, prog="plan-to-image.py", description=__doc__)
    parser.add_argument("--input", required=True, help="the hand-off JSON, or - for stdin")
    parser.add_argument("--output", required=True, help="the PNG to write")
    card.add_size_flags(parser)
    return parser


def main() -> card.Attempted:
    args = build_parser().parse_args()
    order = card.order(reading.read_input(args.input), args.output, args.width, args.max_bytes)
    if os.path.realpath(args.input) == os.path.realpath(order.output):
        raise CoachError("--output is the input file; give another path.")

    def start() -> siblings.Call:
        planner = card.start_planner()
        planner.send(order.document)
        return planner

    return card.make_one(order, start)


if __name__ == "__main__":
    sys.exit(cli.run(main, show_traceback=True))
