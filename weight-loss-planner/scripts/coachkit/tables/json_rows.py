"""JSON as rows of cells."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.tables import dates, headings
from coachkit.tables.cells import Row, Tables, check_length, row_of

_MOST_KEYS = 200


@lru_cache(maxsize=1024)
def _heading(key: str) -> str:
    return " ".join(headings.words_of(key))


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key} ")
        elif not isinstance(value, list):
            yield prefix + _heading(key), "" if value is None else str(value)


def _cells(record: object) -> dict[str, str]:
    if not isinstance(record, dict):
        return {}
    if record.get("dataTypeName") == "com.google.weight":  # A data point of Google Fit.
        listed = record.get("fitValue")
        point = _cells(listed[0]) if listed and isinstance(listed, list) else {}
        return {"date": str(record.get("startTimeNanos")), "kg": point.get("value fp val", "")}
    return dict(_fields(record))


def _lists(document: object, path: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Each list, or map from dates, with the keys that lead to it."""
    if isinstance(document, list):
        yield path, document
    elif isinstance(document, dict):
        dated = [
            {"date": key, **(value if isinstance(value, dict) else {"value": value})}
            for key, value in document.items()
            if dates.moments(key)
        ]
        if dated:
            yield path, dated
        else:
            for key, value in document.items():
                yield from _lists(value, f"{path}.{key}".lstrip("."))


def _table(listed: list[Any]) -> list[Row]:
    check_length(len(listed))
    if all(isinstance(record, list) for record in listed):
        return [row_of(n, list(map(str, cells))) for n, cells in enumerate(listed, 1)]
    records = list(map(_cells, listed))
    keys = list(dict.fromkeys(key for record in records for key in record))[:_MOST_KEYS]
    rows = ([each.get(key, "") for key in keys] for each in records)
    return [Row(0, keys), *(row_of(n, cells) for n, cells in enumerate(rows, 1))]


def sheets(data: bytes, name: str) -> Tables:
    """Each list of records as a table under their keys. A line is a place in the list."""
    try:
        document = reading.parse_json(data, name, unique_keys=True)
    except CoachError as error:
        lines = [line.strip() for line in data.splitlines() if line.strip()]
        if error.code != "invalid_json" or not all(line[:1] + line[-1:] == b"{}" for line in lines):
            raise
        check_length(len(lines))
        document = [reading.parse_json(line, name, unique_keys=True) for line in lines]
    found = {path: _table(listed) for path, listed in _lists(document) if listed}
    return found or {"": _table([document] if isinstance(document, dict) else [])}
