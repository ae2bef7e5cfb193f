"""The mark on an imported record: which import added it, and whether it is still as it came.

Other skills edit these files too, and keep keys that they do not know. So the mark holds a
checksum, and any change to a record, or a copy of it elsewhere, shows without their help.
"""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Iterable
from datetime import date
from typing import Any, TypedDict

from coachkit.command.errors import CoachError, shown

KEY = "imported"


class Undone(TypedDict):
    import_id: str
    removed: int
    kept: int  # Those that have been edited since.


def new_id(today: date) -> str:
    return f"{today:%Y%m%d}-{os.urandom(3).hex()}"


def _mark(record: dict[str, Any], import_id: str, place: object) -> str:
    content = {key: value for key, value in record.items() if key != KEY}
    checksum = zlib.crc32(json.dumps([str(place), content], sort_keys=True).encode())
    return f"{import_id}:{checksum:08x}"


def put(record: dict[str, Any], import_id: str, place: object) -> None:
    """`place` is where the record is kept, such as its day."""
    record[KEY] = _mark(record, import_id, place)


def id_of(record: object) -> str:
    mark = record.get(KEY) if isinstance(record, dict) else None
    return mark.partition(":")[0] if isinstance(mark, str) else ""


def is_untouched(record: Any, import_id: str, place: object) -> bool:
    return id_of(record) == import_id and record[KEY] == _mark(record, import_id, place)


def check_known(import_id: str, records: Iterable[object]) -> None:
    """Refuse an id that no record has, naming those that some have."""
    known = sorted(set(map(id_of, records)) - {""})
    if import_id not in known:
        message = f"Nothing here is from the import {shown(import_id)}; it may be undone already."
        choices = f" --id takes one of {', '.join(known[-20:])}." if known else ""
        raise CoachError(message + choices, "import_not_found")
