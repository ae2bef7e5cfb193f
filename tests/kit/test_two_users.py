"""Root works in another user's workspace, and that user can go on as before."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from coachkit.command.errors import CoachError
from coachkit.files import writing
from coachkit.files.store import JsonStore

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can be two users")

OWNER = 65534


@pytest.fixture
def home():
    """The owner's folder, outside pytest's private one, and a root that shares nothing."""
    folder = Path(tempfile.mkdtemp())
    os.chown(folder, OWNER, OWNER)
    mask = os.umask(0o077)
    yield folder
    os.umask(mask)
    shutil.rmtree(folder)


@contextmanager
def as_owner():
    os.setegid(OWNER)
    os.seteuid(OWNER)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(0)


def append(path, item):
    store = JsonStore(path, list, list)
    with store.editing() as items:
        store.write([*items, item])
    return store.read()


def owners(folder):
    return {(path.stat().st_uid, path.stat().st_gid) for path in folder.rglob("*")}


def test_new_folders_files_and_locks_are_the_owners(home):
    path = home / "data/meals/day.json"
    append(path, "root")
    with writing.locked(path):
        assert len(list(home.rglob("*"))) == 5 and owners(home) == {(OWNER, OWNER)}
    with as_owner():
        assert append(path, "owner") == ["root", "owner"]


@pytest.mark.parametrize("mishap", [Path.touch, Path.unlink, lambda path: path.write_text("[")])
def test_a_file_and_its_copies_keep_its_owner_and_mode(home, mishap):
    with as_owner():
        append(home / "log.json", "owner")
    for path in home.iterdir():
        path.chmod(0o640)
    os.chown(home, 0, 0)
    mishap(home / "log.json")
    assert append(home / "log.json", "root") == ["owner", "root"]
    assert owners(home) == {(OWNER, OWNER)}
    assert {path.stat().st_mode & 0o777 for path in home.iterdir()} == {0o640}


def test_a_copy_that_was_left_to_root_goes_back_to_the_owner(home):
    append(home / "log.json", 1)
    os.chown(home / "log.json.bak", 0, 0)
    append(home / "log.json", 2)
    assert owners(home) == {(OWNER, OWNER)}


@pytest.mark.parametrize("mode", [0o644, 0o600])
def test_what_a_killed_root_left_stops_nobody(home, mode):
    for name in (".log.json.lock", ".log.json.tmp"):
        (home / name).touch()
        (home / name).chmod(mode)
        os.utime(home / name, (0, 0))
    with as_owner():
        assert append(home / "log.json", "owner") == ["owner"]
    assert sorted(path.name for path in home.iterdir()) == ["log.json", "log.json.bak"]


@pytest.mark.parametrize("mode", [0o644, 0o600])
def test_a_lock_that_root_holds_is_respected(home, monkeypatch, mode):
    monkeypatch.setattr(writing, "_LOCK_WAIT_SECONDS", 0.05)
    with writing.locked(home / "log.json"):
        lock = home / ".log.json.lock"
        os.chown(lock, 0, 0)
        lock.chmod(mode)
        os.utime(lock, (2**32, 2**32))  # It stays young, however slow this host is.
        with as_owner(), pytest.raises(CoachError, match="still writing"):
            append(home / "log.json", "owner")
