"""Refusing figures that cannot be one person's body weights, or this person's."""

from __future__ import annotations

from bisect import bisect_left
from statistics import median

from coachkit.command.errors import CoachError
from coachkit.parsing.units import trimmed
from weight_log.importing.rows import Reading

# Between two weigh-ins a body may differ by this share, and by this much more for each week.
_AT_ONCE, _EACH_WEEK = 0.1, 0.015
_FEWEST_LEAPS, _SHARE_OF_LEAPS = 3, 0.15  # Fewer are slips of the thumb, and earn a warning.
_MOST_COMPARED = 10
_WEEK_SECONDS = 7 * 24 * 3600
_LOWEST_BMI, _HIGHEST_BMI = 11, 100
_ADVICE = "Check --unit, --weight-column and --person, and that the file is of their body weight."


def _is_leap(kg: float, other_kg: float, seconds: float) -> bool:
    weeks = abs(seconds) / _WEEK_SECONDS
    return max(kg, other_kg) / min(kg, other_kg) - 1 > _AT_ONCE + _EACH_WEEK * weeks


def _described(reading: Reading) -> str:
    value, unit = reading.weight
    return f"{trimmed(value)} {unit} on {reading.moment.date()} (line {reading.line})"


def _check_one_person(readings: list[Reading]) -> None:
    ordered = sorted(readings, key=lambda each: (each.moment, each.line))
    leaps = [
        (one, other)
        for one, other in zip(ordered, ordered[1:])
        if _is_leap(one.weight.kg, other.weight.kg, (other.moment - one.moment).total_seconds())
    ]
    if len(leaps) >= max(_FEWEST_LEAPS, _SHARE_OF_LEAPS * len(ordered)):
        first, second = map(_described, leaps[0])
        raise CoachError(
            f"These cannot be one person's weights: they leap {len(leaps):,} times, as from "
            f"{first} to {second}. {_ADVICE}",
            "implausible_weights",
        )


def _check_against_known(readings: list[Reading], known: list[tuple[float, float]]) -> None:
    """Judge the readings that are nearest in time to a weight that is known to be theirs."""
    compared = []
    for reading in readings:
        instant = reading.moment.timestamp()
        place = bisect_left(known, (instant, 0))
        gaps = sorted((abs(at - instant), kg) for at, kg in known[max(place - 2, 0) : place + 2])
        if gaps:
            # One slip in the log must not condemn the file, so the weights around it count too.
            around = [(gap, kg) for gap, kg in gaps if gap <= gaps[0][0] + _WEEK_SECONDS]
            is_off = all(_is_leap(reading.weight.kg, kg, gap) for gap, kg in around)
            compared.append((*gaps[0], is_off, reading))
    nearest = sorted(compared)[:_MOST_COMPARED]
    far_off = [(reading, kg) for _, kg, is_off, reading in nearest if is_off]
    if len(far_off) > len(nearest) / 2:
        reading, kg = far_off[0]
        raise CoachError(
            f"These cannot be this person's weights: the file has {_described(reading)}, when they "
            f"weighed about {kg:.1f} kg. {_ADVICE} If the log is what is wrong, correct it first.",
            "implausible_weights",
        )


def check(readings: list[Reading], known: list[tuple[float, float]], cm: float | None) -> None:
    """`known` has the instant and the kg of the person's own weights, oldest first."""
    _check_one_person(readings)
    _check_against_known(readings, known)
    kg = median(each.weight.kg for each in readings)
    if cm and not _LOWEST_BMI <= kg / (cm / 100) ** 2 <= _HIGHEST_BMI:
        message = f"Someone of {cm:.0f} cm cannot weigh about {kg:.0f} kg. {_ADVICE}"
        raise CoachError(message, "implausible_weights")
