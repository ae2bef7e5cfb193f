"""The record of which images have been paid for, so that none is bought twice.

It is apart from the manifest, which describes only the latest run. A receipt is written before
its image and recognises it by content, so a kill at any moment leaves no image without one.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coachkit.command.errors import CoachError
from coachkit.files import writing
from coachkit.files.store import JsonStore
from health_plan.api.settings import Settings
from health_plan.posters.jobs import Job

_NAME = ".receipts.json"
_KEYS = ("request", "model", "file", "sha256")

Receipt = dict[str, str]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _parse(document: object) -> list[Receipt]:
    if not isinstance(document, list) or not all(
        isinstance(each, dict) and all(isinstance(each.get(key), str) for key in _KEYS)
        for each in document
    ):
        raise CoachError(f"{_NAME} must be a list of objects with {', '.join(_KEYS)}.")
    return document


class Receipts:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store: JsonStore[list[Receipt]] = JsonStore(settings.folder / _NAME, _parse, list)
        self._reference = settings.reference and _digest(settings.reference.data)
        self._all = self._store.read()

    @contextmanager
    def only_run(self) -> Iterator[None]:
        """Have the folder alone. A rival run waits, and then finds the finished images."""
        with self._store.editing() as self._all:
            yield

    def find(self, job: Job) -> tuple[str, bytes] | None:
        """The model and the image that an earlier run got for this very request."""
        request = self._request(job)
        for receipt in reversed(self._all):
            if receipt["request"] == request and receipt["model"] in self._settings.models:
                for name in (job.filename, receipt["file"]):
                    data = _contents(self._settings.folder / name)
                    if _digest(data) == receipt["sha256"]:
                        return receipt["model"], data
        return None

    def covers(self, path: Path) -> bool:
        """Whether this file is an image that was paid for."""
        digest = _digest(_contents(path))
        return any(receipt["sha256"] == digest for receipt in self._all)

    def keep(self, job: Job, model: str, data: bytes) -> None:
        """Save a job's image with its receipt, inside `only_run`."""
        receipt = dict(zip(_KEYS, (self._request(job), model, job.filename, _digest(data))))
        if receipt not in self._all:
            self._all.append(receipt)
            self._store.write(self._all)
        path = self._settings.folder / job.filename
        if _contents(path) != data:
            writing.replace_files({path: data})

    def _request(self, job: Job) -> str:
        settings = self._settings
        shape = [settings.size, settings.quality, settings.image_format, self._reference]
        return _digest(json.dumps([job.day, job.prompt, *shape]).encode())


def _contents(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
