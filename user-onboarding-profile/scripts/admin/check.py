"""`check`: everything in the workspaces that needs an operator. Nothing is written."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TypedDict

from admin import damage, risks
from coachkit import fleet
from coachkit.fleet import Finding, Fleet, Note, guarded
from coachkit.person.facts import Person
from coachkit.workspace import Workspace


class CheckReport(TypedDict):
    workspaces: int
    counts: dict[str, int]
    findings: list[Finding]


def _notes(root: Path, full: bool) -> Iterator[Note]:
    os.listdir(root)  # A folder that cannot be opened is one finding, not one for each file.
    workspace = Workspace(root, read_only=True)
    yield from guarded(partial(damage.in_files, workspace, full))
    person = Person(workspace)
    yield from guarded(partial(risks.in_flags, person))
    yield from guarded(partial(risks.in_plan, person))


def check(root: str, full: bool) -> CheckReport:
    everyone = Fleet(root)
    findings = [*everyone.findings, *everyone.visit(partial(_notes, full=full), in_parallel=True)]
    return CheckReport(
        workspaces=len(everyone.names), counts=fleet.counts(findings), findings=findings
    )
