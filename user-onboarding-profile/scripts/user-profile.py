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


from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.person.facts import Person
from coachkit.records import preferences_file
from coachkit.workspace import Workspace
from onboarding import answers, saving, time_away, views


def status(args: Namespace) -> object:
    return views.status(Workspace.existing(args.workspace_dir, may_be_new=True))


def show(args: Namespace) -> object:
    return views.show(Workspace.existing(args.workspace_dir))


def brief(args: Namespace) -> object:
    from onboarding.brief import brief

    root = Workspace.existing(args.workspace_dir, may_be_new=True).root
    return brief(Person(Workspace(root, read_only=True), args.tz_offset))


def save(args: Namespace) -> object:
    workspace = Workspace.existing(args.workspace_dir, may_be_new=True)
    told = {"conditions": args.condition} if args.condition else reading.read_input(args.input)
    return saving.save(workspace, told, args.tz_offset)


def adopt(args: Namespace) -> object:
    from onboarding import adoption

    workspace = Workspace.existing(args.workspace_dir, may_be_new=True)
    return adoption.adopt(workspace, reading.read_input(args.input), args.tz_offset)


def add_preference(args: Namespace) -> object:
    entry = answers.preference(args.category, args.text, "--")
    return saving.add_preference(Workspace.existing(args.workspace_dir), entry, args.tz_offset)


def away(args: Namespace) -> object:
    person = Person(Workspace.existing(args.workspace_dir), args.tz_offset)
    if not args.end:
        return time_away.note(person, args.first, args.to, args.reason)
    if args.reason:
        raise CoachError("--end takes no --reason.", "usage")
    return time_away.end(person, args.first)


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="user-profile.py", description=__doc__)
    where = "--workspace-dir workspace"
    readers = [
        parser.command("status", status, "What is known, and what to ask next.", where),
        parser.command("show", show, "The whole profile as JSON.", where),
    ]
    briefer = parser.command("brief", brief, "All that a new conversation needs.", where)
    saver = parser.command("save", save, "Create or update.", f"{where} --input answers.json")
    told = saver.add_mutually_exclusive_group(required=True)
    told.add_argument("--input", help="the answers as JSON, or - for stdin")
    told.add_argument("--condition", action="append", help="one to add, such as pregnant; repeats")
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
    example = f"{where} --from 2026-12-26 --to 2027-01-04"
    leaver = parser.command("away", away, "Note days away, or end them.", example)
    leaver.add_argument("--from", dest="first", help="the first day away (default: today)")
    leaver.add_argument("--reason", help="in a few words")
    until = leaver.add_mutually_exclusive_group(required=True)
    until.add_argument("--to", help="the last day away")
    until.add_argument(
        "--end", action="store_true", help="they are back or not going; --from picks a leave"
    )
    for command in (*readers, briefer, saver, adopter, noter, leaver):
        command.add_argument("--workspace-dir", required=True, help="the person's workspace")
    for command in (briefer, saver, adopter, noter, leaver):
        command.add_argument("--tz-offset", help="seconds east of UTC (default: the workspace's)")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
