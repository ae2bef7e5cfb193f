"""Markdown files of labelled fields, read loosely and edited without losing a line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from coachkit.parsing import values

_BULLET = r"^[\s>]*(?:[-*+]\s+|•\s*|·\s*|\d{1,3}[.)]\s+)?"
_LONGEST_LABEL = 80


def escape(text: str) -> str:
    """One line of a person's words, unable to form a tag, a link, emphasis or a table."""
    marks = r"[\\<*|`\[]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])" + "|~" * (text.count("~") > 1)
    return re.sub(marks, r"\\\g<0>", values.one_line(text))


def escape_line(text: str) -> str:
    """`escape` for words that begin a line, where they could form a heading, a list or a field."""
    line = re.sub(r"^[#>+•·=-]|(?<!\d)[:：]|[:：](?!\d)", r"\\\g<0>", escape(text))
    return re.sub(r"^(\d+)([.)](?!\S))", r"\1\\\2", line)


def plain(text: str) -> str:
    """Text without its emphasis marks and escapes."""
    marks = r"\\([^\w\s]|_)|[*`]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(marks, lambda match: match[1] or "", values.one_line(text)).strip()


def before_remark(value: str) -> str:
    """`65 kg`, from `65 kg (143 lb)` or `65 kg / 130 斤`."""
    return value.partition("(")[0].partition("（")[0].partition("/")[0].strip()


def unbulleted(line: str) -> str:
    return re.sub(_BULLET, "", line, count=1)


@lru_cache(256)
def label_key(label: str) -> str:
    """A label without its case, emphasis, emoji or bracketed remark."""
    words = values.fold(label)
    words = re.sub(r"\([^()]*\)", " ", words) if "(" in words else words
    return " ".join(re.findall(r"[^\W_]+", words))


def split_field(line: str) -> tuple[str, str] | None:
    """The label's key and the raw value of `- **Label:** value` or `| Label | value |`."""
    text = unbulleted(line)
    if text.startswith("|"):
        cells = re.split(r"(?<!\\)\|", text, maxsplit=3)
        return (label_key(cells[1][:_LONGEST_LABEL]), cells[2]) if len(cells) > 2 else None
    colon = text[:_LONGEST_LABEL].replace("：", ":").replace("\\:", "  ").find(":")
    if colon < 0 or text.startswith(("<!--", "[")):
        return None
    return label_key(text[:colon]), text[colon + 1 :]


def heading(line: str) -> tuple[int, str] | None:
    """The level and key of a heading line."""
    match = re.match(r" {0,3}(#{1,6})(?!#)(.*)", line) if "#" in line[:4] else None
    return (len(match[1]), label_key(match[2][:200])) if match else None


class Document:
    """A Markdown file as its lines. What an edit does not name stays as it was."""

    def __init__(self, text: str) -> None:
        self.lines = text.rstrip("\n").split("\n") if text.strip() else []
        self._index: list[tuple[int, str, str]] | None = None

    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def all(self, *labels: str) -> Iterator[str]:
        """The known values of these labels: those of the first label first, in file order."""
        for _, raw in self._find(labels):
            if not values.is_blank(value := plain(raw)):
                yield value

    def get(self, *labels: str) -> str | None:
        return next(self.all(*labels), None)

    def set(self, section: str | None, labels: tuple[str, ...], value: str) -> None:
        """Set a field where it stands, or else add it to `section` (None: under the title)."""
        found = list(self._find(labels))
        known = [number for number, raw in found if not values.is_blank(plain(raw))]
        if found:
            number = known[0] if known else found[0][0]
            self._splice(number, number + 1, [self._with_value(self.lines[number], value)])
        elif section is None:
            end = self._end_of_text(1, self._next_heading(1, 6))
            self._splice(end, end, [""] * (end == 1) + [f"**{labels[0]}:** {value}"])
        else:
            self.append(section, f"- **{labels[0]}:** {value}")

    def section(self, title: str) -> list[str]:
        """The lines that are not empty, of every section with this title."""
        spans = self._spans(title)
        return [line for start, end in spans for line in self.lines[start:end] if line.strip()]

    def append(self, title: str, line: str) -> None:
        """Add a line to the end of a section, making the section if need be."""
        end = self._end_of_text(*self._ensure(title))
        self._splice(end, end, [line])

    def replace_section(self, title: str, lines: list[str]) -> None:
        """Any further section of this title goes, since `section` gave its lines too."""
        for start, end in reversed(self._spans(title)[1:]):
            self._splice(start - 1, end, [])
        start, end = self._ensure(title)
        end = self._end_of_text(start, end)
        while start < end and not self.lines[start].strip():
            start += 1
        self._splice(start, end, lines)

    @staticmethod
    def _with_value(line: str, value: str) -> str:
        if line.lstrip().startswith("|"):
            cells = re.split(r"(?<!\\)\|", line, maxsplit=3)
            return "|".join([*cells[:2], f" {value} ", *cells[3:]])
        bullet = line[: len(line) - len(unbulleted(line))]
        label = plain(re.split("[:：]", unbulleted(line))[0])
        return f"{bullet}**{label}:** {value}"

    def _find(self, labels: Iterable[str]) -> Iterator[tuple[int, str]]:
        if self._index is None:
            fields = ((number, split_field(line)) for number, line in enumerate(self.lines) if line)
            self._index = [(number, *field) for number, field in fields if field]
        for key in map(label_key, labels):
            yield from ((number, raw) for number, label, raw in self._index if label == key)

    def _splice(self, start: int, end: int, lines: list[str]) -> None:
        self.lines[start:end] = lines
        self._index = None

    def _next_heading(self, start: int, deepest: int) -> int:
        for number in range(start, len(self.lines)):
            if (found := heading(self.lines[number])) and found[0] <= deepest:
                return number
        return len(self.lines)

    def _end_of_text(self, start: int, end: int) -> int:
        while end > start and not self.lines[end - 1].strip():
            end -= 1
        return end

    def _spans(self, title: str) -> list[tuple[int, int]]:
        key, spans = label_key(title), [(0, 0)]
        for number, line in enumerate(self.lines):
            if number >= spans[-1][1] and (found := heading(line)) and found[1] == key:
                spans.append((number + 1, self._next_heading(number + 1, max(found[0], 2))))
        return spans[1:]

    def _ensure(self, title: str) -> tuple[int, int]:
        if spans := self._spans(title):
            return spans[0]
        self.lines += ["", f"## {title}"]
        return len(self.lines), len(self.lines)
