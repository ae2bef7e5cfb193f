"""Amounts as people type them, to grams; and portions back to words."""

from __future__ import annotations

import re

from coachkit.command.errors import CoachError, shown
from coachkit.foods import table, text
from coachkit.foods.food import GRAMS, MILLILITRES, Food

MOST_GRAMS = 5000
_BEFORE_FRACTIONS = {code: f" {chr(code)}" for code in (*range(0xBC, 0xBF), *range(0x2150, 0x215F))}
_LONGEST_AMOUNT = 100
_SIZES = {"small": 0.75, "medium": 1.0, "large": 1.3}
_COUNTED = ("item", "piece", "slice")
_STAND_INS = {"piece": ("slice", "item"), "item": ("piece",), "bowl": ("plate",)}
_CUPS = {"glass": 1.0, "bowl": 1.5, "plate": 2.0}
_FRACTIONS = {0.0: "", 0.25: "¼", 0.33: "⅓", 0.5: "½", 0.67: "⅔", 0.75: "¾"}
_PLACES = (1, 10, 100)
_NUMERAL = r"(\d+/\d+|[1-9]\d{0,2},\d{3}(?!\d)|\d*[.,]\d+|\d+)"


class _NotUnderstood(Exception):
    pass


def parse_amount(amount: str, food: Food, language: str = table.ENGLISH) -> float:
    """The grams in `2`, `1 1/2 cups`, `200ml`, `一碗` or `media taza` of a food.

    Raises CoachError: `unknown_portion`, with the food's `portions`; `ambiguous_unit` for 斤 and
    两 in Taiwan; or `out_of_range`.
    """
    language = table.language_of(language)
    try:
        count, size, units = _read(amount, food, language)
        if "ambiguous" in units:
            message = f"amount {shown(amount)} is in a unit whose weight differs by place."
            raise CoachError(f"{message} Give grams.", "ambiguous_unit")
        grams = count * _weight(food, units, size, count)
    except _NotUnderstood:
        known = [portion_text(food, portion.unit, 1, language) for portion in food.portions]
        raise CoachError(
            f"amount {shown(amount)} is no portion of {food.name}. "
            f"Give {', '.join(['grams', *known])}.",
            "unknown_portion",
            portions=known,
        ) from None
    if not 0 < grams <= MOST_GRAMS:
        message = f"amount {shown(amount)} of {food.name} is {grams:,.0f} g"
        raise CoachError(f"{message}; it must be over 0 and at most 5,000 g.", "out_of_range")
    return grams


def portion_text(food: Food, unit: str, count: float = 1, language: str = table.ENGLISH) -> str:
    """`1½ cups`, `2 个` or `150 g`. `unit` is that of one of the food's portions, or a weight."""
    query = """SELECT one, other FROM units WHERE language = ? AND unit = ? AND food IN ('', ?)
               ORDER BY food DESC"""
    one, other = table.rows(query, table.language_of(language), unit, _ours(food))[0]
    whole, part = divmod(round(count, 2), 1)
    fraction = _FRACTIONS.get(round(part, 2))
    number = f"{round(count, 2):g}" if fraction is None else f"{int(whole) or ''}{fraction}"
    return f"{number or 0} {one if 0 < count <= 1 else other}"


