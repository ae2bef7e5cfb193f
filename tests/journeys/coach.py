"""One workspace and a clock, with a short way to run each script on them."""

import json
from datetime import datetime, timedelta

import support

MAN = {"age": 40, "sex": "male", "height": 180, "weight": "90 kg", "target_weight": "78 kg"}


def handoff(tdee=2250, bmr=1500, locale=None, **profile):
    woman = {
        "sex": "female",
        "age_years": 35,
        "height_cm": 168,
        "weight_kg": 82,
        "goal_weight_kg": 68,
    }
    return {
        "profile": {**woman, "activity_level": "lightly_active", **profile},
        "tdee": {"recommended": tdee, "bmr": bmr},
        "locale": locale or {"country": "GB"},
    }


class Coach:
    def __init__(self, root):
        self.root, self.now = root, datetime.fromisoformat(support.NOW)

    def run(self, script, command, *flags, outcome=support.ok, **options):
        is_log = script == "weight-tracker"
        where = ("--data-dir", self.root / "data") if is_log else ("--workspace-dir", self.root)
        return outcome(script, command, *where, *flags, now=self.now.isoformat(), **options)

    def save(self, **answers):
        return self.run("user-profile", "save", "--input", "-", stdin=answers)

    def adopt(self, document):
        return self.run("user-profile", "adopt", "--input", "-", stdin=document)

    def take_card(self, document):
        """As the SMS service does: the card's text becomes PLAN.md, and nothing else is saved."""
        flags = ("plan", "--input", "-")
        reply = support.ok("planner-calc", *flags, stdin=document, now=self.now.isoformat())
        self.write("PLAN.md", reply["plan_markdown"])
        return reply["plan"]

    def show(self):
        return self.run("user-profile", "show")

    def plan(self, *flags, **options):
        return self.run("planner-calc", "plan", *flags, **options)

    def replan(self, *flags, **options):
        return self.run("planner-calc", "replan", *flags, **options)

    def trend(self, *flags):
        return self.run("weight-tracker", "trend", *flags)

    def diary(self, command, *flags, **options):
        return self.run("meal-log", command, *flags, **options)

    def week(self, *flags):
        where = ("--workspace-dir", self.root)
        return support.ok("weekly-report", *where, *flags, now=self.now.isoformat())

    def weigh(self, value, unit="kg"):
        return self.run("weight-tracker", "save", "--value", value, "--unit", unit)

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")

    def live(self, days, kg=None, kcal=None):
        """Let days pass. `kg` and `kcal` give each day's weigh-in and food from its number."""
        known = (self.root / "data/weight.json").exists()
        log = json.loads(self.read("data/weight.json")) if known else {}
        for day in range(1, days + 1):
            if kcal:
                thirds = dict.fromkeys(("breakfast", "lunch", "dinner"), round(kcal(day) / 3))
                self.write(f"data/meals/{self.now.date()}.json", thirds)
            self.now += timedelta(1)
            if kg and kg(day):
                morning = self.now.replace(hour=7).isoformat()
                log[morning] = {"value": round(kg(day), 1), "unit": "kg"}
        if kg:
            self.write("data/weight.json", log)
