"""The lines of a model's plan that a new plan makes untrue: its weights, goal, pace and date.

A model words them as it likes, so a line is known by the figure in it together with a word of
planning. Whatever has only one of the two, such as a lift or an appointment, is a person's note.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import compress, groupby

from coachkit.files import markdown
from coachkit.parsing import values

_SEARCHED_CHARACTERS = 1000
_SCHEDULE_WORDS = r"milestone|timeline|projection|hito|cronograma|里程碑|[时時][间間][表线線]"
# After a label with one of these, even a number with no unit is the plan's.
_MEASURE_WORDS = (
    r"\b(?:weight|(?:loss|weekly) rate|completion|bmi|tdee|maintenance|deficit|surplus|calories"
    r"|peso|imc|déficit|calorías)\b|[体體]重|[预預][计計]|缺口|赤字|[热熱]量|消耗"
)
_PLAN_WORDS = (
    r"\b(?:weigh|goal|target|aim|los[eis]|gain|rate|pace|week|month|reach|finish|duration|deadline"
    r"|(?:current|start|starting|eta)$|(?:estimated|expected|end) (?:time|date)"
    r"|pesa|meta|objetivo|p[eé]rd|baja|ritmo|semana|mes\b|fecha estimada$|alcanz|llega|plazo)"
    r"|目[标標]|[减減瘦周週]|增重|速度|完成|[达達][成到标標]"
    rf"|{_MEASURE_WORDS}|{_SCHEDULE_WORDS}|→"
)
_NUMBER = r"(?<![\d.,])\d[\d.,]{0,6}"
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|ene|abr|ago|dic)[a-z]{0,7}"
_WEIGHT = rf"{_NUMBER} ?(?:(?:kg|kilo|lb|pound|libra|jin|stone)s?(?![a-z])|公斤|千克|斤|磅)"
_DATE = rf"{_MONTH}\.? (?:\d\d?\w*,? |del? )?20\d\d|20\d\d ?[-/.年] ?\d\d?|\d\d?/20\d\d"
_DURATION = rf"{_NUMBER} ?(?:weeks?|months?|semanas|meses|[周週]|[个個]月)"
_FIGURE = f"{_WEIGHT}|{_DATE}|{_DURATION}"
_PACE = rf"{_WEIGHT} ?(?:/|a|per|each|por|cada|a la) ?(?:w|sem|[周週])|每[周週]\D{{0,8}}{_WEIGHT}"
_BARE_VALUE = rf"\W*(?:about |大?[约約] ?)?(?:{_NUMBER} ?(?:k?cal|大卡|[^\w ]|$)|{_MONTH}$)"
_MACROS = r"prote[ií]n|carb|fats?\b|grasa|蛋白|碳水|脂肪"
_EATING = (
    rf"{_NUMBER} ?(?:k?cal|大卡|千卡)|(?:{_MACROS})\D{{0,20}}\d|\d ?g (?:of |de )?(?:{_MACROS})"
)


def _searched(line: str) -> str:
    return values.fold(markdown.plain(line[:_SEARCHED_CHARACTERS]))


def _figures(text: str) -> set[str]:
    return {figure.replace(" ", "").rstrip("s") for figure in re.findall(_FIGURE, text)}


def _states_plan(text: str) -> bool:
    """Whether a line is a field of a plan's, or a sentence that only a plan would have."""
    with_colon = re.sub(r"(?<=\w) [-–—=] ", ": ", text.lstrip("#"), count=1)
    label, value = markdown.split_field(with_colon) or ("", "")
    if not label:
        is_full = len(_figures(text)) > 1 and re.search(_PLAN_WORDS, text)
        return bool(is_full or re.search(_PACE, text))
    if re.search(_MEASURE_WORDS, label) and re.match(_BARE_VALUE, value):
        return True
    return bool(_figures(value) and re.search(_PLAN_WORDS, label))


def _stale(texts: Sequence[str]) -> Iterator[bool]:
    """For each line, whether it states the old plan, repeats a figure of it or is a step of it."""
    stating = [_states_plan(text) for text in texts]
    planned = set().union(*(_figures(text) for text in compress(texts, stating)))
    heading = columns = ""
    for text, states_plan in zip(texts, stating):
        heading = text if markdown.heading(text) else heading
        columns = (columns or text) if text.startswith("|") else ""
        figures = _figures(text)
        repeats = figures & planned and re.search(_PLAN_WORDS, text + columns)
        is_step = figures and re.search(_SCHEDULE_WORDS, heading + columns)
        is_bare_row = re.search(r"\d", text) and not re.search(
            r"[^\W\d]", re.sub(_FIGURE, "", text)
        )
        is_plans_row = is_bare_row and re.search(rf"{_MEASURE_WORDS}|goal|meta|目[标標]", columns)
        yield bool(states_plan or repeats or is_step or is_plans_row)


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


def without_old_plan(lines: Sequence[str], hide_numbers: bool) -> list[str]:
    """With `hide_numbers`, calories and macros go too."""
    texts = [_searched(line) for line in lines]
    kept = [
        not (is_stale or (hide_numbers and re.search(_EATING, text)))
        for text, is_stale in zip(texts, _stale(texts))
    ]
    return _without_empty_parts(lines, kept)
