"""The rules for adding, correcting and removing a weigh-in."""

from __future__ import annotations

from datetime import datetime, time
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import clock, units
from coachkit.parsing.units import Weight
from coachkit.records.weights import Entry, Log, has_time

SAME_WEIGHT_KG = 0.051  # One reading, rounded to a tenth in either unit.

SAME_SESSION_SECONDS = 30 * 60
_CLOCK_SKEW_SECONDS = 10 * 60
_JUMP, _JUMP_A_WEEK, _LARGEST_JUMP = 0.05, 0.0125, 0.5  # Shares of their weight.
_DAY_SECONDS = 24 * 3600


class Change(NamedTuple):
    entry: Entry
    replaced: Entry | None
    jump: str | None  # A warning, to be given once the entry is on disk.


def _add(log: Log, moment: datetime, weight: Weight) -> Change:
    entry = log.put(log.free_key(moment), weight)
    return Change(entry, None, _jump(log, entry, weight))


def _correct(log: Log, key: str, weight: Weight) -> Change:
    old = log.find(key)
    entry = log.put(key, weight, like=log.remove(key))
    return Change(entry, old, _jump(log, entry, weight))


def _latest(log: Log, until: float) -> Entry | None:
    return next((entry for entry in reversed(log.entries) if entry.instant <= until), None)


def _same_session(entry: Entry, now: datetime) -> bool:
    """The first minute of a day also holds weigh-ins known only by their date. Those are from the
    last half hour too if the day is that young, which it is only in their own offset."""
    is_local = ":" in entry.key and entry.moment.utcoffset() == now.utcoffset()
    is_recent = now.timestamp() - entry.instant <= SAME_SESSION_SECONDS
    return is_recent and (has_time(entry.moment) or is_local)


def save_now(log: Log, weight: Weight, now: datetime, correct: bool) -> Change:
    """Add a weigh-in, or replace the latest: if asked to, or if it is from the last half hour."""
    # A key with no offset can seem some hours ahead. One that is days ahead is a mistake.
    latest = _latest(log, now.timestamp() + (_DAY_SECONDS if correct else 0))
    if latest and correct:
        return _correct(log, latest.key, weight)
    if latest and _same_session(latest, now):
        record = log.remove(latest.key)
        entry = log.put(log.free_key(now), weight, like=record)
        return Change(entry, latest, _jump(log, entry, weight, fallback=latest))
    return _add(log, now, weight)


def _entries_at(log: Log, moment: datetime) -> list[Entry]:
    """The weigh-ins of that minute, or of that day if no time is given."""
    if moment.time() != time():
        return [entry for entry in log.entries if abs(entry.instant - moment.timestamp()) < 60]
    return [entry for entry in log.entries if entry.day == moment.date()]


def save_at(log: Log, weight: Weight, moment: datetime, now: datetime, correct: bool) -> Change:
    """Add a past weigh-in. It replaces a different one only when `correct` says so."""
    if moment.timestamp() > now.timestamp() + _CLOCK_SKEW_SECONDS:
        raise CoachError(
            f"--at {moment.isoformat()} is in the future; it is now {now.isoformat()}. "
            "Check the date and --tz-offset, or leave --at out.",
            "future_date",
        )
    rivals = _entries_at(log, moment)
    if correct:
        old = _only(rivals, f"--at {moment.isoformat()}")
        return _correct(log, old.key, weight)
    for rival in rivals:
        if abs(rival.weight.kg - weight.kg) < SAME_WEIGHT_KG:
            return _correct(log, rival.key, weight)
    if rivals:
        warn(
            f"The log already has {_described(rivals[-1])}; both are kept. "
            "If this one was a correction, delete the other."
        )
    return _add(log, moment, weight)


def _described(entry: Entry) -> str:
    return f"{units.trimmed(entry.value, 2)} {entry.unit} at {entry.key}"


def _only(entries: list[Entry], field: str) -> Entry:
    if not entries:
        raise CoachError(f"{field} matches no weigh-in; load lists the keys.", "entry_not_found")
    if len(entries) > 1:
        choices = "; ".join(map(_described, entries[:10]))
        message = f"{field} matches {len(entries)} weigh-ins: {choices}. Use one of those keys."
        raise CoachError(message, "ambiguous_key")
    return entries[0]


def _stored_key(log: Log, key: str) -> str:
    """The key as stored, from that key, the same instant in any spelling, or a day's only one."""
    if key in log.records:
        return key
    try:
        moment = clock.parse_moment(key, "--key")
    except CoachError:
        matches = []
    else:
        if moment.tzinfo:
            matches = [entry for entry in log.entries if entry.instant == moment.timestamp()]
        elif ":" in key:
            matches = [each for each in log.entries if each.moment.replace(tzinfo=None) == moment]
        else:
            matches = _entries_at(log, moment)
    return _only(matches, f"--key {shown(key)}").key


def update(log: Log, key: str, weight: Weight) -> Change:
    """Give a record a new weight. This also repairs one whose value cannot be read."""
    key = _stored_key(log, key)
    clock.parse_moment(key, "--key")
    return _correct(log, key, weight)


def delete(log: Log, key: str) -> str:
    """Remove a record, and return its key as it was stored."""
    key = _stored_key(log, key)
    log.remove(key)
    return key


def _jump(log: Log, entry: Entry, given: Weight, fallback: Entry | None = None) -> str | None:
    """A warning if `entry` is further from the nearest weigh-in than the time between explains.

    `fallback` is a weigh-in that it has replaced, which serves if no other is within a week.
    """

    def weeks_to(each: Entry) -> float:
        return abs(each.instant - entry.instant) / (7 * _DAY_SECONDS)

    other = min((each for each in log.entries if each is not entry), key=weeks_to, default=None)
    if fallback and (other is None or weeks_to(other) > 1):
        other = fallback
    if other is None:
        return None
    allowed = min(_JUMP + _JUMP_A_WEEK * max(weeks_to(other) - 1, 0), _LARGEST_JUMP)

    def distance(unit: str) -> float:
        return abs(Weight(given.value, unit).kg / other.weight.kg - 1)

    if round(distance(given.unit), 9) <= allowed:
        return None
    amount, likely = units.trimmed(given.value, 2), min(units.KG_PER, key=distance)
    hint = (
        f"Was it {amount} {'斤 (jin)' if likely == 'jin' else likely}?"
        if distance(likely) <= allowed
        else "Check the number and its unit."
    )
    return (
        f"{amount} {given.unit} is {distance(given.unit):.0%} away from {_described(other)}. "
        f"It is saved. {hint}"
    )
