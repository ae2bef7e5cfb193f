"""Everyday queries, each with a pattern for the English name of a right food. Model-labelled."""

import re
from pathlib import Path

from coachkit.foods import lookup, search

_LINES = Path(__file__).with_name("queries.tsv").read_text("utf-8").splitlines()[1:]
QUERIES = [line.split("\t") for line in _LINES]


def percent_right(language, every=1):
    """How often the first hit is a right food."""
    right = [
        any(re.search(name, lookup(hit.food.id).name, re.I) for hit in search(query, language, 1))
        for spoken, query, name in QUERIES[::every]
        if spoken == language
    ]
    return 100 * sum(right) / len(right)
