#!/usr/bin/env python3
"""Work out body composition from a smart-scale reading, and check the reading."""

from __future__ import annotations

import argparse
import json
import os
import sys
from typing import Any

HERE = os.path.dirname(os.path.realpath(__file__))
sys.path[:0] = [HERE, os.path.normpath(f"{HERE}/../../weight-loss-planner/scripts")]
try:
    from coachkit.command import cli
except ImportError:
    problem = "coachkit was not found: put the weight-loss-planner folder beside this skill's."
    print(json.dumps({"ok": False, "error": problem, "code": "missing_skill"}))
    sys.exit(1)

from coachkit.command import siblings
from coachkit.files import reading
from health_plan.body import body_report, scale_reading


def measure(flags: argparse.Namespace) -> dict[str, Any]:
    scale = scale_reading.parse(reading.read_input(flags.input))
    bmi = siblings.call(
        siblings.PLANNER,
        "bmi",
        f"--weight={scale.weight_kg:.4f}",
        f"--height={scale.height_cm:.2f}",
        f"--standard={flags.bmi_standard}",
    )
    return body_report.build(scale, bmi)


def build_parser() -> cli.Parser:
    parser = cli.Parser(
        prog="body-metrics.py",
        description=__doc__,
        example="body-metrics.py --input examples/scale-reading.json",
    )
    parser.set_defaults(handler=measure)
    parser.add_argument("--input", required=True, help="the reading: a JSON file, or - for stdin")
    parser.add_argument("--bmi-standard", default="who", help="who or asian (%(default)s)")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
