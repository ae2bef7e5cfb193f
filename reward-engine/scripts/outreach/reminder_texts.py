"""What a reminder says. Each kind takes its wordings in turn, so that none comes twice running."""

from __future__ import annotations

import re
from datetime import timedelta

from coachkit import language
from coachkit.language import sms
from coachkit.records import meals
from outreach.agenda import Agenda
from outreach.timetable import Occasion

MOST_SEGMENTS = 2

_LONGEST_TITLE = 30


def own_text(words: str, code: str) -> str:
    """Their words in quotes, where no host can take them for NO_REPLY or a MEDIA: line.

    Hosts act on `[[directives]]` and `![pictures](path)` anywhere, so a space breaks those up.
    """
    inert = re.sub(r"(?<=[\[!])\[", " [", words)
    return str(language.strings(code, "reminders")["own"].format(text=inert))


def _particular(agenda: Agenda, occasion: Occasion) -> tuple[str, str] | None:
    """The key of wordings that suit this very day, and the word that they name."""
    if occasion.kind == "workout":
        planned = agenda.planned_workout(occasion.day)
        title = " ".join(planned.title.split()) if planned else ""
        # A title with a figure in it could be giving a weight or calories.
        is_fit = 0 < len(title) <= _LONGEST_TITLE and re.fullmatch(r"[^\d\[:：]+", title)
        return ("named_workout", title) if is_fit else None
    if occasion.kind != "meal":
        return None
    word = language.strings(agenda.person.language, "reminders")["meals"][occasion.name]
    others = [meal for meal in agenda.timetable.meal_times if meal != occasion.name]
    if others and all(agenda.has_eaten(meal, occasion.day) for meal in others):
        return "last_meal", word
    had_it_yesterday = agenda.has_eaten(occasion.name, occasion.day - timedelta(1))
    return ("same_meal", word) if had_it_yesterday else None


def text_for(agenda: Agenda, occasion: Occasion) -> str:
    """The first of ours that someone gets also says how to stop them, where that fits."""
    if occasion.own:
        return own_text(occasion.own.text, agenda.person.language)
    strings = language.strings(agenda.person.language, "reminders")
    if occasion.kind == "recall":
        return str(strings["recall"][str(agenda.recall_day(occasion.day))])
    turn = agenda.book.turns.get(occasion.name, 0)
    text: str = strings[occasion.name][turn % len(strings[occasion.name])]
    if turn % 3 == 1 and (particular := _particular(agenda, occasion)):
        key, word = particular
        # Each meal starts at another wording, or lunch could echo the breakfast before it.
        start = meals.MAIN_MEALS.index(occasion.name) if occasion.kind == "meal" else 0
        text = strings[key][(start + turn // 3) % len(strings[key])].format(name=word)
    first: str = strings["first"].format(text=text)
    return first if not agenda.book.turns and sms.segments(first) <= MOST_SEGMENTS else text
