#!/usr/bin/env python3
"""Record a weigh-in, and give what a coach must know before speaking of it."""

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

from coachkit.command.common_flags import ZONE_HELP
from weight_log import context, weigh_in
from weight_log.folder import Folder


def carry_out() -> object:
    parser = build_parser()
    args = parser.parse_args()
    folder = Folder(args.data_dir, args.tz_offset)
    if args.mark_intervention:
        return context.mark_intervention(folder)
    if args.value is None or args.unit is None:
        parser.error("--value and --unit are required, unless --mark-intervention is given")
    saved = weigh_in.save(folder, args.value, args.unit, correct=args.correct)
    return context.after(saved, folder, args.tz_offset)


def main() -> object:
    reply = cli.attempt(carry_out)
    return reply if reply["ok"] else {"save": None, **reply}


def build_parser() -> cli.Parser:
    name = "save-and-check.py"
    example = f"{name} --data-dir data --value 82.4 --unit kg"
    parser = cli.Parser(example, prog=name, description=__doc__)
    parser.add_argument("--data-dir", required=True, help="the workspace's data folder")
    parser.add_argument("--value", help="such as 82.4, 82,4 or '12 st 4'")
    parser.add_argument("--unit", help="kg, lb, jin (斤) or st")
    parser.add_argument("--tz-offset", help=ZONE_HELP)
    parser.add_argument("--correct", action="store_true", help="replace the latest weigh-in")
    parser.add_argument(
        "--mark-intervention",
        action="store_true",
        help="save no weight, and note that a stall or a rise was raised today",
    )
    for flag in ("--plan-file", "--health-profile", "--user-file"):
        parser.add_argument(flag, help="accepted and ignored")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(main))
