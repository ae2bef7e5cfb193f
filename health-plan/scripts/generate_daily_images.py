#!/usr/bin/env python3
"""Make the seven daily training posters, with the OpenAI Images API or locally."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Mapping

HERE = os.path.dirname(os.path.realpath(__file__))
sys.path[:0] = [HERE, os.path.normpath(f"{HERE}/../../weight-loss-planner/scripts")]
try:
    from coachkit.command import cli
except ImportError:
    problem = "coachkit was not found: put the weight-loss-planner folder beside this skill's."
    print(json.dumps({"ok": False, "error": problem, "code": "missing_skill"}))
    sys.exit(f"error: {problem}")

from health_plan.api import settings
from health_plan.api.week_run import Batch
from health_plan.movements import library
from health_plan.posters import jobs


def generate(flags: argparse.Namespace) -> Mapping[str, object]:
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if flags.list_movements:
        icons = library.listing("recovery_actions")
        return {"movements": library.listing(), "icons": icons, "api_key_set": bool(key)}
    chosen = settings.parse(flags, os.environ)
    week = jobs.parse(
        jobs.read(flags.jobs),
        size=chosen.size,
        image_format=chosen.image_format,
        allow_partial=flags.allow_partial,
    )
    return Batch(week, chosen).run(key)


def build_parser() -> cli.Parser:
    parser = cli.Parser(
        prog="generate_daily_images.py",
        description=f"{__doc__}\nThe key is read from OPENAI_API_KEY.",
        example="generate_daily_images.py --jobs examples/week-en.json --provider local",
    )
    parser.set_defaults(handler=generate)
    add = parser.add_argument
    either = parser.add_mutually_exclusive_group(required=True).add_argument
    either("--jobs", help="a JSON file, the JSON itself, or - for stdin")
    either("--list-movements", action="store_true", help="list what the local posters can draw")
    add("--out-dir", default="health-plan-images", help="the images' folder (%(default)s)")
    add("--provider", default="auto", help=f"{', '.join(settings.PROVIDERS)} (%(default)s)")
    add("--model", help=f"the model (OPENAI_IMAGE_MODEL, else {settings.DEFAULT_MODEL})")
    add("--base-url", help=f"the API (OPENAI_BASE_URL, else {settings.DEFAULT_BASE_URL})")
    add("--size", help="WIDTHxHEIGHT or auto (the size nearest to --reference, else 1536x1024)")
    add("--quality", default="medium", help=f"{', '.join(settings.QUALITIES)} (%(default)s)")
    add("--output-format", default="png", help="png, jpeg or webp (%(default)s)")
    add("--reference", help="a PNG, JPEG or WebP poster whose layout every day follows")
    add("--concurrency", default="7", help="requests at once (%(default)s)")
    add("--timeout", default="300", help="seconds for one request (%(default)s)")
    add(
        "--retries", default="2", help="further tries for a day after a passing error (%(default)s)"
    )
    add("--dry-run", action="store_true", help="check the jobs and show the prompts; make nothing")
    add("--allow-partial", action="store_true", help="accept fewer than seven days")
    add("--no-fallback", action="store_true", help="fail if the API cannot serve")
    add("--force", action="store_true", help="replace images that were already paid for")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
