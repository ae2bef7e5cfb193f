"""Weigh-ins from several sheets or files, which may repeat one another or be different people's."""

from __future__ import annotations

from collections import defaultdict
from statistics import median

from coachkit.command.errors import CoachError, shown
from coachkit.workspace.weights import has_time
from weight_log.editing import SAME_WEIGHT_KG
from weight_log.importing.rows import Found, Reading

_ANOTHER_PERSON = 0.05


def _refuse_rivals(readings: list[tuple[Found, Reading]]) -> None:
    """Sheets of one log follow one another. An app's files may alternate, if they agree."""
    turns: dict[tuple[tuple[str, str], ...], list[float]] = defaultdict(list)
    ordered = sorted(readings, key=lambda pair: pair[1].moment.timestamp())
    for (row, one), (next_row, other) in zip(ordered, ordered[1:]):
        parts = sorted({(row.file, row.sheet), (next_row.file, next_row.sheet)})
        if len(parts) == 2:
            change = abs(other.weight.kg / one.weight.kg - 1)
            same_day = one.moment.date() == other.moment.date()
            turns[parts[0], parts[1]] += [change] * (2 if same_day else 1)
    for (first, second), changes in turns.items():
        if len(changes) > 1 and (first[0] == second[0] or median(changes) > _ANOTHER_PERSON):
            names = " and ".join(shown(file or sheet) for file, sheet in (first, second))
            message = f"{names} give different weights for the same period. Choose with --sheet."
            raise CoachError(message, "several_sheets")


def combined(readings: list[tuple[Found, Reading]]) -> list[Reading]:
    """The readings, with a day's weight that two parts both give made into the same reading."""
    if len({(row.file, row.sheet) for row, _ in readings}) < 2:
        return [reading for _, reading in readings]
    kept: list[tuple[Found, Reading]] = []
    filed: dict[tuple[int, int], tuple[Found, Reading]] = {}
    repeats = []
    for row, reading in sorted(readings, key=lambda pair: not has_time(pair[1].moment)):
        day, kg = reading.moment.toordinal(), reading.weight.kg
        near = filter(None, (filed.get((day, round(kg * 10) + step)) for step in (0, -1, 1)))
        same = [
            twin
            for origin, twin in near
            if (origin.file, origin.sheet) != (row.file, row.sheet)
            and abs(twin.weight.kg - kg) < SAME_WEIGHT_KG
        ]
        repeats += same[:1]
        if not same:
            kept.append((row, reading))
            filed[day, round(kg * 10)] = (row, reading)
    _refuse_rivals(kept)
    return [reading for _, reading in kept] + repeats
