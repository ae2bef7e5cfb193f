"""The mark on an imported record: which import added it, and whether it is still as it came.

Other skills edit these files too, and keep keys that they do not know. So the mark holds a
checksum, and any change to a record, or a copy of it elsewhere, shows without their help.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterable
from datetime import date
from typing import TypedDict

from coachkit.command.errors import CoachError, shown

KEY = "imported"
PENDING_MEALS = "meal-import"  # The folder in data/ of an import of food that is not yet in place.


class Undone(TypedDict):
    import_id: str
    removed: int
    kept: int  # Those that have been edited since.


def new_id(today: date, records: object) -> str:
    """The same for a dry run as for the import that follows it."""
    return f"{today:%Y%m%d}-{_checksum(records)}"


def _checksum(content: object) -> str:
    return f"{zlib.crc32(json.dumps(content, sort_keys=True, default=str).encode()):08x}"


def mark(record: object, import_id: str, place: object) -> str:
    """`place` is where the record is kept, such as its day."""
    if isinstance(record, dict):
        record = {key: value for key, value in record.items() if key != KEY}
    return f"{import_id}:{_checksum([place, record])}"


def id_in(its_mark: object) -> str:
    return its_mark.partition(":")[0] if isinstance(its_mark, str) else ""


def check_known(import_id: str, known: Iterable[str]) -> None:
    """Refuse an id that no record has, naming those that some have."""
    if import_id not in (ids := sorted(set(known) - {""})):
        message = f"Nothing here is from the import {shown(import_id)}; it may be undone already."
        choices = f" --id takes one of {', '.join(ids[-20:])}." if ids else ""
        raise CoachError(message + choices, "import_not_found")
