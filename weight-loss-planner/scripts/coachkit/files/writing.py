"""Safe writing: lock, write a temporary file, fsync, rename."""

from __future__ import annotations

import fcntl
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from coachkit.command.errors import CoachError

_LOCK_WAIT_SECONDS = 60


def _beside(path: Path, suffix: str) -> Path:
    target = Path(os.path.realpath(path))
    return target.parent / f".{target.name}.{suffix}"


def _write_failed(path: Path, error: OSError) -> CoachError:
    return CoachError(f"{path} could not be written: {error.strerror}.", "write_failed")


def _try_lock(lock: Path) -> int | None:
    descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
    with suppress(BlockingIOError, FileNotFoundError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # The last holder removes the file, and a lock on a removed file excludes nobody.
        if os.path.samestat(os.fstat(descriptor), os.stat(lock)):
            return descriptor
    os.close(descriptor)
    return None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Be the only writer of `path`, making its folder if need be. A killed process lets go."""
    lock = _beside(path, "lock")
    give_up = time.monotonic() + _LOCK_WAIT_SECONDS
    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        while (descriptor := _try_lock(lock)) is None:
            if time.monotonic() > give_up:
                raise CoachError(f"Another process is still writing {path}; try again.", "busy")
            time.sleep(0.01)
    except OSError as error:
        raise _write_failed(path, error) from None
    try:
        yield
    finally:
        with suppress(OSError):
            lock.unlink()
        os.close(descriptor)


def _stage(path: Path, data: bytes, mode: int | None) -> None:
    if path.exists() and not path.is_file():
        raise CoachError(f"{path} is not a regular file; give a file's path.", "write_failed")
    temporary = _beside(path, "tmp")
    temporary.unlink(missing_ok=True)
    with open(temporary, "xb") as file:
        if mode is not None:
            os.fchmod(file.fileno(), mode & 0o777)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace_files(contents: Mapping[Path, bytes]) -> None:
    """Replace files whole, under a lock that the caller holds.

    All are on disk before the first is renamed, so a full disk changes none of them. A file
    keeps its permissions, and a new one takes those of the file before it, so that the copy of
    a private file is private too.
    """
    mode = None
    try:
        for path, data in contents.items():
            mode = path.stat().st_mode if path.exists() else mode
            _stage(path, data, mode)
        for path in contents:
            os.replace(_beside(path, "tmp"), os.path.realpath(path))
        for folder in {_beside(path, "tmp").parent for path in contents}:
            descriptor = os.open(folder, os.O_RDONLY)
            with suppress(OSError):  # Some network file systems cannot sync a folder.
                os.fsync(descriptor)
            os.close(descriptor)
    except OSError as error:
        raise _write_failed(path, error) from None
    finally:
        for staged in contents:
            with suppress(OSError):
                _beside(staged, "tmp").unlink()


def write_file(path: Path, data: bytes) -> None:
    """Replace one file whole. If this fails, what was there before is untouched."""
    with locked(path):
        replace_files({path: data})
