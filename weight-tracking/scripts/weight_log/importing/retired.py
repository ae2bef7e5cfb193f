"""Names of earlier releases that the importer no longer calls."""

from __future__ import annotations

from weight_log.importing import records
from weight_log.importing.rows import Row


def from_json(data: bytes, name: str) -> list[Row]:
    """The longest table in a JSON document."""
    return max(records.sheets(data, name).values(), key=len)
