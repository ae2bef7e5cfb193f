#!/usr/bin/env python3
"""Log lifts, cardio and steps, keep the confirmed week, and say what to lift next."""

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
from collections.abc import Callable

from coachkit.command import import_flags
from coachkit.command.common_flags import add_workspace_flags
from coachkit.person.facts import Person
from coachkit.workspace import Workspace
from health_plan.training import log_commands, strength_trend, week_commands
from health_plan.training.lifter import Lifter

DAY = "a date, today or yesterday"


def import_file(lifter: Lifter, flags: Namespace) -> object:
    from health_plan.importing import workout_import

    return workout_import.run(lifter, flags)


def undo_import(lifter: Lifter, flags: Namespace) -> object:
    from health_plan.importing import workout_import

    return workout_import.undo(lifter, flags)


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="workout-log.py", description=__doc__)

    def command(
        name: str, action: Callable[[Lifter, Namespace], object], summary: str, example: str = ""
    ) -> cli.Parser:
        def run(flags: Namespace) -> object:
            person = Person(Workspace.existing(flags.workspace_dir), flags.tz_offset, lenient=True)
            return action(Lifter(person), flags)

        example = f"--workspace-dir workspace {example}".strip()
        return add_workspace_flags(parser.command(name, run, summary, example))

    add = command("add", log_commands.add, "Log what they did.", "--input session.json")
    add.add_argument("--input", required=True, help="a JSON file, or - for stdin")

    edit = command("edit", log_commands.edit, "Correct an entry.", "--name squat --set 3 --reps 4")
    edit.add_argument("--exercise", help="what it really was")
    edit.add_argument("--movement", help="the lift that it counts as")
    edit.add_argument("--weight", help="as typed: 80 kg, 185 lb; negative for assistance")
    edit.add_argument("--reps", help="of each set")
    edit.add_argument("--seconds", help="of each set")
    edit.add_argument("--rpe", help="effort, from 1 to 10")
    edit.add_argument("--warm-up", help="true or false")
    edit.add_argument("--minutes", help="of the whole exercise")
    edit.add_argument("--distance", help="as typed: 5 km, 3 mi")
    edit.add_argument("--pain", nargs="?", const="true", help="it hurt; false takes that back")
    edit.add_argument("--note", help="their words")

    delete = command("delete", log_commands.delete, "Remove an entry or a set.", "--name squat")
    delete.add_argument("--all", action="store_true", help="everything on that day")

    for each in (edit, delete):
        each.add_argument("--name", help="the exercise, by any of its names")
        each.add_argument("--number", help="the entry, by its number in that day")
        each.add_argument("--set", help="only this set, counting from 1 with warm-ups")
    for each in (add, edit, delete):
        each.add_argument("--date", help=f"{DAY} (default: today)")
        each.add_argument("--message-id", help="the chat message's id; a retry changes nothing")

    listing = command("list", log_commands.list_sessions, "Add up a span, with its last sessions.")
    listing.add_argument("--from", dest="first", help=f"{DAY} (default: the first on record)")
    listing.add_argument("--to", dest="last", help=f"{DAY} (default: today)")

    summary = "Say whether they are getting stronger."
    progress = command("progress", strength_trend.progress, summary, "--output strength.png")
    progress.add_argument("--exercise", help="one lift (default: all)")
    progress.add_argument("--weeks", default="12", help="how far to look back (default: 12)")
    progress.add_argument("--output", help="the PNG to write (default: none)")

    save = command("save-week", week_commands.save_week, "Keep the week.", "--input week.json")
    save.add_argument("--input", required=True, help="a posters' jobs file, or - for stdin")
    save.add_argument("--starts", help="the date of day 1 (default: the file's starts, or today)")

    today = command("today", week_commands.today, "Give today's session.", "--sleep-hours 7")
    today.add_argument("--resting-heart-rate", help="this morning's, in bpm")
    today.add_argument("--hrv", help="this morning's, in ms")
    today.add_argument("--sleep-hours", help="last night's")
    today.add_argument(
        "--sore", nargs="?", const="true", help="sore, unusually tired or stressed; or false"
    )
    today.add_argument(
        "--unwell", nargs="?", const="true", help="ill, or with a red-flag symptom; or false"
    )

    summary = "Give the saved week with its next loads, as a jobs file."
    following = command("next-week", week_commands.next_week, summary, "--output week.json")
    following.add_argument("--output", help="the JSON file to write (default: in the reply)")

    summary = "Record that something in held_by no longer limits their training."
    clear = command("clear", week_commands.clear, summary, "--flag weight_loss_drug")
    clear.add_argument("--flag", required=True, help="as held_by gives it")
    clear.add_argument("--undo", action="store_true", help="it limits them again")

    summary = "Add the workouts in another app's export."
    bring = command("import", import_file, summary, "--file strong.csv --unit kg")
    import_flags.add(bring, "exercise", "weight", "reps", "sets", "seconds", "distance")
    bring.add_argument("--unit", help="kg or lb, for weights that state none")
    bring.add_argument("--distance-unit", help="km, mi, m or yd, for distances that state none")

    undo = command("undo-import", undo_import, "Take an import back.", "--id 20260314-5f3a9c07")
    undo.add_argument("--id", required=True, help=import_flags.ID_HELP)
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
