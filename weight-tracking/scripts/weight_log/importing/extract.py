"""The text of each weigh-in in a table."""

from __future__ import annotations

import re
from collections.abc import Iterator

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values
from weight_log.importing import amounts, dates, diary, headings, hints, refusals, tables
from weight_log.importing.layout import Layout, Series, names_weight
from weight_log.importing.rows import NO_FLAGS, Flags, Found, Note, Row, Skip
from weight_log.importing.sections import DATE_KINDS, Section, sections

_NO_WEIGHT = "no weight."
_NOT_SO = re.compile(r"false?o?|faux|falsch|0(\.0)?|no?|non|nein|否")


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


def _deleted(layout: Layout) -> set[int]:
    """The lines that an app keeps in its export after the person has deleted them."""
    lines = set()
    for column, label in enumerate(layout.labels):
        cells = ((row.line, values.fold(row.at(column))) for row in layout.section.rows)
        if headings.says(label, headings.DELETED) and layout.meanings[column].kind != "weight":
            lines |= {
                n for n, cell in cells if not (values.is_blank(cell) or _NOT_SO.fullmatch(cell))
            }
        elif layout.keys[column] in ("status", "state", "estado", "状态", "狀態"):
            lines |= {n for n, cell in cells if headings.says(cell, headings.DELETED)}
    return lines


def _run(layout: Layout, series: Series, taken: set[int]) -> Iterator[Found | Skip]:
    """`taken` holds the lines that the previous series gave a weight for."""
    time_column, zone_column = layout.time_column(series), hints.zone_column(layout)
    zone = hints.clock_zone(layout, [n for n in (*series.date, time_column) if n is not None])
    clues = hints.likely_unit(layout), hints.date_order(layout, series), layout.is_own_export
    rows, deleted, sample, day = layout.section.rows, _deleted(layout), refusals.sample(layout), ""
    for row, after in zip(rows, [*rows[1:], Row(0, [])]):
        when, of_day = _when(row, series), dates.clock_text(row.at(time_column))
        # Garmin gives the date a row of its own, and people leave it out of a day's second row.
        if dates.is_written_time(when):
            when, of_day = "", dates.clock_text(when)
        day = when or day
        if series.same_as_before and row.line in taken:
            continue
        try:
            if row.line in deleted:
                raise CoachError("marked as deleted.")
            if layout.metric is not None and not names_weight(row.at(layout.metric)):
                raise CoachError(f"{shown(row.at(layout.metric))} is not a body weight.")
            amount = _amount(row, series, layout)
        except CoachError as error:
            yield Skip(row.line, str(error))
            continue
        if amounts.is_missing(amount):
            heads_a_day = when and dates.is_written_time(_when(after, series))
            if not heads_a_day and re.search(r"\d", "".join(row.cells)):
                yield Skip(row.line, _NO_WEIGHT)
        elif not (when or (of_day and day)):
            yield Skip(row.line, "no date.")
        else:
            taken.add(row.line)
            stamp = f"{re.sub(r'[ T]0?0:00(:00)?$', '', day)} {of_day}" if of_day else day
            if of_day and dates.moments(day) and not dates.moments(stamp):
                stamp = day  # It has a time of its own.
            unit, person = _unit(row, series, layout), series.person or row.at(layout.person)
            place = zone if zone not in ("", "utc") else row.at(zone_column)
            yield Found(
                row.line, stamp, amount, unit, person, *clues, zone == "utc", place, sample=sample
            )


def _is_plain(layout: Layout) -> bool:
    """Whether headings alone say that this is a table of dates and body weights."""
    first = layout.series[0]
    date, weight = layout.meanings[first.date[0]], layout.meanings[first.weight]
    is_body = weight.named or weight.unit != headings.GRAMS
    weighed = weight.kind == "weight" and weight.extra in ("", "average") and is_body
    long = layout.metric is not None and any(
        names_weight(row.at(layout.metric)) for row in layout.section.rows
    )
    return date.kind in (*DATE_KINDS, "year") and (weighed or long)


def _is_off_topic(section: Section) -> bool:
    return any(headings.opens_another_topic(row.at(0)) for row in section.above[-1:])


def _chosen(every: list[Layout], flags: Flags, strict: bool) -> list[Layout]:
    """The sections to read."""
    found = [layout for layout in every if layout.series and not _is_off_topic(layout.section)]
    if strict and not (flags.weight_column and not flags.weight_column.isdigit()):
        return [layout for layout in found if layout.sure and _is_plain(layout)]
    headed = [layout for layout in found if layout.section.header]
    if flags.weight_column and flags.weight_column.isdigit():  # It counts one table's columns.
        return [each for each in headed if each.labels == headed[0].labels] or found
    return [layout for layout in headed if layout.sure] or headed or found


def _layouts(rows: list[Row], person: str | None, flags: Flags) -> list[Layout]:
    headless, *headed = sections(rows, flags.columns)
    headless.rows[:] = [row for row in headless.rows if headings.read(row.at(0)).kind != "decoy"]
    return [Layout(each, person, flags) for each in (headless, *headed) if each.rows]


def _from_layouts(layouts: list[Layout]) -> Iterator[Found | Skip]:
    for layout in layouts:
        taken: set[int] = set()
        results = [each for series in layout.series for each in _run(layout, series, taken)]
        # A blank beside a weight, in a table with several columns of them, is no skipped row.
        for each in results:
            if not (each.line in taken and each == Skip(each.line, _NO_WEIGHT)):
                yield each


def _from_notes(notes: list[Row], rows: list[Row], layouts: list[Layout]) -> Iterator[Found | Skip]:
    around = [row for row in rows if not notes[0].line < row.line < notes[-1].line]
    units = [layout.series[0].unit or hints.likely_unit(layout) for layout in layouts]
    unit = units[0] if units else hints.unit_around([], around)
    sample = refusals.shown_row(Row(notes[0].line, notes[0].cells[:2]))
    for line, (when, amount, order) in notes:
        found = Found(line, when, amount, likely_unit=unit, order=order, sample=sample)
        yield found if when else Skip(line, "no date.")


def unread(rows: list[Row], reason: str) -> list[Skip]:
    """The rows that hold a date and a number."""
    return [Skip(row.line, reason) for row in rows if diary.holds_date_and_number(row.cells)]


def from_table(
    rows: list[Row], person: str | None, flags: Flags = NO_FLAGS, strict: bool = False
) -> Iterator[Found | Skip]:
    """Columns that nothing marks as weights are read only if a flag or `person` names one.

    `strict` is for one table among many, which is read only if its headings leave no doubt.
    """
    notes: list[Row] = [row for row in rows if isinstance(row, Note)]
    rows = [row for row in rows if not isinstance(row, Note)]
    every = _layouts(rows, person, flags)
    layouts = _chosen(every, flags, strict)
    if not (layouts and layouts[0].sure) and not strict:
        turned = _chosen(_layouts(tables.transposed(rows), person, flags), flags, strict)
        if turned and turned[0].sure and turned[0].section.header:
            layouts, rows = turned, rows[tables.ROWS_TRANSPOSED :]
        elif person is None:
            layouts = []
    results = list(_from_layouts(layouts))
    if notes and (layouts or not strict):
        results += _from_notes(notes, rows, layouts)
    if not any(isinstance(each, Found) for each in results):
        raise refusals.no_table(every, flags, [each for each in results if isinstance(each, Skip)])
    seen = {each.line for each in results}
    yield from results
    yield from unread([row for row in rows if row.line not in seen], "not given as a body weight.")
