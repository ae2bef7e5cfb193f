"""Weigh-ins from several tables, which may repeat one another or be different people's."""

from __future__ import annotations

from collections import Counter

from coachkit.command.errors import CoachError, shown
from coachkit.records.weights import has_time
from weight_log.importing.rows import Found, Reading
from weight_log.log_edits import SAME_WEIGHT_KG


def _refuse_rivals(readings: list[tuple[str, Reading]], repeats: int) -> None:
    """The tables of one log follow or repeat one another. Those of two people take turns."""
    turns: Counter[tuple[str, ...]] = Counter()
    ordered = sorted(readings, key=lambda pair: pair[1].moment.timestamp())
    for (part, one), (next_part, other) in zip(ordered, ordered[1:]):
        if part != next_part:
            same_day = one.moment.date() == other.moment.date()
            turns[tuple(sorted((part, next_part)))] += 2 if same_day else 1
    for pair, count in turns.most_common(1):
        if count > max(1, repeats):
            names = " and ".join(map(shown, pair))
            message = f"{names} give different weights for the same period. Choose with --sheet."
            raise CoachError(message, "several_sheets")


def combined(readings: list[tuple[Found, Reading]]) -> list[Reading]:
    """The readings, with a day's weight that two tables both give made into the same reading."""
    if len({row.part for row, _ in readings}) < 2:
        return [reading for _, reading in readings]
    kept, repeats = [], []
    filed: dict[tuple[int, int], tuple[str, Reading]] = {}
    for row, reading in sorted(readings, key=lambda pair: not has_time(pair[1].moment)):
        day, kg = reading.moment.toordinal(), reading.weight.kg
        near = filter(None, (filed.get((day, round(kg * 10) + step)) for step in (0, -1, 1)))
        others = (twin for part, twin in near if part != row.part)
        if same := [twin for twin in others if abs(twin.weight.kg - kg) < SAME_WEIGHT_KG]:
            repeats.append(same[0])
        else:
            kept.append((row.part, reading))
            filed[day, round(kg * 10)] = kept[-1]
    _refuse_rivals(kept, len(repeats))
    return [reading for _, reading in kept] + repeats
