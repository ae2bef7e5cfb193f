"""The reply of now.py. Its order of zones is the one that meal-planner relies on."""

from __future__ import annotations

from collections.abc import Callable
from datetime import tzinfo
from typing import TypedDict

from coachkit.command.errors import CoachError, warn
from coachkit.parsing import clock, values
from coachkit.workspace import Workspace


class Now(TypedDict):
    now: str
    date: str
    tz_source: str


def _zone(name: str | None, offset: str | None, folder: str | None) -> tuple[tzinfo | None, str]:
    def stored(key: str) -> object:
        return Workspace.existing(folder, flag="--workspace").profile.get(key) if folder else None

    sources: dict[str, tuple[str, Callable[[], object]]] = {
        "arg_tz_name": ("--tz-name", lambda: name),
        "arg_tz_offset": ("--tz-offset", lambda: offset),
        "user_md_offset": ("TZ Offset in USER.md", lambda: stored("tz_offset")),
        "user_md_tzname": ("Timezone in USER.md", lambda: stored("timezone")),
    }
    for source, (field, given) in sources.items():
        try:
            if not values.is_blank(value := given()):
                return clock.parse_zone(value, field), source
        except CoachError as error:
            warn(f"{error} It was ignored.")
    return None, "server_local"


def now(name: str | None, offset: str | None, folder: str | None) -> Now:
    zone, source = _zone(name, offset, folder)
    moment = clock.now(zone)
    return {"now": moment.isoformat(), "date": moment.date().isoformat(), "tz_source": source}
