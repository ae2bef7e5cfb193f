"""Every file that these skills keep in a workspace. Check, export and erase all go by this."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from coachkit.records import (
    alerts_said,
    away_history,
    badges,
    body_metrics,
    day_marks,
    exercise_log,
    meal_file,
    meal_imports,
    message_ids,
    onboarding_state,
    other_skills,
    own_foods,
    plan_file,
    plan_history,
    preferences_file,
    reminder_book,
    training_week,
    trend_questions,
    weight_imports,
    weights,
)
from coachkit.records.profile_fields import HEALTH, USER
from coachkit.records.store_kind import StoreKind

MARKDOWN = (USER, HEALTH, preferences_file.NAME, plan_file.NAME)
STORES: tuple[StoreKind[Any], ...] = (
    weights.KIND,
    weight_imports.KIND,
    onboarding_state.KIND,
    trend_questions.KIND,
    badges.KIND,
    body_metrics.KIND,
    exercise_log.KIND,
    exercise_log.MESSAGES,
    training_week.KIND,
    own_foods.KIND,
    message_ids.KIND,
    plan_history.KIND,
    day_marks.KIND,
    alerts_said.KIND,
    away_history.KIND,
    reminder_book.KIND,
)
SHEETS = (*(kind.sheet for kind in STORES if kind.sheet), meal_file.SHEET)

# We read these JSON files, but the host or another skill owns them.
HOSTS = ("locale.json", "timezone.json", "channel-source.json", "handoff.json")
OTHER_SKILLS = (
    away_history.LEAVE_FILE,
    other_skills.STATE,
    other_skills.STRATEGY,
    other_skills.RECALC_SUMMARY,
)

_NAMES_BY_FOLDER = {
    # The pictures and the CSV go where the caller says. These are the places in the SKILL.md files.
    r"\.": [
        *map(re.escape, (*MARKDOWN, onboarding_state.SENTINEL)),
        r"(plan-card|strength|weight-chart)\.png",
        r"(weights|weight-export)\.csv",
    ],
    "data": [
        *(re.escape(kind.name) for kind in STORES),
        meal_imports.PENDING,
        r"\.bmr-estimate\.json",
        r"week\.png",
    ],
    "data/meals": [r"\d{4}-\d\d-\d\d\.json"],
    f"data/({meal_imports.PENDING}|{re.escape(meal_imports.DRAFT)})": [
        r"\d{4}-\d\d-\d\d\.json",
        meal_imports.UNDO,
    ],
    "data/badges": [r"badge_level_\d+\.png"],
    r"posters(-\w+)?": [r"day_\d+\.(png|jpe?g|webp)", r"(manifest|week|\.receipts)\.json"],
}


def is_our_folder(relative: Path) -> bool:
    return any(re.fullmatch(folder, relative.as_posix()) for folder in _NAMES_BY_FOLDER)


def is_version_of(names: str, name: str) -> bool:
    """Whether `name` matches `names`, or is such a file's copy, remains, draft or lock."""
    kept = rf"(?:{names})(?:\.bak)?(?:\.damaged-\d+)?"
    return bool(re.fullmatch(rf"{kept}|\.{kept}\.(?:tmp|lock)", name))


def is_ours(relative: Path) -> bool:
    return any(
        re.fullmatch(folder, relative.parent.as_posix())
        and is_version_of("|".join(names), relative.name)
        for folder, names in _NAMES_BY_FOLDER.items()
    )


def files_in(root: Path) -> Iterator[Path]:
    """Every file, link and unreadable folder, relative to `root`. No link is followed."""
    folders = [Path()]
    while folders:
        folder = folders.pop()
        with os.scandir(root / folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False) and os.access(entry, os.R_OK | os.X_OK):
                    folders.append(folder / entry.name)
                else:
                    yield folder / entry.name
