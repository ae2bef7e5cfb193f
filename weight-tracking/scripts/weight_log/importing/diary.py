"""Weigh-ins in prose, such as `- 14 March 2026: 82.4 kg, after a run`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from coachkit.command.errors import CoachError
from weight_log.importing import amounts, dates, headings
from weight_log.importing.layout import names_weight
from weight_log.importing.rows import Note, Row
from weight_log.importing.sections import opens_a_table

_LONGEST_LINE = 1000
_DAY, _MONTH = r"\d\d?(?:st|nd|rd|th|er|o)?", r"[^\W\d_]{3,12}\.?"
_YEAR = r"(?:[ ,/-]+(?:del? )?(?:(?:19|20)\d\d|\d\d(?= ?[:,=–—-]? \D{0,20}\d)))?"
_IN_DIGITS = (
    r"\d{1,4}(?P<mark>[-/.]) ?\d\d?(?P=mark) ?\d{1,4}",
    r"(?:\d{2,4} ?年 ?)?\d\d? ?月 ?\d\d? ?[日号號]?",
    r"(?:19|20)\d{6}",
)
_IN_WORDS = (
    rf"{_MONTH} \d\d? \d\d:\d\d:\d\d (?:[a-z]+ )?\d{{4}}",  # As `date` prints it.
    rf"\d{{4}}[ -]{_MONTH}[ -]\d\d?",
    rf"{_DAY}\.?[ /-]?(?:de |of )?{_MONTH}{_YEAR}",
    rf"(?<![^\W\d]){_MONTH} {_DAY}{_YEAR}",
)
# Looking ahead tries every start, so that "82 apr" does not hide "apr 2".
_DATES = [
    re.compile(rf"(?<!\d)(?<!\d[.,/:])(?=({each})(?!\.?\d))") for each in _IN_DIGITS + _IN_WORDS
]
_MONTH_AND_DAY = re.compile(
    r"^\W*(?:[a-z]{3,9}\W+)?(\d\d?[/-]\d\d?|\d\d?\.\d\d?(?=\W\D*\d\d))(?!\.?\d)"
)
_DIGITS_OF_A_DATE = re.compile(r"\d ?[-/.月] ?\d|\d{8}")
_NUMBER = re.compile(
    r"(\d+ ?st[a-z]* ?\d\d?(?:\.\d+)?(?!\d)(?: ?(?:lbs?|pounds))?|\d+(?:[.,]\d+)?)"
)
_A_CHANGE = re.compile(r"1?\d([.,]\d+)? (kg|lb|jin)")
_WORD = re.compile(r"[^\W\d_]+")
_CLAUSE = re.compile(r"[,;。|(]|\. ")
_LINKS = frozenset(
    re.findall(r"\w+", "and was is at now this m about around date 为 為 是 约 約 了")
)
_IDLE = headings.NEUTRAL | dates.FILLERS | _LINKS
_OTHER_MEASURE = re.compile(
    r" ?(%|(k|km|mi|miles?|mins?|minutes|h|hours|k?cals?|cm|in)\b|公里|厘米)"
)


def _split_date(text: str) -> tuple[str, str, str]:
    """What stands before a date, the date, and what follows. One with a year comes first."""
    patterns = _DATES[: len(_IN_DIGITS)] if _DIGITS_OF_A_DATE.search(text) else []
    if not dates.MONTHS.keys().isdisjoint(_WORD.findall(text)):
        patterns += _DATES[len(_IN_DIGITS) :]
    matches = [match for each in (*patterns, _MONTH_AND_DAY) for match in each.finditer(text)]
    for is_date in (dates.is_written_date, dates.lacks_year):
        if match := next((each for each in matches if is_date(each[1])), None):
            return text[: match.start(1)], match[1], text[match.end(1) :]
    return "", "", text


def _telling(text: str) -> list[str]:
    """The words that say what a number is."""
    words = headings.words_of(re.sub(dates.WEEKDAY_IN_CHINESE, " ", text))
    return [word for word in words if word not in _IDLE and not headings.unit_named(word)]


def _is_named(before: str, is_first: bool) -> bool:
    """Whether a number's label is the word for weight, and not such as "squat weight"."""
    clause = re.split(r"[;。]|\. |,(?=.*\w)", before)[-1]
    label, words = _telling(clause), headings.words_of(clause)
    if not label or not names_weight(label[-1]) or label[-1] == "weights":
        return False
    leading = words[not is_first and clause == before : words.index(label[-1])][-1:]
    is_qualified = _telling("".join(leading)) and not headings.is_chinese(label[-1])
    return not is_qualified and headings.DECOYS.isdisjoint(label[-2:])


