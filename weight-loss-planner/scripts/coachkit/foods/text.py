"""Text as words that compare equal whatever their case, accents or number."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence

_LONGEST_PHRASE = 6


def is_han(word: str) -> bool:
    return word >= "\u3400"


def plain(text: str) -> str:
    """Lower case, with no accents, apostrophes or full-width forms."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")


def split(text: str) -> list[str]:
    """Words, numbers, `&` and single Chinese characters."""
    spaced = "".join(f" {c} " if is_han(c) else c for c in plain(text))
    return re.findall(r"[^\W\d_]+|\d+|&", spaced)


def stem(word: str) -> str:
    """What a singular shares with its plural: berry and berries, nuez and nueces."""
    if len(word) > 3 and not word.endswith("ss"):
        word = word.removesuffix("s")
    if len(word) > 3:
        word = word.removesuffix("e")
    return word[:-1] + {"y": "i", "z": "c"}.get(word[-1], word[-1]) if len(word) > 2 else word


def phrase(text: str) -> str:
    return " ".join(map(stem, split(text)))


def phrases(text: str, known: Container[str]) -> Iterator[str]:
    """A text cut into the longest phrases that are known, and the single words between them."""
    words = phrase(text).split()
    start = 0
    while start < len(words):
        sizes = range(min(_LONGEST_PHRASE, len(words) - start), 1, -1)
        size = next((n for n in sizes if " ".join(words[start : start + n]) in known), 1)
        yield " ".join(words[start : start + size])
        start += size


def keys(words: Sequence[str]) -> list[str]:
    """What a name is filed under: its words run together, and then in any order.

    A short Chinese name keeps its order, as 酱牛肉 is braised beef and 牛肉酱 a sauce.
    """
    in_order = stem("".join(words))
    if len(words) == 1 or (len(words) < 4 and any(map(is_han, words))):
        return [in_order]
    return [in_order, " ".join(sorted(map(stem, words)))]


def terms(words: Sequence[str]) -> set[str]:
    """What a loose match counts: each word, and each pair of Chinese characters."""
    pairs = {a + b for a, b in zip(words, words[1:]) if is_han(a) and is_han(b)}
    return {*map(stem, words), *pairs} - {"&"}
