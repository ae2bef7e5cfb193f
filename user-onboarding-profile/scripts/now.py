#!/usr/bin/env python3
"""The time and the date where a person is."""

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

from onboarding import local_time


def main() -> object:
    args = build_parser().parse_args()
    return local_time.now(args.tz_name, args.tz_offset, args.workspace)


def build_parser() -> cli.Parser:
    parser = cli.Parser("now.py --workspace workspace", prog="now.py", description=__doc__)
    parser.add_argument("--tz-name", help="a zone such as Asia/Shanghai")
    parser.add_argument("--tz-offset", help="seconds east of UTC, if --tz-name gives no zone")
    parser.add_argument("--workspace", help="the folder with USER.md, if neither flag gives one")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(main))
