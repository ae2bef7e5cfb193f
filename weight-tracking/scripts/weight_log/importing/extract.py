"""The text of each weigh-in among a file's rows, and the reason for each row that is none."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from coachkit.command.errors import shown, warn
from coachkit.tables import dates, headings
from coachkit.tables.cells import Row, listing
from coachkit.tables.headings import DATE_KINDS, names_weight
from coachkit.tables.import_report import Aside, Skip
from weight_log.importing import diary, refusals, series, tables, weight_cells
from weight_log.importing.layout import Layout
from weight_log.importing.rows import NO_FLAGS, Flags, Found
from weight_log.importing.sections import (
    opens_a_table,
    says_something_else,
    sections,
    warn_of_title,
)


def _weight_heading(layout: Layout) -> headings.Heading:
    return layout.meanings[layout.series[0].weight]


def _is_plain(layout: Layout) -> bool:
    """Whether headings alone say that this is a table of dates and body weights."""
    date, weight = layout.meanings[layout.series[0].date[0]], _weight_heading(layout)
    is_dated = date.kind in (*DATE_KINDS, "year") or "mydate" in layout.names
    is_body = weight.named or weight.unit != headings.GRAMS
    weighed = weight.kind == "weight" and weight.extra in ("", "average") and is_body
    long = layout.metric is not None and any(
        names_weight(row.at(layout.metric)) for row in layout.section.rows
    )
    return is_dated and (weighed or long)


def _has_one_row_of_weights(turned: Layout) -> bool:
    """Several that are headed alike are the weeks of a calendar, whose dates stand elsewhere."""
    label = turned.labels[turned.series[0].weight]
    return turned.sure and bool(turned.section.header) and turned.labels.count(label) == 1


def _titled_otherwise(found: list[Layout]) -> list[Layout]:
    """Those titled as something else, if another is the first or is titled as weight."""
    titled = [each for each in found if [len(row.cells) for row in each.section.above[-1:]] == [1]]
    others = [each for each in titled if says_something_else(each.section.title)]
    logs = (each for each in found if each not in others)
    has_log = any(each is found[0] or headings.is_about_weight(each.section.title) for each in logs)
    return others if has_log else []


def _layouts(rows: list[Row], person: str | None, flags: Flags) -> list[Layout]:
    return [Layout(each, person, flags) for each in sections(rows, flags.columns) if each.rows]


def _chosen(every: list[Layout], flags: Flags, strict: bool) -> list[Layout]:
    """The tables to read."""
    found = [layout for layout in every if layout.series]
    found[1:] = [each for each in found[1:] if not headings.marks_no_weigh_in(each.section.title)]
    for layout in [] if flags.weight_column else _titled_otherwise(found):
        if layout.sure and _is_plain(layout):
            warn_of_title(layout.section.title)
        layout.sure = False  # So the whole table is one entry of `skipped`.
        found.remove(layout)
    headed = [layout for layout in found if layout.section.header]
    if not flags.weight_column and any(map(_is_plain, headed)):
        # Beside a table of body weights, figures that merely have a unit are something else.
        headed = [
            each
            for each in headed
            if each.metric is not None or _weight_heading(each).kind == "weight"
        ]
    if strict and not (flags.weight_column and not flags.weight_column.isdigit()):
        return [layout for layout in found if layout.sure and _is_plain(layout)]
    if flags.weight_column and flags.weight_column.isdigit():  # It counts one table's columns.
        return [each for each in headed if each.labels == headed[0].labels] or found
    return [layout for layout in headed if layout.sure] or headed or found


def _warn_of_unknown_heading(layout: Layout) -> None:
    column = layout.series[0].weight
    if layout.meanings[column].extra not in ("", "average") and not layout.series[0].person:
        label = shown(layout.labels[column])
        warn(f"{label} was taken for the body weight. If it is not, use --weight-column.")


def _loose(rows: list[Row]) -> list[Row]:
    """The rows that stand in no table: undivided, or above the first heading."""
    start = next((row.line for row in rows[:1000] if opens_a_table(row)), 0)
    return [row for row in rows if row.line < start or len(row.cells) == 1]


def _holds_date_and_number(cells: list[str]) -> bool:
    figures = sum(bool(dates.moments(cell) or weight_cells.is_amount(cell)) for cell in cells[:60])
    if figures > 1 and (any(map(dates.is_written_date, cells)) or dates.moments(cells[0])):
        return True
    day, rest = diary.split_date(" ".join(cells))
    return bool(day and re.search(r"\d", re.sub(r"\d\d?(:\d\d)+", "", rest)))


def unread(rows: Iterable[Row], reason: str) -> Iterator[Skip]:
    """The rows that hold a date and a number."""
    return (Skip(row.line, reason) for row in rows if _holds_date_and_number(row.cells))


def as_one(rows: list[Row], reason: str) -> list[Skip]:
    """One entry for a whole table, if it has a date and a number."""
    first = next(unread(rows, reason), None)
    return [Aside(first.line, f"{reason}.")] if first else []


def from_table(
    rows: list[Row], person: str | None, flags: Flags = NO_FLAGS, strict: bool = False
) -> Iterator[Found | Skip]:
    """Columns that nothing marks as weights are read only if a flag or `person` names one.

    `strict` is for one table among many, which is read only if its headings leave no doubt.
    """
    wanted = list(diary.on_topic(rows))
    notes = {} if flags.say_where else {each.line: each for each in diary.read(_loose(wanted))}
    tabled = [row for row in wanted if row.line not in notes]
    every = _layouts(tabled, person, flags)
    layouts = _chosen(every, flags, strict)
    if not (layouts and layouts[0].sure) and not strict:
        turned = _chosen(_layouts(tables.transposed(tabled), person, flags), flags, strict)
        if turned and _has_one_row_of_weights(turned[0]):
            layouts, rows, every = turned, tabled[tables.ROWS_TRANSPOSED :], turned
        elif person is None:
            layouts = []
    results = [each for layout in layouts for each in series.read(layout)]
    if layouts or not strict:
        results += notes.values()
    if not any(isinstance(each, Found) for each in results):
        raise refusals.no_table(every, flags, [each for each in results if isinstance(each, Skip)])
    if layouts and not (flags.weight_column or person):
        _warn_of_unknown_heading(layouts[0])
    seen = {each.line for each in results}
    yield from results
    for layout in every:
        lines = {row.line for row in layout.section.rows}
        weighs = layout.sure and any(each.kind == "weight" for each in layout.meanings)
        above, header, its_rows = layout.section
        names = header or [cell for row in above for cell in row.cells]
        title = layout.section.title
        if (layout.has_weights and not layout.sure) or headings.says(title, headings.LIFTS):
            names = [title]  # Its headings would not tell why it is left out.
        if names and not weighs and seen.isdisjoint(lines):
            yield from as_one(
                its_rows, f"a table that is not of body weights: {listing(names[:4])}"
            )
            seen |= lines
    yield from unread((row for row in rows if row.line not in seen), "not given as a body weight.")
