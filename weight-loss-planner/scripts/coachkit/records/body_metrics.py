"""data/body-metrics.json: a person's saved readings, one a day, in metric units."""

from __future__ import annotations

from datetime import date, datetime, timedelta
from typing import NamedTuple

from coachkit.command.errors import CoachError
from coachkit.parsing import clock
from coachkit.records.store_kind import StoreKind

NAME = "body-metrics.json"

_RETRY = timedelta(minutes=30)  # A save repeated within this is one save, even across midnight.


class Record(NamedTuple):
    """`fields` is the stored object itself: `at`, and figures under a reading's keys."""

    at: datetime
    fields: dict[str, object]

    def number(self, key: str) -> float | None:
        value = self.fields.get(key)
        return value if isinstance(value, (int, float)) and not isinstance(value, bool) else None


class History:
    """The file's contents, with any keys that others have added."""

    def __init__(self, document: object) -> None:
        listed = document.get("readings") if isinstance(document, dict) else None
        if not (isinstance(document, dict) and isinstance(listed, list)) or not all(
            isinstance(each, dict) for each in listed
        ):
            raise CoachError(f'{NAME} must be {{"readings": [...]}}, with an object for each.')
        self._rest = document
        self.records = [Record(clock.parse_moment(each.get("at"), "at"), each) for each in listed]
        self.records.sort(key=lambda record: record.at.date())

    def document(self) -> dict[str, object]:
        return {**self._rest, "readings": [record.fields for record in self.records]}

    def before(self, day: date) -> list[Record]:
        return [record for record in self.records if record.at.date() < day]

    def put(self, at: datetime, measured: dict[str, object]) -> tuple[Record, bool]:
        """Add figures to their day's record, and say whether that is a new one."""
        for record in self.records:
            is_near = abs(record.at.timestamp() - at.timestamp()) <= _RETRY.total_seconds()
            is_retry = is_near and all(record.fields.get(k) == v for k, v in measured.items())
            if is_retry or record.at.date() == at.date():
                record.fields.update(measured)
                return record, False
        record = Record(at, {"at": at.isoformat(), **measured})
        self.records = sorted([*self.records, record], key=lambda each: each.at.date())
        return record, True


KIND = StoreKind(NAME, History, lambda: {"readings": []})
