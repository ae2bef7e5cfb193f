#!/usr/bin/env python3
"""Reminders: what a person wants, and the finished messages that are due. The host sends them."""

from __future__ import annotations

import json
import math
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

from coachkit.command.common_flags import ZONE_HELP, add_workspace_flags
from coachkit.command.errors import CoachError, warn
from coachkit.fleet import Fleet, Note, outcome_of
from coachkit.parsing import clock, values
from coachkit.workspace import Workspace
from outreach import reminder_choices
from outreach.polling import Poll

NO_REPLY = "NO_REPLY"


def _poll(arguments: Namespace) -> Poll:
    if arguments.root is None:
        fleet = Fleet(str(Workspace.existing(arguments.workspace_dir).root), alone=True)
    else:
        fleet = Fleet(arguments.root)
    limit, offset = arguments.limit, arguments.tz_offset
    limit = math.inf if limit is None else values.Range(1, 10**6).whole(limit, "--limit")
    if offset is not None:
        clock.parse_offset(offset)
        if arguments.root is not None:
            warn("--tz-offset was ignored: with --root, each person's own zone is used.")
            offset = None
    marks = not arguments.dry_run
    if arguments.text and marks and len(fleet.names) > 1:
        message = "--text would give one reader everyone's messages; use --workspace-dir with it."
        raise CoachError(message, "usage")
    poll = Poll(fleet, offset, marks=marks, draws=marks and not arguments.text)
    poll.run(limit)
    return poll


def _print_words(arguments: Namespace) -> None:
    """The host delivers both streams to the person, so only the exit status tells of a fault."""
    texts: list[str] = []

    def gather() -> list[Note]:
        poll = _poll(arguments)
        texts.extend(str(message["text"]) for message in poll.messages)
        return [note for _, note in poll.notes]

    faults = {note.code for note in outcome_of(gather)} - {"warning"}
    print("\n\n".join(texts) or NO_REPLY, flush=True)
    if faults and not texts:
        sys.exit(2 if "usage" in faults else 1)


def due(arguments: Namespace) -> object:
    if arguments.text:
        _print_words(arguments)
        return None
    poll = _poll(arguments)
    fleet = poll.fleet
    findings = [*fleet.findings, *(fleet.finding(*each) for each in poll.notes)]
    return {
        "messages": poll.messages,
        "more": poll.more,
        "workspaces": len(fleet.names),
        "findings": findings,
    }


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="reminders.py", description=__doc__)
    home = "--workspace-dir workspace"

    summary = "Turn reminders on or off, or pause ours."
    command = parser.command("set", reminder_choices.choose, summary, f"{home} --on")
    switch = add_workspace_flags(command).add_mutually_exclusive_group(required=True)
    switch.add_argument(
        "--on", action="store_true", help="they have agreed; alone, it ends a pause"
    )
    switch.add_argument("--off", action="store_true", help="end all, their own included")
    switch.add_argument("--pause-until", help="the last day with none of ours: today, or a date")
    command.add_argument("--kinds", help="of meal,weigh_in,workout,weekly_report, or none")
    command.add_argument("--quiet", help="the hours with none of ours (at first: 21:00-08:00)")

    example = f"{home} --text 'Log dinner' --at 20:00 --unless-logged dinner"
    command = parser.command("add", reminder_choices.add, "Add one of their own.", example)
    add_workspace_flags(command)
    command.add_argument("--text", required=True, help="the words, in their language")
    command.add_argument("--at", required=True, help="their time, as HH:MM on the 24-hour clock")
    when = command.add_mutually_exclusive_group()
    when.add_argument("--days", help="such as mon,fri (default: every day)")
    when.add_argument("--date", help="for once only: today, tomorrow or YYYY-MM-DD")
    command.add_argument("--unless-logged", metavar="MEAL", help="stay silent if this is logged")

    add_workspace_flags(parser.command("list", reminder_choices.show, "Show what is set.", home))

    summary = "Remove one of their own."
    command = parser.command("remove", reminder_choices.remove, summary, f"{home} --id 1")
    add_workspace_flags(command).add_argument("--id", required=True, help="as `list` gives it")

    command = parser.command("due", due, "Hand out each message once.", "--root workspaces")
    where = command.add_mutually_exclusive_group(required=True)
    where.add_argument("--workspace-dir", help="the folder with USER.md")
    where.add_argument("--root", help="the folder that holds the workspaces")
    command.add_argument("--tz-offset", help=ZONE_HELP)
    command.add_argument("--limit", help="stop at the workspace that brings this many messages")
    command.add_argument("--dry-run", action="store_true", help="mark and draw nothing")
    command.add_argument("--text", action="store_true", help=f"print the words, or {NO_REPLY}")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
