#!/usr/bin/env python3
"""Which rounds of onboarding are over. Nothing is written."""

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
from onboarding import checklist


def main() -> object:
    args = build_parser().parse_args()
    return checklist.check(Workspace.existing(args.workspace, may_be_new=True, flag="--workspace"))


def build_parser() -> cli.Parser:
    name = "onboarding-check.py"
    parser = cli.Parser(f"{name} --workspace workspace", prog=name, description=__doc__)
    parser.add_argument("--workspace", required=True, help="the person's workspace")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(main))
