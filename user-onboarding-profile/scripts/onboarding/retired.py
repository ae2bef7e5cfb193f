"""Names of 1.0.0 whose work other code now does. coachkit/moved.py leads here."""

from __future__ import annotations

from typing import Any

from coachkit.command import siblings
from coachkit.parsing import units
from coachkit.person.facts import Person
from coachkit.workspace import Workspace
from onboarding import progress, views


def latest_weigh_in(workspace: Workspace, unit: str) -> object:
    entries = siblings.weigh_ins(workspace.data, "--last=1", unit=unit)
    return entries[-1] if entries else None


def read_facts(workspace: Workspace) -> tuple[views.Facts, units.Weight | None]:
    person = Person(workspace)
    entries = person.logs.weigh_ins
    weight = (
        units.Weight(round(entries[-1].weight.to(person.unit), 1), person.unit) if entries else None
    )
    return views.facts_of(person), weight


def status_from(
    workspace: Workspace,
    facts: dict[str, Any],
    weight: units.Weight | None,
    state: progress.Progress,
) -> views.OnboardingStatus:
    return views.status_of(Person(workspace), state, facts)
