"""Changing health flags and conditions. Both add up, and one goes only when it is named."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from coachkit.body import conditions, protection
from coachkit.body.conditions import Condition
from coachkit.command.errors import CoachError, shown, warn
from coachkit.files import reading
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records import plan_file, plan_text
from onboarding.answers import Answers

_FOR_OTHER_SKILLS = (protection.HISTORY_OF_ED, protection.AVOID_WEIGHT_FOCUS)
_MOST_STORED = 200


def _key(flag: str) -> str:
    """Equal for two spellings of one flag."""
    return slug if (slug := values.slug(flag)) in _FOR_OTHER_SKILLS else values.fold(flag)


def with_tokens(flags: Sequence[str]) -> list[str]:
    """Flags, and the exact words by which other skills know of them."""
    asked = [protection.AVOID_WEIGHT_FOCUS] if protection.avoids_weight_focus(flags) else []
    return list(dict.fromkeys([*protection.with_tokens(flags), *asked]))


def added(stored: Sequence[str], new: Sequence[str]) -> list[str]:
    flags = {_key(flag): flag for flag in [*stored, *new]}
    if len(flags) > max(_MOST_STORED, len(stored)) and not set(new) <= set(conditions.NAMES):
        raise CoachError(
            f"A profile holds at most {_MOST_STORED} health flags. Save `conditions` alone, which "
            "always fit, or send remove_health_flags too.",
            "too_large",
        )
    if conditions.NO_DEFICIT.intersection(protection.named_by(new)):
        flags.pop(protection.UNNAMED_FLAG, None)  # It has a name now.
    spelt = [key if key in _FOR_OTHER_SKILLS else flag for key, flag in flags.items()]
    return with_tokens(spelt)


def _without_flag(flags: list[str], withdrawn: str) -> list[str]:
    left = [flag for flag in flags if _key(flag) != _key(withdrawn)]
    if left == flags:
        warn(f"{shown(withdrawn)} is not a stored health flag; they are {flags}.")
        return flags
    own = [flag for flag in left if flag not in _FOR_OTHER_SKILLS]
    has_ended = "eating_disorder" in {*conditions.in_flag(withdrawn)} - {*protection.named_by(own)}
    return own if has_ended else left


def _without_condition(flags: list[str], withdrawn: Condition) -> list[str]:
    """A flag that tells of the condition goes with it. Any other that it told of stays, by name."""
    gone = [flag for flag in flags if withdrawn in conditions.in_flag(flag)]
    if not gone and withdrawn in conditions.NO_DEFICIT and protection.UNNAMED_FLAG in flags:
        gone = [protection.UNNAMED_FLAG]
    if not gone:
        warn(f"{withdrawn} is not a stored condition; they are {list(protection.named_by(flags))}.")
        return flags
    if worded := [flag for flag in gone if flag not in (withdrawn, *_FOR_OTHER_SKILLS)]:
        warn(f"These health flags were removed with {withdrawn}: {'; '.join(worded)}.")
    others = [name for name in protection.named_by(gone) if name != withdrawn]
    gone += _FOR_OTHER_SKILLS if withdrawn == "eating_disorder" else ()
    return list(dict.fromkeys([*(flag for flag in flags if flag not in gone), *others]))


def flags_after(person: Person, told: Answers) -> list[str]:
    """Removals come first, so that whatever the same answer adds stands."""
    flags = list(person.flags)
    for flag in told.withdrawn_flags:
        flags = _without_flag(flags, flag)
    for name in told.withdrawn_conditions:
        flags = _without_condition(flags, name)
    flags = added(flags, [*told.new_flags, *told.new_conditions])
    if kept := {*map(_key, told.withdrawn_flags)} & {*_FOR_OTHER_SKILLS} & {*flags}:
        names = ", ".join(sorted(kept))
        warn(f"Another flag still calls for {names}. A condition ends by remove_conditions.")
    return flags


def plan_after(person: Person, flags: Sequence[str]) -> dict[Path, bytes]:
    """PLAN.md without its memory of whatever has been removed, if that changes it."""
    remaining = {*protection.tokens(flags), *flags}
    if remaining.issuperset((*person.flags, *protection.tokens(person.flags))):
        return {}
    path = person.workspace.root / plan_file.NAME
    old = reading.read_text(path)
    new = plan_text.with_conditions(old, [w for w in person.plan.conditions if w in remaining])
    return {} if new == old else {path: new.encode()}
