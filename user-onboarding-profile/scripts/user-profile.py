#!/usr/bin/env python3
"""A person's profile: what is known, what to ask next, and saving their answers."""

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


from coachkit.files import reading
from coachkit.records import preferences_file
from coachkit.workspace import Workspace
from onboarding import answers, saving, views


def status(args: Namespace) -> object:
    return views.status(Workspace.existing(args.workspace_dir, may_be_new=True))


def show(args: Namespace) -> object:
    return views.show(Workspace.existing(args.workspace_dir))


def save(args: Namespace) -> object:
    workspace = Workspace.existing(args.workspace_dir, may_be_new=True)
    return saving.save(workspace, reading.read_input(args.input), args.tz_offset)


def adopt(args: Namespace) -> object:
    from onboarding import adoption

    workspace = Workspace.existing(args.workspace_dir, may_be_new=True)
    return adoption.adopt(workspace, reading.read_input(args.input), args.tz_offset)


def add_preference(args: Namespace) -> object:
    entry = answers.preference(args.category, args.text, "--")
    return saving.add_preference(Workspace.existing(args.workspace_dir), entry, args.tz_offset)


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="user-profile.py", description=__doc__)
    where = "--workspace-dir workspace"
    readers = [
        parser.command("status", status, "What is known, and what to ask next.", where),
        parser.command("show", show, "The whole profile as JSON.", where),
    ]
    saver = parser.command("save", save, "Create or update.", f"{where} --input answers.json")
    saver.add_argument("--input", required=True, help="the answers as JSON, or - for stdin")
    summary = "Make a workspace from the plan card's input."
    adopter = parser.command("adopt", adopt, summary, f"{where} --input handoff.json")
    adopter.add_argument("--input", required=True, help="the card's input JSON, or - for stdin")
    noter = parser.command(
        "add-preference",
        add_preference,
        "Append a dated preference.",
        f"{where} --category dietary --text 'Loves spicy food'",
    )
    noter.add_argument("--category", required=True, help=", ".join(preferences_file.SECTIONS))
    noter.add_argument("--text", required=True, help="the preference, in a few words")
    for command in (*readers, saver, adopter, noter):
        command.add_argument("--workspace-dir", required=True, help="the person's workspace")
    for command in (saver, adopter, noter):
        command.add_argument("--tz-offset", help="seconds east of UTC (default: the workspace's)")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
