"""Refusing a table in words from which the caller can finish the job."""

from __future__ import annotations

from coachkit.command.errors import CoachError
from coachkit.tables import dates
from coachkit.tables.cells import numbered, shown_row
from coachkit.tables.import_report import Skip
from weight_log.importing import weight_cells
from weight_log.importing.layout import Layout
from weight_log.importing.rows import Flags


def sample(layout: Layout) -> str:
    """A table's headings and a row, with the numbers that the column flags take."""
    header, rows = layout.section.header, layout.section.rows[:50]
    with_figures = (
        n for n, row in enumerate(rows) if any(map(weight_cells.is_amount, row.cells[1:]))
    )
    place = next(with_figures, min(1, len(rows) - 1))
    header = header or (rows[place - 1].cells if place else [])
    text = f"Headings: {numbered(header)}. {shown_row(rows[place])}"
    return text if text.isascii() else f"{text} If that is garbled, add --encoding."


def _needs(layout: Layout, flags: Flags) -> list[str]:
    needs = []
    if not layout.dates:
        if flags.date_column or flags.date_format:
            needs.append("Correct --date-column or --date-format: no column fits.")
        elif any(dates.moments(cell) for cells in layout.cells for cell in cells[:5]):
            needs.append("Name the column with the dates of weighing with --date-column.")
        else:
            needs.append("Describe the dates with --date-format, such as %y%m%d, or --date-column.")
    if flags.weight_column:
        needs += [] if layout.has_weights else ["Correct --weight-column: no column is so called."]
    elif not layout.has_weights or layout.dates:
        person = " (or --person, if it is headed by their name)" if layout.section.header else ""
        needs.append(f"If a column holds body weights, name it with --weight-column{person}.")
    return needs


def no_table(layouts: list[Layout], flags: Flags, skipped: list[Skip]) -> CoachError:
    parts = ["--file has no table of dates and weights that can be read."]
    parts += [f"Line {skip.line}: {skip.reason}" for skip in skipped[:1]]
    if layouts:
        likeliest = max(layouts, key=lambda each: (bool(each.series), len(each.section.rows)))
        parts += [*_needs(likeliest, flags), sample(likeliest)]
    return CoachError(" ".join(parts), "no_weights_found")
