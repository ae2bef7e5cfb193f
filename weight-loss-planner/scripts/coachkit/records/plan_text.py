"""Writing PLAN.md, and keeping every line of it that is not the plan's own."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from coachkit import language
from coachkit.body import protection
from coachkit.files import markdown
from coachkit.language.formats import Style
from coachkit.records import plan_file, plan_intent, plan_leftovers
from coachkit.records.plan_file import SHARED_LABELS, TARGET_ANCHOR, StoredPlan

_ANCHOR = (
    rf"\s*<!-- ?({TARGET_ANCHOR}|plan-(date|intent|wish|safety|conditions|pace-kg|goal-kg|basis"
    r"|maintenance|light-days|own-calories|own-protein-g|higher-days|avoids)) ?:[^>]*-->\s*$"
)
_FIELDS_UNDER = {
    "about": ("height_cm", "weight_kg", "goal_weight_kg", "age", "sex", "activity"),
    "heading": ("target", "deficit", "surplus", "loss_rate", "gain_rate", "completion"),
}


def note(key: str, style: Style) -> str:
    """One of the catalogue's safety sentences."""
    return str(language.strings(style.language, "safety")[key].format(energy=style.energy_unit))


def _anchors(plan: StoredPlan, hides_weight: bool) -> Iterator[str]:
    kept = plan.maintenance
    anchors = {
        TARGET_ANCHOR: plan.target,
        "plan-date": plan.made_on,
        "plan-intent": plan.intent,
        "plan-wish": plan.wish,
        "plan-safety": " ".join(plan.safety),
        "plan-conditions": " ".join(plan.conditions),
        "plan-pace-kg": plan.chosen_rate_kg,
        "plan-goal-kg": hides_weight and plan.goal_weight_kg,
        "plan-basis": plan.baseline and plan.baseline.text(),
        "plan-maintenance": kept and f"{kept.weight_kg:g} {kept.since or ''}".strip(),
        "plan-light-days": plan.light_days and plan.light_days.text(),
        "plan-own-calories": plan.own.calories,
        "plan-own-protein-g": plan.own.protein_g,
        "plan-higher-days": plan.own.higher_days and plan.own.higher_days.text(),
    }
    yield from (f"<!-- {name}: {value} -->" for name, value in anchors.items() if value)
    for food in plan.avoids:
        # Without digits and markup, a person's words can neither end the comment nor be a figure.
        yield f"<!-- plan-avoids: {re.sub(r'[0-9<>:：]|-{2,}', ' ', food)} -->"


def render(
    plan: StoredPlan,
    style: Style,
    why: str,
    *,
    ask_for_goal: bool = False,
    notes: Sequence[str] | None = None,
) -> str:
    """The text of PLAN.md. `why` and `notes` name the catalogue's sentences.

    What a person must not be shown is left to the anchors, which only programs see.
    """
    words = language.strings(style.language, "plan")
    style = style.customary
    hides_weight = protection.avoids_weight_focus(plan.conditions)
    anchors = _anchors(plan, hides_weight)
    if hides_weight:
        plan = plan._replace(weight_kg=None, goal_weight_kg=None, rate_kg=None, completion=None)
    if "eating_disorder" in plan.conditions:
        plan = plan._replace(target=None, deficit=None)

    def field(key: str, value: object, show: Callable[[Any], str] = str) -> list[str]:
        label = words["labels"][key]
        return (
            [] if value is None else ["- " + words["field"].format(label=label, value=show(value))]
        )

    def weight(kg: float) -> str:
        return str(words["weight"].format(weight=style.weight(kg), jin=style.number(kg * 2, 1)))

    def about(kcal: int) -> str:
        return str(words["about_amount"].format(amount=style.energy(abs(kcal))))

    sentences = [words["unlock"]] if ask_for_goal and not hides_weight else []
    sentences += [note(key, style) for key in (plan.safety if notes is None else notes)]
    lines = [
        f"# {words['title']}",
        "",
        *anchors,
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
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


def _own_sentences() -> set[str]:
    found = set()
    for code in language.available():
        words = language.strings(code, "plan")
        found |= {words["unlock"], *words["why"].values()}
        styles = (Style(code, us=True), Style(code))
        found |= {note(key, style) for key in language.strings(code, "safety") for style in styles}
    return {f"> {sentence}" for sentence in found}


def _key_of(label: str, labels: Iterable[tuple[str, Iterable[str]]]) -> str | None:
    return next((key for key, names in labels if label in map(markdown.label_key, names)), None)


def _others_lines(text: str) -> Iterator[str]:
    """The lines that we did not write, without the stale figures that others would read."""
    sentences, seen = _own_sentences(), set()
    for section, line in plan_file.by_section(text.split("\n")):
        is_our_heading = section and markdown.heading(line)
        if is_our_heading or re.match(_ANCHOR, line) or line.strip() in sentences:
            continue
        label, value = markdown.split_field(line.lstrip("#")) or ("", "")
        fields = _FIELDS_UNDER.get(section or "", ()) if markdown.unbulleted(line) != line else ()
        own = ((key, plan_file.own_labels(key)) for key in fields if key not in seen)
        key = _key_of(label, chain(own, SHARED_LABELS.items())) if label else None
        if key and plan_file.is_figure(key, value):
            seen.add(key)
        else:
            yield line


def with_notes_from(old: str, new: str, style: Style) -> str:
    """A new plan, followed by every line of the old one that it does not replace."""
    lines, before = list(_others_lines(old)), plan_file.parse(old)
    conditions = plan_file.parse(new).conditions
    is_a_models = before.daily_kcal is not None and before.made_on is None
    hides_weight = protection.avoids_weight_focus(conditions)
    # Under a plan of ours stand the person's own notes, or a model's plan that 1.1.0 left there.
    if is_a_models or hides_weight or plan_leftovers.hold_a_plan(lines):
        lines = plan_leftovers.without_plan(lines, hides_weight, "eating_disorder" in conditions)
    notes = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")
    if not notes.strip():
        return new
    if not markdown.heading(notes):
        notes = f"## {language.strings(style.language, 'plan')['kept']}\n\n{notes}"
    return f"{new}\n{notes}\n"


def dropped_lines(old: str, new: str) -> list[str]:
    """The lines of the old text that we did not write, and that the new text has not kept."""
    kept = set(new.split("\n"))
    return [line for line in _others_lines(old) if line.strip() and line not in kept]


def with_conditions(text: str, conditions: Sequence[str]) -> str:
    """A plan's text once a condition has been removed, leaving these. Its figures stay."""
    plan = plan_file.parse(text)
    safety = plan.safety
    if (
        wish := plan_intent.wish(plan)
    ) and not plan.wish:  # An older plan shows it only by its codes.
        text = re.sub(r"(?i)(?=<!-- ?plan-safety)", f"<!-- plan-wish: {wish} -->\n", text, count=1)
    if "health_flag" not in protection.reasons(None, None, None, conditions):
        safety = tuple(code for code in safety if code != "health_flag")
    for name, words in (("plan-conditions", conditions), ("plan-safety", safety)):
        line = f"<!-- {name}: {' '.join(words)} -->\n" if words else ""
        text = re.sub(rf"(?im)^ {{0,8}}<!-- ?{name} ?:[^>\n]*-->\n?", line, text)
    return text
