"""The days on which someone is away, from leave.json and the history of earlier leaves."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from coachkit.command.errors import CoachError, warn
from coachkit.records import away_history
from coachkit.records.away_history import Leave
from coachkit.workspace import Workspace

_DAYS_BACK = 7


def before(leave: Leave, day: date) -> list[Leave]:
    """The part of a leave that lies before `day`, if any does."""
    return [leave._replace(end=min(leave.end, day - timedelta(1)))] if leave.start < day else []


def in_order(leaves: Iterable[Leave]) -> list[Leave]:
    return sorted(leaves, key=lambda leave: (leave.start, leave.end))


class Away:
    def __init__(self, workspace: Workspace, today: date) -> None:
        self._workspace, self._today = workspace, today
        self._store = away_history.KIND.at(workspace.data)

    @cached_property
    def leaves(self) -> list[Leave]:
        """Past, present and coming, oldest first. Reading them writes nothing."""
        history = self._store.peek(f"{self._store.path.name} is damaged, and was left out.")
        return self.with_shared(history)

    def with_shared(self, history: dict[str, Any]) -> list[Leave]:
        """The history as leave.json now has it.

        A leave that has gone from that file before its end was cut short or called off, so only
        its days before today stand.
        """
        try:
            shared = away_history.shared_leave(self._workspace.data)
        except CoachError as error:
            warn(f"{away_history.LEAVE_FILE} was ignored. {error}")
            return away_history.leaves_in(history)
        leaves = [shared] if shared else []
        for leave in away_history.leaves_in(history):
            if not leave.shared:
                leaves += [] if leave._replace(shared=True) == shared else [leave]
            elif not (shared and shared.start == leave.start):
                leaves += before(leave, self._today)
        return in_order(leaves)

    def covers(self, day: date) -> bool:
        return any(leave.start <= day <= leave.end for leave in self.leaves)

    def is_first_week_back(self, day: date) -> bool:
        has_just_ended = any(0 < (day - leave.end).days <= _DAYS_BACK for leave in self.leaves)
        return has_just_ended and not self.covers(day)

    def remember(self) -> None:
        """Bring the history up to date with leave.json, which another skill may soon delete.

        A command that writes calls this. Its own work matters more, so a failure is a warning.
        """
        if self._workspace.read_only or self.leaves == away_history.leaves_in(self._store.peek()):
            return
        try:
            with self._store.editing() as history:
                leaves = self.with_shared(history)
                self._store.write(away_history.with_leaves(history, leaves))
        except CoachError as error:
            warn(f"The days away were not noted. {error}")
