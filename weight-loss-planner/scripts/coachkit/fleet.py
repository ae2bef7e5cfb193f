"""Visiting every workspace under a folder. A bad one never stops the rest."""

from __future__ import annotations

import io
import os
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, redirect_stderr, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypedDict, TypeVar

from coachkit.command import forks
from coachkit.command.errors import CoachError, take_warnings
from coachkit.command.progress_line import ProgressLine
from coachkit.workspace import holds_records

T = TypeVar("T")

_CODES = {
    "invalid_encoding": "not_unicode",
    **dict.fromkeys(("io_error", "too_large", "file_not_found"), "unreadable_file"),
    **dict.fromkeys(("invalid_json", "too_deep", "duplicate_key"), "damaged_file"),
    **dict.fromkeys(("damaged_store", "unreadable_meal_file"), "damaged_file"),
}


class Note(NamedTuple):
    code: str
    message: str


_STOPPED = Note(
    "worker_stopped",
    f"Its worker was killed, or took over {forks.PATIENCE_SECONDS} seconds, so it was passed over.",
)


class Finding(TypedDict):
    workspace: str
    code: str
    message: str


def guarded(step: Callable[[], Iterable[T]]) -> Iterator[T | Note]:
    """What a step gives, and its failure as a note."""
    try:
        yield from step()
    except CoachError as error:
        yield Note(_CODES.get(error.code, error.code), str(error))
    except OSError as error:
        yield Note("unreadable_file", f"{error.filename} cannot be read: {error.strerror}.")
    except Exception as error:
        yield Note("internal_error", f"Unexpected {type(error).__name__}: {error}")


def outcome_of(step: Callable[[], Iterable[T]]) -> list[T | Note]:
    """What `guarded` gives. Warnings are notes too, unless they repeat one, and are not printed."""
    with redirect_stderr(io.StringIO()):
        given = list(dict.fromkeys(guarded(step)))
    said = "\n".join(each.message for each in given if isinstance(each, Note))
    new = (text for text in take_warnings() if text.removesuffix(" It was ignored.") not in said)
    return [*given, *(Note("warning", text) for text in new)]


def counts(findings: Iterable[Finding]) -> dict[str, int]:
    return dict(Counter(finding["code"] for finding in findings))


class Fleet:
    """The workspaces under `--root`, at any depth. Skills and hidden folders are passed over.

    With `alone`, the root is the one workspace.
    """

    def __init__(self, root: str, *, alone: bool = False) -> None:
        self._root = Path(os.path.abspath(os.path.expanduser(root)))
        if not root.strip() or not self._root.is_dir():
            message = f"--root {root!r} is not a folder; give the one that holds the workspaces."
            raise CoachError(message, "root_not_found")
        self.names = ["."] if alone or holds_records(self._root) else []
        self.findings: list[Finding] = []  # About the folders themselves.
        if not alone:
            self._search(self._root)

    def outcomes(
        self,
        job: Callable[[Path], Iterable[T]],
        *,
        among: Iterable[Path] | None = None,
        in_parallel: bool = True,
    ) -> Generator[tuple[Path, list[T | Note]], None, None]:
        """Each workspace in order, or each `among` these, with the `outcome_of` its job."""
        names = self.names if among is None else list(map(str, among))

        def task(name: str) -> list[T | Note]:
            return outcome_of(partial(job, self._root / name))

        results: Generator[list[T | Note] | None, None, None] = (task(name) for name in names)
        if in_parallel and len(names) > 1:
            results = forks.results_of(task, names)
        with ProgressLine() as progress, closing(results):
            for done, (name, result) in enumerate(zip(names, results), 1):
                yield self._root / name, [_STOPPED] if result is None else result
                progress.update(f"{done:,} of {len(names):,} workspaces")

    def visit(
        self, job: Callable[[Path], Iterable[Note]], *, in_parallel: bool = False
    ) -> Iterator[Finding]:
        """What `job` notes of each workspace, in order."""
        for folder, notes in self.outcomes(job, in_parallel=in_parallel):
            yield from (self.finding(folder, note) for note in notes)

    def name_of(self, folder: Path) -> str:
        return folder.name if folder == self._root else str(folder.relative_to(self._root))

    def finding(self, folder: Path, note: Note) -> Finding:
        return Finding(workspace=self.name_of(folder), code=note.code, message=note.message)

    def _search(self, parent: Path) -> None:
        for note in guarded(lambda: self._search_in(parent)):
            self.findings.append(self.finding(parent, note))

    def _search_in(self, parent: Path) -> list[Note]:
        with os.scandir(parent) as entries:
            names = sorted(entry.name for entry in entries if self._is_candidate(entry))
        spellings = Counter(map(str.lower, names))
        for name in names:
            folder = parent / name
            if _is_workspace(folder):
                self.names.append(str(folder.relative_to(self._root)))
                if spellings[name.lower()] > 1:
                    self.findings.append(self.finding(folder, _twins(name, names)))
            elif not (folder.is_symlink() or os.path.exists(folder / "SKILL.md")):
                self._search(folder)
        return []

    def _is_candidate(self, entry: os.DirEntry[str]) -> bool:
        """A link to a folder under the root would be visited twice."""
        if not os.path.isdir(entry) or entry.name.startswith(".") or entry.name == "node_modules":
            return False
        return not (entry.is_symlink() and _real(entry).is_relative_to(_real(self._root)))


def _real(path: os.PathLike[str]) -> Path:
    return Path(os.path.realpath(path))


def _is_workspace(folder: Path) -> bool:
    with suppress(OSError):
        return holds_records(folder) and not (folder / "SKILL.md").exists()
    return True  # It cannot be entered, and the visit will say so.


def _twins(name: str, names: list[str]) -> Note:
    others = ", ".join(each for each in names if each.lower() == name.lower() and each != name)
    return Note(
        "case_twins",
        f"This folder and {others} differ only in case, so one person's records may be split. "
        "Merge them into the lower-case one.",
    )
