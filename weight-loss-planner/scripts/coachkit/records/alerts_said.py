"""`data/alerts-said.json`: the day on which each alert was last given to be said."""

from __future__ import annotations

from datetime import date

from coachkit.parsing import clock
from coachkit.records.store_kind import StoreKind, json_object


def _by_code(document: object) -> dict[str, date]:
    return {code: clock.parse_date(day, code) for code, day in json_object(document).items()}


KIND = StoreKind("alerts-said.json", _by_code)
