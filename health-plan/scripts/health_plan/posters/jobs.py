"""The week's jobs, as `--jobs` gives them."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from coachkit import language
from coachkit.command.errors import CoachError, shown, warn
from coachkit.files import reading
from coachkit.parsing import values
from health_plan.posters import claims, prompts, workout

DAYS = range(1, 8)

_PROMPT_LIMIT = 32_000
_NAME_BYTES = 200
_SUFFIXES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}
_KEYS = ("day", "prompt", "job_id", "output_filename", *workout.KEYS)


class Job(NamedTuple):
    day: int
    job_id: str
    filename: str
    prompt: str
    workout: workout.Workout | None


class Week(NamedTuple):
    language: str
    jobs: list[Job]


def read(source: str) -> object:
    """The document in a file, on stdin for `-`, or in the argument itself."""
    if source.lstrip("\ufeff \t\r\n").startswith(("[", "{")) and not os.path.isfile(source):
        data = os.fsencode(source)
        if len(data) > reading.INPUT_LIMIT:
            raise reading.too_large("--jobs", reading.INPUT_LIMIT)
        return reading.parse_json(data, "--jobs", unique_keys=True)
    return reading.read_input(source)


def _prompt(value: object, field: str) -> str:
    """The caller's own prompt, with its line breaks kept."""
    if not isinstance(value, str):
        raise CoachError(f"{field} must be text, not {shown(value)}.", "invalid_text")
    if len(value) > _PROMPT_LIMIT:
        message = f"{field} has {len(value):,} characters; the limit is {_PROMPT_LIMIT:,}."
        raise CoachError(message, "invalid_text")
    if re.search("[\ud800-\udfff]", value):
        raise CoachError(f"{field} is not valid Unicode text.", "invalid_text")
    claims.check(value, field)
    return value.strip()


def _filename(value: object, field: str, image_format: str) -> str:
    name = values.text(value, field)
    stem, suffix = os.path.splitext(name)
    plain = not re.search(r"[/\\:]|^\.", name) and 0 < len(name.encode()) <= _NAME_BYTES
    if not plain or (suffix and suffix.lower() not in _SUFFIXES):
        raise CoachError(
            f"{field} must be an image's name with no folder, such as day_1.{image_format}, "
            f"not {shown(value)}.",
            "invalid_filename",
        )
    if _SUFFIXES.get(suffix.lower()) != image_format:
        name = f"{stem}.{image_format}"
    return os.fsdecode(name.encode())  # UTF-8 on disk in any locale.


def _job(value: object, field: str, lang: str, size: str, image_format: str) -> Job:
    given = values.mapping(value, field)
    given = {key: item for key, item in given.items() if not values.is_blank(item)}
    day = values.Range(DAYS[0], DAYS[-1]).whole(given.get("day"), f"{field}.day")
    content = None
    if "prompt" in given and "exercises" not in given:
        prompt = _prompt(given["prompt"], f"day {day} prompt")
    elif "prompt" in given:
        raise CoachError(f"day {day} has both a prompt and exercises; give one or the other.")
    elif given.keys() & workout.KEYS:
        for key in given.keys() - _KEYS:
            warn(f"A job's {shown(key)} was ignored; the keys are {', '.join(_KEYS)}.")
        content = workout.parse(given, day)
        prompt = prompts.build(day, content, lang, size)
    else:
        message = f"day {day} needs a prompt, or structured content: {', '.join(workout.KEYS)}."
        raise CoachError(message, "missing_field")
    name = given.get("output_filename", f"day_{day}")
    return Job(
        day=day,
        job_id=values.text(given.get("job_id", f"day_{day}"), f"day {day} job_id", 100),
        filename=_filename(name, f"day {day} output_filename", image_format),
        prompt=prompt,
        workout=content,
    )


def _refuse_repeats(jobs: list[Job]) -> None:
    columns: dict[str, list[object]] = {
        "day": [job.day for job in jobs],
        "job_id": [job.job_id for job in jobs],
        # Some file systems ignore letter case.
        "output_filename": [values.fold(job.filename) for job in jobs],
    }
    for key, column in columns.items():
        for item in column:
            if column.count(item) > 1:
                message = f"Two jobs have the {key} {shown(item)}; each needs its own."
                raise CoachError(message, "duplicate_job")


def parse(document: object, *, size: str, image_format: str, allow_partial: bool) -> Week:
    """The jobs in order of day, each with its prompt and file name."""
    top = values.mapping(document, "--jobs") if isinstance(document, dict) else {"jobs": document}
    locale = values.mapping(top.get("locale") or {}, "locale")
    lang = language.resolve(locale.get("language"))
    listed = top.get("jobs")
    if not isinstance(listed, list) or not 1 <= len(listed) <= len(DAYS):
        found = f"{len(listed)} jobs" if isinstance(listed, list) else shown(listed)
        message = f'--jobs must be a list of one job a day, or {{"jobs": [...]}}, not {found}.'
        raise CoachError(message)
    jobs = [_job(item, f"jobs[{n}]", lang, size, image_format) for n, item in enumerate(listed)]
    _refuse_repeats(jobs)
    missing = sorted(set(DAYS) - {job.day for job in jobs})
    if missing and not allow_partial:
        raise CoachError(
            f"--jobs must hold days 1 to 7 and lacks day {', '.join(map(str, missing))}. "
            "Add --allow-partial to make only some days.",
            "missing_days",
        )
    return Week(lang, sorted(jobs, key=lambda job: job.day))
