"""data/weight.json: every stored shape opens whole, and is written back as one map."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterator
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError, shown, warn
from coachkit.files.store import JsonStore
from coachkit.parsing import clock, units
from coachkit.parsing.units import Weight
from coachkit.records.store_kind import Row, Sheet, StoreKind

NAME = "weight.json"

_LIST_KEYS = ("entries", "records")
_MOST_NAMED_IN_A_WARNING = 5


class Entry(NamedTuple):
    """One weigh-in. Entries sort by instant, and `day` is the date in the entry's own offset."""

    instant: float
    key: str
    moment: datetime
    value: float
    unit: str

    @property
    def weight(self) -> Weight:
        return Weight(self.value, self.unit)

    @property
    def day(self) -> date:
        return self.moment.date()


def has_time(moment: datetime) -> bool:
    """A weigh-in known only by its date is filed in the first minute of that day."""
    return moment.time() >= time(0, 1)


def in_zone(moment: datetime, zone: tzinfo) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


@lru_cache(2048, typed=True)  # Years of weigh-ins repeat a few hundred values.
def _parsed(value: Hashable, unit: Hashable) -> Weight:
    return units.parse_weight(value, "its value", units.weight_unit(unit, "its unit"))


def _weight(record: object) -> Weight:
    fields = record if isinstance(record, dict) else {"value": record}
    try:
        return _parsed(fields.get("value"), fields.get("unit") or "kg")
    except TypeError:
        raise CoachError("its value and unit must not be lists or objects.") from None


class Log:
    """The stored records by key, and the weigh-ins among them, oldest first.

    A record that is not understood stays in `records`, so that it is written back as it was.
    """

    def __init__(self, document: object, zone: tzinfo) -> None:
        self._zone = zone
        self.records: dict[str, Any] = {}
        self.entries: list[Entry] = []
        self._problems: dict[str, str] = {}
        for item in self._take_records(document):
            self._take_listed(item)
        for key, record in self.records.items():
            try:
                moment = in_zone(clock.parse_moment(key, "its date"), zone)
                self.entries.append(Entry(moment.timestamp(), key, moment, *_weight(record)))
            except CoachError as error:
                if key[:1].isdigit() or key.startswith("unread-") or _has_value(record):
                    self._problems[key] = f"{shown(key)}: {error}"
        self.entries.sort()

    def _take_records(self, document: object) -> list[Any]:
        """Keep what is already keyed, and return the items of any list."""
        if isinstance(document, list):
            return document
        if not isinstance(document, dict):
            raise CoachError(f"It holds {shown(document)} in place of weigh-ins.", "wrong_shape")
        self.records = document
        lists = [document.pop(key) for key in _LIST_KEYS if isinstance(document.get(key), list)]
        return [item for items in lists for item in items]

    def _take_listed(self, item: Any) -> None:
        try:
            stamp = item.get("date") if isinstance(item, dict) else None
            moment = in_zone(clock.parse_moment(stamp, "date"), self._zone)
        except CoachError:
            names = (f"unread-{number}" for number in count(len(self.records) + 1))
            self.records[next(name for name in names if name not in self.records)] = item
            return
        key = self.free_key(moment) if stamp in self.records else str(stamp)
        self.records[key] = {name: value for name, value in item.items() if name != "date"}

    def warn_of_unread(self) -> None:
        if self._problems:
            named = " ".join([*self._problems.values()][:_MOST_NAMED_IN_A_WARNING])
            warn(
                f"{len(self._problems)} of the entries in {NAME} cannot be read, so they stay in "
                f"the file but are left out of the results. {named} Use update or delete on each."
            )

    def free_keys(self, moment: datetime) -> Iterator[str]:
        """The keys that no record has, for `moment` and then the nearest seconds on that day."""
        step = timedelta(seconds=-1 if moment.time() >= time(23, 59) else 1)
        moment = clock.pinned(moment).replace(microsecond=0)
        return (
            key for n in count() if (key := (moment + n * step).isoformat()) not in self.records
        )

    def free_key(self, moment: datetime) -> str:
        return next(self.free_keys(moment))

    def find(self, key: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.key == key), None)

    def put(self, key: str, weight: Weight, like: object = None) -> Entry:
        """Store a weight under a key that is free, with the other fields of the record `like`."""
        value, unit = weight.stored()
        moment = in_zone(clock.parse_moment(key, "its date"), self._zone)
        self.records[key] = {
            **(like if isinstance(like, dict) else {}),
            "value": value,
            "unit": unit,
        }
        self.entries.append(Entry(moment.timestamp(), key, moment, value, unit))
        return self.entries[-1]

    def remove(self, key: str) -> Any:
        """Take a record out, and return it."""
        self.entries = [entry for entry in self.entries if entry.key != key]
        self._problems.pop(key, None)
        return self.records.pop(key)

    def text(self) -> str:
        """The file: the weigh-ins, oldest first, then whatever else it held."""
        self.entries.sort()
        ordered = {entry.key: None for entry in self.entries} | self.records
        return json.dumps(ordered, ensure_ascii=False) + "\n"  # `indent` takes three times as long.


def _has_value(record: object) -> bool:
    return isinstance(record, dict) and "value" in record


def store(data_dir: Path, zone: tzinfo) -> JsonStore[Log]:
    """The log's file. `zone` places the keys that have no offset."""
    return JsonStore(data_dir / NAME, lambda document: Log(document, zone), lambda: Log({}, zone))


def _rows(data_dir: Path, zone: tzinfo) -> Iterator[Row]:
    log = store(data_dir, zone).peek(
        f"{NAME} cannot be read. It is in the zip file, but not in weights.csv."
    )
    log.warn_of_unread()
    return ((entry.key, entry.day, entry.value, entry.unit) for entry in log.entries)


SHEET = Sheet("weights.csv", ("key", "date", "value", "unit"), _rows)
KIND = StoreKind(NAME, lambda document: Log(document, timezone.utc), dict, SHEET)
