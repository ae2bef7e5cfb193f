"""Saving or changing one weigh-in, from its flags as typed to the reply."""

from __future__ import annotations

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import clock, units
from coachkit.records import weights
from weight_log import display, log_edits
from weight_log.folder import Folder


def _given_weight(folder: Folder, value: str, unit: str) -> units.Weight:
    unit = folder.unit_given(unit, "--unit")
    weight = units.parse_weight(value, "--value", unit)
    if weight.unit != unit:
        message = f"--value {shown(value)} is not in --unit {unit}; make them agree."
        raise CoachError(message, "conflicting_unit")
    return weight


def save(
    folder: Folder, value: str, unit: str, at: str | None = None, correct: bool = False
) -> display.SavedReply:
    weight = _given_weight(folder, value, unit)
    moment = None if at is None else weights.in_zone(clock.parse_moment(at, "--at"), folder.zone)

    def edit(stored: weights.Log) -> log_edits.Change:
        now = clock.now(folder.zone)  # Read under the lock.
        if moment is None:
            return log_edits.save_now(stored, weight, now, correct)
        return log_edits.save_at(stored, weight, moment, now, correct)

    change = folder.change(edit)
    return display.changed(change, "updated" if change.replaced else "created")


def update(folder: Folder, key: str, value: str, unit: str) -> display.SavedReply:
    weight = _given_weight(folder, value, unit)
    change = folder.change(lambda stored: log_edits.update(stored, key, weight))
    return display.changed(change, "updated")
