"""Tolerant reading, safe writing and the JSON store."""

import errno
import fcntl
import json
import os
import re
import threading
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from coachkit import reading as old_reading
from coachkit.command import errors
from coachkit.command.errors import CoachError
from coachkit.files import markdown, reading, writing
from coachkit.files.store import JsonStore
from coachkit.parsing import values

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
NOT_UNICODE = [("怀孕", "gbk"), ("懷孕 許功", "big5"), ("José Müller", "cp1252")]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_in_any_form_and_any_line_end(tmp_path, encoding):
    (tmp_path / "a.md").write_bytes("- Name: 小雨\r\n- 身高：163\r".encode(encoding))
    assert reading.read_text(tmp_path / "a.md") == "- Name: 小雨\n- 身高：163\n"
    assert reading.parse_json('{"a": "小雨"}\r\n'.encode(encoding), "x") == {"a": "小雨"}


@pytest.mark.parametrize(("text", "encoding"), NOT_UNICODE)
def test_markdown_in_another_encoding_is_refused(tmp_path, text, encoding):
    (tmp_path / "USER.md").write_bytes(f"## Health Flags\n- {text}\n".encode(encoding))
    with pytest.raises(CoachError, match=r"USER\.md is not UTF-8.*iconv") as raised:
        reading.read_text(tmp_path / "USER.md")
    assert raised.value.code == "invalid_encoding"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("- Name: 小雨\r\n- 身高：163\r\n", each) for each in [*UNICODE, "gbk"]),
        ("Name: Müller — José", "cp1252"),
        ("Größe;Gewicht", "cp1252"),
    ],
)
def test_the_retired_names_still_find_an_encoding(text, encoding):
    data = text.encode(encoding)
    assert old_reading.decode(data, "x") == text.replace("\r", "")
    assert data.decode(old_reading.sniff_encoding(data)) == text


def test_the_retired_decode_refuses_damaged_utf8():
    with pytest.raises(CoachError, match="not readable text"):
        old_reading.decode("你的减脂计划和目标".encode() + b"\xff", "x")


def test_json_in_a_markdown_fence():
    assert reading.parse_json(b'```json\r\n{"a": 1}\r\n```\r\n', "x") == {"a": 1}


def test_nesting_stops_at_64_levels():
    assert reading.parse_json(b"[" * 64 + b"]" * 64, "x")
    with pytest.raises(CoachError, match="deeper than 64"):
        reading.parse_json(b"[" * 65 + b"]" * 65, "x")


@given(st.binary(max_size=40) | st.text('{}[]":,1e\\u ', max_size=20).map(str.encode))
@example(b'{"a": [1e1]}')
def test_any_bytes_are_json_or_an_error(data):
    expected = found = "refused"
    with suppress(ValueError):
        expected = json.dumps(json.loads(data.rstrip(b"\x1a")))
    with suppress(CoachError):
        found = json.dumps(reading.parse_json(data, "x"))
    assert found == expected


MARKUP = [*"\\<>*_|`[]()!~#+-=.:：•&; \n\x1b0a雨", "10. ", "1) ", "&amp;", "Age:", "<!--", "~~"]
WORDS = st.text() | st.lists(st.sampled_from(MARKUP), max_size=8).map("".join)


@given(WORDS)
@example("10. be brief")
@example("![x](http://example.invalid/p.png)")
def test_any_text_comes_back_from_markdown_as_typed(text):
    typed, line = values.one_line(text), markdown.escape_line(text)
    document = markdown.Document("# USER\n")
    document.set("Basic Info", ("Name",), markdown.escape(text))
    document.replace_section("Notes", [line, f"- {line}"])
    stored = markdown.Document(document.text())
    assert stored.get("Name") == (None if values.is_blank(typed) else typed)
    assert stored.get("Age") is None
    notes = [markdown.plain(markdown.unbulleted(each)) for each in stored.section("Notes")]
    assert notes == ([typed, typed] if typed else [""])
    unescaped = re.sub(r"\\.", "x", line)
    assert not re.search(r"[<\[*`|]|~.*~|&#?\w+;|^[#>+=-]|^\d+[.)]( |$)", unescaped)


