"""How often food search is right, and what it adds to the start of a command."""

import sys

from benchmarks.harness import BARE_PYTHON, Figure, ratio
from coachkit.foods import table
from foods.food_queries import percent_right

SEARCH = "import sys; sys.path.insert(0, {!r}); from coachkit import foods; foods.search({!r})"


def measure(scratch):
    for language, least in (("en", 90), ("zh", 80), ("zh-TW", 80), ("es", 80)):
        yield Figure(f"first hit right, {language}", percent_right(language), "%", at_least=least)
    for query in ("banana", "grilled chicken breast with rice", "bannana", "土豆炖牛肉面"):
        command = [sys.executable, "-c", SEARCH.format(str(table.PATH.parents[2]), query)]
        yield Figure(f"start and search for {query}", ratio(command, BARE_PYTHON), "x python", 6)
    yield Figure("the table", table.PATH.stat().st_size / 1e6, "MB", at_most=5)
