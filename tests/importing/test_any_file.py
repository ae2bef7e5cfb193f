"""Seeded fuzzing: whatever a file holds, an import reads it or says why not."""

import os
import random
import re

import pytest

import support
from coachkit.tables import dates, delimited
from importing import test_food_layouts, test_workout_layouts
from importing.newcomer import Newcomer
from weight_tracking.importer import workbook, zipped

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
PIECES = [
    *("0.4285714285714306", "9" * 30, "1e999", "-0", "nan", "inf", "²", "٣", "79999.9999", "1.080"),
    *("1999999999", "2026-02-30", "9999-12-31T23:59-14:00", "0001-01-01T00:00Z", "24:61", "+99:99"),
    *(
        "2999-12-31 23:59 -1400",
        "29 Feb",
        "3/4",
        "12月",
        "1:2:3:4",
        "5h 1e9m",
        "Total",
        "Date",
        "kg",
    ),
    *('"', ",", ";", "\t", "|", "\n", "\r", "\0", "\ufeff", "", " ", "<", "[", "{", "\\ud800", "#"),
]
SOURCES = {
    "food": list(test_food_layouts.LAYOUTS.values()),
    "workouts": [content for content, *_ in test_workout_layouts.LAYOUTS.values()],
    "weights": [
        "Date,Time,Weight,Unit / 2026-03-04,7:30 AM,80.5,kg / 5 Mar 2026,19:00,177,lb",
        "- 4 March 2026: 80.5 kg / 2026年3月5日 体重161斤",
        '[{"date": "2026-03-04", "weight": 80.5}, {"date": 1772668800, "weight": 80}]',
        workbook(Log=[["Date", "kg"], [46085.5, 80]]),
        zipped({"weight.csv": "Date,kg\n2026-03-04,80", "other.csv": "a,b\n1,2"}),
    ],
}
FLAGS = ["--year=2025", "--date-order=dmy", "--date-column=2", "--date-format=%Y-%m-%dT%H:%M%z"]


def mutated(content, chance):
    if isinstance(content, bytes):
        data = bytearray(content)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        return bytes(data)
    parts = re.split(r'([,;"\n])', content.replace(" / ", "\n"))
    for _ in range(chance.randint(1, 4)):
        parts[chance.randrange(len(parts))] = chance.choice([*PIECES, *parts])
    return "".join(parts)


@pytest.mark.parametrize("kind", SOURCES)
def test_no_file_gives_an_internal_error(tmp_path, kind):
    new, chance, codes = Newcomer(tmp_path), random.Random(28), set()
    for _ in range(ROUNDS):
        content = mutated(chance.choice(SOURCES[kind]), chance)
        flags = [flag for flag in FLAGS if chance.random() < 0.1]
        flags += [] if kind == "food" else ["--unit=kg"]
        done = support.run(*new.words(kind, "import", *new.given(content), *flags))
        codes.add(support.reply_of(done).get("code"))
        assert "internal_error" not in codes, (content, flags, done.stderr)
    assert {None, f"no_{kind}_found"} <= codes
    assert all(0 < kcal <= 10_000 for kcal in new.totals().values())


def test_any_text_is_a_date_of_this_millennium_or_none_and_divides_into_rows():
    chance, found = random.Random(28), 0
    pieces = [*PIECES, *"0123456789-/.:", "2026", "03", "Mar", "pm", "UTC", "年", "T"]
    for _ in range(ROUNDS * 40):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        moments = dates.moments(text, chance.choice([None, dates.NO_YEAR])).values()
        assert all(1900 <= moment.year <= 2999 for moment in moments), text
        assert (
            not dates.clock_text(text) or dates.split_clock(dates.clock_text(text))[1] is not None
        )
        assert all(row.cells for row in delimited.rows_of(re.sub("\r\n?", "\n", text)))
        found += bool(moments)
    assert found > 20