def test_everyday_text_is_stored_without_escapes():
    text = "Mac & cheese (no_nuts) at 10:30, ~2.5 cups!"
    assert markdown.escape_line(text) == text


def test_one_failure_changes_none_of_several_files(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / "b").mkdir()
    with pytest.raises(CoachError, match="not a regular file"):
        writing.replace_files({tmp_path / "a": b"new", tmp_path / "b": b"new"})
    assert (tmp_path / "a").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b"]


def test_a_write_keeps_a_symlink_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    writing.write_file(link, b"new")
    assert (
        link.is_symlink() and real.read_bytes() == b"new" and real.stat().st_mode & 0o777 == 0o600
    )


@pytest.fixture
def store(tmp_path):
    yield JsonStore(tmp_path / "s.json", lambda document: document, dict)
    errors.take_warnings()


@pytest.mark.parametrize("damage", [b"", b'{"a":', b"\0" * 50, '{"a": "雨'.encode()[:-1]])
def test_a_damaged_store_is_set_aside_and_restored(store, damage):
    with store.editing():
        store.write({"a": 1})
    store.path.write_bytes(damage)
    assert store.read() == {"a": 1} == json.loads(store.path.read_text())
    assert store.path.with_name("s.json.damaged-1").read_bytes() == damage
    assert "restored" in errors.take_warnings()[0]


def test_a_damaged_store_with_no_copy_is_left_alone(store):
    store.path.write_text("{")
    with pytest.raises(CoachError) as raised:
        store.read()
    assert raised.value.code == "damaged_store"
    assert [path.read_text() for path in store.path.parent.iterdir()] == ["{"]


@pytest.mark.parametrize(("text", "encoding"), NOT_UNICODE)
def test_a_store_in_another_encoding_is_not_replaced_by_its_older_copy(store, text, encoding):
    store.write({"a": 1})
    store.path.write_bytes(f'{{"a": 2, "note": "{text}"}}\r\n'.encode(encoding))
    before = {path: path.read_bytes() for path in store.path.parent.iterdir()}
    for opening in (store.read, store.editing().__enter__):
        with pytest.raises(CoachError, match="iconv") as raised:
            opening()
        assert raised.value.code == "invalid_encoding"
    assert {path: path.read_bytes() for path in store.path.parent.iterdir()} == before


def test_the_next_edit_finishes_a_write_that_was_killed_between_its_renames(store):
    store.write({"a": 1})
    store.path.write_text('{"a": 2}')
    store.path.with_name(".s.json.bak.tmp").write_text('{"a": 2}')
    with store.editing() as value:
        assert value == {"a": 2} == json.loads(store.copy.read_text())
    assert sorted(store.path.parent.iterdir()) == [store.path, store.copy]


@pytest.mark.parametrize("is_supported", [True, False])
def test_macos_is_asked_to_empty_the_disks_cache(tmp_path, monkeypatch, is_supported):
    calls = []

    def full_sync(_, command):
        calls.append(command)
        if not is_supported:
            raise OSError(errno.ENOTSUP, "Not on this file system")

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", full_sync)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("fsync"))
    writing.write_file(tmp_path / "a", b"new")
    assert calls == ([51] if is_supported else [51, "fsync"]) * 2  # The file, then its folder.


@pytest.mark.parametrize("size", [0, 1, 100_000, 100_001])
def test_a_pipe_has_no_size_and_is_read_whole_up_to_the_limit(tmp_path, size):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=(b"x" * size,))
    writer.start()
    if size > 100_000:
        with pytest.raises(CoachError, match="larger than"):
            reading.read_bytes(pipe, 100_000)
    else:
        assert reading.read_bytes(pipe, 100_000) == b"x" * size
    writer.join()


def test_a_kill_between_the_two_renames_leaves_the_file_newer_than_its_copy(tmp_path, monkeypatch):
    store, rename = JsonStore(tmp_path / "a.json", list, list), os.replace
    store.write([1])

    def rename_once(*paths):
        rename(*paths)
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", rename_once)
    with pytest.raises(KeyboardInterrupt):
        store.write([1, 2])
    assert (store.load(store.path), store.load(store.copy)) == ([1, 2], [1])
