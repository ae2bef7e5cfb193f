"""`data/badges.json`: the days counted and the levels reached. Neither ever goes down."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any

from coachkit.command.errors import CoachError, shown
from coachkit.files.store import JsonStore
from coachkit.parsing import clock, values
from coachkit.records.store_kind import StoreKind, json_object

DAYS = (3, 7, 14, 21, 30, 45, 60, 90)  # The count that earns each level.
TOP = len(DAYS)

_SECTION = "calorie_target"
_COUNT = values.Range(0, 1_000_000)
_LEVEL = values.Range(0, TOP)


def level_for(count: int) -> int:
    return sum(count >= days for days in DAYS)


def days_for(level: int) -> int:
    return DAYS[level - 1] if level else 0


def next_target(level: int) -> int:
    """The count that earns the next level; at the top, that of the top."""
    return days_for(min(level + 1, TOP))


def _of_type(value: object, kind: type, field: str) -> Any:
    if value is not None and not isinstance(value, kind):
        raise CoachError(f"{field} must be {shown(kind())}, not {shown(value)}.")
    return value or kind()


class Ledger:
    """The stored document. Any key may be missing, and keys that are not ours are kept."""

    def __init__(self, document: object) -> None:
        self._document = json_object(document)
        self._stored = stored = _of_type(self._document.get(_SECTION), dict, _SECTION)
        listed = _of_type(stored.get("qualified_dates"), list, "qualified_dates")
        days = list(map(clock.date_or_none, listed))
        self.days = set(filter(None, days))
        self._not_dates = [entry for entry, day in zip(listed, days) if not day]
        self.unlocked_at = dict(_of_type(stored.get("unlocked_at"), dict, "unlocked_at"))
        self._last_calculated = clock.date_or_none(stored.get("last_calculated"))

        count, level = stored.get("current_count"), stored.get("current_level")
        unlocked = [n for n in range(1, TOP + 1) if self.unlocked_at.get(str(n))]
        self.level = max([0 if level is None else _LEVEL.whole(level, "current_level"), *unlocked])
        if count is None:
            count = max(days_for(self.level), len(self.days) + len(self._not_dates))
        self.count = max(_COUNT.whole(count, "current_count"), len(self.days))
        if level is None:
            self.level = max(self.level, level_for(self.count))

    def count_day(self, day: date, today: date) -> None:
        """Add one to the count, unless the day is in it already."""
        if day not in self.days:
            self.days.add(day)
            self.count += 1
            self._unlock(today)

    def count_history(self, days: Iterable[date]) -> None:
        """Count past days, each once.

        A stored count may exceed the stored dates. Any day up to the last calculation may be
        one of those undated days, so it fills such a gap before it raises the count.
        """
        for day in sorted(days):
            may_be_counted = day <= (self._last_calculated or date.max)
            if may_be_counted and self.count > len(self.days):
                self.days.add(day)
            else:
                self.count_day(day, day)

    def document(self, today: date, daily_deficit: int) -> dict[str, object]:
        section = {
            **self._stored,
            "current_level": self.level,
            "current_count": self.count,
            "next_level_target": next_target(self.level),
            "qualified_dates": [*self._not_dates, *map(date.isoformat, sorted(self.days))],
            "unlocked_at": self.unlocked_at,
            "daily_deficit": max(daily_deficit, 0),
            "last_calculated": str(today),
        }
        return {**self._document, _SECTION: section}

    def _unlock(self, day: date) -> None:
        while self.level < level_for(self.count):
            self.level += 1
            self.unlocked_at[str(self.level)] = str(day)


KIND = StoreKind("badges.json", Ledger)


def store_in(data_dir: Path) -> JsonStore[Ledger]:
    return KIND.at(data_dir)
