"""Text and JSON as people really save them, within the size limits."""

from __future__ import annotations

import codecs
import json
import re
import sys
from pathlib import Path
from typing import Any

from coachkit.command.errors import CoachError, shown

INPUT_LIMIT = 1024 * 1024
WORKSPACE_LIMIT = 20 * 1024 * 1024
LINE_LIMIT = 500_000
NESTING_LIMIT = 64

_MOST_REPEATS = 20


def sniff_encoding(data: bytes) -> str:
    """The encoding of a file, or of its opening bytes."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + len(data[:2000]) // 10:
        return "utf-16-le" if odd > even else "utf-16-be"
    if data.isascii() or data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd") - data.count("\ufffd".encode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    # UTF-8 with a few broken bytes is damaged, and must not pass for another encoding.
    if good >= 4 * bad:
        return "utf-8-sig"
    # Chinese takes two high bytes a character; European accents stand alone or inside words.
    runs = re.findall(rb"([A-Za-z]?)([\x80-\xff]+)(?=([A-Za-z]?))", data)
    paired = sum(len(run) for before, run, after in runs if run[1:] and not (before and after))
    return "gb18030" if 2 * paired > sum(len(run) for _, run, _ in runs) else "cp1252"


def decode(data: bytes, name: str) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, GBK or Windows-1252."""
    try:
        text = data.decode(sniff_encoding(data))
    except UnicodeDecodeError as error:
        message = f"{name} is not readable text at byte {error.start}; save it as UTF-8."
        raise CoachError(message, "invalid_encoding") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def too_large(name: object, limit: int) -> CoachError:
    return CoachError(f"{name} is larger than the limit of {limit // 2**20} MB.", "too_large")


def read_bytes(path: str | Path, limit: int = WORKSPACE_LIMIT) -> bytes:
    """A file's bytes, or stdin's for `-`."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise CoachError(f"{path} does not exist.", "file_not_found") from None
    except OSError as error:
        raise CoachError(f"{path} cannot be read: {error.strerror}.", "io_error") from None
    if len(data) > limit:
        raise too_large("stdin" if path == "-" else path, limit)
    return data


def read_text(path: Path) -> str:
    """A workspace file's text; empty if there is no such file."""
    text = decode(read_bytes(path), str(path)) if path.exists() else ""
    if text.count("\n") > LINE_LIMIT:
        raise CoachError(f"{path} is longer than the limit of {LINE_LIMIT:,} lines.", "too_large")
    return text


def _too_deep(data: object) -> bool:
    level: list[Any] = [data] if isinstance(data, (dict, list)) else []
    for _ in range(NESTING_LIMIT):
        level = [
            child
            for node in level
            for child in (node.values() if type(node) is dict else node)
            if type(child) is dict or type(child) is list
        ]
    return bool(level)


def parse_json(data: bytes, name: str, *, unique_keys: bool = False) -> Any:
    """A JSON document. NaN is let through, for the field that holds it to refuse by name.

    A key with two different values is refused with `unique_keys`. In a stored file both are
    kept, the later under the key with a space added, so that rewriting it loses neither.
    """

    def checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        if len(result) == len(pairs):
            return result
        result = {}
        for key, value in pairs:
            spaces = 0
            while result.setdefault(key + " " * spaces, value) not in [value]:  # NaN too.
                spaces += 1
                if unique_keys or spaces > _MOST_REPEATS:
                    message = f"{name} gives {shown(key)} twice; keep one."
                    raise CoachError(message, "duplicate_key")
        return result

    text = decode(data, name).rstrip("\x1a").strip()
    if text.startswith("```") and text.endswith("```"):  # As a model writes it.
        text = text[:-3].partition("\n")[2]
    try:
        document = json.loads(text, object_pairs_hook=checked_object)
        if not _too_deep(document):
            return document
    except RecursionError:
        pass
    except ValueError as error:
        cause = error if text else "it is empty"
        raise CoachError(f"{name} is not valid JSON: {cause}.", "invalid_json") from None
    raise CoachError(f"{name} nests deeper than {NESTING_LIMIT} levels.", "too_deep")


def read_input(path: str) -> Any:
    """The JSON that a caller passes as a file, or on stdin for `-`."""
    name = "stdin" if path == "-" else path
    return parse_json(read_bytes(path, INPUT_LIMIT), name, unique_keys=True)
