"""Amounts as people type them, to grams; and portions back to words."""

from __future__ import annotations

import re

from coachkit.command.errors import CoachError, shown
from coachkit.foods import quantities, table, text
from coachkit.foods.food import GRAMS, MILLILITRES, SIZES, Food
from coachkit.foods.quantities import Quantity, UnreadableAmount

MOST_GRAMS = 5000
_BEFORE_FRACTIONS = {code: f" {chr(code)}" for code in (*range(0xBC, 0xBF), *range(0x2150, 0x215F))}
_LONGEST_AMOUNT = 100
_COUNTED = ("item", "piece", "slice")
_CONTAINERS = {"can", "bottle", "packet"}
_CUPS = {"glass": 1.0, "bowl": 1.5, "plate": 2.0}
_STAND_INS = {"piece": ("slice", "item"), "bowl": ("plate",)}
_FRACTIONS = {0.0: "", 0.25: "¼", 0.33: "⅓", 0.5: "½", 0.67: "⅔", 0.75: "¾"}
_SAME_AMOUNT = 0.15  # How far "300 g / 10 oz" may differ, as recipes round.
_TIMES = r"(?<![a-z])x(?![a-z])"
# A new quantity starts at a bracket, at "x", and at any numeral but the fraction of "1 1/2".
_NEXT_QUANTITY = rf"(?=\(|{_TIMES}|(?<![\d.,/])\.?\d(?!\d*/\d))|(?<=[^\d\s])/"


def parse_amount(amount: str, food: Food, language: str = table.ENGLISH) -> float:
    """The grams in `2`, `1 1/2 cups`, `2 x 400 g`, `一碗` or `media taza` of a food.

    Raises CoachError: `unknown_portion`, with the food's `portions`; `ambiguous_unit` for 斤 and
    两 in Taiwan; or `out_of_range`.
    """
    language = table.language_of(language)
    try:
        grams = _grams(amount, food, language)
    except UnreadableAmount:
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
    one, other = table.rows(query, table.language_of(language), unit, table.id_of(food))[0]
    whole, part = divmod(round(count, 2), 1)
    fraction = _FRACTIONS.get(round(part, 2))
    number = f"{round(count, 2):g}" if fraction is None else f"{int(whole) or ''}{fraction}"
    return f"{number or 0} {one if 0 < count <= 1 else other}"


def _plain(amount: str) -> str:
    """In lower case, with one way to write a fraction, a spoon, thousands and "times"."""
    # Recipes tell a tablespoon from a teaspoon by the letter's case.
    spoons = {"T": "tbsp", "t": "tsp"}
    amount = re.sub(r"(?<![^\W\d])[Tt]\b", lambda letter: spoons[letter[0]], amount)
    # A space keeps 1½ from becoming 11/2.
    typed = text.plain(amount.translate(_BEFORE_FRACTIONS)).replace("⁄", "/")
    typed = re.sub(r"(?<=\d)-(?=\d/\d)", " ", re.sub("[×*]", " x ", typed))
    typed = re.sub(r"(?<=\d) (?=0\d\d)", ",", typed)
    if re.search(r"[-−–+]\s*\.?\d", typed):  # A range, a sum or less than nothing.
        raise UnreadableAmount
    return typed


def _grams(amount: str, food: Food, language: str) -> float:
    if len(amount) > _LONGEST_AMOUNT:
        raise UnreadableAmount
    typed = _plain(amount)
    parts: list[str] = []
    for part in re.split(_NEXT_QUANTITY, typed):
        both = (parts[-1], part) if parts else ()
        if both and any(quantities.read(each, food, language).number is None for each in both):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    said = [quantities.read(part, food, language) for part in parts]
    if any("ambiguous" in each.units for each in said):
        message = f"amount {shown(amount)} is in a unit whose weight differs by place."
        raise CoachError(f"{message} Give grams.", "ambiguous_unit")
    if len(said) == 1:
        return _weight(food, said[0])
    return _combined(food, said, is_product=bool(re.search(_TIMES, typed)))


