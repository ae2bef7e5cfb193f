"""A second process for the first half of a card's work, so that the halves overlap.

One loads WeasyPrint and lays out; the script's own loads PyMuPDF, paints, writes and replies.
"""

from __future__ import annotations

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import NoReturn, TypeVar

from coachkit.command.errors import CoachError
from plan_card import process

T = TypeVar("T")

_PR_SET_PDEATHSIG = 1


def _produce(
    produce: Callable[[], Iterable[object]], tidy: Callable[[], object], descriptor: int
) -> NoReturn:
    status = 1
    try:
        import ctypes

        # Or it would outlive a script that is killed, and hold the caller's pipes open.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
        with open(descriptor, "wb") as pipe:
            try:
                for item in produce():
                    pickle.dump(item, pipe)
                    pipe.flush()
                    tidy()
            except CoachError as error:
                pickle.dump(error, pipe)
        status = 0
    except BrokenPipeError:
        pass  # The script has stopped listening, and gives its own reason.
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(status)


def _received(child: int, descriptor: int) -> Iterator[T]:
    with open(descriptor, "rb") as pipe:
        while True:
            try:
                item = pickle.load(pipe)
            except (EOFError, pickle.UnpicklingError):
                break
            if isinstance(item, CoachError):
                raise item
            yield item
    if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
        message = f"The process that lays out cards ended with status {status}."
        raise CoachError(message, "internal_error")


def ahead(
    produce: Callable[[], Iterable[T]], tidy: Callable[[], object] = lambda: None
) -> Iterator[T]:
    """What `produce` gives, begun at once in a fork. Call it before either library is loaded.

    The fork calls `tidy` after each item. Only on Linux may it load the libraries safely.
    Elsewhere, on one core, and inside another program, nothing overlaps.
    """
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2 or not process.owns_process():
        return iter(produce())
    reading, writing = os.pipe()
    if not (child := os.fork()):
        os.close(reading)
        _produce(produce, tidy, writing)
    os.close(writing)
    return _received(child, reading)
