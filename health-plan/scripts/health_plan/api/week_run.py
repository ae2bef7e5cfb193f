"""One run: keep what is already paid for, make the rest, and hand over if the API cannot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coachkit.command.errors import CoachError, warn
from coachkit.files import writing
from health_plan.api import retries
from health_plan.api.manifest import (
    FAILED,
    GENERATING,
    QUEUED,
    RETRYING,
    SUCCEEDED,
    Manifest,
    ManifestReply,
    Status,
)
from health_plan.api.receipts import Receipts
from health_plan.api.retries import Failure
from health_plan.api.settings import CODEX, LOCAL, Settings
from health_plan.posters.jobs import DAYS, Week

if TYPE_CHECKING:
    from health_plan.api.workers import Report

_UNFINISHED: tuple[Status, ...] = (QUEUED, GENERATING, RETRYING)
_NO_KEY = "OPENAI_API_KEY is not set."


class Batch:
    def __init__(self, week: Week, settings: Settings) -> None:
        self._week, self._settings = week, settings
        self._check_targets()
        self._receipts = Receipts(settings)
        self._manifest = Manifest(week, settings)
        self._failures: list[Failure] = []

    def run(self, key: str) -> ManifestReply:
        settings = self._settings
        if settings.provider == LOCAL:
            self._draw()
        elif settings.dry_run:
            self._keep_finished()
        else:
            if not key and not settings.fallback and not settings.folder.exists():
                raise CoachError(_NO_KEY, "missing_api_key")
            with self._receipts.only_run():
                try:
                    self._keep_finished()
                    self._finish(key)
                finally:
                    self._manifest.save()
        return self._manifest.reply()

    def _check_targets(self) -> None:
        """Find out before paying that an image could not be saved, or would land elsewhere."""
        folder = self._settings.folder
        for name in ["manifest.json", *(job.filename for job in self._week.jobs)]:
            path = folder / name
            if path.is_symlink() or (path.exists() and not path.is_file()):
                message = f"{path} is a link or a folder; move it, or give another --out-dir."
                raise CoachError(message, "write_failed")

    def _draw(self) -> None:
        """All the posters are drawn before any is written, so bad content changes no file."""
        from health_plan.posters import poster

        settings, files = self._settings, {}
        for job in self._week.jobs:
            path = settings.folder / job.filename
            if job.workout is None:
                message = f"day {job.day} has only a prompt; --provider local needs its content."
                raise CoachError(message, "missing_field")
            if not settings.force and self._receipts.covers(path):
                message = f"{path} was paid for. Give another --out-dir, or --force to replace it."
                raise CoachError(message, "paid_image_exists")
            self._manifest.update(job, GENERATING)
            drawn = poster.draw(job.day, job.workout, self._week.language, settings.size)
            files[path] = bytes(drawn.pixmap().tobytes(settings.image_format))
        if settings.dry_run:
            for job in self._week.jobs:
                self._manifest.update(job, QUEUED)
            return
        with self._receipts.only_run():
            writing.replace_files(files)
            for job in self._week.jobs:
                self._manifest.update(job, SUCCEEDED, 1)
            self._manifest.save()

    def _keep_finished(self) -> None:
        # All are read before any is written, since two days may have swapped file names.
        found = [
            None if self._settings.force else self._receipts.find(job) for job in self._week.jobs
        ]
        for job, paid in zip(self._week.jobs, found):
            if paid:
                self._manifest.note_model(paid[0])
                if not self._settings.dry_run:
                    self._receipts.keep(job, *paid)
            self._manifest.update(job, SUCCEEDED if paid else QUEUED)

    def _finish(self, key: str) -> None:
        wanted = len(self._manifest.with_status(QUEUED))
        if not wanted:
            return
        if self._settings.provider == CODEX:
            self._manifest.hand_over(f"--provider {CODEX} was requested.")
        elif not key:
            self._fall_back(_NO_KEY, "missing_api_key")
        else:
            self._manifest.save()
            self._send(key)
            self._judge(wanted)

    def _send(self, key: str) -> None:
        from health_plan.api.images_api import Client
        from health_plan.api.workers import Workers

        manifest = self._manifest
        workers = Workers(Client(self._settings, key), self._settings, manifest.with_status(QUEUED))
        with workers.running():
            while manifest.with_status(*_UNFINISHED):
                report = workers.reports.get()
                if report is None:
                    for job in manifest.with_status(*_UNFINISHED):
                        manifest.update(job, FAILED, error="Interrupted.")
                    message = "Interrupted. Run the same command again: finished images are kept."
                    raise CoachError(message, "interrupted", **manifest.reply())
                self._record(report)
                if workers.reports.empty():
                    manifest.save()

    def _record(self, report: Report) -> None:
        job, status, failure = report.job, report.status, report.failure
        if report.model != self._settings.models[0]:
            self._manifest.note_model(report.model)
            warn(f"{self._settings.models[0]} is unknown or retired; went on with {report.model}.")
        if report.picture:
            if report.picture.format != self._settings.image_format:
                warn(f"The API sent {report.picture.format} data for {job.filename}.")
            try:
                self._receipts.keep(job, report.model, report.picture.data)
            except CoachError as error:
                status, failure = FAILED, Failure(str(error), retries.THIS_JOB, retry=False)
        if failure and status == FAILED:
            self._failures.append(failure)
        self._manifest.update(job, status, report.attempts, str(failure) if failure else None)

    def _judge(self, sent: int) -> None:
        if not self._failures:
            return
        causes = {failure.cause for failure in self._failures}
        # A server error or a stall may be one prompt's doing, unless it met the whole week.
        outage_is_certain = retries.OUTAGE not in causes or sent == len(DAYS)
        first = self._failures[0]
        if len(self._failures) == sent and retries.THIS_JOB not in causes and outage_is_certain:
            self._fall_back(f"The OpenAI API is unavailable. {first}", first.cause)
            return
        days = ", ".join(str(job.day) for job in self._manifest.with_status(FAILED))
        raise CoachError(
            f"Day {days} failed; each job's error says why. Running the same command again sends "
            "only what failed.",
            "generation_failed",
            **self._manifest.reply(),
        )

    def _fall_back(self, reason: str, code: str) -> None:
        if not self._settings.fallback:
            raise CoachError(reason, code, **self._manifest.reply())
        self._manifest.hand_over(reason)
