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


def three_weeks(gym):
    """Follow the example week as `today` gives it, with a bad night and a missed day."""
    gym.run("save-week", "--input", EXAMPLE)
    starting = {
        "Dumbbell bench press": 45,
        "Goblet squat": 50,
        "Lat pulldown": 90,
        "Leg press": 180,
    }
    for day in range(21):
        planned = gym.run("today", "--sleep-hours", 4.5 if day == 8 else 7.5, day=day)["exercises"]
        done = [
            {
                "name": each["name"],
                "sets": sets(
                    each["weight"] or starting[each["name"]], *[each.get("reps", 12)] * each["sets"]
                ),
            }
            for each in planned
            if each["name"] in starting
        ]
        if day % 7 in (2, 6):
            done.append({"name": "Brisk walk", "minutes": 50})
        if day % 7 == 3:  # They like this one, and do it twice a week.
            bench = gym.run("next-week")["loads"][0]
            done.append(
                {"name": bench["name"], "sets": sets(bench["weight"], *[bench["reps"]] * 3)}
            )
        if done and day != 12:
            gym.add(*done)
    return gym.run("progress", "--output", gym.root / "strength.png")
