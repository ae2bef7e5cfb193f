"""Adding imported weigh-ins to the log. Nothing stored is changed, and nothing is added twice."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby, product

from coachkit.command.errors import warn
from coachkit.parsing import units
from coachkit.records.weights import Entry, Log, has_time
from weight_log.importing.rows import Reading
from weight_log.log_edits import SAME_SESSION_SECONDS, SAME_WEIGHT_KG

_SUSPECT_JUMP, _SUSPECT_JUMP_IN_A_DAY = 0.15, 0.04
_MONTH_SECONDS = 31 * 24 * 3600


class _Stored:
    """The log's entries, filed by time and weight so that finding one takes no search."""

    def __init__(self, entries: list[Entry]) -> None:
        self._filed: dict[tuple[object, int], list[Entry]] = defaultdict(list)
        for entry in entries:
            moment, tenths = entry.moment, round(entry.weight.kg * 10)
            session = entry.instant // SAME_SESSION_SECONDS
            for slot in (session, moment.replace(tzinfo=None), (entry.day, has_time(moment))):
                self._filed[slot, tenths].append(entry)

    def _like(self, kg: float, *slots: object) -> Iterator[Entry]:
        for slot, step in product(slots, (0, -1, 1)):
            filed = self._filed.get((slot, round(kg * 10) + step), ())
            yield from (each for each in filed if abs(each.weight.kg - kg) < SAME_WEIGHT_KG)

    def has(self, moment: datetime, kg: float) -> bool:
        # The same clock reading is the same row, imported before under another --tz-offset.
        clock, day = moment.replace(tzinfo=None), moment.date()
        if any(self._like(kg, clock, (day, False), (day, not has_time(moment)))):
            return True
        # A weight typed into the chat minutes after the scale sent it is one weigh-in.
        instant = moment.timestamp()
        session = instant // SAME_SESSION_SECONDS
        near = self._like(kg, session, session - 1, session + 1)
        return any(abs(entry.instant - instant) <= SAME_SESSION_SECONDS for entry in near)


def merge(log: Log, readings: list[Reading]) -> list[Entry]:
    """Add the readings that the log lacks, and return their entries, oldest first."""
    stored_keys = {entry.key for entry in log.entries}
    stored_days = {entry.day for entry in log.entries}
    stored = _Stored(log.entries)
    added: list[Entry] = []
    ordered = sorted(readings, key=lambda each: (each.moment.timestamp(), each.weight.kg))
    for moment, together in groupby(ordered, key=lambda each: each.moment):
        keys, previous = log.free_keys(moment), 0.0
        for _, _, weight in together:
            if weight.kg - previous >= SAME_WEIGHT_KG:
                previous = weight.kg
                if not (stored_keys and stored.has(moment, weight.kg)):
                    added.append(log.put(next(keys), weight))

    if shared := sorted({entry.day for entry in added} & stored_days):
        warn(f"{len(shared)} day(s), from {shared[0]}, already had a weigh-in; both are kept.")
    _warn_of_jumps(sorted(log.entries), stored_keys)
    return added


def _warn_of_jumps(entries: list[Entry], stored_keys: set[str]) -> None:
    for before, after in zip(entries, entries[1:]):
        most = _SUSPECT_JUMP_IN_A_DAY if after.day == before.day else _SUSPECT_JUMP
        if (
            after.instant - before.instant <= _MONTH_SECONDS
            and abs(after.weight.kg / before.weight.kg - 1) > most
            and not stored_keys.issuperset((before.key, after.key))
        ):
            first, second = (
                f"{units.trimmed(each.value)} {each.unit} on {each.day}" for each in (before, after)
            )
            warn(f"The weight jumps from {first} to {second}: another unit, or another person?")
            return
