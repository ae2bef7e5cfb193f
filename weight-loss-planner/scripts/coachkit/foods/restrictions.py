"""What a person avoids, read from their own words, and whether a food goes against it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, cast

from coachkit.foods import table, text
from coachkit.foods.food import PARTLY, Content, Food, with_kinds
from coachkit.foods.mentions import contents_named, mentions

_COMMAS = dict.fromkeys(map(ord, ";\n，；、。"), ",")


class Restrictions(NamedTuple):
    """`not_understood` has each part of the text that says more than `avoid` holds."""

    avoid: frozenset[Content] = frozenset()
    not_understood: tuple[str, ...] = ()

    def conflicts(self, food: Food) -> frozenset[Content]:
        """What is avoided and in the food, going by its name where its contents are unknown.

        This is a reminder. That there is none never means that a food is safe.
        """
        return self.avoid & (contents_named(food.name) if food.contains is None else food.contains)

    def allows(self, food: Food) -> bool:
        """Whether we may suggest the food: all is understood, and it is known to be free of it."""
        unknown = bool(self.avoid) and food.contains is None
        return not (self.not_understood or unknown or self.conflicts(food))


def _meanings() -> dict[str, list[str]]:
    return {
        **{aside: [] for aside in table.vocabulary("restriction asides")},
        **table.vocabulary("ingredients"),
        **table.vocabulary("diets"),
    }


def parse_restrictions(typed: str | Iterable[str]) -> Restrictions:
    """Read "vegetarian, nut allergy", 海鲜过敏 or a list of such, in any of our languages."""
    whole = typed if isinstance(typed, str) else "\n".join(typed)
    meanings = _meanings()
    avoid: set[str] = set()
    unread = []
    for part in whole.translate(_COMMAS).split(","):
        said = list(text.phrases(text.spelt_out(part), meanings))
        if " ".join(said) in table.vocabulary("no restriction"):
            continue
        found = {content for word in said for content in meanings.get(word, [PARTLY])}
        avoid |= found
        # "Allergies" alone stands for something that we cannot read.
        if PARTLY in found or (said and not found):
            unread.append(part.strip())
    contents = cast("frozenset[Content]", frozenset(avoid - {PARTLY}))
    return Restrictions(contents, tuple(unread))


def parse_contents(names: Iterable[str]) -> frozenset[Content]:
    """The tags for what a dish is said to contain: "milk", "tree_nuts" or "sulfites"."""
    ingredients = table.vocabulary("ingredients")
    found: set[str] = set()
    for name in names:
        found.update(ingredients.get(text.phrase(name)) or contents_named(name))
    return with_kinds(found - {PARTLY})


def is_plain_restriction(flag: str) -> bool:
    """Whether a health flag says only what someone avoids, and all of it has a tag."""
    avoid, unread = parse_restrictions(flag)
    return bool(avoid) and not unread


def allergies(flags: Iterable[str]) -> tuple[str, ...]:
    """The health flags that are food restrictions. Hay fever is none, since it names no food."""
    return tuple(flag for flag in flags if is_plain_restriction(flag) or _rules_out_food(flag))


def _rules_out_food(flag: str) -> bool:
    """Whether it is an allergy to a food, or says only "no" and a food.

    A food's name is not enough, since "fatty liver" and "takes fish oil" have one.
    """
    asides = table.vocabulary("restriction asides")
    roles = {
        role for word in text.phrases(text.spelt_out(flag), asides) for role in asides.get(word, ())
    }
    if not roles:
        return False
    said = list(mentions(flag))
    others = [each.phrase for each in said if not each.names_food]
    if "allergy" in roles:
        return len(others) < len(said) or bool(parse_restrictions(flag).avoid)
    return len(others) < len(said) and all(word == "&" or asides.get(word) for word in others)


def unclear(typed: Iterable[str]) -> list[str]:
    """The restrictions, such as "kosher" or "low FODMAP", that no tag or food's name can meet."""
    meanings = _meanings()

    def is_clear(part: str) -> bool:
        if any(PARTLY in meanings.get(word, ()) for word in text.phrases(part, meanings)):
            return False
        said = [each for each in mentions(part) if each.phrase not in meanings]
        return _rules_out_food(part) or bool(said and all(each.names_food for each in said))

    return [part for part in parse_restrictions(typed).not_understood if not is_clear(part)]
