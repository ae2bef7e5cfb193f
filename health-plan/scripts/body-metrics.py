#!/usr/bin/env python3
"""Work out body composition from a smart-scale reading, check it, and compare it with the last."""

from __future__ import annotations

import argparse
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
from coachkit.command.errors import CoachError
from coachkit.files import reading
from health_plan.body import body_report, scale_reading


def measure(flags: argparse.Namespace) -> body_report.BodyReport:
    if flags.input is None and (flags.save or flags.workspace_dir is None):
        raise CoachError("--input is required, except to review a workspace's readings.", "usage")
    if flags.save and flags.workspace_dir is None:
        raise CoachError("--save needs --workspace-dir.", "usage")
    document = None if flags.input is None else reading.read_input(flags.input)
    if flags.workspace_dir is None:
        scale = scale_reading.parse(document)
        return body_report.build(scale, body_report.bmi_of(scale, flags.bmi_standard or "who"))

    from coachkit.person.facts import Person
    from coachkit.workspace import Workspace
    from health_plan.body import review

    person = Person(Workspace.existing(flags.workspace_dir), flags.tz_offset, lenient=True)
    standard = flags.bmi_standard or person.bmi_standard
    if flags.input is None:
        return review.of_latest(person, standard)
    return review.of_new(person, document, standard, save=flags.save)


def build_parser() -> cli.Parser:
    parser = cli.Parser(
        prog="body-metrics.py",
        description=__doc__,
        example="body-metrics.py --input examples/scale-reading.json",
    )
    parser.set_defaults(handler=measure)
    add = parser.add_argument
    add("--input", help="the reading: a JSON file, or - for stdin (else the latest saved one)")
    add("--workspace-dir", help="take the profile from here, and compare with its saved readings")
    add("--save", action="store_true", help="keep the reading, and log its weight")
    add("--tz-offset", help=ZONE_HELP)
    add("--bmi-standard", help="who or asian (default: the person's, else who)")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
