"""The `import` and `undo-import` commands, from their flags as typed to their replies."""

from __future__ import annotations

import json
from argparse import Namespace
from contextlib import suppress
from datetime import datetime, time

from coachkit.command.errors import CoachError
from coachkit.parsing import units, values
from coachkit.person.facts import Person
from coachkit.records import import_marks, measures, weight_imports
from coachkit.records.import_marks import Undone
from coachkit.records.weights import Entry, Log
from coachkit.tables import headings, timing
from coachkit.tables.import_report import ImportReply, ImportReport
from weight_log import display
from weight_log.folder import Folder
from weight_log.importing import merge, plausibility, readings, source
from weight_log.importing.rows import Flags, Options, Reading


class Imported(ImportReply):
    added: int
    duplicates: int
    first: display.Stored | None
    last: display.Stored | None


def _options(given: Namespace, folder: Folder) -> Options:
    unit, dating = values.optional_text(given.unit, "--unit"), timing.dating_of(given, folder.zone)
    return Options(
        dating.zone,
        dating.now,
        None if unit is None else headings.unit_named(unit) or units.weight_unit(unit, "--unit"),
        dating.order,
        values.optional_text(given.person, "--person"),
        dating.date_format,
        dating.year,
        measures.is_ambiguous("jin", folder.workspace.language()),
    )


def _check_plausible(found: list[Reading], person: Person, history: list[Entry]) -> None:
    known, height_cm = [(entry.instant, entry.weight.kg) for entry in history], None
    with suppress(CoachError):  # A plan or profile that cannot be read need not stop an import.
        height_cm, plan = person.height_cm, person.plan
        if not known and plan.made_on and plan.weight_kg:  # They came by the plan card.
            made = datetime.combine(plan.made_on, time(), person.zone)
            known = [(made.timestamp(), plan.weight_kg)]
    plausibility.check(found, known, height_cm)


def run(given: Namespace, folder: Folder) -> Imported:
    options = _options(given, folder)
    flags = Flags(
        values.optional_text(given.date_column, "--date-column"),
        values.optional_text(given.weight_column, "--weight-column"),
        options.date_format,
        values.optional_text(given.sheet, "--sheet"),
        values.optional_text(given.encoding, "--encoding"),
    )
    report = ImportReport("weights")
    with report.reading():
        rows, stored = source.read(given.file, options.person, flags, report.noticed), folder.read()
        found, report.skips = readings.settle(rows, options, stored.entries)
        _check_plausible(found, Person(folder.workspace, given.tz_offset), stored.entries)

    def add(log: Log) -> tuple[list[Entry], str]:
        added = merge.merge(log, found)
        import_id = import_marks.new_id(options.now.date(), added)
        if added and not given.dry_run:
            # The marks go first: those of weigh-ins that a kill kept out of the log do no harm.
            with marks_store.editing() as marks:
                for key in (entry.key for entry in added):
                    marks[key] = import_marks.mark(log.records[key], import_id, key)
                marks_store.write_text(json.dumps(marks))
        return added, import_id

    marks_store = weight_imports.KIND.at(folder.path)
    added, import_id = add(stored) if given.dry_run else folder.change(add)
    return {
        "added": len(added),
        "duplicates": len(found) - len(added),
        "first": display.stored(added[0]) if added else None,
        "last": display.stored(added[-1]) if added else None,
        **report.reply(import_id if added else None, given.dry_run),
    }


def undo(import_id: str, folder: Folder) -> Undone:
    marks_store = weight_imports.KIND.at(folder.path)

    def take_back(log: Log) -> Undone:
        marks = {key: each for key, each in marks_store.read().items() if key in log.records}
        import_marks.check_known(import_id, map(import_marks.id_in, marks.values()))
        its = [key for key, each in marks.items() if import_marks.id_in(each) == import_id]
        gone = {
            key for key in its if marks[key] == import_marks.mark(log.records[key], import_id, key)
        }
        log.entries = [entry for entry in log.entries if entry.key not in gone]
        log.records = {key: each for key, each in log.records.items() if key not in gone}
        return {"import_id": import_id, "removed": len(gone), "kept": len(its) - len(gone)}

    undone = folder.change(take_back)
    with marks_store.editing() as marks:
        others = {key: each for key, each in marks.items() if import_marks.id_in(each) != import_id}
        marks_store.write_text(json.dumps(others))
    return undone
