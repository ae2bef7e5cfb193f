"""Each job's state: live on stderr, in manifest.json, and in the reply."""

from __future__ import annotations

import json
import sys
from contextlib import suppress
from typing import Final, Literal, TypedDict

from coachkit import language
from coachkit.files import writing
from health_plan.api.settings import CODEX, LOCAL, Settings
from health_plan.posters.jobs import Job, Week

Status = Literal["queued", "generating", "retrying", "succeeded", "failed"]
QUEUED: Final = "queued"
GENERATING: Final = "generating"
RETRYING: Final = "retrying"
SUCCEEDED: Final = "succeeded"
FAILED: Final = "failed"


class JobRow(TypedDict, total=False):
    day: int
    job_id: str
    status: Status
    image_reference: str | None
    attempts: int
    error: str
    prompt: str


class ManifestReply(TypedDict, total=False):
    provider: str
    model: str | None
    requested_model: str
    size: str
    quality: str | None
    concurrency: int
    dry_run: bool
    fallback_required: str
    fallback_reason: str
    jobs: list[JobRow]


class Manifest:
    def __init__(self, week: Week, settings: Settings) -> None:
        self._week, self._settings = week, settings
        self._words = language.strings(week.language, "poster_status")
        local = settings.provider == LOCAL
        self._head: ManifestReply = {
            "provider": settings.provider,
            "model": None if local else settings.models[0],
            "size": settings.size,
            "quality": None if local else settings.quality,
            "concurrency": 1 if local else settings.concurrency,
        }
        if settings.dry_run:
            self._head["dry_run"] = True
        self._rows: dict[int, JobRow] = {
            job.day: {
                "day": job.day,
                "job_id": job.job_id,
                "status": QUEUED,
                "image_reference": None,
                "attempts": 0,
            }
            for job in week.jobs
        }

    def update(
        self, job: Job, status: Status, attempts: int | None = None, error: str | None = None
    ) -> None:
        row = self._rows[job.day]
        row["status"] = status
        if attempts is not None:
            row["attempts"] = attempts
        row.pop("error", None)
        if error:
            row["error"] = error
        if status == SUCCEEDED:
            row["image_reference"] = str(self._settings.folder / job.filename)
        line = self._words["line"].format(day=job.day, status=self._words[status])
        with suppress(OSError):  # A closed terminal must not cost an image.
            print(f"{line} ({error})" if error else line, file=sys.stderr, flush=True)

    def with_status(self, *statuses: Status) -> list[Job]:
        return [job for job in self._week.jobs if self._rows[job.day]["status"] in statuses]

    def note_model(self, model: str) -> None:
        """Record a model that was used, if it is not the one that was asked for."""
        if model != self._settings.models[0]:
            self._head.update({"model": model, "requested_model": self._settings.models[0]})

    def hand_over(self, reason: str) -> None:
        """Leave the unfinished days to the host's own image tool."""
        self._head.update(
            {"provider": CODEX, "fallback_required": CODEX, "fallback_reason": reason}
        )

    def reply(self) -> ManifestReply:
        rows = []
        for job in self._week.jobs:
            row = self._rows[job.day].copy()
            handed_over = "fallback_required" in self._head and row["status"] != SUCCEEDED
            if self._settings.dry_run or handed_over:
                row["prompt"] = job.prompt
            rows.append(row)
        return {**self._head, "jobs": rows}

    def save(self) -> None:
        """Write manifest.json, under the folder's lock."""
        text = json.dumps(self.reply(), ensure_ascii=False, indent=2) + "\n"
        data = text.encode("utf-8", "surrogateescape")
        writing.replace_files({self._settings.folder / "manifest.json": data})
