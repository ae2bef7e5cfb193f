"""`reminders.py due --root` on some workspaces with a year of records, scaled to 10,000.

The start of Python is taken off before scaling. REMINDER_WORKSPACES sets how many are made.
"""

import os
import shutil
from datetime import datetime, timedelta

from benchmarks.harness import Figure, peak_mib, seconds
from reminding.reminded import SUNDAY, Reminded, later
from support import command, environment, ok

DEPLOYED, FORGETFUL_ONE_IN = 10_000, 20


def model(root):
    her = Reminded(root)
    first = her.instant(f"{later(SUNDAY, -365)}T07:00")
    log = {(first + timedelta(n)).isoformat(): {"value": 82 - n / 40} for n in range(365)}
    her.write("data/weight.json", log)
    for ago in range(30):
        her.eat(later(SUNDAY, -ago), "breakfast", "lunch", "dinner")
    her.plan_training(0, 2, 4)
    days = (later(SUNDAY, -ago) for ago in range(107, 7, -1))
    sent = [f"lunch {day} {day}T13:00:00-06:00" for day in days]
    her.write("data/reminders.json", {"on": True, "sent": sent})
    return her


def measure(scratch):
    many = int(os.environ.get("REMINDER_WORKSPACES", 1000))
    few, her, everyone = many // 10, model(scratch / "model"), scratch / "all"
    for number in range(many):
        root = everyone / ("few" if number < few else "rest") / f"workspace-{number}"
        shutil.copytree(her.root, root, copy_function=os.link)
        if number % FORGETFUL_ONE_IN == 0:
            (root / f"data/meals/{SUNDAY}.json").unlink()

    def due(root, *flags):
        return command("reminders", "due", "--root", root, *flags)

    def at(when):
        return environment(her.instant(datetime.fromisoformat(when)).isoformat())

    start = seconds(due(her.root), env=at(f"{SUNDAY}T03:00"))
    rows = [
        ("nothing due", f"{SUNDAY}T15:00", everyone, many, 60),
        (f"lunchtime, 1 in {FORGETFUL_ONE_IN} due", f"{SUNDAY}T13:00", everyone, many, 60),
        ("Saturday 08:00, all have weighed", f"{later(SUNDAY, -1)}T08:00", everyone, many, 60),
        ("Wednesday 08:00, all due", f"{later(SUNDAY, 3)}T08:00", everyone, many, None),
        ("Sunday evening, all due", f"{SUNDAY}T19:00", everyone / "few", few, None),
    ]
    for name, when, root, count, limit in rows:
        scaled = start + (seconds(due(root), env=at(when)) - start) * DEPLOYED / count
        yield Figure(f"{name}, scaled from {count:,} to 10,000", scaled, "s", at_most=limit)
        left = ok("reminders", "due", "--root", root, "--dry-run", now=at(when)["NANORHINO_NOW"])
        assert left["messages"] == left["findings"] == [], left
    yield Figure("  weekly reports that fit in 90 minutes", 90 * 60 / scaled * DEPLOYED, "")
    assert len(list(everyone.rglob("week.png"))) == few
    quiet = at(f"{SUNDAY}T15:00")
    less, more = (peak_mib(due(root), env=quiet) for root in (everyone / "few", everyone))
    yield Figure("peak memory", more, "MiB")
    yield Figure(f"more memory for {many:,} than for {few:,}", more - less, "MiB", at_most=2)
