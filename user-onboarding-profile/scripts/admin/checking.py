"""`check`: everything in the workspaces that needs an operator. Nothing is written."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TypedDict

from admin import damage, fleet, risks
from admin.fleet import Finding, Fleet, Note, guarded
from coachkit.workspace.folder import Workspace
from onboarding import peeking


class Report(TypedDict):
    workspaces: int
    counts: dict[str, int]
    findings: list[Finding]


def _notes(root: Path, full: bool) -> Iterator[Note]:
    os.listdir(root)  # A folder that cannot be opened is one finding, not one for each file.
    workspace = Workspace(root)
    yield from guarded(partial(damage.in_files, workspace, full))
    person = peeking.person_in(workspace)
    yield from guarded(partial(risks.in_flags, person))
    yield from guarded(partial(risks.in_plan, person))


def check(root: str, full: bool) -> Report:
    everyone = Fleet(root)
    findings = [*everyone.findings, *everyone.visit(partial(_notes, full=full), in_parallel=True)]
    return Report(workspaces=len(everyone.names), counts=fleet.counts(findings), findings=findings)
