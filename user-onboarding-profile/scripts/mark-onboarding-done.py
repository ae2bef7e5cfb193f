#!/usr/bin/env python3
"""Set `Onboarding Completed`, without which other skills send no reminders."""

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

from coachkit.parsing import clock
from coachkit.workspace import Workspace
from onboarding import completion


def main() -> object:
    args = build_parser().parse_args()
    workspace = Workspace.existing(args.workspace, flag="--workspace")
    zone = clock.parse_zone(args.tz_name, "--tz-name") if args.tz_name else workspace.zone()
    return completion.mark_done(workspace, clock.now(zone))


def build_parser() -> cli.Parser:
    name = "mark-onboarding-done.py"
    parser = cli.Parser(f"{name} --workspace workspace", prog=name, description=__doc__)
    parser.add_argument("--workspace", required=True, help="the person's workspace")
    parser.add_argument("--tz-name", help="a zone such as Asia/Shanghai (default: the workspace's)")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(main))
