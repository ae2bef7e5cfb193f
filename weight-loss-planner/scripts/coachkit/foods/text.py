"""Text as words that compare equal whatever their case, accents or number."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence

_LONGEST_PHRASE = 6


def is_han(word: str) -> bool:
    return word >= "\u3400"


def plain(text: str) -> str:
    """Lower case, with no accents, apostrophes or full-width forms."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")


def spelt_out(text: str) -> str:
    """With 🥜 as "PEANUTS", "nutAllergy" as two words, and without the Spanish "soy" (I am)."""
    text = re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])", " ", text)
    text = re.sub(r"(?i)\bsoy (?=muy |\w+(?:ic[oa]|ac[oa]|ens[oa]|ante)\b)", "", text)
    return "".join(
        f" {unicodedata.name(c, '')} " if unicodedata.category(c) == "So" else c for c in text
    )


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


def stems(text: str) -> list[str]:
    return [stem(word) for word in split(text)]


def phrase(text: str) -> str:
    return " ".join(stems(text))


def significant(name: str, grammar: Mapping[str, Sequence[str]]) -> list[str]:
    """A name's words without articles, in one spelling: `&` for "and" and "with"."""
    words = [grammar.get(stem(word), [word])[0] for word in split(name)]
    return [word for word in words if word != "skip"]


def head(words: Sequence[str], first: bool) -> str:
    """The word that says what kind of thing a name is: "soup", "sopa" or 汤."""
    end = words.index("&", 1) if "&" in words[1:] else len(words)
    return words[0 if first else end - 1]


def phrases(text: str, known: Container[str]) -> Iterator[str]:
    return grouped(stems(text), known)


def grouped(words: Sequence[str], known: Container[str]) -> Iterator[str]:
    """Stems grouped into the longest phrases that are known, with single words between them."""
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
    return terms_of_stems([stem(word) for word in words])


def terms_of_stems(words: Sequence[str]) -> set[str]:
    """What a loose match counts: each stem, and each pair of Chinese characters."""
    pairs = {a + b for a, b in zip(words, words[1:]) if is_han(a) and is_han(b)}
    return {*words, *pairs} - {"&"}
