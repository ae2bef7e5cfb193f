"""Apple Health's export.xml, scanned as bytes: it reaches gigabytes and is often not valid XML."""

from __future__ import annotations

import codecs
import html
import json
import re
import sys
from collections.abc import Iterator
from typing import IO, NamedTuple

from coachkit.command.errors import CoachError
from coachkit.command.progress_line import ProgressLine
from coachkit.tables.cells import Row

STREAM_LIMIT = 4 * 2**30
FOOD_NAME = "HKFoodType"

_CHUNK = 2**20
_KEYS = ("type", "sourceName", "startDate", "unit", "value")
_PREFIX = "HKQuantityTypeIdentifier"
# The closing quote tells BodyMass from BodyMassIndex.
_BODY_MASS = re.compile(rb"""HKQuantityTypeIdentifierBodyMass ?["']""")
_DIETARY = re.compile(
    rb"HKQuantityTypeIdentifierDietary(?:EnergyConsumed|Protein|FatTotal|Carbohydrates)"
)
_SIGNS = {"weights": _BODY_MASS, "food": _DIETARY}
_AROUND_FOOD = [re.compile(each) for each in (b"<Correlation", b"</Correlation", b"HKFoodType")]
_TAG = re.compile(rb"""<(/?\w+)((?:\s+[\w:]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(/?)""")
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


class HealthRecord(NamedTuple):
    """A quantity. One of the type FOOD_NAME has a food's name for its value."""

    line: int
    type: str
    source: str
    start: str
    unit: str
    value: str


def too_large() -> CoachError:
    return CoachError("--file is larger than the limit of 4 GB.", "too_large")


def _chunks(file: IO[bytes], size: int, encoding: str) -> Iterator[bytes]:
    """The file in pieces, in an encoding whose markup is ASCII."""
    wide = encoding.startswith(("utf-16", "utf-32"))
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    done = 0
    with ProgressLine() as progress:
        while chunk := file.read(_CHUNK):
            done += len(chunk)
            if done > STREAM_LIMIT:
                raise too_large()
            progress.update(f"Reading Apple Health: {done / size:.0%} of {size / 1e6:,.0f} MB")
            yield decoder.decode(chunk).encode() if wide else chunk


def _whole_tags(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only where a tag begins."""
    rest = b""
    for chunk in chunks:
        data = rest + chunk
        cut = data.rfind(b"<")
        if cut < 0 or len(data) - cut > _CHUNK:
            cut = len(data)
        yield data[:cut]
        rest = data[cut:]
    yield rest


def _tags(
    file: IO[bytes], size: int, head: bytes, kind: str, noticed: set[str]
) -> Iterator[tuple[int, re.Match[bytes]]]:
    """The line and the text of each tag that bears on `kind`. The kinds seen go in `noticed`."""
    patterns = {"weights": [_BODY_MASS], "food": [_DIETARY, *_AROUND_FOOD]}.get(kind, [])
    line, closed = 1, False
    for data in _whole_tags(_chunks(file, size, json.detect_encoding(head))):
        noticed |= {each for each in _SIGNS.keys() - noticed if _SIGNS[each].search(data)}
        counted = 0
        for place in sorted(match.end() for each in patterns for match in each.finditer(data)):
            start = data.rfind(b"<", max(counted, place - 2**16), place)
            if start >= 0 and (tag := _TAG.match(data, start)):
                line += data.count(b"\n", counted, start)
                counted = start + 1
                yield line, tag
        line += data.count(b"\n", counted)
        closed = closed or b"</HealthData" in data
    if not closed:
        raise CoachError(
            "--file is XML, but not a whole Apple Health export: it ends before </HealthData>. "
            "Export or send it again.",
            "damaged_file",
        )


def records(
    file: IO[bytes], size: int, head: bytes, kind: str, noticed: set[str]
) -> Iterator[HealthRecord]:
    """The records of one kind. Those inside a Correlation are copies, and give only a name."""
    correlation: dict[str, str] = {}
    for line, tag in _tags(file, size, head, kind, noticed):
        pairs = _ATTRIBUTE.findall(tag[2].decode("utf-8", "replace"))
        fields = {name: (double or single).strip() for name, double, single in pairs}
        if tag[1].endswith(b"Correlation"):
            correlation = {} if tag[3] else fields
            continue
        if correlation and fields.get("key") == FOOD_NAME:
            name = html.unescape(fields.get("value", ""))
            fields = {**correlation, "type": FOOD_NAME, "value": name}
        elif correlation or tag[1] != b"Record":
            continue
        fields["type"] = fields.get("type", "").removeprefix(_PREFIX)
        yield HealthRecord(line, *(sys.intern(fields.get(key, "")) for key in _KEYS))


def records_in_table(rows: list[Row]) -> list[HealthRecord]:
    """The dietary records of an export that some tool has turned into a table."""
    for top in rows[:2]:  # One tool writes "sep=," above the headings.
        header = [cell.lower().replace(" ", "") for cell in top.cells]
        if all(key.lower() in header for key in _KEYS):
            kind, *others = (header.index(key.lower()) for key in _KEYS)
            return [
                HealthRecord(row.line, row.at(kind).removeprefix(_PREFIX), *map(row.at, others))
                for row in rows
                if "Dietary" in row.at(kind)
            ]
    return []