def _read(amount: str, food: Food, language: str) -> tuple[float, str, list[str]]:
    """How many, of what size, and the units that the word for them can mean."""
    if len(amount) > _LONGEST_AMOUNT:
        raise _NotUnderstood
    numbers = table.vocabulary("numbers", language)
    counters = table.rows("SELECT one FROM units WHERE food = ? AND food != ''", _ours(food))
    units = {**table.vocabulary("units", language), **{word: ["item"] for (word,) in counters}}
    spare = {*table.vocabulary("amount asides"), *_names(food)}
    known = {*numbers, *units, *spare}
    # A space keeps 1½ from becoming 11/2.
    typed = text.plain(amount.translate(_BEFORE_FRACTIONS)).replace("⁄", "/")
    typed = re.sub(r"(?<=\d)-(?=\d/\d)", " ", typed)
    if re.search(r"-\s*\.?\d", typed.replace("−", "-").replace("–", "-")):
        raise _NotUnderstood

    tokens: list[str | float] = []
    for at, part in enumerate(re.split(_NUMERAL, typed)):
        tokens += [_numeral(part)] if at % 2 else text.phrases(part, known)

    before: list[float] = []
    after: list[float] = []
    size = ""
    meant: list[str] = []
    for previous, token in zip(["", *tokens], tokens):
        if isinstance(token, float):
            (after if meant else before).append(token)
        # 两 is "two" in 两个 and a weight in 二两.
        elif token in numbers and not (token in units and before):
            number, counts = float(numbers[token][0]), after if meant else before
            if number < 1 and (isinstance(previous, float) or previous in numbers) and counts:
                counts[-1] *= number  # "three quarters"
            else:
                counts.append(number)
        elif token in units and units[token][0] in _SIZES and not size:
            size = units[token][0]
        elif token in units and (not meant or (meant == ["item"] and token not in spare)):
            meant = units[token]
        elif token not in spare:
            raise _NotUnderstood
    # Only a half may follow the unit: "a cup and a half", 一碗半, "taza y media".
    if after not in ([], [0.5]) or not (before or meant or size):
        raise _NotUnderstood
    return _count(before) + sum(after), size, meant


def _numeral(digits: str) -> float:
    above, _, below = digits.partition("/")
    if below:
        return int(above) / int(below) if int(below) else 0.0
    return float(digits.replace(",", "" if re.fullmatch(r"[1-9]\d*,\d{3}", digits) else "."))


def _count(numbers: list[float]) -> float:
    """`1 1/2`, "one and a half", "half a dozen", "twenty five" or 一百五十 as one number."""
    if len(numbers) == 3 and numbers[1] == 100 and numbers[2] < 10:
        raise _NotUnderstood  # 一百五 is 150, and "one hundred five" 105.
    groups: list[float] = []
    for number in numbers:
        if groups and number in (10, 12, 100) and groups[-1] < 10:
            groups[-1] *= number
        elif not groups or any(groups[-1] % place == 0 and number < place for place in _PLACES):
            groups.append(number)
        else:
            raise _NotUnderstood
    return sum(groups) if groups else 1


def _ours(food: Food) -> str:
    """The id to look for in the table, where a person's own food is not."""
    return food.id if food.source in table.SOURCES else ""


def _names(food: Food) -> set[str]:
    """What the food itself may be called in an amount, as in "2 eggs" or "3 wings"."""
    query = "SELECT words FROM names JOIN foods ON number = food WHERE id = ? AND language != ''"
    phrases = {text.phrase(food.name), *(words for (words,) in table.rows(query, _ours(food)))}
    return phrases | {name.split()[end] for name in phrases if name for end in (0, -1)}


def _weight(food: Food, units: list[str], size: str, count: float) -> float:
    """The grams in one of the first of these units that the food can be measured in."""
    portions = dict(food.portions)
    scale = _SIZES.get(size, 1.0)
    drink = "glass" in portions
    sized = {"serving", *(("glass", "cup") if drink else ("egg", *list(portions)[:1]))}
    if size in portions and (not units or sized & {*units}):
        return portions[size]
    if not units:
        units = [unit for unit in portions if unit in _COUNTED]
        # "2" of rice is two helpings, but "150" is surely a weight without its unit.
        units += ["serving"] if count <= 4 else []
    if units == ["oz"] and drink:
        units = ["fl_oz"]
    for unit in units:
        if unit in GRAMS:
            return GRAMS[unit]
        if unit in portions:
            return portions[unit] * scale
    per_ml = next((g / MILLILITRES[u] for u, g in food.portions if u in MILLILITRES), 0)
    for unit in units:
        stand_ins = list(portions) if unit == "serving" else _STAND_INS.get(unit, ())
        if found := [grams for other, grams in food.portions if other in stand_ins]:
            return found[0] * scale
        if volume := per_ml * MILLILITRES.get(unit, _CUPS.get(unit, 0) * MILLILITRES["cup"]):
            return volume * scale
    raise _NotUnderstood
