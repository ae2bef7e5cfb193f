"""The reminders of someone who forgets now and then. The demo prints a week of them.

To read more: `PYTHONPATH=tests python -m reminding.sample_days es 30`.
"""

import random
import sys
import tempfile
from datetime import date
from pathlib import Path

from reminding.reminded import Reminded, later

# What they would do in time, and when the reminder of it falls.
HOURS = {"weigh": "08:00", "breakfast": "08:30", "lunch": "13:00", "train": "17:00"}
HOURS |= {"report": "19:00", "dinner": "19:30"}
TITLES = {"en": "Legs and core", "es": "Piernas", "zh": "腿部和核心", "zh-TW": "腿部與核心"}


def messages(root, language, first_day, days):
    """Each message as a line. They answer most reminders by logging the thing."""
    her, chance = Reminded(root, language=language).agree(first_day), random.Random(3)
    her.plan_training(1, 4, title=TITLES[language])

    def do(day, thing):
        if thing == "weigh":
            her.weigh(f"{day}T07:45", round(82 - (day - first_day).days / 14, 1))
        elif thing == "train":
            her.train(day)
        elif thing != "report":
            her.eat(day, thing)

    for day in (later(first_day, number) for number in range(days)):
        for thing, hour in HOURS.items():
            if chance.random() < 0.65:
                do(day, thing)
            for message in her.due(f"{day}T{hour}"):
                yield f"{day:%a} {hour}  {message['text']}"
                do(day, thing)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(*messages(Path(scratch), sys.argv[1], date.today(), int(sys.argv[2])), sep="\n")
