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
_FENCED = rb"(?s)(?:\xef\xbb\xbf)?\s*```[^\n]*\n(.*)```"


def copy_of(path: Path) -> Path:
    """Where a file's second copy is kept."""
    return path.with_name(f"{path.name}.bak")


def _not_unicode(name: object, error: UnicodeDecodeError) -> CoachError:
    return CoachError(
        f"{name} is not UTF-8 or UTF-16 text (byte {error.start}), so it was left untouched. "
        "GBK, Big5 and Windows-1252 cannot be told apart safely: save it as UTF-8, or name the "
        "one that it is in, as in `iconv -f GBK -t UTF-8 OLD > NEW`.",
        "invalid_encoding",
    )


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
    data = read_bytes(path) if path.exists() else b""
    try:
        text = data.decode(json.detect_encoding(data))  # Unicode in any form, as for JSON.
    except UnicodeDecodeError as error:
        raise _not_unicode(path, error) from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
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

    data = data.rstrip(b"\x1a")
    if b"```" in data and (fenced := re.match(_FENCED, data)):
        data = fenced[1] + data[fenced.end() :]  # As a model writes it.
    try:
        document = json.loads(data, object_pairs_hook=checked_object)
        if data.count(b"[") + data.count(b"{") <= NESTING_LIMIT or not _too_deep(document):
            return document
    except RecursionError:
        pass
    except ValueError as error:
        # A whole document in another encoding is not damaged, as one cut inside a character is.
        body = data.removeprefix(codecs.BOM_UTF8).strip()
        if isinstance(error, UnicodeDecodeError) and body[:1] + body[-1:] in (b"{}", b"[]"):
            raise _not_unicode(name, error) from None
        cause = error if body else "it is empty"
        raise CoachError(f"{name} is not valid JSON: {cause}.", "invalid_json") from None
    raise CoachError(f"{name} nests deeper than {NESTING_LIMIT} levels.", "too_deep")


def read_input(path: str) -> Any:
    """The JSON that a caller passes as a file, or on stdin for `-`."""
    name = "stdin" if path == "-" else path
    return parse_json(read_bytes(path, INPUT_LIMIT), name, unique_keys=True)
