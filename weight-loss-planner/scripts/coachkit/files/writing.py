"""Safe writing: lock, write a temporary file, fsync, rename.

What root writes in another user's folder belongs to that user, who must be able to write next.
"""

from __future__ import annotations

import fcntl
import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from coachkit.command.errors import CoachError

_LOCK_WAIT_SECONDS = 60


def _beside(path: Path, suffix: str) -> Path:
    target = Path(os.path.realpath(path))
    return target.parent / f".{target.name}.{suffix}"


def _write_failed(path: Path, error: OSError) -> CoachError:
    return CoachError(f"{path} could not be written: {error.strerror}.", "write_failed")


def _sync(descriptor: int) -> None:
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):  # On macOS fsync leaves the disk's cache.
        with suppress(OSError):
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)


@contextmanager
def _opened(folder: Path, flags: int = 0) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | flags)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def sync_folder(folder: Path) -> None:
    with suppress(OSError), _opened(folder) as descriptor:  # Some network file systems cannot.
        _sync(descriptor)


def _hand_over(descriptor: int, like: os.stat_result) -> None:
    """Give what was just made another's owner and group. Only root can give the owner."""
    with suppress(OSError):
        os.fchown(descriptor, like.st_uid if os.geteuid() == 0 else -1, like.st_gid)


def _make_folder(folder: Path) -> None:
    if not folder.exists():
        _make_folder(folder.parent)
        with suppress(FileExistsError):
            folder.mkdir()
            with _opened(folder, os.O_NOFOLLOW) as descriptor:
                _hand_over(descriptor, folder.parent.stat())
            sync_folder(folder.parent)


def _open_lock(lock: Path) -> int | None:
    """The lock file, made if need be. None means try again."""
    with suppress(FileExistsError):
        descriptor = os.open(lock, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o666)
        _hand_over(descriptor, lock.parent.stat())
        return descriptor
    for access in (os.O_RDWR, os.O_RDONLY):  # NFS needs the first; another user's file the second.
        with suppress(PermissionError, FileNotFoundError):
            return os.open(lock, access | os.O_NOFOLLOW)
    # A lock that we may not even read shows only by its age that its holder has died.
    with _opened(lock.parent) as folder, suppress(FileNotFoundError):
        fcntl.flock(folder, fcntl.LOCK_EX)  # Or two could remove it, the second a live one.
        if time.time() - lock.stat().st_mtime > _LOCK_WAIT_SECONDS / 2:
            lock.unlink()
    return None


def _try_lock(lock: Path) -> int | None:
    if (descriptor := _open_lock(lock)) is None:
        return None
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
        _make_folder(lock.parent)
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


def _stage(
    path: Path, temporary: Path, data: bytes, like: os.stat_result | None, private: bool
) -> None:
    if path.exists() and not path.is_file():
        raise CoachError(f"{path} is not a regular file; give a file's path.", "write_failed")
    temporary.unlink(missing_ok=True)
    with open(temporary, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
        _hand_over(file.fileno(), like or temporary.parent.stat())
        if like and not private:
            os.fchmod(file.fileno(), like.st_mode & 0o777)
        file.write(data)
        file.flush()
        _sync(file.fileno())


def was_interrupted(path: Path) -> bool:
    """Whether the last writer of `path` was killed at work. Ask under the lock."""
    return _beside(path, "tmp").exists()


def replace_files(
    contents: Mapping[Path, bytes], *, like: Path | None = None, private: bool = False
) -> None:
    """Replace files whole, under a lock that the caller holds.

    All are on disk before the first is renamed, so a full disk changes none of them. A file
    keeps its owner and permissions, and a new one takes those of the file before it, so that the
    copy of a private file is private too. With `like`, all take those of that file. With
    `private`, only their owner may read them.
    """
    status, staged = None, {path: _beside(path, "tmp") for path in contents}
    try:
        for path, data in contents.items():
            model = like or path
            status = model.stat() if model.exists() else status
            _stage(path, staged[path], data, status, private)
        for path, temporary in staged.items():
            os.replace(temporary, os.path.realpath(path))
        for folder in {temporary.parent for temporary in staged.values()}:
            sync_folder(folder)
    except OSError as error:
        raise _write_failed(path, error) from None
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()


def fill_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write thousands of new files. They are synced many at once, which is far quicker."""
    from concurrent.futures import ThreadPoolExecutor  # Slow to load, and seldom needed.

    def sync(path: Path) -> None:
        with open(path, "rb") as file:
            os.fsync(file.fileno())

    try:
        _make_folder(folder)
        like = folder.stat()
        for name, data in files:
            with open(folder / name, "xb") as file:
                _hand_over(file.fileno(), like)
                file.write(data)
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(sync, folder.iterdir()))
    except OSError as error:
        raise _write_failed(folder, error) from None
    sync_folder(folder)


def write_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace one file whole. If this fails, what was there before is untouched."""
    with locked(path):
        replace_files({path: data}, private=private)
