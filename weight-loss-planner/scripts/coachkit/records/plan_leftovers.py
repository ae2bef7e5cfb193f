"""The lines of a model's plan that a new plan makes untrue: its weights, goal, pace and date.

A model words them as it likes, so a line is known by the figure in it together with a word of
planning. Whatever has only one of the two, such as a lift or an appointment, is a person's note.
So is a line under a heading of notes or exercise, unless it repeats a figure of the plan.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from coachkit.files import markdown
from coachkit.parsing import values

_SEARCHED_CHARACTERS = 1000
_NOTE_HEADINGS = (
    r"^\W*(?:\w+ )?(?:not[ea]|log\b|history|medic|exercise|training|workout|ejercicio|entrena)"
    r"|^\W*(?:[备備][注註]|[笔筆][记記]|[运運][动動]|[训訓][练練])"
)
_SCHEDULE_WORDS = (
    r"milestone|checkpoint|timeline|projection|hito|cronograma|里程碑|[时時][间間][表线線]"
)
# After a label with one of these, even a number with no unit is the plan's.
_MEASURE_WORDS = (
    r"\b(?:weight|[scg]w$|^goal$|(?:loss|weekly) rate|completion|bmi|tdee|maintenance|deficit"
    r"|surplus|calories|peso|imc|déficit|calorías)\b|[体體]重|[预預][计計]|缺口|赤字|[热熱]量|消耗"
)
_GOAL_WORDS = r"\b(?:goal|target|meta|objetivo)|目[标標]"
_PLAN_WORDS = (
    r"\b(?:weigh|aim|los[eis]|gain|rate|pace|week|month|reach|finish|duration|deadline"
    r"|(?:current|start|starting(?: at)?|eta|^by|done by)$|(?:estimated|expected|end) (?:time|date)"
    r"|(?:get|be) there|arriv"
    r"|pesa|p[eé]rd|baja|ritmo|semana|mes\b|fecha estimada$|alcanz|llega|plazo)"
    r"|[减減瘦周週]|增重|速度|完成|[达達][成到标標]|[起初]始"
    rf"|{_GOAL_WORDS}|{_MEASURE_WORDS}|{_SCHEDULE_WORDS}|→"
)
_COACHS_WORDS = r"\b(?:your?|we|tus?)\b|[你您]"  # A note is in the first person, or the third.
_NUMBER = r"(?<![\d.,])\d[\d.,]{0,6}"
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|ene|abr|ago|dic)[a-z]{0,7}"
_WEIGHT = rf"{_NUMBER} ?(?:(?:kg|kilo|lb|pound|libra|jin|stone)s?(?![a-z])|公斤|千克|斤|磅)"
_DATE = rf"{_MONTH}\.? (?:\d\d?\w*,? |del? )?(?:20|['’])\d\d|20\d\d ?[-/.年] ?\d\d?|\d\d?/20\d\d"
_DURATION = rf"{_NUMBER} ?(?:weeks?|months?|semanas|meses|[周週]|[个個]月)"
_FIGURE = f"{_WEIGHT}|{_DATE}|{_DURATION}"
_PACE = rf"{_WEIGHT} ?(?:/|a|per|each|por|cada|a la) ?(?:w|sem|[周週])|每[周週]\D{{0,8}}{_WEIGHT}"
_BARE_VALUE = rf"\W*(?:about |大?[约約] ?)?(?:{_NUMBER} ?(?:k?cal|大卡|[^\w ]|$)|{_MONTH}$)"
_MACROS = r"prote[ií]n|carb|fats?\b|grasa|蛋白|碳水|脂肪"
_EATING = (
    rf"{_NUMBER} ?(?:k?cal|大卡|千卡)|(?:{_MACROS})\D{{0,20}}\d|\d ?g (?:of |de )?(?:{_MACROS})"
)


def _figures(text: str) -> set[str]:
    """A weight is its number alone, since its unit has many spellings."""
    weights = {re.sub(r"[^\d.,]", "", weight) for weight in re.findall(_WEIGHT, text)}
    return weights | {time.rstrip("s") for time in re.findall(f"{_DATE}|{_DURATION}", text)}


def _states_plan(text: str) -> bool:
    """Whether a line is a field of a plan's, or a sentence that only a plan would have."""
    with_colon = re.sub(r"(?<=\w) [-–—=] ", ": ", text.lstrip("#"), count=1)
    label, value = markdown.split_field(with_colon) or ("", "")
    if not label:
        count = len(_figures(text))
        is_full = count > 1 or (count == 1 and re.search(_COACHS_WORDS, text))
        words = re.sub(_DURATION, "", text)  # The `weeks` of `12 weeks` is no sign of a plan.
        return bool((is_full and re.search(_PLAN_WORDS, words)) or re.search(_PACE, text))
    if re.search(_MEASURE_WORDS, label) and re.match(_BARE_VALUE, value):
        return True
    return bool(_figures(value) and re.search(_PLAN_WORDS, label))


