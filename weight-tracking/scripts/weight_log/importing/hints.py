"""What a table says of its date order, unit and zone in other ways than in its cells."""

from __future__ import annotations

import re

from coachkit.tables import dates, headings
from weight_log.importing.layout import UTC_WORDS, Layout, Series

# Some apps state no unit, but always export the same one. These columns give them away.
_FITBIT_ARCHIVE = {"logid", "weight", "date"}
_SAMSUNG = {"starttime", "timeoffset"}  # Its times are in UTC, and do not say so.
_ALWAYS_IN = (
    (_FITBIT_ARCHIVE, "lb"),
    ({"biceps", "caliper", "lbm", "visceralfat"}, "kg"),  # openScale.
    ({"fatrate", "bodywaterrate", "musclerate"}, "kg"),  # Zepp.
    (_SAMSUNG, "kg"),
    ({"weighttimestampgmt", "weightweight"}, headings.GRAMS),  # Garmin's archive.
    ({"timestampgmt", "weight", "samplepk"}, headings.GRAMS),  # Garmin Connect.
)
_ZONE_HEADING = re.compile(r"(time|utc|start)?(zone|tz|offset)+|zonahoraria|时区|時區")


def date_order(layout: Layout, series: Series) -> str:
    """The order that a heading such as "Date (DD/MM/YYYY)" or the app's layout states."""
    label = headings.plain(layout.labels[series.date[0]])
    if stated := dates.order_stated(label) or ("mdy" if layout.names >= _FITBIT_ARCHIVE else ""):
        return stated
    # Where the decimal mark is a comma or the heading is "Datum", 01.04.2026 is in April.
    cells = filter(dates.moments, layout.cells[series.date[0]])
    dotted = all(re.search(r"\d\. ?\d\d?\. ?\d", cell) for cell in cells)
    commas = any("," in cell for cell in layout.cells[series.weight])
    return "dmy" if dotted and (commas or label in ("datum", "dato", "дата")) else ""


def likely_unit(layout: Layout) -> str:
    """The unit of a title, a comment or a footnote, or else of the app."""
    above, _, rows = layout.section
    alone = [row for row in rows[:20] + rows[-20:] if len(row.cells) == 1]
    stated = headings.unit_in_remarks([" ".join(row.cells) for row in above + alone])
    return stated or next((unit for names, unit in _ALWAYS_IN if names <= layout.names), "")


def clock_zone(layout: Layout, series: Series) -> str:
    """The zone in which a series gives the time: "utc", such as "utc+8", or "" for local."""
    columns = (*series.date, layout.time_column(series))
    for label in (layout.labels[column] for column in columns if column is not None):
        if offset := re.search(r"(utc|gmt) ?[+-] ?[\d:]+", headings.plain(label)):
            return offset[0]
        if headings.says(label, UTC_WORDS):
            return "utc"
    return "utc" if layout.names >= _SAMSUNG else ""


def zone_column(layout: Layout) -> int | None:
    return next((n for n, key in enumerate(layout.keys) if _ZONE_HEADING.fullmatch(key)), None)
