#!/usr/bin/env python3
"""Count the days eaten on target, and award a badge at each of eight levels."""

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


from coachkit.command.common_flags import add_workspace_flags
from coachkit.parsing import values
from rewards import awards, levels
from rewards.arguments import chosen_day, person_of


def check(arguments: Namespace) -> awards.CheckReply:
    person = person_of(arguments)
    return awards.check_day(person, chosen_day(arguments, person.diary_day()), arguments.mark_said)


def status(arguments: Namespace) -> awards.StatusReply:
    return awards.status_of(person_of(arguments))


def backfill(arguments: Namespace) -> awards.Backfilled:
    return awards.count_past_days(person_of(arguments))


def render(arguments: Namespace) -> awards.Rendered:
    person = person_of(arguments)
    return awards.draw_level(person, values.Range(1, levels.TOP).whole(arguments.level, "--level"))


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="badge-calc.py", description=__doc__)
    example = "--workspace-dir workspace --tz-offset 28800"

    command = parser.command("check", check, "Count today if it qualifies.", example)
    add_workspace_flags(command)
    command.add_argument("--date", help="a past day that was logged late, as YYYY-MM-DD")
    command.add_argument("--mark-said", action="store_true", help="note the alerts as said")

    add_workspace_flags(parser.command("status", status, "Show the count and level.", example))

    summary = "Count every logged day that qualifies, without celebrating."
    add_workspace_flags(parser.command("backfill", backfill, summary, example))

    example = "--workspace-dir workspace --level 3"
    command = parser.command("render", render, "Draw a level's badge; count nothing.", example)
    add_workspace_flags(command)
    command.add_argument("--level", required=True, help=f"from 1 to {levels.TOP}")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
