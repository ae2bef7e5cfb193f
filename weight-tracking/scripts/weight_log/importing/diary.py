"""Weigh-ins in prose, such as `- 14 March 2026: 82.4 kg, after a run`.

The weight is the number that follows a word for weight, or else the one that stands beside the
date with no other word before it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from coachkit.command.errors import CoachError
from coachkit.tables import dates, headings, words
from coachkit.tables.cells import Row, shown_row
from coachkit.tables.headings import names_weight
from coachkit.tables.import_report import Skip
from weight_log.importing import weight_cells
from weight_log.importing.rows import Found

_LONGEST_LINE = 1000
_WORDS = words.section("diaries")
_IDLE = headings.NEUTRAL | dates.FILLERS | _WORDS["links"]
_DAY, _MONTH = r"\d\d?(?:st|nd|rd|th|er|o)?", r"[^\W\d_]{3,12}\.?"
_YEAR = r"(?:[ ,/-]+(?:del? )?(?:(?:19|20)\d\d|\d\d(?= ?[:,=–—-]? \D{0,20}\d)))?"
_SPELLINGS = (
    r"\d{1,4}(?P<mark>[-/.]) ?\d\d?(?P=mark) ?\d{1,4}",
    r"(?:\d{2,4} ?年 ?)?\d\d? ?月 ?\d\d? ?[日号號]?",
    r"(?:19|20)\d{6}",
    rf"{_MONTH} \d\d? \d\d:\d\d:\d\d (?:[a-z]+ )?\d{{4}}",  # As `date` prints it.
    rf"\d{{4}}[ -]{_MONTH}[ -]\d\d?",
    rf"{_DAY}\.?[ /-]?(?:de |of )?{_MONTH}{_YEAR}",
    rf"(?<![^\W\d]){_MONTH} {_DAY}{_YEAR}",
)
# Looking ahead tries every start, so that "82 apr" does not hide "apr 2".
_DATES = [re.compile(rf"(?<!\d)(?<!\d[.,/:])(?=({each})(?!\.?\d))") for each in _SPELLINGS]
_MONTH_AND_DAY = re.compile(
    r"^\W*(?:[a-z]{3,9}\W+)?(\d\d?[/-]\d\d?|\d\d?\.\d\d?(?=\W\D*\d\d))(?!\.?\d)"
)
_STRUCK_OR_LIST_NUMBER = re.compile(r"~~.*?~~|^\s*\d+[.)] (?=\d|\D+\d+[-/])")
_NUMBER = re.compile(
    r"(\d+ ?st[a-z]* ?\d\d?(?:\.\d+)?(?!\d)(?: ?(?:lbs?|pounds))?|\d+(?:[.,]\d+)?)"
)
_SIGN, _SYMBOL = re.compile(r"([ (][+-]|[$€£¥] ?)$"), re.compile(" ?([%°$€£]|(kg|lbs?)? ?[x×] ?$)")
_TOO_LIGHT = re.compile(r"1?\d([.,]\d+)? (kg|lb|jin)|\d{1,4} g")  # A change or a portion.
_CLAUSE = re.compile(r"[;。|]|\((?!\w+\))|\. |,(?=.*\w)|\band\b|(?<=[一-鿿]) (?=[一-鿿])")


def split_date(text: str) -> tuple[str, str]:
    """A line's date, if it has one, and the rest of it. A date with a year comes first."""
    text = headings.plain(text[:_LONGEST_LINE])
    for is_date in (dates.is_written_date, dates.lacks_year):
        for match in (each for form in (*_DATES, _MONTH_AND_DAY) for each in form.finditer(text)):
            if is_date(match[1]):
                return match[1], f"{text[: match.start(1)]} {text[match.end(1) :]}"
    return "", text


def _telling(text: str) -> list[str]:
    """The words that say what a number is."""
    said = headings.words_of(re.sub(dates.WEEKDAY_IN_CHINESE, " ", text))
    return [word for word in said if word not in _IDLE and not headings.unit_named(word)]


def _candidates(text: str) -> Iterator[tuple[str, bool]]:
    """Each number that may be the body weight, with its unit, and whether a word says so."""
    parts = _NUMBER.split(text)
    for place in range(1, len(parts), 2):
        before, number, after = parts[place - 1 : place + 2]
        label, next_word = _CLAUSE.split(before)[-1], "".join(headings.words_of(after)[:1])
        unit = headings.unit_named(next_word)
        if not unit and place == 1:
            unit = headings.unit_in_remarks([before])
        amount = f"{number} {unit}".strip()
        # The words just before another number are that one's label.
        own, *later_clauses = _CLAUSE.split(after)
        tail = _telling(own)[:1] if later_clauses or place + 2 == len(parts) else []
        if _SIGN.search(before) or _SYMBOL.match(after) or next_word in _WORDS["other units"]:
            continue
        if _TOO_LIGHT.fullmatch(amount) or headings.DECOYS.intersection(tail):
            continue
        if _telling(label) and all(map(names_weight, _telling(label))):
            yield amount, True
        elif not _telling(" ".join(parts[:place:2])) and not (tail and amount.isdigit()):
            yield amount, False  # As "82.4 tired" is, and "45 pushups" is not.


def _kg(amount: str) -> float:
    return weight_cells.weight(amount, weight_cells.unit_of(amount)).kg


def _weight(text: str, is_dated: bool) -> str:
    """The one body weight in a line. With no date and no word for it, the line says no more."""
    found = list(_candidates(text))
    named = [amount for amount, is_named in found if is_named]
    bare = [amount for amount, _ in found if is_dated or not _telling(text)]
    first, *others = named or bare or [""]
    with suppress(CoachError):  # Any others must be the same weight in another unit.
        if all(abs(_kg(each) - _kg(first)) < 0.2 for each in others):
            return first
    return ""


def _level(row: Row) -> int:
    """That of a Markdown heading, or 0. A banner such as Jefit's `### PROFILE #######` is none."""
    if row.at(0).endswith("#######"):
        return 0
    return len(row.at(0)) - len(row.at(0).lstrip("#"))


def on_topic(rows: list[Row]) -> Iterator[Row]:
    """The rows that stand in no Markdown chapter such as `## Goals`."""
    chapter = 0
    for row in rows:
        if (level := _level(row)) and not 0 < chapter < level:
            chapter = level if level > 1 and headings.is_another_topic(row.at(0)) else 0
        if not chapter:
            yield row


def read(rows: list[Row]) -> Iterator[Found | Skip]:
    """A line that starts with a date and gives no weight lends it to the next, in its chapter."""
    day, day_level = "", 0
    for row in rows:
        line = headings.plain(", ".join(row.cells)[:_LONGEST_LINE])
        when, rest = split_date(_STRUCK_OR_LIST_NUMBER.sub(" ", line))
        try:
            rest, of_day = dates.split_clock(rest)
        except (ValueError, CoachError):
            continue
        if when and len(_NUMBER.findall(rest)) > 1 and dates.moments(split_date(rest)[0]):
            day = ""  # A period, or dates along a row.
        elif (amount := _weight(rest, bool(when))) and (when or day):
            stamp = f"{when or day} {of_day or ''}".strip()
            yield Found(row.line, stamp, amount, sample=shown_row(row))
            day = day if of_day and not when else ""
        elif amount and not amount.isdigit():
            yield Skip(row.line, "no date.")
        elif when and not _telling(line.partition(when)[0] if dates.moments(when) else rest):
            day, day_level = when, _level(row)
        elif 0 < _level(row) <= day_level:
            day = ""