class _Line(NamedTuple):
    text: str  # Plain and in lower case, as are the heading and the first row of its table.
    heading: str
    columns: str

    @property
    def is_note(self) -> bool:
        return bool(re.search(_NOTE_HEADINGS, self.heading))


def _in_context(lines: Sequence[str]) -> Iterator[_Line]:
    heading = columns = ""
    for line in lines:
        text = values.fold(markdown.plain(line[:_SEARCHED_CHARACTERS]))
        heading = text if markdown.heading(text) else heading
        columns = (columns or text) if text.startswith("|") else ""
        yield _Line(text, heading, columns)


def _stated(lines: Iterable[_Line]) -> list[str]:
    return [line.text for line in lines if not line.is_note and _states_plan(line.text)]


def _is_stale(line: _Line, planned: set[str], hides_weight: bool) -> bool:
    """`planned` has the figures of the old plan."""
    text, figures = line.text, _figures(line.text)
    unitless = re.findall(r"(?:\bto |到)(\d+(?:\.\d)?)", text)  # As in `gets you to 172`.
    repeats = planned & {*figures, *unitless}
    if repeats and re.search(f"{_PLAN_WORDS}|{_COACHS_WORDS}", text + line.columns):
        return True
    if line.is_note:
        return hides_weight and _states_plan(text)
    if re.search(_WEIGHT, text) and (hides_weight or figures & planned):
        return True
    if hides_weight and figures and re.search(f"{_GOAL_WORDS}|{_COACHS_WORDS}", text):
        return True
    is_step = figures and re.search(_SCHEDULE_WORDS, line.heading + line.columns)
    is_bare_row = re.search(r"\d", text) and not re.search(r"[^\W\d]", re.sub(_FIGURE, "", text))
    is_plans_row = is_bare_row and re.search(f"{_MEASURE_WORDS}|{_GOAL_WORDS}", line.columns)
    return bool(_states_plan(text) or is_step or is_plans_row)


def _without_empty_parts(lines: Sequence[str], kept: Sequence[bool]) -> list[str]:
    """The kept lines, without a table or a heading that has lost all that was under it."""
    left: list[tuple[str, bool]] = []
    for is_table, group in groupby(zip(lines, kept), lambda pair: pair[0].lstrip()[:1] == "|"):
        rows = list(group)
        is_emptied = is_table and len(rows) > 2 and not any(keep for _, keep in rows[2:])
        left += [(row, keep and not is_emptied) for row, keep in rows]
    result: list[str] = []
    has_text = has_lost = False
    for line, keep in reversed(left):
        if keep and markdown.heading(line):
            keep = has_text or not has_lost
            has_text = has_lost = False
        elif line.strip("-*_ "):
            has_text, has_lost = has_text or keep, has_lost or not keep
        if keep:
            result.append(line)
    return result[::-1]


def hold_a_plan(lines: Sequence[str]) -> bool:
    """Whether they state more than a note would: three facts, with a pace or a date among them."""
    stated = _stated(_in_context(lines))
    return len(stated) >= 3 and any(re.search(f"{_PACE}|{_DATE}", text) for text in stated)


def without_plan(lines: Sequence[str], hides_weight: bool, hide_numbers: bool) -> list[str]:
    """With `hides_weight` a doubtful line goes too, and with `hide_numbers` calories and macros."""
    read = list(_in_context(lines))
    planned = _figures("\n".join(_stated(read)))
    stale = (
        _is_stale(line, planned, hides_weight) or (hide_numbers and re.search(_EATING, line.text))
        for line in read
    )
    return _without_empty_parts(lines, [not each for each in stale])