def _combined(food: Food, said: list[Quantity], is_product: bool) -> float:
    """Several quantities: "2 x 400 g", "2 (15 oz) cans", "2 slices (56 g)" or "1 lb 4 oz"."""
    measures = [each for each in said if each.is_measure]
    others = [each for each in said if not each.is_measure]
    bare = [each for each in others if not each.units]
    if is_product and not measures and len(others) == 2 and len(bare) == 1:
        others.remove(bare[0])
        return bare[0].how_many * _weight(food, others[0])
    if not measures or len(others) > 1 or (is_product and not others):
        raise UnreadableAmount
    grams = _measured(food, measures)
    if not others:
        return grams
    [counted] = others
    is_of_each = measures[-1].is_of_each or (measures[-1].is_named and bool(bare))
    if is_product or (is_of_each and said[0] is counted):
        return counted.how_many * grams
    # "2 cans (400 g)" and "2 (100 g)" can mean each of them or both together.
    is_unclear = _CONTAINERS.intersection(counted.units) or (bare and not counted.is_named)
    if is_unclear and counted.how_many != 1:
        raise UnreadableAmount
    return grams


def _measured(food: Food, measures: list[Quantity]) -> float:
    """Measures add up in "1 lb 4 oz", and otherwise say one amount twice. A weight is preferred."""
    weights = [each for each in measures if each.units[0] in GRAMS]
    first, *rest = weights or measures
    grams, one = _weight(food, first), _weight(food, first._replace(number=1))
    for measure in rest:
        more = _weight(food, measure)
        if abs(more - grams) > _SAME_AMOUNT * grams:
            if more >= one:
                raise UnreadableAmount
            grams += more
    return grams


def _unsaid_units(food: Food, said: Quantity) -> list[str]:
    """What is counted in "2", "half", "1 large" or "a pizza"."""
    portions, count = dict(food.portions), said.how_many
    # "1 fries" is a helping, and never one fry.
    if count <= 2 and portions.get("item", 100) * 10 < portions.get("serving", 0):
        raise UnreadableAmount
    is_share = 0 < count < 1
    if is_share or said.size or said.is_named:
        if "item" in portions:
            return ["item"]
        # This is of a whole cake or cabbage, whose weight we lack, and not of one slice or cup.
        if is_share and food.source in ("fndds", "sr28") and "glass" not in portions:
            raise UnreadableAmount
        if count <= 1 and "slice" in portions and food.source in table.SOURCES:
            raise UnreadableAmount
    counted = [unit for unit in portions if unit in _COUNTED]
    # "2" of rice is two helpings, but "150" is surely a weight without its unit.
    return [*counted, "serving"] if count <= 4 else counted


def _weight(food: Food, said: Quantity) -> float:
    if said.number is None and not (said.units or said.size):
        raise UnreadableAmount
    return said.how_many * _weight_of_one(food, said)


def _weight_of_one(food: Food, said: Quantity) -> float:
    """The grams in one of the first of its units that the food can be measured in."""
    portions = dict(food.portions)
    scale = SIZES.get(said.size, 1.0)
    drink = "glass" in portions
    sized = {"serving", *(("glass", "cup") if drink else ("egg", *list(portions)[:1]))} - {"slice"}
    if said.size in portions and (not said.units or sized.intersection(said.units)):
        return portions[said.size]
    units = said.units or _unsaid_units(food, said)
    if units == ["oz"] and drink:
        units = ["fl_oz"]
    # Dumplings and buns are sold by the 两 of their flour, which is not what they weigh.
    if (
        units[:1] in (["jin"], ["liang"])
        and "item" in portions
        and "gluten" in (food.contains or ())
    ):
        raise UnreadableAmount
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
    raise UnreadableAmount
