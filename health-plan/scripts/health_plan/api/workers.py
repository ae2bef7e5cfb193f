"""Sending the jobs side by side.

The threads only talk to the API. They report to the main thread, which does every write, and an
interruption joins the same queue, so an image that has arrived is always saved first.
"""

from __future__ import annotations

import signal
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import NamedTuple

from health_plan.api import retries
from health_plan.api.images_api import Client
from health_plan.api.manifest import FAILED, GENERATING, RETRYING, SUCCEEDED, Status
from health_plan.api.pictures import Picture
from health_plan.api.retries import Failure
from health_plan.api.settings import Settings
from health_plan.posters.jobs import Job


class Report(NamedTuple):
    job: Job
    status: Status
    attempts: int
    model: str
    picture: Picture | None = None
    failure: Failure | None = None


class Workers:
    """`reports` carries each change of state, and None for Ctrl-C or SIGTERM."""

    def __init__(self, client: Client, settings: Settings, jobs: list[Job]) -> None:
        self.reports: SimpleQueue[Report | None] = SimpleQueue()
        self._client, self._settings = client, settings
        self._waiting = deque(jobs)
        self._model = settings.models[0]
        self._stopped = threading.Event()
        self._held: list[int] = []  # The days that are waiting out a rate limit, in order.

    @contextmanager
    def running(self) -> Iterator[None]:
        previous = {
            number: signal.signal(number, lambda *_: self.reports.put(None))
            for number in (signal.SIGINT, signal.SIGTERM)
        }
        try:
            for _ in range(min(self._settings.concurrency, len(self._waiting))):
                threading.Thread(target=self._work, daemon=True).start()
            yield
        finally:
            self._stopped.set()
            for number, handler in previous.items():
                signal.signal(number, handler)

    def _work(self) -> None:
        while not self._stopped.is_set():
            try:
                job = self._waiting.popleft()
            except IndexError:
                return
            self._generate(job)

    def _generate(self, job: Job) -> None:
        attempts = retried = 0
        while not self._stopped.is_set():
            attempts, model = attempts + 1, self._model
            self.reports.put(Report(job, GENERATING, attempts, model))
            try:
                picture = self._client.generate(job.prompt, model)
            except Failure as caught:
                failure = caught
            except Exception as error:  # Unreported, it would leave the main thread waiting.
                message = f"Unexpected {type(error).__name__} in the request."
                failure = Failure(message, retries.THIS_JOB, retry=False)
            else:
                self.reports.put(Report(job, SUCCEEDED, attempts, model, picture))
                return
            if failure.cause == retries.MODEL_UNAVAILABLE and model != self._settings.models[-1]:
                self._model, pause = self._settings.models[-1], 0.0
            elif failure.retry and retried < self._settings.retries:
                self._held += [job.day] * failure.limited
                ahead = self._held.index(job.day) if failure.limited else 0
                pause = retries.pause(failure, retried, ahead)
                retried += 1
            else:
                self.reports.put(Report(job, FAILED, attempts, model, failure=failure))
                return
            self.reports.put(Report(job, RETRYING, attempts, model, failure=failure))
            self._stopped.wait(pause)
            if job.day in self._held:
                self._held.remove(job.day)
