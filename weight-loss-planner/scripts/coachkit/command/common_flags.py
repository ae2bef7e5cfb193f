"""The flags that several skills' commands share."""

from __future__ import annotations

from pathlib import Path

from coachkit.command import cli
from coachkit.command.errors import CoachError, shown

ZONE_HELP = "seconds east of UTC (default: the workspace's zone)"


def add_workspace_flags(command: cli.Parser, required: bool = True) -> cli.Parser:
    command.add_argument("--workspace-dir", required=required, help="the folder with USER.md")
    command.add_argument("--tz-offset", help=ZONE_HELP)
    return command


def png_path(value: str) -> Path:
    """The value of `--output`. Its suffix keeps a picture from overwriting a record."""
    path = Path(value).expanduser().absolute()
    if path.suffix.lower() != ".png":
        raise CoachError(f"--output must name a .png file, not {shown(value)}.", "invalid_output")
    return path
