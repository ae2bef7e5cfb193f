"""A person with reminders, in files as the deployment leaves them."""

import json
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import support
from deployment.deployed import write

MONDAY, WEDNESDAY, SATURDAY, SUNDAY = (f"2026-12-{day}" for day in (14, 16, 19, 20))
MEALS = {"Breakfast": "07:30", "Lunch": "12:00", "Dinner": "18:30"}
USER = """# User Profile
- **Age:** {age}
- **Sex:** female
- **Height:** 165 cm
- **Language:** {language}
- **Timezone:** {zone}
- **Day Starts At:** {day_starts}

## Health Flags
{flags}
"""


class Reminded:
    def __init__(self, root, zone="America/Chicago", meals=MEALS, **facts):
        self.root, self.zone = root, zone
        self.facts = {"age": 35, "language": "en", "day_starts": "—", "flags": "None"}
        self.change(**facts)
        schedule = "".join(f"- **{meal}:** {at}\n" for meal, at in meals.items())
        self.write("health-profile.md", f"# Health Profile\n\n## Meal Schedule\n{schedule}")
        self.write("PLAN.md", "# Plan\n\n- Daily calorie target: 1,600 kcal\n")

    def change(self, **facts):
        self.facts.update(facts)
        self.write("USER.md", USER.format(**{"zone": self.zone, **self.facts}))

    def move(self, zone):
        self.zone = zone
        self.change()

    def write(self, name, content):
        write(self.root / name, content)

    def read(self, name, absent):
        path = self.root / name
        return json.loads(path.read_bytes()) if path.exists() else absent

    def instant(self, when):
        """`when` is on their own clock, unless it has an offset."""
        moment = datetime.fromisoformat(str(when))
        return moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.zone))

    def run(self, when, *words, outcome=support.ok, script="reminders"):
        now = self.instant(when).isoformat()
        return outcome(script, *words, "--workspace-dir", self.root, now=now)

    def agree(self, when, *flags):
        self.run(when, "set", "--on", *flags)
        return self

    def due(self, when, *flags):
        return self.run(when, "due", *flags)["messages"]

    def names(self, when):
        return [message["id"][11:] for message in self.due(when)]

    def through(self, day, first="00:00", hours=24):
        """Poll every half hour, and give each message's time and name."""
        start = datetime.fromisoformat(f"{day}T{first}")
        polls = (start + timedelta(minutes=30 * n) for n in range(hours * 2))
        return [f"{when:%H:%M} {name}" for when in polls for name in self.names(when)]

    def eat(self, day, *meals):
        name = f"data/meals/{day}.json"
        self.write(name, {**self.read(name, {}), **dict.fromkeys(meals, 530)})

    def weigh(self, when, kg=72):
        log = self.read("data/weight.json", {})
        log[self.instant(when).isoformat()] = {"value": kg, "unit": "kg"}
        self.write("data/weight.json", log)

    def write_in(self, when):
        stamp = round(self.instant(when).timestamp() * 1000)
        self.write("channel-source.json", {"channel": "sms", "lastInboundAt": stamp})

    def plan_training(self, *weekdays, title="Legs and core"):
        jobs = [{"day": weekday + 1, "title": title} for weekday in weekdays]
        self.write("data/training.json", {"weeks": [{"starts": "2024-01-01", "jobs": jobs}]})

    def train(self, day):
        run = {"activity": "running", "category": "cardio", "duration_min": 30}
        log = self.read("data/exercise.json", {})
        self.write("data/exercise.json", {**log, str(day): {"exercises": [run]}})

    def go_away(self, first, last):
        self.write("data/leave.json", {"start": str(first), "end": str(last)})


def later(day, days):
    return date.fromisoformat(str(day)) + timedelta(days)
