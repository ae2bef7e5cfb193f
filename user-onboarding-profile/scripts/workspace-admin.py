#!/usr/bin/env python3
"""For an operator: check or upgrade every workspace, and export or erase one."""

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

from admin import check, erase, upgrade, zip_export
from coachkit.workspace import Workspace


def check_all(args: Namespace) -> object:
    return check.check(args.root, args.full)


def upgrade_all(args: Namespace) -> object:
    return upgrade.upgrade(args.root, args.dry_run)


def export_one(args: Namespace) -> object:
    return zip_export.export(Workspace.existing(args.workspace_dir), args.output)


def erase_one(args: Namespace) -> object:
    return erase.erase(args.workspace_dir, args.confirm)


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="workspace-admin.py", description=__doc__)
    where = "--root ~/.openclaw"
    checker = parser.command(
        "check", check_all, "Find what needs an operator; change nothing.", where
    )
    checker.add_argument("--full", action="store_true", help="read all meals, not the last month's")
    upgrader = parser.command("upgrade", upgrade_all, "Mend what is safe to mend.", where)
    upgrader.add_argument("--dry-run", action="store_true", help="report, and change nothing")
    for command in (checker, upgrader):
        command.add_argument("--root", required=True, help="the folder that holds the workspaces")

    where = "--workspace-dir workspace-42"
    summary = "Put one person's records in a zip file."
    exporter = parser.command("export", export_one, summary, f"{where} --output records.zip")
    exporter.add_argument("--output", required=True, help="the .zip file to write")
    summary = "Remove for good every file that these skills wrote."
    eraser = parser.command("erase", erase_one, summary, f"{where} --confirm workspace-42")
    eraser.add_argument("--confirm", required=True, help="the name of the workspace's folder")
    for command in (exporter, eraser):
        command.add_argument("--workspace-dir", required=True, help="the person's workspace")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
