"""Days away: `data/leave.json`, which leave-manager shares, and our history in `data/away.json`.

leave.json holds one leave, and other skills delete it when that ends. So it has no copy, and the
history is what remembers a leave afterwards.
"""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.parsing import clock, values
from coachkit.records.store_kind import Row, Sheet, StoreKind, json_list, json_object

LEAVE_FILE = "leave.json"


class Leave(NamedTuple):
    """Both ends are included. A leave that is `shared` was in leave.json, and ends if that goes."""

    start: date
    end: date
    reason: str | None = None
    shared: bool = False

    def as_json(self) -> dict[str, str | None]:
        return {"start": str(self.start), "end": str(self.end), "reason": self.reason}


def _leave(document: object) -> Leave:
    fields = json_object(document)
    start, end = (clock.parse_date(fields.get(key), key) for key in ("start", "end"))
    if end < start:
        raise CoachError(f"A leave cannot end on {end}, before its start.", "wrong_shape")
    reason = fields.get("reason")
    words = values.one_line(reason) if isinstance(reason, str) else ""
    return Leave(start, end, words or None, fields.get("shared") is True)


def shared_leave(data_dir: Path) -> Leave | None:
    """The leave in leave.json. A file that makes no sense is an error."""
    path = data_dir / LEAVE_FILE
    if not path.exists():
        return None
    document = reading.parse_json(reading.read_bytes(path), LEAVE_FILE)
    return _leave(document)._replace(shared=True) if document else None


def leaves_in(history: dict[str, Any]) -> list[Leave]:
    return [_leave(each) for each in json_list(history, "leaves")]


def with_leaves(history: dict[str, Any], leaves: Iterable[Leave]) -> dict[str, Any]:
    return {**history, "leaves": [{**each.as_json(), "shared": each.shared} for each in leaves]}


def _checked(document: object) -> dict[str, Any]:
    history = json_object(document)
    leaves_in(history)
    return history


def _rows(data_dir: Path, _: tzinfo) -> list[Row]:
    leaves = leaves_in(KIND.at(data_dir).peek())
    return [(str(each.start), str(each.end), each.reason or "") for each in leaves]


KIND: StoreKind[dict[str, Any]] = StoreKind(
    "away.json", _checked, sheet=Sheet("away.csv", ("start", "end", "reason"), _rows)
)
