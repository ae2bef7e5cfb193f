"""Adding many days of meals at once, and taking them back, all or nothing.

Each day is a file, so the work is first written to a draft folder. Renaming that to
`data/meal-import/` is the one step at which it happens. The days are then moved into place, and
if the process is killed meanwhile, the diary's next command finishes the job.
"""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from coachkit.command.errors import CoachError
from coachkit.files import reading, writing
from coachkit.records import import_marks, meal_file, meals
from coachkit.records.import_marks import Undone
from coachkit.records.meal_figures import calories_of, foods_of
from coachkit.records.meals import Meal

PENDING, DRAFT, UNDO = import_marks.PENDING_MEALS, ".meal-import.tmp", "undo"


@contextmanager
def locked(data_dir: Path) -> Iterator[None]:
    """Be the only import. One that was killed is first finished or cleared away."""
    with writing.locked(data_dir / PENDING):
        shutil.rmtree(data_dir / DRAFT, ignore_errors=True)
        _carry_out(data_dir)
        yield


def finish(data_dir: Path) -> None:
    """Complete an import or an undo that was killed after its decisive step."""
    with suppress(CoachError, OSError), locked(data_dir):
        pass  # If this fails, `Logs` goes on leaving the import out, with a warning.


def is_free(data_dir: Path, day: date) -> bool:
    """Whether a day has no file, or one with nothing in it to lose."""
    path = meals.path_for(data_dir, day)
    with suppress(CoachError):
        return not os.path.lexists(path) or meals.read_document(path)[0] in ([], {}, {"meals": []})
    return False


def add(data_dir: Path, days: Iterable[tuple[date, object]]) -> None:
    """Store each day's document, with its copy, where the day is still free. Hold the lock."""

    def files() -> Iterator[tuple[str, bytes]]:
        for day, document in days:
            data = json.dumps(document, ensure_ascii=False).encode("utf-8", "backslashreplace")
            yield from ((f"{day}.json{copy}", data + b"\n") for copy in ("", ".bak"))

    _commit(data_dir, files())


def undo(data_dir: Path, import_id: str) -> Undone:
    """Take out the import's foods that are as they came."""
    with locked(data_dir):
        before = _imports_by_day(data_dir).values()
        import_marks.check_known(import_id, (each for ids in before for each in ids))
        _commit(data_dir, [(UNDO, import_id.encode())])
        kept = sum(import_id in ids for ids in _imports_by_day(data_dir).values())
    removed = sum(import_id in ids for ids in before) - kept
    return {"import_id": import_id, "removed": removed, "kept": kept}


def _commit(data_dir: Path, files: Iterable[tuple[str, bytes]]) -> None:
    draft = data_dir / DRAFT
    try:
        writing.fill_folder(draft, files)
        draft.rename(data_dir / PENDING)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    writing.sync_folder(data_dir)
    _carry_out(data_dir)


def _carry_out(data_dir: Path) -> None:
    """Each step here can be repeated after a kill."""
    pending = data_dir / PENDING
    if not pending.is_dir():
        return
    if (pending / UNDO).exists():
        import_id = reading.read_text(pending / UNDO)
        for day, ids in _imports_by_day(data_dir).items():
            if import_id in ids:
                _take_back(meals.path_for(data_dir, day), day, import_id)
    elif not os.path.lexists(data_dir / "meals"):
        with suppress(OSError):  # A first meal may have been logged just now.
            pending.rename(data_dir / "meals")  # So that even other skills never see a part of it.
    for staged in sorted(pending.glob("????-??-??.json")):
        day = date.fromisoformat(staged.stem)
        with writing.locked(path := meals.path_for(data_dir, day)):
            if is_free(data_dir, day):
                with suppress(FileNotFoundError):
                    shutil.move(reading.copy_of(staged), reading.copy_of(path))
                shutil.move(staged, path)
    writing.sync_folder(data_dir / "meals")
    shutil.rmtree(pending, ignore_errors=True)


def _mark_on(food: object) -> object:
    return food.get(import_marks.KEY) if isinstance(food, dict) else None


def mark(food: dict[str, Any], import_id: str, day: date, meal_name: str) -> str:
    return import_marks.mark(food, import_id, [day, meal_name])


def _imports_by_day(data_dir: Path) -> dict[date, set[str]]:
    """The ids of the imports that each readable day's foods came from."""
    ids = {}
    for day in meals.logged_days(data_dir):
        with suppress(CoachError):
            log = meals.read_day(data_dir, day) or meals.DayLog()
            foods = (food for meal in log.meals for food in foods_of(meal.entry))
            ids[day] = {import_marks.id_in(_mark_on(food)) for food in foods}
    return ids


def _untouched(meal: Meal, day: date, import_id: str) -> list[int]:
    """The places of a meal's foods that are as they came. A total that was changed keeps all."""
    foods = foods_of(meal.entry)
    if abs((meal.calories or 0) - sum(calories_of(food, "a food") or 0 for food in foods)) > 1:
        return []
    return [
        n for n, food in enumerate(foods) if _mark_on(food) == mark(food, import_id, day, meal.name)
    ]


def _take_back(path: Path, day: date, import_id: str) -> None:
    with meal_file.editing(path) as file:
        places = [_untouched(meal, day, import_id) for meal in file.log.meals]
        counts = [len(foods_of(meal.entry)) or 1 for meal in file.log.meals]
        is_list = all(len(meal.place) == 1 for meal in file.log.meals)
        if is_list and counts == list(map(len, places)):
            reading.copy_of(path).unlink(missing_ok=True)
            path.unlink(missing_ok=True)
            return
        for index, its_places in reversed(list(enumerate(places))):
            entry = file.log.meals[index].entry
            if isinstance(entry, dict) and entry.get("import_id") == import_id:
                del entry["import_id"]  # What is left is the person's own.
                entry.pop("full_day", None)
            for place in reversed(its_places):
                file.replace(meal_file.items_of(file.log.meals[index])[place], [])
        file.save()
