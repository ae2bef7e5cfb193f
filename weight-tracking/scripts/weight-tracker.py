#!/usr/bin/env python3
"""Keep a weight log: record, correct, import and export weigh-ins, and show their trend."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

HERE = os.path.dirname(os.path.realpath(__file__))
sys.path[:0] = [HERE, os.path.normpath(f"{HERE}/../../weight-loss-planner/scripts")]
try:
    from coachkit.command import cli
except ImportError:
    problem = "coachkit was not found: put the weight-loss-planner folder beside this skill's."
    print(json.dumps({"ok": False, "error": problem, "code": "missing_skill"}))
    sys.exit(f"error: {problem}")


from coachkit.command import import_flags
from coachkit.command.common_flags import ZONE_HELP, png_path
from coachkit.command.errors import CoachError
from coachkit.parsing import clock, units, values
from weight_log import display, log_edits, weigh_in
from weight_log.folder import Folder, display_unit, set_unit

if TYPE_CHECKING:
    from coachkit.person.facts import Person
    from weight_log.importing import job


def folder_of(arguments: Namespace) -> Folder:
    return Folder(arguments.data_dir, getattr(arguments, "tz_offset", None))


def save(arguments: Namespace) -> object:
    folder = folder_of(arguments)
    saved = weigh_in.save(folder, arguments.value, arguments.unit, arguments.at, arguments.correct)
    if not arguments.with_trend:
        return saved
    from weight_log import reports

    return {**saved, "trend": reports.trend_after_saving(folder.workspace, arguments.tz_offset)}


def load(arguments: Namespace) -> list[display.ListedWeight]:
    folder = folder_of(arguments)
    entries = folder.read().entries
    unit = display_unit(folder.workspace, arguments.display_unit, entries)
    first = None if arguments.first is None else clock.parse_date(arguments.first, "--from")
    final = None if arguments.final is None else clock.parse_date(arguments.final, "--to")
    if first and final and first > final:
        raise CoachError(f"--from {first} is after --to {final}; swap them.", "invalid_date")
    entries = [each for each in entries if (first or each.day) <= each.day <= (final or each.day)]
    if arguments.last is not None:
        entries = entries[-values.Range(1, 10**9).whole(arguments.last, "--last") :]
    return [display.listed(entry, unit) for entry in entries]


def update(arguments: Namespace) -> display.SavedReply:
    return weigh_in.update(folder_of(arguments), arguments.key, arguments.value, arguments.unit)


def delete(arguments: Namespace) -> display.Deleted:
    key = folder_of(arguments).change(lambda stored: log_edits.delete(stored, arguments.key))
    return {"action": "deleted", "key": key}


def choose_unit(arguments: Namespace) -> display.UnitChosen:
    unit = units.weight_unit(arguments.unit, "--unit")
    unit = "lb" if unit == "st" else unit
    set_unit(Path(arguments.health_profile).expanduser().absolute(), unit)
    return {"action": "unit_updated", "unit": unit}


def import_file(arguments: Namespace) -> job.Imported:
    from weight_log.importing import job

    return job.run(arguments, folder_of(arguments))


def undo_import(arguments: Namespace) -> object:
    from weight_log.importing import job

    return job.undo(arguments.id.strip(), folder_of(arguments))


def export_log(arguments: Namespace) -> Sequence[object] | None:
    from weight_log import export

    form = values.choice(arguments.format, "--format", ("csv", "json"))
    entries = folder_of(arguments).read().entries
    if form == "json":
        return export.records(entries)
    print(export.csv_text(entries), end="", flush=True)
    return None


def person_and_unit(arguments: Namespace) -> tuple[Person, str]:
    from coachkit.person.facts import Person

    folder, given = folder_of(arguments), arguments.display_unit
    person = Person(folder.workspace, arguments.tz_offset)
    return person, person.unit if given is None else folder.unit_given(given, "--display-unit")


def trend(arguments: Namespace) -> object:
    from weight_log import reports

    return reports.trend(*person_and_unit(arguments), arguments.mark_asked)


def draw_chart(arguments: Namespace) -> object:
    from weight_log import reports

    output = png_path(arguments.output)
    first = None if arguments.first is None else clock.parse_date(arguments.first, "--from")
    return reports.chart(*person_and_unit(arguments), first, output)


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="weight-tracker.py", description=__doc__)

    def on_log(
        name: str, handler: Callable[[Namespace], object], summary: str, example: str = ""
    ) -> cli.Parser:
        command = parser.command(name, handler, summary, f"--data-dir data {example}".strip())
        command.add_argument("--data-dir", required=True, help="the workspace's data folder")
        return command

    def add_weight(command: cli.Parser) -> None:
        command.add_argument("--value", required=True, help="such as 82.4, 82,4 or '12 st 4'")
        command.add_argument("--unit", required=True, help="kg, lb, jin (斤) or st")

    unit = "kg, lb, jin or st (default: the person's preference)"
    key = "a key from load, or the date of a day with one weigh-in"

    command = on_log("save", save, "Record a weigh-in.", "--value 82.4 --unit kg")
    add_weight(command)
    command.add_argument("--tz-offset", help=ZONE_HELP)
    command.add_argument("--at", help="the date or date-time of a past weigh-in (default: now)")
    command.add_argument(
        "--correct", action="store_true", help="replace the latest weigh-in, or the one at --at"
    )

    command.add_argument(
        "--with-trend", action="store_true", help="add `trend`, and note its question as asked"
    )

    command = on_log("load", load, "List weigh-ins, oldest first.", "--display-unit lb --last 7")
    command.add_argument("--display-unit", help=unit)
    command.add_argument("--last", help="only this many, from the end")
    command.add_argument("--from", dest="first", metavar="DATE", help="the first day to list")
    command.add_argument("--to", dest="final", metavar="DATE", help="the last day to list")

    command = on_log(
        "update", update, "Change a weigh-in.", "--key 2026-03-14 --value 82 --unit kg"
    )
    command.add_argument("--key", required=True, help=key)
    add_weight(command)

    command = on_log("delete", delete, "Remove a weigh-in.", "--key 2026-03-14T07:30:00+08:00")
    command.add_argument("--key", required=True, help=key)

    command = parser.command(
        "set-unit",
        choose_unit,
        "Choose the unit that weights are shown in.",
        "--health-profile health-profile.md --unit lb",
    )
    command.add_argument("--health-profile", required=True, help="the path of health-profile.md")
    command.add_argument("--unit", required=True, help="kg, lb or jin (斤)")

    command = on_log("import", import_file, "Add the history in a file.", "--file export.zip")
    import_flags.add(command, "weight")
    command.add_argument("--unit", help="kg, lb, jin, st or g, for weights that state none")
    command.add_argument("--person", help="the name or column to take from a shared file")
    command.add_argument("--tz-offset", help=ZONE_HELP)

    command = on_log("undo-import", undo_import, "Take an import back.", "--id 20260314-5f3a9c07")
    command.add_argument("--id", required=True, help=import_flags.ID_HELP)
    command.add_argument("--tz-offset", help=ZONE_HELP)

    command = on_log("export", export_log, "Print the whole log.", "--format csv > weights.csv")
    command.add_argument("--format", default="csv", help="csv (the default) or json")

    command = on_log("trend", trend, "Give the smoothed weight, the weekly rate and a status.")
    command.add_argument("--display-unit", help=unit)
    command.add_argument("--tz-offset", help=ZONE_HELP)
    command.add_argument(
        "--mark-asked",
        action="store_true",
        help="note the question as asked and the alerts as said, for a week",
    )

    command = on_log("chart", draw_chart, "Draw the trend as a PNG.", "--output chart.png")
    command.add_argument("--output", required=True, help="the PNG file to write")
    command.add_argument("--display-unit", help=unit)
    command.add_argument("--from", dest="first", metavar="DATE", help="the first day to draw")
    command.add_argument("--tz-offset", help=ZONE_HELP)
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
