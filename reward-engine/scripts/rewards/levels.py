"""The eight levels, and what a badge says."""

from __future__ import annotations

from typing import Any, NamedTuple, TypedDict

from coachkit import language
from coachkit.records.badges import DAYS as DAYS
from coachkit.records.badges import TOP as TOP
from coachkit.records.badges import days_for as days_for
from coachkit.records.badges import level_for as level_for
from coachkit.records.badges import next_target as next_target

DEFAULT_LANGUAGE = "zh"

_KCAL_PER_CUP = 190
_BAR_CELLS = 14
_MOST_STARS_IN_A_ROW = 5


class BadgeReply(TypedDict):
    level: int
    name: str
    message: str
    milk_tea_cups: int
    progress_bar: str


class Badge(NamedTuple):
    """A level and a count, in one language. Level 0 has progress but no name.

    With `hide_numbers` it speaks of no calories and sets no next level to log towards.
    """

    level: int
    count_of_days: int
    daily_deficit: int
    language: str
    hide_numbers: bool = False

    @property
    def words(self) -> dict[str, Any]:
        return language.strings(self.language, "badges")

    def _word(self, key: str) -> str:
        words = self.words["gentle"] if self.hide_numbers else self.words["levels"][str(self.level)]
        return str(words[key])

    @property
    def title(self) -> str:
        return self._word("title")

    @property
    def days_label(self) -> str:
        return self._word("days") if self.hide_numbers else str(self.words["days"])

    @property
    def name(self) -> str:
        stars = "⭐" * self.level if self.level <= _MOST_STARS_IN_A_ROW else f"⭐×{self.level}"
        return f"{stars} {self.title}"

    @property
    def milk_tea_cups(self) -> int:
        deficit = 0 if self.hide_numbers else max(self.daily_deficit, 0)
        return deficit * self.count_of_days // _KCAL_PER_CUP

    @property
    def progress(self) -> tuple[int, int]:
        """The days done and the days needed for the next level."""
        target = next_target(self.level)
        return target if self.level == TOP else min(self.count_of_days, target), target

    @property
    def next_step(self) -> str:
        if self.hide_numbers:
            return self._word("next")
        if self.level == TOP:
            return str(self.words["top_level"])
        return str(self.words["next_level"].format(title=self._replace(level=self.level + 1).title))

    @property
    def progress_bar(self) -> str:
        if self.hide_numbers:
            return self.next_step
        done, target = self.progress
        filled = min(-(-_BAR_CELLS * done // target), _BAR_CELLS - (done < target))
        return f"{'━' * filled}{'░' * (_BAR_CELLS - filled)} {done}/{target} → {self.next_step}"

    def as_json(self) -> BadgeReply:
        return {
            "level": self.level,
            "name": self.name,
            "message": self._word("message"),
            "milk_tea_cups": self.milk_tea_cups,
            "progress_bar": self.progress_bar,
        }
