"""Whether two readings differ by more than water, a scale's error and a tape's would explain."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

from coachkit import language
from coachkit.language.formats import Style
from coachkit.parsing import values
from coachkit.records.body_metrics import Record

Verdict = Literal["up", "down", "noise", "too_soon"]


class _Noise(NamedTuple):
    fixed: float  # In the measure's own unit,
    share: float  # or this much of body weight, if that is more.
    days: int  # Tissue does not change by that much any sooner.


_TISSUE, _TAPE = _Noise(1.4, 0.02, 14), _Noise(2, 0, 7)
# Two weigh-ins of a steady body differ with a deviation of about 0.7 kg; the limit is twice that.
_NOISE = {
    "weight_kg": _Noise(1.4, 0.015, 7),
    "body_fat_pct": _Noise(2, 0, 14),
    "fat_mass_kg": _TISSUE,
    "muscle_mass_kg": _TISSUE,
    "skeletal_muscle_mass_kg": _TISSUE,
    "waist_cm": _TAPE,
    "hip_cm": _TAPE,
}


class MeasureChange(TypedDict):
    field: str
    date: str
    previous: float
    current: float
    change: float
    noise: float
    verdict: Verdict
    real: bool
    message: str | None


class Comparison(TypedDict):
    date: str
    days: int
    changes: list[MeasureChange]


def _amount(field: str, amount: float, style: Style) -> str:
    if field.endswith("_kg"):
        return style.weight(amount)
    unit = "points" if field.endswith("_pct") else "in" if style.unit == "lb" else "cm"
    number = style.number(amount / values.CM_PER_INCH if unit == "in" else amount, 1)
    return str(
        language.strings(style.language, "body_metrics")["amounts"][unit].format(amount=number)
    )


def compare(
    record: Record, others: Sequence[Record], weight_kg: float, style: Style | None
) -> Comparison | None:
    """Each measure against the first of `others` that has it. With no style, nothing is worded."""
    if not others:
        return None
    changes: list[MeasureChange] = []
    for field, (fixed, share, days) in _NOISE.items():
        current = record.number(field)
        other, previous = next(((r, n) for r in others if (n := r.number(field))), (record, None))
        if not (current and previous):
            continue
        then, change = other.at.date(), round(current - previous, 1) + 0
        noise = round(max(fixed, share * weight_kg), 1)
        verdict: Verdict = "up" if change > 0 else "down"
        if abs(change) < noise:
            verdict = "noise"
        elif (record.at.date() - then).days < days:
            verdict = "too_soon"
        message = None
        if style:
            words = language.strings(style.language, "body_metrics")
            message = words["changes"][verdict].format(
                measure=words["measures"][field],
                date=style.day(then),
                change=_amount(field, abs(current - previous), style),
                noise=_amount(field, noise, style),
            )
        changes.append(
            MeasureChange(
                field=field,
                date=then.isoformat(),
                previous=previous,
                current=current,
                change=change,
                noise=noise,
                verdict=verdict,
                real=verdict in ("up", "down"),
                message=message,
            )
        )
    then = others[0].at.date()
    return Comparison(date=then.isoformat(), days=(record.at.date() - then).days, changes=changes)
