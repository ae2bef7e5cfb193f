"""Adding imported weigh-ins to the log. Nothing stored is changed, and nothing is added twice."""

from __future__ import annotations

from collections import defaultdict
from datetime import datetime

from coachkit.command.errors import warn
from coachkit.parsing import units
from coachkit.workspace.weights import Entry, Log, has_time
from weight_log.editing import SAME_SESSION_SECONDS, SAME_WEIGHT_KG
from weight_log.importing.rows import Reading

_SUSPECT_JUMP = 0.15
_MONTH_SECONDS = 31 * 24 * 3600


def _is_stored_as(entry: Entry, moment: datetime) -> bool:
    """Whether a stored entry of the same weight is the weigh-in at `moment`."""
    # A weight typed into the chat minutes after the scale sent it is one weigh-in.
    if abs(entry.instant - moment.timestamp()) <= SAME_SESSION_SECONDS:
        return True
    # The same clock reading is the same row, imported before under another --tz-offset.
    timed = has_time(moment) and has_time(entry.moment)
    return entry.day == moment.date() and (not timed or entry.moment.time() == moment.time())


def merge(log: Log, readings: list[Reading]) -> list[Entry]:
    """Add the readings that the log lacks, and return their entries, oldest first."""
    stored_keys = {entry.key for entry in log.entries}
    stored_days = {entry.day for entry in log.entries}
    index: dict[tuple[int, int], list[Entry]] = defaultdict(list)
    for entry in log.entries:
        index[entry.day.toordinal(), round(entry.weight.kg * 10)].append(entry)

    added: list[Entry] = []
    previous = (0.0, 0.0)
    for _, moment, weight in sorted(readings, key=lambda r: (r.moment.timestamp(), r.weight.kg)):
        if previous[0] == moment.timestamp() and weight.kg - previous[1] < SAME_WEIGHT_KG:
            continue
        previous = (moment.timestamp(), weight.kg)
        day, tenths = moment.toordinal(), round(weight.kg * 10)
        cells = ((day + days, tenths + step) for days in (0, -1, 1) for step in (0, -1, 1))
        if not any(
            abs(entry.weight.kg - weight.kg) < SAME_WEIGHT_KG and _is_stored_as(entry, moment)
            for cell in cells
            for entry in index.get(cell, ())
        ):
            added.append(log.put(log.free_key(moment), weight))

    if shared := sorted({entry.day for entry in added} & stored_days):
        warn(f"{len(shared)} day(s), from {shared[0]}, already had a weigh-in; both are kept.")
    _warn_of_jumps(sorted(log.entries), stored_keys)
    return added


def _warn_of_jumps(entries: list[Entry], stored_keys: set[str]) -> None:
    for before, after in zip(entries, entries[1:]):
        if (
            after.instant - before.instant <= _MONTH_SECONDS
            and abs(after.weight.kg / before.weight.kg - 1) > _SUSPECT_JUMP
            and not stored_keys.issuperset((before.key, after.key))
        ):
            first, second = (
                f"{units.trimmed(each.value)} {each.unit} on {each.day}" for each in (before, after)
            )
            warn(f"The weight jumps from {first} to {second}: another unit, or another person?")
            return
