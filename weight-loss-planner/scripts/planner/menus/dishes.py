"""A fitted meal as a sentence: the dish, what it is cooked in, and what goes beside it."""

from __future__ import annotations

from collections.abc import Sequence

from coachkit import language
from coachkit.language.formats import Style
from planner.menus import servings
from planner.menus.servings import Serving

_FATS = ("olive-oil", "cooking-oil", "butter")
_PROPER_NAMES = ("Asian", "Greek", "Mexican", "Oaxaca", "Veracruz")  # These keep their capital.


def sentence(form: str, meal: Sequence[Serving], style: Style) -> str:
    words = language.strings(style.language, "menu")

    def listed(some: Sequence[Serving]) -> str:
        texts = []
        for served in some:
            name, portion = served.food.name, servings.as_json(served, style)["portion"]
            if not name.startswith(_PROPER_NAMES):
                name = name[0].lower() + name[1:]
            texts.append(words["item"].format(name=name, portion=portion))
        return str(words["and"].join(filter(None, (words["comma"].join(texts[:-1]), *texts[-1:]))))

    sides = [served for served in meal if served.is_side]
    fats = [served for served in meal if served.food.id in _FATS]
    dish = [served for served in meal if served not in sides and served not in fats]
    text = words["dishes"][form].format(
        first=listed(dish[:1]),
        rest=listed(dish[1:]),
        leading=listed(dish[:-1]),
        last=listed(dish[-1:]),
    )
    with_fat = words["dressed_with" if form == "salad" else "cooked_in"]
    text += with_fat.format(foods=listed(fats)) if fats else ""
    text += words["sides"].format(foods=listed(sides)) if sides else ""
    return str(text[0].upper() + text[1:])
