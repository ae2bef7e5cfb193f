"""Work shared among forked processes. One that dies or hangs costs only the item in its hands."""

from __future__ import annotations

import multiprocessing
import os
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

PATIENCE_SECONDS = 60
_MOST_WORKERS = 4  # The coach may be at work on the same host.


def _work(
    task: Callable[[Item], object], items: Sequence[Item], receiver: Connection, sender: Connection
) -> None:
    receiver.close()  # Otherwise the pipe would not break, and end this worker, if the parent died.
    with suppress(BrokenPipeError, KeyboardInterrupt):
        for item in items:
            sender.send(task(item))


def _in_a_worker(
    task: Callable[[Item], Result], items: Sequence[Item]
) -> Generator[Result | None, None, None]:
    context, done = multiprocessing.get_context("fork"), 0
    while done < len(items):
        receiver, sender = context.Pipe(duplex=False)
        arguments = (task, items[done:], receiver, sender)
        worker = context.Process(target=_work, args=arguments, daemon=True)
        worker.start()
        sender.close()
        try:
            with suppress(EOFError, OSError):
                while done < len(items) and receiver.poll(PATIENCE_SECONDS):
                    yield receiver.recv()
                    done += 1
        finally:
            worker.kill()
            worker.join()
            receiver.close()
        if done < len(items):
            yield None
            done += 1


def results_of(
    task: Callable[[Item], Result], items: Sequence[Item]
) -> Generator[Result | None, None, None]:
    """Each item's result, in order, or None where its worker stopped. Closing this ends them."""
    count = min(os.cpu_count() or 1, _MOST_WORKERS)
    with ExitStack() as stack:
        shares = (_in_a_worker(task, items[first::count]) for first in range(count))
        streams = [stack.enter_context(closing(share)) for share in shares]
        for index in range(len(items)):
            yield next(streams[index % count])
