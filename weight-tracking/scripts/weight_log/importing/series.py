"""Reading a table row by row, once its columns are known."""

from __future__ import annotations

import re
from collections.abc import Iterator

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values
from coachkit.tables import dates, headings
from coachkit.tables.cells import Row
from coachkit.tables.headings import names_weight
from coachkit.tables.import_report import Aside, Skip
from weight_log.importing import hints, refusals, weight_cells
from weight_log.importing.layout import Layout, Series
from weight_log.importing.rows import Found

_NO_WEIGHT = "no weight."


def _amount(row: Row, series: Series, layout: Layout) -> str:
    amount = weight_cells.without_remark(row.at(series.weight))
    following = row.at(series.weight + 1)
    if series.pounds is not None and amount:
        return f"{amount} st {row.at(series.pounds) or 0}"
    header = layout.section.header
    if header and amount.isdigit() and re.fullmatch(r"\d{1,3} ?[^\W\d]*", following):
        # A decimal comma with no quotes around it splits 82,4 into two cells.
        overflows, later_labels = len(row.cells) > len(header), header[series.weight + 1 :]
        if not any(later_labels):
            return f"{amount},{following}" if overflows else amount
        if overflows or (headings.read(later_labels[0]).kind == "note" and following.isdigit()):
            raise CoachError(f"the weight may be {amount} or {amount},{following}; quote it.")
    return amount


def _unit(row: Row, series: Series, layout: Layout) -> str:
    """A row's own unit outranks the heading's."""
    beside = row.at(series.weight + 1) if series.pounds is None else ""
    stated = row.at(layout.unit)
    own = headings.unit_named(beside)
    if not own and len(layout.series) == 1:
        own = headings.unit_named(stated)
    in_metric = headings.read(row.at(layout.metric)).unit
    return own or series.unit or headings.unit_named(stated) or in_metric or stated


def _left_out(layout: Layout) -> dict[int, str]:
    """The lines that the table itself marks as no weigh-in, each with the reason."""
    reasons: dict[int, str] = {}
    for column, meaning in enumerate(layout.meanings):
        cells = ((row.line, row.at(column)) for row in layout.section.rows)
        if column == layout.metric:
            others = ((n, cell) for n, cell in cells if not names_weight(cell))
            reasons |= {n: f"{shown(cell)} is not a body weight." for n, cell in others}
        elif headings.says(layout.labels[column], headings.DELETED) and meaning.kind != "weight":
            marked = (n for n, cell in cells if not headings.says_no(cell))
            reasons |= dict.fromkeys(marked, "marked as deleted.")
        elif "".join(headings.words_of(layout.labels[column])) in headings.KEPT:
            marked = (
                n for n, cell in cells if not values.is_blank(cell) and headings.says_no(cell)
            )
            reasons |= dict.fromkeys(marked, "marked as deleted.")
        elif meaning.kind in ("", "metric", "note"):
            marks = ((n, cell) for n, cell in cells if headings.marks_no_weigh_in(cell))
            reasons |= {n: f"marked as {values.fold(cell)}." for n, cell in marks}
    return reasons


def _stamps(layout: Layout, series: Series) -> Iterator[str]:
    """Each row's date and time.

    Garmin gives the date a row of its own, and people leave it out of a day's second row.
    """
    time_column, day = layout.time_column(series), ""
    for row in layout.section.rows:
        when, of_day = " ".join(map(row.at, series.date)).strip(), row.at(time_column)
        half = "" if time_column is None else row.at(time_column + 1)
        if values.fold(half).replace(".", "") in ("am", "pm") and of_day[-1:].isdigit():
            of_day += f" {half}"
        if dates.is_written_time(when):
            when, of_day = "", when
        day, of_day = when or day, dates.clock_text(of_day)
        if not (day and of_day):
            yield when
            continue
        timed = f"{re.sub(r'[ T]0?0:00(:00)?$', '', day)} {of_day}"
        yield day if dates.moments(day) and not dates.moments(timed) else timed


def _run(layout: Layout, series: Series, left_out: dict[int, str]) -> Iterator[Found | Skip]:
    zone, zone_column = hints.clock_zone(layout, series), hints.zone_column(layout)
    likely_unit, order = hints.likely_unit(layout), hints.date_order(layout, series)
    sample = refusals.sample(layout)
    for row, when in zip(layout.section.rows, _stamps(layout, series)):
        try:
            amount = _amount(row, series, layout)
        except CoachError as error:
            yield Skip(row.line, str(error))
            continue
        if row.line in left_out:
            yield Aside(row.line, left_out[row.line])
        elif weight_cells.is_missing(amount):
            if re.search(r"\d", "".join(row.cells)):
                yield Aside(row.line, _NO_WEIGHT)
        elif not when:
            yield Skip(row.line, "no date.")
        else:
            yield Found(
                row.line,
                when,
                amount,
                _unit(row, series, layout),
                series.person or row.at(layout.person),
                likely_unit,
                order,
                local_offset=layout.is_own_export,
                utc=zone == "utc",
                zone=row.at(zone_column) if zone in ("", "utc") else zone,
                sample=sample,
            )


def read(layout: Layout) -> list[Found | Skip]:
    """Each series of the table. A blank beside a weight, or above a time, is no skipped row."""
    left_out, rows, results = _left_out(layout), layout.section.rows, []
    taken: set[int] = set()
    for series in layout.series:
        for each in _run(layout, series, left_out):
            if not (series.same_as_before and each.line in taken):
                results.append(each)
                if isinstance(each, Found):
                    taken.add(each.line)
    column = layout.series[0].date[0]
    taken |= {a.line for a, b in zip(rows, rows[1:]) if dates.is_written_time(b.at(column))}
    return [each for each in results if each.line not in taken or each[1:] != (_NO_WEIGHT,)]
