"""`upgrade`: mending what needs no judgement. A step looks first, so it is safe to repeat."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypedDict

from admin import risks
from coachkit import fleet
from coachkit.command import siblings
from coachkit.files import writing
from coachkit.fleet import Finding, Fleet, Note, guarded
from coachkit.person.facts import Person
from coachkit.records import badges, meals
from coachkit.records.profile_fields import HEALTH, USER
from coachkit.workspace import Workspace
from onboarding import completion, progress, views

_TOKENS, _MARK, _DAYS = "flag_tokens", "completion_mark", "badge_days"


class UpgradeReport(TypedDict):
    workspaces: int
    dry_run: bool
    counts: dict[str, int]
    changes: list[Finding]
    findings: list[Finding]


def _lacks_mark(person: Person) -> bool:
    """Whether they have finished, by either onboarding, and nothing tells other skills so."""
    workspace = person.workspace
    if completion.is_marked(workspace.profile) or not workspace.profile.exists(HEALTH):
        return False
    state = progress.store(workspace).peek()
    next_round, ask = views.next_round_of(person, views.missing_from(views.facts_of(person)), state)
    has_ended = completion.is_finished(workspace) or state.get("confirmed") or person.plan.target
    return next_round == "done" and not ask and bool(has_ended)


def _mend_profile(person: Person) -> list[Note]:
    """Change the profile in memory, and say how."""
    profile, notes, lacks_mark = person.workspace.profile, [], _lacks_mark(person)
    if missing := risks.missing_flags(person):
        profile.update({"health_flags": [*profile.get("health_flags"), *missing]})
        notes.append(Note(_TOKENS, f"{USER} gets {', '.join(missing)}."))
    if lacks_mark:
        completion.set_mark(profile, person.today)
        notes.append(Note(_MARK, f"{HEALTH} gets Onboarding Completed."))
    return notes


def _profile(root: Path, dry_run: bool) -> list[Note]:
    workspace = Workspace(root, read_only=True)
    notes = _mend_profile(Person(workspace))
    if notes and not dry_run:
        with workspace.locked():  # The coach may be at work, so look again under the lock.
            person = Person(workspace)
            notes = _mend_profile(person)
            writing.replace_files(workspace.profile.changed_files(person.now))
    return notes


def _may_count(person: Person, day: date) -> bool:
    """A sieve that spares a process for most people. badge-calc.py has the last word."""
    log, target = person.logs.day(day), person.targets.for_badges(day)
    return bool(
        log and target and log.main_meals >= person.main_meals and target.fits(log.calories)
    )


def _backfill(root: Path) -> int:
    return int(siblings.call(siblings.BADGES, "backfill", f"--workspace-dir={root}")["added"])


def _badges(root: Path, dry_run: bool) -> Iterator[Note]:
    person = Person(Workspace(root, read_only=True))
    data, today = person.workspace.data, person.diary_day()
    if person.plan.daily_kcal is None or person.badges_paused:
        return
    counted = badges.KIND.at(data).peek().days
    days = (day for day in meals.logged_days(data) if day <= today and day not in counted)
    hopeful = (day for day in days if _may_count(person, day))
    if dry_run:
        if count := sum(1 for _ in hopeful):
            yield Note(_DAYS, f"Days on target that may not have been counted: {count}.")
    elif any(hopeful) and (added := _backfill(root)):
        yield Note(_DAYS, f"Days on target that are now counted: {added}.")


def _notes(root: Path, dry_run: bool) -> Iterator[Note]:
    for step in (_profile, _badges):
        yield from guarded(partial(step, root, dry_run))


def upgrade(root: str, dry_run: bool) -> UpgradeReport:
    everyone = Fleet(root)
    changes: list[Finding] = []
    findings = everyone.findings
    for entry in everyone.visit(partial(_notes, dry_run=dry_run)):
        if entry["code"] in (_TOKENS, _MARK, _DAYS):
            changes.append(entry)
        elif entry["code"] != "warning":  # Those stop no step, and are for `check` to list.
            findings.append(entry)
    return UpgradeReport(
        workspaces=len(everyone.names),
        dry_run=dry_run,
        counts=fleet.counts(changes),
        changes=changes,
        findings=findings,
    )
