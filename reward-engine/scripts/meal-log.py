#!/usr/bin/env python3
"""Log meals and their calories, where no diet-tracking skill does."""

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

from argparse import Namespace
from pathlib import Path
from typing import Any

from coachkit.parsing import values
from coachkit.workspace import meals
from rewards import meal_log
from rewards.arguments import add_workspace_flags, chosen_day, workspace_and_today

MEALS = "breakfast, lunch, dinner, snack, meal_1, meal_2 or meal_3"


def meal_file(arguments: Namespace) -> Path:
    workspace, today = workspace_and_today(arguments)
    return meals.path_for(workspace.data, chosen_day(arguments, today))


def food_name(arguments: Namespace) -> str | None:
    return None if arguments.name is None else values.text(arguments.name, "--name")


def add(arguments: Namespace) -> dict[str, Any]:
    path, meal = meal_file(arguments), meal_log.meal_name(arguments.meal)
    calories = meals.figure(arguments.calories, "--calories")
    return {"date": path.stem, **meal_log.add(path, meal, calories, food_name(arguments))}


def list_meals(arguments: Namespace) -> dict[str, Any]:
    path = meal_file(arguments)
    return {"date": path.stem, **meal_log.listing(path)}


def delete(arguments: Namespace) -> dict[str, Any]:
    path, meal = meal_file(arguments), values.text(arguments.meal, "--meal")
    return {"date": path.stem, **meal_log.delete(path, meal, food_name(arguments))}


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="meal-log.py", description=__doc__)

    example = "--workspace-dir workspace --meal lunch --calories 620 --name 'Chicken rice'"
    adding = parser.command("add", add, "Add a food to a meal.", example)
    adding.add_argument("--meal", required=True, help=MEALS)
    adding.add_argument("--calories", required=True, help="kcal, from 0 to 10,000")
    adding.add_argument("--name", help="what was eaten (default: the meal's name)")

    example = "--workspace-dir workspace --date 2026-05-19"
    listing = parser.command("list", list_meals, "Show a day's meals and total.", example)

    example = "--workspace-dir workspace --meal lunch --name 'Chicken rice'"
    deleting = parser.command("delete", delete, "Remove a meal, or one food of it.", example)
    deleting.add_argument("--meal", required=True, help=f"{MEALS}, or a name that list shows")
    deleting.add_argument("--name", help="the food to remove (default: the whole meal)")

    for command in (adding, listing, deleting):
        add_workspace_flags(command)
        command.add_argument("--date", help="the day, as YYYY-MM-DD (default: today)")
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