def _candidates(text: str) -> Iterator[tuple[str, bool]]:
    """Each number that may be the body weight, with its unit, and whether a word says so."""
    parts = _NUMBER.split(text)
    for place in range(1, len(parts), 2):
        before, number, after = parts[place - 1 : place + 2]
        is_first, is_last = place == 1, place + 2 == len(parts)
        unit = headings.unit_named("".join(headings.words_of(after)[:1]))
        if _OTHER_MEASURE.match(after) or (unit == headings.GRAMS and len(number) < 5):
            continue
        amount = f"{number} {unit or headings.unit_in_remarks([before] * is_first)}".strip()
        # The first word after another number belongs to that one, and the last to the next.
        earlier = _telling(before)[not is_first :]
        later = _telling(_CLAUSE.split(after)[0]) if is_last or _CLAUSE.search(after) else []
        if headings.DECOYS & {*later[:1]}:
            continue
        if _is_named(before, is_first):
            yield amount, True
        elif _telling(_CLAUSE.split(before)[-1]) or headings.DECOYS & {*earlier}:
            continue
        elif amounts.unit_of(amount):
            is_next_column = place == 3 and not before.strip() and not _telling(parts[0])
            if not (is_next_column or _A_CHANGE.fullmatch(amount)):
                yield amount, False
        elif is_first and not earlier and (is_last or _telling(after)):
            is_count = later and number.isdigit()  # As "45 pushups" is, and "82.4 tired" is not.
            if not is_count:
                yield amount, False


def _weight(text: str, dated: bool) -> str:
    """The one number that is given as a body weight. A line with no date must say no more."""
    words = _WORD.findall(text)
    if not dated and words and not any(headings.read(word).kind == "weight" for word in words):
        return ""
    found = list(_candidates(text))
    named = [amount for amount, is_named in found if is_named]
    if named or not found:
        return "".join(named[:1])
    first, *others = (amount for amount, _ in found)
    if not dated and (_telling(text) or first.isdigit()):
        return ""
    with suppress(CoachError):  # Any others must be the same weight in another unit.
        if all(abs(_kg(each) - _kg(first)) < 0.5 for each in others):
            return first
    return ""


def _kg(amount: str) -> float:
    return amounts.weight(amount, amounts.unit_of(amount)).kg


def holds_date_and_number(cells: list[str]) -> bool:
    figures = sum(bool(dates.moments(cell) or amounts.is_amount(cell)) for cell in cells[:60])
    if figures > 1 and (any(map(dates.is_written_date, cells)) or dates.moments(cells[0])):
        return True
    before, day, after = _split_date(headings.plain(" ".join(cells)[:_LONGEST_LINE]))
    return bool(day and re.search(r"\d", re.sub(r"\d\d?(:\d\d)+", "", before + after)))


def _loose(rows: list[Row]) -> list[Row]:
    """The rows that stand in no table: above its heading, undivided, or with no cell of a date."""
    start = next((row.line for row in rows[:1000] if opens_a_table(row)), None)
    if start is not None:
        return [row for row in rows if row.line < start or len(row.cells) == 1]
    return [
        row
        for row in rows
        if len(row.cells) == 1
        or not any(dates.moments(cell) or dates.is_written_time(cell) for cell in row.cells)
    ]


def with_notes(rows: list[Row], lines: Mapping[int, str]) -> list[Row]:
    """The rows, with a Note for each that stands in no table and gives a weight.

    A line that starts with a date and gives none lends its date to the next weight.
    """
    notes: dict[int, Row] = {}
    day, day_level, topic_level = "", 0, 0
    for row in _loose(rows):
        line = (lines.get(row.line) or ", ".join(row.cells))[:_LONGEST_LINE]
        level = len(line) - len(line.lstrip("#"))
        if level and not 0 < topic_level < level:
            topic_level = level if headings.opens_another_topic(line) else 0
        if topic_level or not (level or re.search(r"\d", line)):
            continue
        text = re.sub(r"~~.*?~~|^\s*\d+[.)] (?=\d|\D+\d+[-/])", " ", headings.plain(line))
        before, when, after = _split_date(text)
        rest, of_day = f"{before} {after}", None
        if when or day:
            with suppress(ValueError, CoachError):
                rest, of_day = dates.split_clock(rest)
        if dates.moments(_split_date(rest)[1]) if when else len(row.cells) > 1:
            continue
        if amount := _weight(rest, bool(when)):
            stamp = when or day
            timed = f"{stamp} {of_day}" if stamp and of_day else stamp
            notes[row.line] = Note(row.line, [timed, amount, "ymd" * headings.is_chinese(text)])
            day = day if of_day and not when else ""
        elif when and not _telling(before) and (dates.moments(when) or not _telling(after)):
            day, day_level = when, level
        elif 0 < level <= day_level:
            day = ""
    return [notes.get(row.line, row) for row in rows]
