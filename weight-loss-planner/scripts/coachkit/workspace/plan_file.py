"""PLAN.md: its one writer, and a reader that also takes the plans that models wrote."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from coachkit import language
from coachkit.command.errors import CoachError
from coachkit.files import markdown, reading
from coachkit.language.formats import Style
from coachkit.parsing import clock, units, values, vocabulary

NAME = "PLAN.md"

_TARGET_ANCHOR = "daily-calorie-target-kcal"
_MODEL_LABELS = {
    "target": ("Daily Calorie Target", "Calorie Target", "每日热量目标", "每日热量"),
    "range": ("Daily Calorie Range", "Calorie Range", "每日热量范围"),
    "bmr": ("BMR", "基础代谢", "基础代谢率", "Basal Metabolic Rate"),
    "goal_weight_kg": ("Target Weight",),
    "loss_rate": ("Weekly Rate", "Weekly Pace", "每周减脂速度"),
}
_DAILY_KCAL = values.Range(500, 10_000)
_ENERGY_GAP = values.Range(0, 7000)
_NUMBER = r"(\d{1,2}[,. ']\d{3}(?:\.\d\d?)?(?!\d)|\d{1,6}(?:[.,]\d{1,2})?(?!\d))"
_ENERGY_UNIT = r"(?:k?cal(?:ories)?|大卡|千卡|卡)"
_TWO_MEALS = r"(?<!\d)16 ?: ?8(?!\d)|if_16_8|两餐|intermittent[ -]fasting|间歇性?[断禁]食"


class StoredPlan(NamedTuple):
    """What a PLAN.md says. Any part may be absent from a file that a model wrote."""

    target: int | None = None
    deficit: int | None = None  # Negative for a surplus.
    rate_kg: float | None = None
    completion: date | None = None  # The first day of the month.
    height_cm: float | None = None
    weight_kg: float | None = None
    goal_weight_kg: float | None = None
    age: int | None = None
    sex: str | None = None
    activity: str | None = None
    intent: str | None = None
    made_on: date | None = None
    safety: tuple[str, ...] = ()
    chosen_rate_kg: float | None = None  # A pace that the person asked for, not the table's.
    # The writer leaves these to models and to other skills.
    calorie_range: tuple[int, int] | None = None
    bmr: int | None = None
    two_meals: bool = False


def _catalogues() -> Iterator[dict[str, Any]]:
    return (language.strings(code, "plan") for code in language.available())


@cache
def _labels(key: str) -> tuple[str, ...]:
    ours = (words["labels"][key] for words in _catalogues() if key in words["labels"])
    return tuple(dict.fromkeys([*_MODEL_LABELS.get(key, ()), *ours]))


def render(plan: StoredPlan, style: Style, why: str, *, ask_for_goal: bool = False) -> str:
    """The text of PLAN.md. `why` names the catalogue's sentence on the pace."""
    words = language.strings(style.language, "plan")
    style = style.customary

    def field(key: str, value: object, show: Callable[[Any], str] = str) -> list[str]:
        label = words["labels"][key]
        return (
            [] if value is None else ["- " + words["field"].format(label=label, value=show(value))]
        )

    def weight(kg: float) -> str:
        return str(words["weight"].format(weight=style.weight(kg), jin=units.trimmed(kg * 2)))

    def about(kcal: int) -> str:
        return str(words["about_amount"].format(amount=style.energy(abs(kcal))))

    anchors = {
        _TARGET_ANCHOR: plan.target,
        "plan-date": plan.made_on,
        "plan-intent": plan.intent,
        "plan-safety": " ".join(plan.safety),
        "plan-pace-kg": plan.chosen_rate_kg,
    }
    sentences = [words["unlock"]] if ask_for_goal else []
    sentences += [language.strings(style.language, "safety")[code] for code in plan.safety]
    lines = [
        f"# {words['title']}",
        "",
        *(f"<!-- {name}: {value} -->" for name, value in anchors.items() if value),
        "",
        f"## {words['about']}",
        "",
        *field("height_cm", plan.height_cm, style.height),
        *field("weight_kg", plan.weight_kg, weight),
        *field("goal_weight_kg", plan.goal_weight_kg, weight),
        *field("age", plan.age),
        *field("sex", plan.sex, words["sex"].get),
        *field("activity", plan.activity, words["activity"].get),
        "",
        f"## {words['heading']}",
        "",
        *field("target", plan.target, style.energy),
        *field("surplus" if (plan.deficit or 0) < 0 else "deficit", plan.deficit, about),
        *field(
            "gain_rate" if plan.intent == "gain" else "loss_rate",
            plan.rate_kg,
            lambda rate: f"{style.pace(rate)} {style.pace_unit}",
        ),
        *field("completion", plan.completion, style.month),
        *(f"\n> {sentence}" for sentence in [*sentences, words["why"][why]]),
    ]
    return "\n".join(lines) + "\n"


def _figures(value: str, limits: values.Range) -> list[int]:
    """The one calorie figure in a value, or the two ends of its range."""
    text = values.fold(value[:300])
    span = rf"(?<![\d.,]){_NUMBER}(?: ?{_ENERGY_UNIT}? ?(?:[-–—~〜]|to|[至到]) ?~?{_NUMBER})?"
    match = re.search(span, text)
    if not match or re.match(r" ?(?:%|kj|千焦|[.,]?\d)", text[match.end() :]):
        raise CoachError("no calorie figure")
    return sorted(round(limits.parse(part, "calories")) for part in match.groups() if part)


