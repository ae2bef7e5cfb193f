"""Choosing among a file's tables: a workbook's sheets, the lists in JSON, or a zip's members."""

from __future__ import annotations

import os
from collections.abc import Iterable

from coachkit.command.errors import CoachError, shown
from weight_log.importing import extract, headings, refusals
from weight_log.importing.layout import names_weight
from weight_log.importing.rows import Flags, Found, Row, Skip, Tables


def is_about_weight(title: str) -> bool:
    """Garmin and Cronometer keep weights among their "biometrics"."""
    return "biometrics" in title.lower() or any(map(names_weight, headings.words_of(title)))


def choose_one(names: Iterable[str], sample: str = "") -> CoachError:
    listed = refusals.listing(names)
    message = f"No table is plainly of weights. Choose one of {listed} with --sheet. {sample}"
    return CoachError(message.strip(), "no_weights_found")


def _read_one(name: str, rows: list[Row], person: str | None, flags: Flags) -> list[Found | Skip]:
    titles = os.path.basename(name).split(": ")
    unread = extract.unread(rows, "not read without --sheet.")
    if any(map(headings.is_another_topic, titles)):
        return list(unread)
    is_expected = is_about_weight(titles[-1])
    try:
        return list(extract.from_table(rows, person, flags, strict=not is_expected))
    except CoachError as error:
        return [Skip(0, str(error)), *unread] if is_expected else list(unread)


def read(tables: Tables, person: str | None, flags: Flags) -> list[Found | Skip]:
    """The weigh-ins of the only table, or of every one that is plainly of them."""
    if "" in tables:
        return list(extract.from_table(tables[""], person, flags))
    return [
        each._replace(part=name)
        if isinstance(each, Found)
        else Skip(each.line, f"{name}: {each.reason}")
        for name, rows in tables.items()
        for each in _read_one(name, rows, person, flags)
    ]


def none_is_plain(tables: Tables) -> CoachError:
    name = max(tables, key=lambda each: len(tables[each]))
    start = " ".join(map(refusals.shown_row, tables[name][:2]))
    return choose_one(tables, f"{shown(name)} starts: {start}")
