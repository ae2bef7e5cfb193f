#!/usr/bin/env python3
"""Check that onboarding has left its files, and record the first weight."""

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

from coachkit.workspace import Workspace
from onboarding import completion


def main() -> object:
    args = build_parser().parse_args()
    workspace = Workspace.existing(args.workspace, flag="--workspace")
    return completion.finalize(workspace, args.weight_value, args.weight_unit, args.tz_offset)


def build_parser() -> cli.Parser:
    name = "onboarding-finalize.py"
    example = f"{name} --workspace workspace --weight-value 82.4 --weight-unit kg"
    parser = cli.Parser(example, prog=name, description=__doc__)
    parser.add_argument("--workspace", required=True, help="the person's workspace")
    parser.add_argument("--weight-value", required=True, help="such as 82.4")
    parser.add_argument("--weight-unit", required=True, help="kg, lb, jin (斤) or st")
    parser.add_argument("--tz-offset", help="seconds east of UTC (default: the workspace's)")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(main))