def _figure(value: str, limits: values.Range) -> int:
    figures = _figures(value, limits)
    return round(sum(figures) / len(figures))


def _range(value: str) -> tuple[int, int] | None:
    """`1,430 - 1,630`, alone or in a remark after a single target."""
    for part in re.split("[(（]", value)[:3]:
        if len(ends := _figures(part, _DAILY_KCAL)) == 2:
            return ends[0], ends[1]
    return None


def _rate(value: str) -> float | None:
    match = re.search(r"(<?)(\d+(?:[.,]\d+)?) ?(kg|lb|斤|公斤|磅)", values.fold(value[:100]))
    if not match:
        return None
    kg = values.number(match[2], "pace") * units.KG_PER[units.weight_unit(match[3], "pace")]
    return 0.0 if match[1] else round(kg, 2)


def _month(value: str) -> date | None:
    year = re.search(r"(?<!\d)20\d\d(?!\d)", value)
    for code in language.available():
        for number, name in reversed([*enumerate(language.strings(code, "format")["months"], 1)]):
            if year and name in value:
                return date(int(year[0]), number, 1)
    return None


def _named(table: str, value: str) -> str | None:
    """The key whose wording, in any language, is `value`."""
    pairs = (pair for words in _catalogues() for pair in words[table].items())
    return next(
        (key for key, name in pairs if values.slug(value) in (key, values.slug(name))), None
    )


def parse(text: str) -> StoredPlan:
    """Read a plan. A visible line wins over the anchor, which goes stale when a model edits."""
    document = markdown.Document(re.sub(r"(?m)^#{1,6}(?=.*[:：])", "", text))

    def first(texts: Iterator[str], read_value: Callable[[str], Any]) -> Any:
        for value in texts:
            with suppress(CoachError):
                if (result := read_value(value)) is not None:
                    return result
        return None

    def field(key: str, read_value: Callable[[str], Any]) -> Any:
        return first(document.all(*_labels(key)), read_value)

    def anchor(name: str, read_value: Callable[[str], Any]) -> Any:
        found = re.findall(rf"(?im)^ {{0,8}}<!-- ?{name} ?:([^>\n]{{1,200}})-->", text)
        return first(map(str.strip, found), read_value)

    def kcal(value: str) -> int:
        return _figure(value, _DAILY_KCAL)

    def kg(value: str) -> float:
        return round(units.parse_weight(markdown.before_remark(value), "weight").kg, 1)

    surplus = field("surplus", lambda value: -_figure(value, _ENERGY_GAP))
    return StoredPlan(
        target=field("target", kcal) or anchor(_TARGET_ANCHOR, kcal),
        deficit=surplus or field("deficit", lambda value: _figure(value, _ENERGY_GAP)),
        rate_kg=first(document.all(*_labels("gain_rate"), *_labels("loss_rate")), _rate),
        completion=field("completion", _month),
        height_cm=field(
            "height_cm", lambda value: units.parse_height(markdown.before_remark(value), "height")
        ),
        weight_kg=field("weight_kg", kg),
        goal_weight_kg=field("goal_weight_kg", kg),
        age=field("age", lambda value: vocabulary.age(value, "age")),
        sex=field("sex", lambda value: _named("sex", value)),
        activity=field("activity", lambda value: _named("activity", value)),
        intent=anchor("plan-intent", lambda value: vocabulary.intent(value, "intent")),
        made_on=anchor("plan-date", lambda value: clock.parse_date(value, "date")),
        safety=anchor("plan-safety", lambda value: tuple(value.split())) or (),
        chosen_rate_kg=anchor("plan-pace-kg", lambda value: values.PACE_KG.parse(value, "pace")),
        calorie_range=field("range", _range) or field("target", _range),
        bmr=field("bmr", lambda value: _figure(value, values.BMR)),
        two_meals=bool(re.search(_TWO_MEALS, values.fold(text))),
    )


def read(root: Path) -> StoredPlan:
    """A workspace's plan; all None if it has none."""
    return parse(reading.read_text(root / NAME))


def with_notes_from(old: str, new: str, style: Style) -> str:
    """A new plan, followed by every line of the old one that it does not replace.

    The old figures go, wherever they stand, or a reader could still find a stale range.
    """
    keys = {*_MODEL_LABELS, *language.strings(language.DEFAULT, "plan")["labels"]}
    replaced = {markdown.label_key(label) for key in keys for label in _labels(key)}
    ours = {
        markdown.label_key(words[key]): key
        for words in _catalogues()
        for key in ("about", "heading", "kept")
    }
    kept: list[str] = []
    section = None
    for number, line in enumerate(old.strip().split("\n")):
        if title := markdown.heading(line):
            section = ours.get(title[1])
            if section or (number == 0 and title[0] == 1):
                continue
        is_figure = (markdown.split_field(line.lstrip("#")) or ("",))[0] in replaced
        is_anchor = re.match(
            rf"\s*<!-- ?({_TARGET_ANCHOR}|plan-(date|intent|safety|pace-kg)) ?:", line
        )
        if not (is_figure or is_anchor or (section == "heading" and line.startswith("> "))):
            kept.append(line)
    notes = re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")
    if notes and not markdown.heading(notes):
        notes = f"## {language.strings(style.language, 'plan')['kept']}\n\n{notes}"
    return f"{new}\n{notes}\n" if notes else new
