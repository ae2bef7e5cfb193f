"""The flags that every `import` and `undo-import` takes."""

from __future__ import annotations

from coachkit.command import cli

ID_HELP = "the import_id that the import gave"


def add(command: cli.Parser, *columns: str) -> None:
    """`columns` are what the caller may point out beside the date, such as "calories"."""
    command.add_argument("--file", required=True, help="the file as it came, or - for stdin")
    for role in ("date", *columns):
        command.add_argument(f"--{role}-column", help=f"the {role} column's heading or number")
    command.add_argument("--date-order", help="dmy, mdy or ymd, for dates such as 01/04/26")
    command.add_argument("--date-format", help="as strptime takes it, such as %%y%%m%%d")
    command.add_argument("--year", help="the year of the earliest date, if the dates have none")
    command.add_argument("--sheet", help="a sheet's name or number, or part of a path in a zip")
    command.add_argument("--encoding", help="such as cp1251, if the text comes out garbled")
    command.add_argument("--dry-run", action="store_true", help="report, and change nothing")
