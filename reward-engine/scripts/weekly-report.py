#!/usr/bin/env python3
"""The weekly check-in: a week's figures, a short message and a picture. It changes no record."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace

HERE = os.path.dirname(os.path.realpath(__file__))
sys.path[:0] = [HERE, os.path.normpath(f"{HERE}/../../weight-loss-planner/scripts")]
try:
    from coachkit.command import cli
except ImportError:
    problem = "coachkit was not found: put the weight-loss-planner folder beside this skill's."
    print(json.dumps({"ok": False, "error": problem, "code": "missing_skill"}))
    sys.exit(f"error: {problem}")


from coachkit.command.common_flags import add_workspace_flags, png_path
from coachkit.parsing import clock
from rewards.arguments import person_of
from weekly_report import reply


def report(arguments: Namespace) -> object:
    output = None if arguments.output is None else png_path(arguments.output)
    within = None if arguments.week_of is None else clock.parse_date(arguments.week_of, "--week-of")
    return reply.build(person_of(arguments), within, output)


def build_parser() -> cli.Parser:
    example = "weekly-report.py --workspace-dir workspace --output week.png"
    parser = add_workspace_flags(cli.Parser(example, prog="weekly-report.py", description=__doc__))
    parser.set_defaults(handler=report)
    parser.add_argument("--week-of", help="any day of the week (default: the last Sunday)")
    parser.add_argument("--output", help="the PNG to write (default: none)")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
