#!/usr/bin/env python3
"""Draw the plan that a workspace's PLAN.md holds as a PNG plan card. It changes no record."""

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
from plan_card import card


def build_parser() -> cli.Parser:
    example = "saved-plan-to-image.py --workspace-dir workspace --output card.png"
    parser = cli.Parser(example, prog="saved-plan-to-image.py", description=__doc__)
    parser.add_argument("--workspace-dir", required=True, help="the person's workspace")
    parser.add_argument("--output", required=True, help="the PNG to write")
    card.add_size_flags(parser)
    parser.add_argument("--tz-offset", help="seconds east of UTC, which sets today's date")
    return parser


def main() -> card.Attempted:
    args = build_parser().parse_args()
    order = card.order({}, args.output, args.width, args.max_bytes)
    if order.output.suffix.lower() in (".md", ".json", ".bak"):
        raise CoachError("--output could be one of the person's records; name a .png file.")
    flags = [f"--workspace-dir={args.workspace_dir}"]
    flags += [] if args.tz_offset is None else [f"--tz-offset={args.tz_offset}"]
    return card.make_one(order, lambda: siblings.Call(siblings.PLANNER, "plan", "--saved", *flags))


if __name__ == "__main__":
    sys.exit(cli.run(main, show_traceback=True))
