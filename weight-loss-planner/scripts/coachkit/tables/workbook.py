"""An .xlsx workbook as rows of cells."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from io import BytesIO
from zipfile import ZipFile

from coachkit.command import libraries
from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.tables.cells import Row, Tables, check_length, row_of

UNPACKED_LIMIT = 50 * 2**20


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def _rows(lines: Iterable[tuple[object, ...]]) -> list[Row]:
    rows = []
    for number, cells in enumerate(lines, 1):
        if any(cells) and (row := row_of(number, list(map(_text, cells)))).cells:
            rows.append(row)
            check_length(len(rows))
    return rows


def sheets(data: bytes, name: str) -> Tables:
    """The rows of each sheet. A formula gives the value that was last saved for it."""
    openpyxl = libraries.require("openpyxl")
    file = BytesIO(data)
    try:
        with ZipFile(file) as archive:
            if sum(each.file_size for each in archive.infolist()) > UNPACKED_LIMIT:
                raise reading.too_large(f"Unpacked, {name}", UNPACKED_LIMIT)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of styles and extensions, which we do not read.
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                for sheet in book.worksheets:
                    sheet.reset_dimensions()  # Some apps state a size of one cell.
                return {each.title: _rows(each.values) for each in book.worksheets}
    except CoachError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part.
        message = f"{name} is a workbook that cannot be read ({error}). Save or send it again."
        raise CoachError(message, "damaged_file") from None
