"""The chat messages that a log has acted on, so that a retry changes nothing.

Each log has a store of its own. The diary's is `data/meal-messages.json`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from datetime import date
from typing import Any, NamedTuple, TypeVar

from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import clock, values
from coachkit.records.store_kind import StoreKind, json_object
from coachkit.workspace import Workspace

KEPT = 1000
_LONGEST_ID = 200
_LONGEST_PART = 120

T = TypeVar("T")
Uses = dict[str, dict[str, Any]]


class ChatMessage(NamedTuple):
    """`request` says in words what is asked, such as {"meal": "lunch", "foods": "rice, egg"}.

    Leave out of it what a model may put differently on a retry, such as its estimates. One
    message may lead to an add and then an edit, so each `command` has ids of its own.
    """

    id: str
    command: str
    request: Mapping[str, str]

    @property
    def key(self) -> str:
        return self.id if self.command == "add" else f"{self.command}:{self.id}"


def parse_id(given: str | None) -> str | None:
    """The value of `--message-id`. A host with no id to give may leave its placeholder empty."""
    return None if values.is_blank(given) else values.text(given, "--message-id", _LONGEST_ID)


def _parse(document: object) -> Uses:
    """Release 1.1.0 stored only the date of each id."""
    listed = json_object(document).items()
    uses = {key: use if isinstance(use, dict) else {"date": use} for key, use in listed}
    if not all(isinstance(use.get("date"), str) for use in uses.values()):
        raise CoachError("Each of its ids must have a date.", "wrong_shape")
    return uses


def store_kind(name: str) -> StoreKind[Uses]:
    return StoreKind(name, _parse)


KIND = store_kind("meal-messages.json")


def _warn_of_differences(message_id: str, first: Mapping[str, Any], now: Mapping[str, str]) -> None:
    differences = [
        f"{part} {shown(first[part])}, not {shown(words)}"
        for part, words in now.items()
        if part in first and values.fold(str(first[part])) != values.fold(words)
    ]
    if differences:
        warn(
            f"Nothing was changed: this message id was already used with {'; '.join(differences)}. "
            f"If this call is no retry, run it again with --message-id {shown(message_id + '-2')}."
        )


def once(
    workspace: Workspace,
    kind: StoreKind[Uses],
    message: ChatMessage,
    day: date,
    act: Callable[[], T],
    again: Callable[[date], T],
    held_on: Callable[[], date | None],
) -> T:
    """Call `act` for a new message, or else `again` with the day that it was acted on.

    A process can be killed after `act` and before this store is written. So `act` should put the
    id in the record that it writes, and `held_on` gives the day of such a record, or None.
    """
    store, key = kind.at(workspace.data), message.key
    request = {part: words[:_LONGEST_PART] for part, words in message.request.items()}
    with nullcontext(store.peek()) if workspace.read_only else store.editing() as uses:
        if key in uses:
            _warn_of_differences(message.id, uses[key], request)
            return again(clock.parse_date(uses[key].get("date"), f"The date in {kind.name}"))
        earlier = held_on()
        result = again(earlier) if earlier else act()
        if not workspace.read_only:
            uses[key] = {**request, "date": str(earlier or day)}
            store.write(dict(list(uses.items())[-KEPT:]))
    return result
