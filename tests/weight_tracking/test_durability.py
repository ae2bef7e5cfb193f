"""No acknowledged weigh-in is lost: shown with real processes, signals and limits."""

import json
import resource
import signal
import subprocess
from datetime import date, timedelta

import pytest

import support
from benchmarks import bench_soak


def history(days):
    first = date(2026, 1, 1) - timedelta(days)
    keys = (f"{first + timedelta(day)}T07:00:00+00:00" for day in range(days))
    return {key: {"value": 80.0, "unit": "kg"} for key in keys}


def start(tracker, *arguments):
    command = tracker.command(*arguments)
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, env=support.environment())


def test_thirty_writers_and_their_readers(tracker):
    old = history(200)
    tracker.holds(old)
    doomed, changed = list(old)[:5], list(old)[5:10]
    jobs = [("delete", "--key", key) for key in doomed]
    jobs += [("update", "--key", key, "--value=81", "--unit=kg") for key in changed]
    jobs += [("save", "--value=82", "--unit=kg", f"--at=2026-03-{n + 1}") for n in range(20)]
    processes = [start(tracker, *job) for job in jobs + [("load",)] * 3]
    replies = [json.loads(process.communicate()[0]) for process in processes]
    assert all(reply["ok"] for reply in replies[:30])
    assert all(len(listed) >= 195 for listed in replies[30:])
    assert tracker.values() == [81] * 5 + [80] * 190 + [82] * 20


def test_rival_saves_each_report_what_they_replaced(tracker):
    values = [80 + n / 10 for n in range(8)]
    processes = [start(tracker, "save", f"--value={value}", "--unit=kg") for value in values]
    replies = [json.loads(process.communicate()[0]) for process in processes]
    replaced = [reply["replaced"]["value"] for reply in replies if reply["replaced"]]
    assert sorted(replaced + tracker.values()) == values


@pytest.mark.in_process  # The writers to be killed are real.
def test_sigkill_during_a_write(tracker):
    kept = history(2000)
    tracker.holds(kept)
    staged = [tracker.data / ".weight.json.tmp", tracker.data / ".weight.json.bak.tmp"]
    killed = 0
    for attempt in range(60):
        day = date(2026, 1, 1) + timedelta(attempt)
        process = start(tracker, "save", "--value=80", "--unit=kg", f"--at={day}")
        while process.poll() is None and not staged[killed % 2].exists():
            pass
        process.kill()
        process.communicate()
        killed += process.returncode == -signal.SIGKILL and any(p.exists() for p in staged)
        assert kept.items() <= tracker.stored().items()
        reply = tracker.save(80, "kg", f"--at={day}T12:00")
        kept[reply["key"]] = {"value": 80, "unit": "kg"}
        assert not reply["warnings"]
        if killed == 4:
            break
    assert killed == 4
    assert {path.name for path in tracker.data.iterdir()} == {"weight.json", "weight.json.bak"}


def test_a_short_soak_of_every_writer(tmp_path):
    figures = list(bench_soak.soak(tmp_path, kills=4))
    assert figures and [figure for figure in figures if not figure.met] == []


def test_a_file_size_limit_fails_the_save_and_keeps_the_history(tracker):
    tracker.holds(history(500))
    tracker.save(80)
    before = {path: path.read_bytes() for path in tracker.data.iterdir()}

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    flags = ("--value=81", "--unit=kg", "--at=2026-06-01")
    reply = tracker.fails("save", *flags, preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert reply["code"] == "write_failed"
    assert {path: path.read_bytes() for path in tracker.data.iterdir()} == before


@pytest.mark.parametrize("damage", [b"", b'{"2026-01-01": {"val', b"\0" * 512, b"null"])
def test_a_damaged_file_is_set_aside_and_restored(tracker, damage):
    tracker.holds(history(3))
    tracker.save(81, "kg", "--at=2026-06-01")
    tracker.file.write_bytes(damage)
    assert "restored" in tracker.save(82)["warnings"][0]
    assert tracker.values() == [80, 80, 80, 81, 82]
    assert (tracker.data / "weight.json.damaged-1").read_bytes() == damage


@pytest.mark.in_process
def test_a_damaged_file_with_no_copy_is_never_taken_for_empty(tracker):
    tracker.holds(history(3))
    damaged = tracker.file.read_bytes()[:-9]
    tracker.file.write_bytes(damaged)
    assert tracker.fails("load")["code"] == "damaged_store"
    assert tracker.fails("save", "--value=80", "--unit=kg")["code"] == "damaged_store"
    assert tracker.file.read_bytes() == damaged


@pytest.mark.in_process
def test_a_log_that_an_editor_saved_as_gbk_is_refused_and_kept(tracker):
    tracker.save(80, "kg", "--at=2026-06-01")
    edited = {**tracker.stored(), "2026-06-02": {"value": 79, "unit": "公斤"}}
    data = json.dumps(edited, ensure_ascii=False).encode("gbk")
    tracker.file.write_bytes(data)
    assert tracker.fails("load")["code"] == "invalid_encoding"
    assert tracker.fails("save", "--value=80", "--unit=kg")["code"] == "invalid_encoding"
    assert tracker.file.read_bytes() == data
