"""PLAN.md as it is read: our own, and the plans that models wrote. `plan_text` writes it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from coachkit import language
from coachkit.body import baseline, light_days, own_targets
from coachkit.body.baseline import Baseline
from coachkit.body.light_days import LightDays
from coachkit.body.own_targets import OwnTargets
from coachkit.command.errors import CoachError
from coachkit.files import markdown, reading
from coachkit.parsing import clock, units, values, vocabulary
from coachkit.parsing.vocabulary import Activity, Intent
from coachkit.records import measures

T = TypeVar("T")

NAME = "PLAN.md"
TARGET_ANCHOR = "daily-calorie-target-kcal"
# Other programs read these figures too, so they count wherever they stand.
SHARED_LABELS = {
    "target": ("Daily Calorie Target", "Calorie Target", "每日热量目标", "每日热量"),
    "range": ("Daily Calorie Range", "Calorie Range", "每日热量范围"),
    "deficit": ("Daily Calorie Deficit", "每日热量缺口"),
    "bmr": ("BMR", "基础代谢", "基础代谢率", "Basal Metabolic Rate"),
}

_MODEL_LABELS = {
    "target": ("Daily Calories", "热量目标", "熱量目標", "每日熱量", "Calorías diarias"),
    "range": ("每日熱量範圍", "Rango diario de calorías", "Rango de calorías"),
    "deficit": ("每日熱量缺口", "Déficit diario"),
    "bmr": ("基礎代謝", "基礎代謝率", "TMB"),
    "goal_weight_kg": ("Target Weight", "Peso objetivo"),
    "loss_rate": ("Weekly Rate", "Weekly Pace", "每周减脂速度"),
}
_LONGEST_LINE = 100_000  # The rest of a longer one is not searched.
_ENERGY_GAP = values.Range(0, 7000)
_DASHES = dict.fromkeys(map(ord, "–—〜至到"), "-")
_NUMBER = r"(\d{1,2}[,. ']\d{3}(?:\.\d\d?)?(?!\d)|\d{1,6}(?:[.,]\d{1,2})?(?!\d))"
_ENERGY_UNIT = r"(?:k?cal(?:ories|orías)?|大卡|千卡|卡)"


class Maintenance(NamedTuple):
    """When maintenance began, and at what weight."""

    since: date | None
    weight_kg: float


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
    activity: Activity | None = None
    intent: Intent | None = None
    made_on: date | None = None
    safety: tuple[str, ...] = ()
    chosen_rate_kg: float | None = None  # A pace that the person asked for, not the table's.
    # The writer leaves these three to models and to other skills.
    calorie_range: tuple[int, int] | None = None
    bmr: int | None = None
    two_meals: bool = False
    conditions: tuple[str, ...] = ()  # And `avoid_weight_focus`.
    wish: Intent | None = None  # What they asked for, where a ruling gave them another plan.
    baseline: Baseline | None = None
    maintenance: Maintenance | None = None
    anchored_target: int | None = None  # It differs from `target` once a model has edited that.
    light_days: LightDays | None = None
    own: OwnTargets = OwnTargets()
    avoids: tuple[str, ...] = ()  # A hand-off's food restrictions and allergies.

    @property
    def daily_kcal(self) -> int | None:
        """The target, or the middle of the range in a plan that gives only that."""
        if self.target or not self.calorie_range:
            return self.target
        return round(sum(self.calorie_range) / 2)

    @property
    def is_edited(self) -> bool:
        """Whether someone has changed the target of a plan that we wrote."""
        return self.anchored_target not in (None, self.target)


def wordings() -> Iterator[dict[str, Any]]:
    """The `plan` section of each catalogue."""
    return (language.strings(code, "plan") for code in language.available())


def _formats() -> Iterator[dict[str, Any]]:
    return (language.strings(code, "format") for code in language.available())


@cache
def own_labels(key: str) -> tuple[str, ...]:
    return tuple(words["labels"][key] for words in wordings() if key in words["labels"])


@cache
def _own_headings() -> dict[str, str]:
    keys = ("title", "about", "heading", "kept")
    return {markdown.label_key(words[key]): key for words in wordings() for key in keys}


def by_section(lines: Iterable[str]) -> Iterator[tuple[str | None, str]]:
    """Each line, with the catalogue's key for the heading over it if that is one of ours."""
    section = None
    for line in lines:
        if title := markdown.heading(line):
            section = _own_headings().get(title[1])
        yield section, line


