"""Apple Health's export.xml, scanned as bytes: it reaches gigabytes and is often not valid XML."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO

from coachkit.command.errors import CoachError
from coachkit.command.progress_line import ProgressLine
from weight_log.importing import headings
from weight_log.importing.rows import Found

STREAM_LIMIT = 4 * 2**30

_CHUNK = 2**20
# The closing quote tells BodyMass from BodyMassIndex.
_BODY_MASS = re.compile(rb"""HKQuantityTypeIdentifierBodyMass ?["']""")
_RECORD = re.compile(rb"""<Record((?:\s+[\w:]+\s*=\s*(?:"[^"]*"|'[^']*'))+)""")
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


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


def _found(line: int, attributes: bytes) -> Found:
    pairs = _ATTRIBUTE.findall(attributes.decode("utf-8", "replace"))
    fields = {name: (double or single).strip() for name, double, single in pairs}
    unit = fields.get("unit", "")
    when, amount = fields.get("startDate", ""), fields.get("value", "")
    return Found(line, when, amount, headings.unit_named(unit) or unit, local_offset=True)


def scan(file: IO[bytes], size: int, head: bytes) -> Iterator[Found]:
    line, closed = 1, False
    for data in _whole_tags(_chunks(file, size, json.detect_encoding(head))):
        counted = 0
        for match in _BODY_MASS.finditer(data):
            start = data.rfind(b"<", max(counted, match.start() - 2**16), match.start())
            if start >= 0 and (record := _RECORD.match(data, start)):
                line += data.count(b"\n", counted, start)
                counted = start
                yield _found(line, record[1])
        line += data.count(b"\n", counted)
        closed = closed or b"</HealthData" in data
    if not closed:
        raise CoachError(
            "--file is XML, but not a whole Apple Health export: it ends before </HealthData>. "
            "Export or send it again.",
            "damaged_file",
        )
