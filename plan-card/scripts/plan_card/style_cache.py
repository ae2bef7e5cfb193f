"""Reusing WeasyPrint's computed styles, which are about a quarter of a warm card's time.

Cards that differ only in their words and pictures have the same styles. WeasyPrint keys those by
element, so a new card's content is poured into the elements of the last one that had its shape.
"""

from __future__ import annotations

from typing import Any

_CONTENT_ATTRIBUTES = ("src", "d", "viewBox")
_MOST_SHAPES = 12


def _shape(element: Any) -> tuple[Any, ...]:
    styling = [pair for pair in element.items() if pair[0] not in _CONTENT_ATTRIBUTES]
    return element.tag, len(element), *styling


class StyleCache:
    def __init__(self, weasyprint: Any) -> None:
        self._weasyprint = weasyprint
        self._documents: dict[tuple[Any, ...], Any] = {}
        compute = weasyprint.css.get_all_computed_styles

        def compute_once(html: Any, *arguments: Any, **options: Any) -> Any:
            if not hasattr(html, "computed_styles"):
                html.computed_styles = compute(html, *arguments, **options)
            return html.computed_styles

        weasyprint.document.get_all_computed_styles = compute_once

    def parse(self, html: str, css: str) -> Any:
        """A WeasyPrint HTML object, to be rendered with `css`."""
        fresh = self._weasyprint.HTML(string=html)
        key = (css, *map(_shape, fresh.etree_element.iter()))
        kept = self._documents[key] = self._documents.pop(key, fresh)
        for old, new in zip(kept.etree_element.iter(), fresh.etree_element.iter()):
            old.text, old.tail, old.attrib = new.text, new.tail, new.attrib
        if len(self._documents) > _MOST_SHAPES:
            del self._documents[next(iter(self._documents))]  # The one unused for longest.
        return kept
