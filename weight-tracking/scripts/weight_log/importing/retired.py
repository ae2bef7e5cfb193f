"""Names of earlier releases that the importer no longer calls."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO

from coachkit.tables import apple_health, json_rows
from coachkit.tables.cells import Row
from weight_log.importing import source
from weight_log.importing.rows import Found


def from_json(data: bytes, name: str) -> list[Row]:
    """The longest table in a JSON document."""
    return max(json_rows.sheets(data, name).values(), key=len)


def scan(file: IO[bytes], size: int, head: bytes) -> Iterator[Found]:
    """The weigh-ins of an Apple Health export."""
    return map(source.from_health, apple_health.records(file, size, head, "weights", set()))
