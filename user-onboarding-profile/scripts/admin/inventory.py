"""Which files in a workspace these skills write. A new stored file must be added here."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from coachkit.workspace import plan_file, preferences_file, weights
from coachkit.workspace.profile_fields import HEALTH, USER
from onboarding import arrival, completion, progress

MARKDOWN = (USER, HEALTH, preferences_file.NAME, plan_file.NAME)
STORES = (
    weights.NAME,
    progress.NAME,
    "weight-check-in.json",
    "badges.json",
    "body-metrics.json",
    "my-foods.json",
    "meal-messages.json",
)
HOSTS = ("locale.json", "timezone.json", "channel-source.json", arrival.NAME)  # Not ours.

_NAMES_BY_FOLDER = {
    # The pictures and the CSV go where the caller says. These are the places in the SKILL.md files.
    r"\.": [
        *map(re.escape, (*MARKDOWN, completion.SENTINEL)),
        r"(plan-card|weight-chart)\.png",
        r"(weights|weight-export)\.csv",
    ],
    "data": [*map(re.escape, STORES), r"\.bmr-estimate\.json", r"week\.png"],
    "data/meals": [r"\d{4}-\d\d-\d\d\.json"],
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
