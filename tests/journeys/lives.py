"""Six months of someone who does not keep to the plan, and all that the scripts tell them.

The body keeps its energy balance at 7,700 kcal a kg, and the scale adds water that lingers.
"""

import random
from datetime import datetime, timedelta
from typing import NamedTuple

from journeys.coach import Coach, handoff

DAYS, TURN = 182, 56  # Their ways change on the 56th day.
TRIP = range(TURN, TURN + 14)
MONDAY = datetime.fromisoformat("2026-01-05T20:00:00+00:00")
THREE_MEALS = {"breakfast": 0.3, "lunch": 0.35, "dinner": 0.35}
TWO_MEALS = {"lunch": 0.45, "dinner": 0.55}
KINDS = (
    "follows",
    "skips_meals",
    "under_logs",
    "stalls",
    "overshoots",
    "travels",
    "travels_unannounced",
    "starts_a_drug",
    "becomes_pregnant",
)


class Told(NamedTuple):
    day: int
    script: str
    reply: dict


class Life(Coach):
    """Meals and weigh-ins go through the scripts on `spoken` weekdays, and else to the files."""

    def __init__(self, root, kind, seed, spoken=(2, 5), language="en"):
        super().__init__(root)
        self.kind, self.spoken, self.now = kind, spoken, MONDAY
        self.chance = chance = random.Random(f"{kind} {seed}")
        cm, age = chance.randint(158, 178), chance.randint(24, 44)
        self.kg = round(chance.uniform(28, 36) * (cm / 100) ** 2, 1)
        bmr = round(10 * self.kg + 6.25 * cm - 5 * age - 161)
        self.burn = 1.5 * bmr * chance.gauss(1, 0.05)
        goal = round(self.kg - (3 if kind == "overshoots" else 22))
        body = {"age_years": age, "height_cm": cm, "weight_kg": self.kg, "goal_weight_kg": goal}
        locale = {"country": "GB", "language": language}
        self.adopt(handoff(round(1.5 * bmr), bmr, locale, **body, rate_kg=0.5))
        self.first_target = self.target = self.diary("list")["target"]
        self.weighs = chance.choice([range(7), (0, 2, 5), (2, 5)])
        self.water, self.weights, self.eaten, self.logged, self.told = 0, [], [], [], []
        self.targets = []

    def ways(self, day):
        """What they eat, the share of it that they log, and the meals that it is logged as."""
        kind, target = self.kind, self.target
        if day < TURN and kind not in ("under_logs", "overshoots"):
            kind = "follows"
        if kind.startswith("travels") and day in TRIP:
            return self.burn + 400, 0, {}
        return {
            "skips_meals": (850, 1, TWO_MEALS),
            "starts_a_drug": (700, 1, TWO_MEALS),
            "under_logs": (self.burn, target / self.burn, THREE_MEALS),
            "stalls": (self.burn, 1, THREE_MEALS),
            "overshoots": (self.first_target - 100, 1, THREE_MEALS),
            "becomes_pregnant": (self.first_target, 1, THREE_MEALS),
        }.get(kind, (target, 1, THREE_MEALS))

    def hear(self, day, script, reply):
        self.told.append(Told(day, script, reply))
        return reply

    def turn(self, day):
        if self.kind == "travels":
            last = self.now.date() + timedelta(len(TRIP) - 1)
            self.run("user-profile", "away", "--from", self.now.date(), "--to", last)
        named = {"starts_a_drug": "weight_loss_drug", "becomes_pregnant": "pregnant"}
        if self.kind in named:
            self.save(conditions=[named[self.kind]])
            self.target = self.hear(day, "replan", self.replan("--write"))["plan"]["daily_cal"]

    def step_on_the_scale(self, day):
        is_on_trip = self.kind.startswith("travels") and day in TRIP
        self.water = 0.6 * self.water + self.chance.gauss(0, 0.35) + (0.7 if is_on_trip else 0)
        is_just_back = self.kind.startswith("travels") and day == TRIP.stop
        if is_just_back or (day % 7 in self.weighs and not is_on_trip and day):
            flags = ("save", "--value", round(self.kg + self.water, 1), "--unit", "kg")
            if day % 7 in self.spoken or is_just_back:
                self.hear(day, "trend", self.run("weight-tracker", *flags, "--with-trend")["trend"])
            else:
                self.run("weight-tracker", *flags)

    def eat(self, day):
        kcal, share, meals = self.ways(day)
        kcal *= self.chance.gauss(1, 0.06)
        if self.chance.random() < 0.1 and meals is THREE_MEALS:  # They forget to log.
            meals = self.chance.choice([{}, {"breakfast": 0.3}])
        logged = {meal: round(kcal * share * part) for meal, part in meals.items()}
        dinner = logged.pop("dinner", None) if day % 7 in self.spoken else None
        if logged:
            self.write(f"data/meals/{self.now.date()}.json", logged)
        if dinner:
            flags = ("--meal", "dinner", "--calories", dinner, "--check-badge")
            self.hear(day, "meal", self.diary("add", *flags))
        self.logged.append(round(kcal * share * sum(meals.values())))
        self.eaten.append(kcal)
        change = (kcal - self.burn) / 7700
        self.kg, self.burn = self.kg + change, self.burn + 22 * change

    def check_in(self, day):
        if self.hear(day, "week", self.week())["next_week"]["status"] in (
            "adjusted",
            "maintenance",
        ):
            self.target = self.hear(day, "replan", self.replan("--write"))["plan"]["daily_cal"]

    def live_on(self):
        for day in range(DAYS):
            if day == TURN:
                self.turn(day)
            self.weights.append(self.kg)
            self.targets.append(self.target)
            self.step_on_the_scale(day)
            self.eat(day)
            if day % 7 == 6:
                self.check_in(day)
            self.now += timedelta(1)
        return self

    def heard(self, *scripts):
        return [told for told in self.told if told.script in scripts]

    def true_loss(self, day, days=28):
        """Kilograms a week, before this day."""
        first = max(day - days, 0)
        return 7 * (self.weights[first] - self.weights[day]) / max(day - first, 1)
