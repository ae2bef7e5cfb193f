#!/usr/bin/env python3
"""A food diary with an offline food table, for where no diet-tracking skill keeps one."""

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

from coachkit.command import import_flags
from coachkit.command.common_flags import add_workspace_flags
from food_log import commands

MEALS = "breakfast, lunch, dinner, snack, snack_am, snack_pm, or meal_1 to meal_3"
DAY = "YYYY-MM-DD, today or yesterday"
ITEMS = "a JSON file, or - for stdin: [{food or food_id, grams or amount, calories?}, ...]"
HOME = "--workspace-dir workspace"


def import_file(arguments: Namespace) -> object:
    from food_log.importing import diary_import

    return diary_import.run(arguments)


def undo_import(arguments: Namespace) -> object:
    from food_log.importing import diary_import

    return diary_import.undo(arguments)


def add_food_flags(command: cli.Parser) -> None:
    command.add_argument("--items", help=ITEMS)
    command.add_argument("--grams", help="the weight")
    command.add_argument("--amount", help="as typed: 2, 2 slices, half a cup, 6 oz")
    command.add_argument("--calories", help="kcal, from 0 to 10,000")
    command.add_argument("--protein", help="grams")
    command.add_argument("--fat", help="grams")
    command.add_argument("--carbs", help="grams")
    command.add_argument("--fiber", help="grams")
    command.add_argument("--sugar", help="grams")
    command.add_argument("--saturated-fat", help="grams")
    command.add_argument("--sodium-mg", help="milligrams")
    command.add_argument("--brand", help="the maker or the restaurant")
    command.add_argument("--contains", action="append", help="allergens in it: peanuts,soy")


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="meal-log.py", description=__doc__)

    summary = "Find foods, with figures per 100 g."
    search = parser.command("search", commands.search, summary, "--query 'brown rice'")
    search.add_argument("--query", help="a food (default, in a workspace: own and recent foods)")
    search.add_argument("--language", help="of the names (default: the workspace's, or en)")
    search.add_argument("--limit", default="5", help="from 1 to 50 (default: 5)")

    example = f"{HOME} --meal lunch --items items.json"
    add = parser.command("add", commands.add, "Add foods to a meal.", example)
    add.add_argument("--meal", required=True, help=MEALS)
    add.add_argument("--name", "--food", help="one food, in place of --items")
    add.add_argument("--food-id", help="one food, by an id that search gave")
    add_food_flags(add)
    add.add_argument("--dry-run", action="store_true", help="give the reply, and write nothing")

    summary = "Show what is left today, what they avoid, and meals of their own that fit."
    suggest = parser.command("suggest", commands.suggest, summary, f"{HOME} --meal dinner")
    suggest.add_argument("--meal", help=f"{MEALS} (default: any)")

    summary = "Show a day, or several, and what is left."
    listing = parser.command("list", commands.list_meals, summary, f"{HOME} --date 2026-05-19")
    listing.add_argument("--from", dest="first", help=f"the first of several days: {DAY}")
    listing.add_argument("--to", dest="last", help="the last of them (default: today)")

    example = f"{HOME} --meal lunch --name rice --amount '2 cups'"
    edit = parser.command("edit", commands.edit, "Change a logged food or its amount.", example)
    edit.add_argument("--meal", help="the meal that it is in (default: any)")
    edit.add_argument("--name", help="the food to change (default: the only one)")
    edit.add_argument("--food", help="the food that it really was")
    edit.add_argument("--food-id", help="the same, by an id that search gave")
    edit.add_argument(
        "--scale", help="multiply it, or with no --name the meal: 0.5 if they ate half"
    )
    edit.add_argument("--to-meal", help="move it, or with no --name the whole meal, to this meal")
    add_food_flags(edit)

    example = f"{HOME} --meal lunch --name 'Chicken rice'"
    delete = parser.command("delete", commands.delete, "Remove a meal, or one food of it.", example)
    delete.add_argument("--meal", required=True, help=f"{MEALS}, or a name that list shows")
    delete.add_argument("--name", help="the food to remove (default: the whole meal)")

    example = f"{HOME} --from yesterday --meal breakfast"
    repeat = parser.command("repeat", commands.repeat, "Copy a meal from another day.", example)
    repeat.add_argument("--from", dest="first", required=True, help=f"the day to copy: {DAY}")
    repeat.add_argument("--meal", help="the meal to copy (default: all of that day's)")
    repeat.add_argument("--name", help="copy only this food")
    repeat.add_argument("--to-meal", help="log it as this meal (default: the same one)")

    summary = "Note that a day's log was everything that they ate, or that it was not."
    close = parser.command("close", commands.close, summary, f"{HOME} --date yesterday")
    close.add_argument("--incomplete", action="store_true", help="they did not log it all")
    close.add_argument(
        "--from", dest="first", help="each day with meals from this to --date (default: yesterday)"
    )

    summary, example = "Keep a food or recipe of their own.", "--name 'My shake' --calories 240"
    remember = parser.command("remember", commands.remember, summary, f"{HOME} {example}")
    remember.add_argument("--name", "--food", required=True, help="what they call it")
    remember.add_argument("--servings", default="1", help="how many the figures or recipe make")
    add_food_flags(remember)

    summary = "Drop a food or recipe of their own."
    forget = parser.command("forget", commands.forget, summary, f"{HOME} --name 'My shake'")
    forget.add_argument("--name", required=True, help="as it was remembered or corrected")
    forget.add_argument("--brand", help="its brand, if it has one")

    summary = "Add the days in another app's export, or in a sheet of dates and calories."
    bring = parser.command("import", import_file, summary, f"{HOME} --file export.zip")
    import_flags.add(bring, "calories", "protein", "fat", "carbs", "meal", "food")
    bring.add_argument("--unit", help="kcal or kJ, for energy that states none (default: kcal)")
    add_workspace_flags(bring)

    example = f"{HOME} --id 20260314-5f3a9c07"
    undo = parser.command("undo-import", undo_import, "Take an import back.", example)
    undo.add_argument("--id", required=True, help=import_flags.ID_HELP)
    add_workspace_flags(undo)

    for command in (add, edit):
        command.add_argument(
            "--label", action="store_true", help="they read the figures off a label"
        )
        command.add_argument("--per", help="what the figures are for: 100 g (default: all of it)")
    for command in (add, repeat, edit, delete):
        command.add_argument("--check-badge", action="store_true", help="check the day for a badge")
        command.add_argument("--message-id", help="the chat message's id; a retry changes nothing")
    for command in (add, listing, edit, delete, repeat, close):
        command.add_argument("--date", help=f"{DAY} (default: today)")
    for command in (search, add, suggest, listing, edit, delete, repeat, close, remember, forget):
        add_workspace_flags(command, required=command is not search)
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch(), compact=True))
