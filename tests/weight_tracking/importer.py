"""Importing a file without the script around it, and making files to import."""

import io
import zipfile
from datetime import datetime, timezone

import openpyxl

from coachkit.command.errors import take_warnings
from weight_log.importing import readings, source
from weight_log.importing.rows import Flags, Options

NOW = datetime(2026, 12, 25, 12, tzinfo=timezone.utc)
BOTH = [("2026-03-14", 82.4), ("2026-03-15", 81.9)]


def settle(rows, zone=timezone.utc, **options):
    try:
        return readings.settle(rows, Options(zone, NOW, **options), [])
    finally:
        take_warnings()


class Reader:
    """Gives a file's days and kilograms, and keeps its `moments` and what it `skipped`."""

    def __init__(self, folder):
        self.path = folder / "weights"

    def __call__(self, content, **given):
        self.path.write_bytes(content if isinstance(content, bytes) else content.encode())
        flags = Flags(*map(given.get, Flags._fields))
        options = {name: value for name, value in given.items() if name in Options._fields}
        found, skipped = settle(source.read(str(self.path), given.get("person"), flags), **options)
        self.skipped = dict(skipped)
        distinct = sorted({(each.moment, round(each.weight.kg, 1)) for each in found})
        self.moments = [moment.isoformat() for moment, _ in distinct]
        return [(str(moment.date()), kg) for moment, kg in distinct]


def text_of(layout):
    """A slash with spaces ends a line."""
    return layout.replace(" / ", "\n") + "\n"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()
