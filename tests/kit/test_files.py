"""Tolerant reading, safe writing and the JSON store."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coachkit.command import errors
from coachkit.command.errors import CoachError
from coachkit.files import reading, writing
from coachkit.files.store import JsonStore


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"]
)
def test_encodings_and_line_ends(encoding):
    assert (
        reading.decode("- Name: 小雨\r\n- 身高：163\r".encode(encoding), "x")
        == "- Name: 小雨\n- 身高：163\n"
    )


@pytest.mark.parametrize("text", ["Name: Müller — José", "Größe;Gewicht"])
def test_windows_1252(text):
    assert reading.decode(text.encode("cp1252"), "x") == text


def test_damaged_utf8_is_not_taken_for_another_encoding():
    with pytest.raises(CoachError, match="not readable text"):
        reading.decode("你的减脂计划和目标".encode() + b"\xff", "x")


def test_json_in_a_markdown_fence():
    assert reading.parse_json(b'```json\r\n{"a": 1}\r\n```\r\n', "x") == {"a": 1}


def test_nesting_stops_at_64_levels():
    assert reading.parse_json(b"[" * 64 + b"]" * 64, "x")
    with pytest.raises(CoachError, match="deeper than 64"):
        reading.parse_json(b"[" * 65 + b"]" * 65, "x")


@given(st.binary(max_size=40) | st.text('{}[]":,1e\\u ', max_size=20).map(str.encode))
def test_any_bytes_are_json_or_an_error(data):
    with suppress(CoachError):
        document = reading.parse_json(data, "x")
        assert json.dumps(document) == json.dumps(
            json.loads(reading.decode(data, "x").strip("\x1a"))
        )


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


@pytest.mark.parametrize("damage", [b"", b'{"a":', b"\0" * 50])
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