def _figures(value: str, limits: values.Range) -> list[int]:
    """The one calorie figure in a value, or the two ends of its range."""
    text = values.fold(value[:300]).translate(_DASHES)
    span = rf"(?<![\d.,]){_NUMBER}(?: ?{_ENERGY_UNIT}? ?(?:[-~a]|to) ?~?{_NUMBER})?"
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
        if len(ends := _figures(part, values.DAY_KCAL)) == 2:
            return ends[0], ends[1]
    return None


def _with_symbols(value: str) -> str:
    """`70 kg` for `70 公斤`, and so on for every catalogue's names of units."""
    text = values.fold(value[:100])
    for words in _formats():
        for unit, name in (*words["units"].items(), ("cm", words["height"].format(amount=""))):
            text = text.replace(f" {values.fold(name)}", f" {unit}")
    return text


def _rate(value: str) -> float | None:
    match = re.search(r"(<?)(\d+(?:[.,]\d+)?) ?(kg|lb|jin|斤|公斤|磅)", _with_symbols(value))
    if not match:
        return None
    kg = values.number(match[2], "pace") * units.KG_PER[units.weight_unit(match[3], "pace")]
    return 0.0 if match[1] else round(kg, 2)


def _month(value: str) -> date | None:
    year = re.search(r"(?<!\d)20\d\d(?!\d)", value)
    months = (pair for words in _formats() for pair in enumerate(words["months"], 1))
    named = [(len(name), number) for number, name in months if name.lower() in value.lower()]
    return date(int(year[0]), max(named)[1], 1) if year and named else None  # 11月 holds 1月.


def _has_two_meals(text: str) -> bool:
    phrases = (phrase for words in wordings() for phrase in words["two_meals"])
    has_window = re.search(r"16(?<!\d16) ?: ?8(?!\d)", text := values.fold(text))
    return bool(has_window) or any(phrase in text for phrase in ("if_16_8", *phrases))


def _named(table: str, value: str) -> str | None:
    """The key whose wording, in any language, is `value`."""
    pairs = (pair for words in wordings() for pair in words[table].items())
    return next(
        (key for key, name in pairs if values.slug(value) in (key, values.slug(name))), None
    )


def _kg(value: str) -> float:
    text = _with_symbols(markdown.before_remark(value))
    return measures.stored_kg(units.parse_weight(text, "weight"))


def _cm(value: str) -> float:
    return units.parse_height(_with_symbols(markdown.before_remark(value)), "height")


def _daily(value: str) -> int:
    return _figure(value, values.DAY_KCAL)


def _daily_with_unit(value: str) -> int | None:
    """A bare `Target` could as well be a weight or a count of steps."""
    return _daily(value) if re.search(rf"\d ?{_ENERGY_UNIT}", values.fold(value[:100])) else None


def _maintenance(value: str) -> Maintenance:
    weight, _, day = value.partition(" ")
    since = clock.parse_date(day, "date") if day else None
    return Maintenance(since, values.WEIGHT_KG.parse(weight, "weight"))


_READERS: dict[str, Callable[[str], Any]] = {
    "target": _daily,
    "range": _daily,
    "deficit": lambda value: _figure(value, _ENERGY_GAP),
    "surplus": lambda value: -_figure(value, _ENERGY_GAP),
    "bmr": lambda value: _figure(value, values.BMR),
    "gain_rate": _rate,
    "loss_rate": _rate,
    "completion": _month,
    "height_cm": _cm,
    "weight_kg": _kg,
    "goal_weight_kg": _kg,
    "age": partial(vocabulary.age, field="age"),
    "sex": partial(_named, "sex"),
    "activity": partial(_named, "activity"),
}


