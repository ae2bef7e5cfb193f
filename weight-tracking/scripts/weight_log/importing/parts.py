"""Choosing among the tables of one file: a workbook's sheets, or the lists in JSON."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values
from weight_log.importing import extract, headings, refusals
from weight_log.importing.layout import names_weight
from weight_log.importing.rows import Flags, Found, Row, Skip


def is_about_weight(name: str) -> bool:
    return any(map(names_weight, headings.words_of(name)))


def listing(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(map(shown, listed[:20])) + ", …" * (len(listed) > 20)


def placed(
    results: Iterable[Found | Skip], file: str = "", sheet: str = ""
) -> Iterator[Found | Skip]:
    """The results, marked with the file or the sheet that they come from."""
    for each in results:
        if isinstance(each, Found):
            yield each._replace(file=file) if file else each._replace(sheet=sheet)
        else:
            yield Skip(each.line, f"{file or sheet}: {each.reason}")


def _asked_for(sheets: dict[str, list[Row]], wanted: str) -> list[Row]:
    numbered = {str(number): rows for number, rows in enumerate(sheets.values(), 1)}
    known = numbered | {values.fold(name): rows for name, rows in sheets.items()}
    if values.fold(wanted) not in known:
        message = f"--sheet must be one of {listing(sheets)}, not {shown(wanted)}."
        raise CoachError(message, "sheet_not_found")
    return known[values.fold(wanted)]


def _has_figures(row: Row) -> bool:
    return len(re.findall(r"\d+(?:[.,]\d+)?", " ".join(row.cells))) > 1


def read(
    sheets: dict[str, list[Row]], person: str | None, flags: Flags, strict: bool
) -> list[Found | Skip]:
    """The weigh-ins of the sheet that is asked for, or of every sheet that is plainly of them."""
    if flags.sheet:
        return list(extract.from_table(_asked_for(sheets, flags.sheet), person, flags))
    dated = {name: rows for name, rows in sheets.items() if any(map(_has_figures, rows))}
    if len(dated) < 2:
        rows = max((dated or sheets).values(), key=len, default=[])
        return list(extract.from_table(rows, person, flags, strict))
    results: list[Found | Skip] = []
    for name, rows in dated.items():
        found: Iterable[Found | Skip] = []
        with suppress(CoachError):
            if not headings.is_another_topic(name):
                found = list(extract.from_table(rows, person, flags, not is_about_weight(name)))
        results += placed(found or extract.unread(rows, "not read without --sheet."), sheet=name)
    if not any(isinstance(each, Found) for each in results):
        name = max(dated, key=lambda each: len(dated[each]))
        raise CoachError(
            f"No table of --file is plainly of weights. Choose one of {listing(dated)} with "
            f"--sheet. {shown(name)} starts: {' '.join(map(refusals.shown_row, dated[name][:2]))}",
            "no_weights_found",
        )
    return results
