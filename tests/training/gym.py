"""A person who trains, through the script alone."""

import json
from datetime import date, timedelta

from support import ROOT, fails, ok

MONDAY = date(2026, 3, 2)
EXAMPLE = ROOT / "health-plan/examples/week-en.json"


def sets(weight, *reps, **more):
    return [{"weight": weight, "reps": each, **more} for each in reps]


def week(*exercises, **top):
    """A week whose every day has these exercises."""
    return {
        "jobs": [{"day": n, "title": "Lift", "exercises": exercises} for n in range(1, 8)],
        **top,
    }


class Gym:
    """`day` counts from `first`, and stays where the last call left it."""

    def __init__(self, root, language="en", unit="kg", flags=(), first=MONDAY):
        self.root, self.day, self.first = root, 0, first
        self.file = root / "data/exercise.json"
        root.mkdir(exist_ok=True)
        (root / "health-profile.md").write_text(f"- **Unit Preference:** {unit}\n")
        listed = "".join(f"- {flag}\n" for flag in flags)
        user = f"- **Language:** {language}\n\n## Health Flags\n{listed}"
        (root / "USER.md").write_text(user, "utf-8")

    def run(self, command, *flags, day=None, check=ok, **options):
        self.day = self.day if day is None else day
        now = f"{self.first + timedelta(self.day)}T12:00:00+00:00"
        return check(
            "workout-log", command, "--workspace-dir", self.root, *flags, now=now, **options
        )

    def refuse(self, command, *flags, **options):
        return self.run(command, *flags, check=fails, **options)

    def add(self, *exercises, day=None, flags=(), **top):
        return self.run(
            "add", "--input", "-", *flags, day=day, stdin={"exercises": exercises, **top}
        )

    def lift(self, name, done, day=None, **more):
        return self.add({"name": name, "sets": done, **more}, day=day)["exercises"][0]

    def save_week(self, document, *flags, day=None):
        return self.run("save-week", "--input", "-", *flags, stdin=document, day=day)

    def stored(self):
        return json.loads(self.file.read_text("utf-8"))
