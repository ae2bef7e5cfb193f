"""The text of each weigh-in in a table."""

from __future__ import annotations

import re
from collections.abc import Iterator

from coachkit.command.errors import CoachError, shown
from weight_log.importing import amounts, dates, headings, hints, tables
from weight_log.importing.layout import Layout, Series, names_weight
from weight_log.importing.rows import Found, Row, Skip
from weight_log.importing.sections import sections


def _when(row: Row, series: Series) -> str:
    return " ".join(row.at(column) for column in series.date).strip()


def _amount(row: Row, series: Series, layout: Layout) -> str:
    amount, following = amounts.without_remark(row.at(series.weight)), row.at(series.weight + 1)
    if series.pounds is not None and amount:
        return f"{amount} st {row.at(series.pounds) or 0}"
    header = layout.section.header
    if amount.isdigit() and re.fullmatch(r"\d{1,3} ?[^\W\d]*", following):
        # A decimal comma with no quotes around it splits 82,4 into two cells.
        if header and not any(header[series.weight + 1 :]):
            return f"{amount},{following}" if len(row.cells) > len(header) else amount
        in_notes = headings.read("".join(header[series.weight + 1 :][:1])).kind == "note"
        if header and (len(row.cells) > len(header) or (in_notes and following.isdigit())):
            raise CoachError(f"the weight may be {amount} or {amount},{following}; quote it.")
    return amount


def _unit(row: Row, series: Series, layout: Layout) -> str:
    beside = headings.unit_named(row.at(series.weight + 1)) if series.pounds is None else ""
    stated = row.at(layout.unit)
    in_metric = headings.read(row.at(layout.metric)).unit
    if series.unit and not beside:
        return series.unit
    return beside or headings.unit_named(stated) or in_metric or stated


def _run(layout: Layout, series: Series, taken: set[int]) -> Iterator[Found | Skip]:
    """`taken` holds the lines that the previous series gave a weight for."""
    time_column = layout.time_column(series)
    clues = (hints.likely_unit(layout), hints.date_order(layout, series), layout.is_own_export)
    day = ""
    rows = layout.section.rows
    for row, after in zip(rows, [*rows[1:], Row(0, [])]):
        when, of_day = _when(row, series), dates.clock_text(row.at(time_column))
        # Garmin gives the date a row of its own, and people leave it out of a day's second row.
        if dates.is_written_time(when):
            when, of_day = "", dates.clock_text(when)
        day = when or day
        if series.same_as_before and row.line in taken:
            continue
        if layout.metric is not None and not names_weight(row.at(layout.metric)):
            yield Skip(row.line, f"{shown(row.at(layout.metric))} is not a body weight.")
            continue
        try:
            amount = _amount(row, series, layout)
        except CoachError as error:
            yield Skip(row.line, str(error))
            continue
        if amounts.is_missing(amount):
            if not (when and dates.is_written_time(_when(after, series))):
                yield Skip(row.line, "no weight.")
        elif not (when or (of_day and day)):
            yield Skip(row.line, "no date.")
        else:
            taken.add(row.line)
            stamp = f"{_without_midnight(day)} {of_day}" if of_day else day
            person = series.person or row.at(layout.person)
            unit = _unit(row, series, layout)
            yield Found(
                row.line, stamp if dates.moments(stamp) else day, amount, unit, person, *clues
            )


def _without_midnight(day: str) -> str:
    return re.sub(r"[ T]0?0:00(:00)?$", "", day)


def _layouts(rows: list[Row], person: str | None) -> tuple[list[Layout], list[Layout]]:
    """The sections to read, and the others."""
    every = [Layout(section, person) for section in sections(rows) if section.rows]
    headed = [layout for layout in every if layout.series and layout.section.header]
    chosen = [each for each in headed if each.sure] or headed or [e for e in every if e.series]
    return chosen, [layout for layout in every if layout not in chosen]


def from_table(rows: list[Row], person: str | None) -> Iterator[Found | Skip]:
    """Columns that nothing marks as weights are read only if `person` names one."""
    layouts, others = _layouts(rows, person)
    if not (layouts and layouts[0].sure):
        turned, _ = _layouts(tables.transposed(rows), person)
        if turned and turned[0].sure:
            layouts, others = turned, []
    if not layouts:
        raise CoachError(
            "--file has no table of dates and weights. It needs a heading row such as "
            "Date,Weight (kg), with a weigh-in on each row under it.",
            "no_weights_found",
        )
    if not layouts[0].sure and person is None:
        names = list(dict.fromkeys(each.person for layout in layouts for each in layout.series))
        raise CoachError(
            f"No column of --file is headed Weight. If one of {', '.join(map(shown, names[:20]))} "
            "holds this person's weights, name it with --person.",
            "no_weights_found",
        )
    for row in (row for layout in others for row in layout.section.rows):
        if any(map(dates.is_written_date, row.cells)) and any(map(amounts.is_amount, row.cells)):
            yield Skip(row.line, "not under a heading for weight.")
    for layout in layouts:
        taken: set[int] = set()
        for series in layout.series:
            yield from _run(layout, series, taken)
