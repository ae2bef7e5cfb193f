"""The text of every weigh-in in a file, whatever its form."""

from __future__ import annotations

import os
import re
from functools import partial

from coachkit.tables import export_file, headings
from coachkit.tables.apple_health import HealthRecord
from coachkit.tables.contents import Search
from coachkit.tables.import_report import Skip
from weight_log.importing import file_parts, tables
from weight_log.importing.rows import NO_FLAGS, Flags, Found

_DATE = re.compile(r"(?<![\d.])(19|20)\d\d|\d/\d\d?/\d|(?<![\d.])1\d{9}")


def _is_promising(path: str, start: str, flags: Flags) -> bool:
    if headings.is_about_weight(os.path.basename(path)):
        return True
    if any(each in start.lower() for each in flags.columns if not each.isdigit()):
        return True
    meanings = [headings.read(word) for word in set(re.findall(r"[^\W\d_]+", start))]
    weighed = (each.kind == "weight" and (each.named or each.unit != "g") for each in meanings)
    dated = (each.kind in ("date", "day") for each in meanings)
    return any(weighed) and (any(dated) or bool(_DATE.search(start)))


def from_health(record: HealthRecord, part: str = "") -> Found:
    unit = headings.unit_named(record.unit) or record.unit
    return Found(record.line, record.start, record.value, unit, local_offset=True, part=part)


def read(
    path: str, person: str | None, flags: Flags = NO_FLAGS, noticed: set[str] | None = None
) -> list[Found | Skip]:
    """Every weigh-in of a file as text, and every row that is none."""
    is_promising = partial(_is_promising, flags=flags)
    split = partial(tables.from_text, flags=flags)
    search = Search("weights", is_promising, split, flags.sheet, flags.encoding)
    noticed = set() if noticed is None else noticed
    found, health, errors, names = export_file.read(path, search, noticed)
    for name in names if "" in found and not flags.weight_column else []:
        file_parts.check_name(name, found[""])
    results = file_parts.read(found, person, flags)
    results += [from_health(each, part) for part, records in health.items() for each in records]
    if not any(isinstance(each, Found) for each in results) and (errors or found):
        raise errors[0] if errors else file_parts.none_is_plain(found)
    return results + [Skip(0, str(error)) for error in errors]
