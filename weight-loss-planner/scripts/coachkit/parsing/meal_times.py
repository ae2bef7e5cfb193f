"""A meal's time of day as people say it, in English, Spanish or Chinese."""

from __future__ import annotations

import re

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values

# The last hour that, written bare as in "dinner at 7", still means the afternoon or evening.
_LAST_PM_HOUR = {"breakfast": 0, "lunch": 5, "dinner": 11}
_LAST_SMALL_HOUR = 4  # "Two at night" is 02:00.
_HALF_A_DAY = 12 * 60
_PERIODS = {
    "am": r"(?<![a-z])a\.? ?m\.?|de la madrugada|凌晨|清晨",
    "morning": "de la ma[ñn]ana|早[上晨]|上午",
    "pm": r"(?<![a-z])p\.? ?m\.?|de la tarde|下午|傍晚",
    "night": "de la noche|晚上|半夜",
}
_SPOKEN = {
    "noon|mediod[ií]a|^中午$": "12:00",
    " y media|[点點]半": ":30",
    " y cuarto|[点點]一刻": ":15",
    r"\b(?:a las?|al|las?)\b|^de (?=\d)|中午|(?<![a-z])(?:hrs?|horas)\b\.?|[钟鐘分]|左右": "",
}
_SPANISH_HOURS = "una|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|once|doce"
_HAN_DIGITS = "一二三四五六七八九"


def _han_number(match: re.Match[str]) -> str:
    tens, ten, ones = match[0].rpartition("十")
    digit = {each: value for value, each in enumerate(_HAN_DIGITS, 1)}
    return str(10 * digit.get(tens, len(ten)) + digit.get(ones, 0))


def _in_digits(text: str) -> str:
    """`7:30` for `siete y media` and `七點半`."""
    hours = _SPANISH_HOURS.split("|")
    text = re.sub(rf"\b(?:{_SPANISH_HOURS})\b", lambda word: str(hours.index(word[0]) + 1), text)
    for spoken, written in _SPOKEN.items():
        text = re.sub(spoken, written, text)
    digit = f"[{_HAN_DIGITS}]"
    return re.sub(f"{digit}?十{digit}?|{digit}", _han_number, re.sub("[两兩]", "二", text)).strip()


def _minute_of_day(text: str, meal: str) -> int | None:
    period = next((name for name, words in _PERIODS.items() if re.search(words, text)), None)
    text = re.sub(_PERIODS[period], "", text, count=1) if period else text
    match = re.fullmatch(r"(\d\d?)(?: ?[:.h点點](\d\d)?)?(?::00)?(?: h)?", _in_digits(text.strip()))
    if not match:
        return None
    hour, minute = int(match[1]), int(match[2] or 0)
    if hour > (12 if period == "am" else 23) or minute > 59:
        return None
    if period == "am" or (period == "night" and (hour == 12 or hour <= _LAST_SMALL_HOUR)):
        hour %= 12
    elif period in ("pm", "night"):
        hour = hour % 12 + 12
    elif not period and match[1][0] != "0" and hour <= _LAST_PM_HOUR[meal]:
        hour += 12
    return hour * 60 + minute


def meal_time(value: object, meal: str) -> str:
    """`07:30`, or a window such as `12:00-13:00`, from `7:30 am`, `a las 2` or `晚上七點半`."""
    text = values.fold(values.text(value, f"meal_times.{meal}", limit=40))
    ends = re.split(r"[-–~到至]| to | a (?!\.? ?m)", text)
    times = [time for end in ends if (time := _minute_of_day(end, meal)) is not None]
    is_window = len(times) == 2 and (times[1] - times[0]) % (2 * _HALF_A_DAY) < _HALF_A_DAY
    if len(times) != len(ends) or not (len(times) == 1 or is_window):
        message = f"meal_times.{meal} must be a time such as 07:30 or 7:30 pm, not {shown(value)}."
        raise CoachError(message, "invalid_time")
    return "-".join("{:02}:{:02}".format(*divmod(time, 60)) for time in times)