def _first(texts: Iterable[str], read_value: Callable[[str], T | None]) -> T | None:
    for value in texts:
        with suppress(CoachError):
            if (result := read_value(value)) is not None:
                return result
    return None


def is_figure(key: str, value: str) -> bool:
    """Whether a field's value reads as what its label says."""
    return _first([markdown.plain(value)], _READERS[key]) is not None


def parse(text: str) -> StoredPlan:
    """Read a plan. A visible line wins over the anchor, which goes stale when a model edits."""
    text = "\n".join(line[:_LONGEST_LINE] for line in text.split("\n"))
    anchors = re.findall(r"(?m)^ {0,8}<!-- ?([A-Za-z-]{1,30}) ?:([^>\n]{1,600})-->", text)

    def anchor(name: str, read_value: Callable[[str, str], T]) -> T | None:
        found = (value.strip() for key, value in anchors if key.lower() == name)
        return _first(found, lambda value: read_value(value, name))

    made_on = anchor("plan-date", clock.parse_date)
    whole = own = markdown.Document(re.sub(r"(?m)^#{1,6}(?=.*[:：])", "", text))
    if made_on:  # Below a plan that we wrote stand notes, and what is left of earlier plans.
        lines = [line for part, line in by_section(whole.lines) if part in ("about", "heading")]
        own = markdown.Document("\n".join(lines)) if lines else whole

    def field(key: str, read_value: Callable[[str], Any] | None = None) -> Any:
        texts = chain(
            whole.all(*SHARED_LABELS.get(key, ())),
            own.all(*own_labels(key), *_MODEL_LABELS.get(key, ())),
        )
        return _first(texts, read_value or _READERS[key])

    anchored = anchor(TARGET_ANCHOR, lambda value, _: _daily(value))
    basis = anchor("plan-basis", baseline.parse)
    rate = field("gain_rate")
    return StoredPlan(
        target=field("target") or _first(own.all("Target"), _daily_with_unit) or anchored,
        deficit=field("surplus") or field("deficit"),
        rate_kg=field("loss_rate") if rate is None else rate,
        completion=field("completion"),
        height_cm=field("height_cm"),
        weight_kg=field("weight_kg") or (basis.body.weight_kg if basis else None),
        goal_weight_kg=field("goal_weight_kg") or anchor("plan-goal-kg", values.WEIGHT_KG.parse),
        age=field("age"),
        sex=field("sex"),
        activity=field("activity"),
        intent=anchor("plan-intent", vocabulary.intent),
        made_on=made_on,
        safety=anchor("plan-safety", lambda value, _: tuple(value.split())) or (),
        chosen_rate_kg=anchor("plan-pace-kg", values.PACE_KG.parse),
        calorie_range=field("range", _range) or field("target", _range),
        bmr=field("bmr"),
        two_meals=_has_two_meals(text),
        conditions=anchor("plan-conditions", lambda value, _: tuple(value.split())) or (),
        wish=anchor("plan-wish", vocabulary.intent),
        baseline=basis,
        maintenance=anchor("plan-maintenance", lambda value, _: _maintenance(value)),
        anchored_target=anchored,
        light_days=anchor("plan-light-days", light_days.parse),
        own=OwnTargets(
            anchor("plan-own-calories", values.DAY_KCAL.whole),
            anchor("plan-own-protein-g", own_targets.PROTEIN.whole),
            anchor("plan-higher-days", own_targets.parse_higher_days),
        ),
        avoids=tuple(value.strip() for key, value in anchors if key == "plan-avoids"),
    )


def read(root: Path) -> StoredPlan:
    """A workspace's plan; all None if it has none."""
    return parse(reading.read_text(root / NAME))


def read_previous(root: Path) -> StoredPlan:
    """The plan before the present one; all None if there was none."""
    return parse(reading.read_text(reading.copy_of(root / NAME)))
