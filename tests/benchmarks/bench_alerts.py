"""How often alerts trouble simulated people who follow their plan, and find those who do not."""

import random
from datetime import date
from itertools import islice
from statistics import fmean

from benchmarks.harness import Figure
from coachkit.body import alerts, baseline, energy
from coachkit.body.trend import Point
from coachkit.parsing.vocabulary import ACTIVITY_LEVELS
from planner import forecast, plans

PEOPLE, WEEKS = 200, 20
SCHEDULES = {"daily": range(7), "twice a week": (2, 5)}


def on_the_scale(weights, weekdays, chance):
    """0.5 kg of water, of which 0.6 lingers into the next day."""
    water, readings = chance.gauss(0, 0.5), []
    for day, kg in enumerate(weights):
        water = 0.6 * water + chance.gauss(0, 0.4)
        if day % 7 in weekdays:
            readings.append(Point(day, round(kg + water, 1)))
    return readings


def follower(seed, weekdays):
    """Whether an alert stands at the end of each week.

    The body is the NIH model's, with its early loss of water. It burns 8 % more or less than the
    formula says, and a day's food varies by 12 %.
    """
    chance = random.Random(seed)
    sex = chance.choice(["female", "male"])
    cm = chance.gauss(164 if sex == "female" else 177, 7)
    kg = energy.weight_at_bmi(chance.uniform(24, 42), cm)
    body = energy.Body(kg, cm, chance.randint(20, 68), sex)
    known = baseline.by_formula(body, chance.choice(ACTIVITY_LEVELS[:3]))
    goal = energy.weight_at_bmi(chance.uniform(21, 23), cm)
    rate = chance.choice([None, None, None, 1.0])  # One in four asks for the fastest.
    plan = plans.make(plans.Request(body, known.tdee, known.bmr, "lose", goal, rate), date.today())
    burn, target = known.tdee * chance.gauss(1, 0.08), plan.target.daily_cal
    states = forecast.Model(body, burn / known.bmr, burn - target).states()
    readings = on_the_scale(
        (each.weight for each in islice(states, 7 * WEEKS + 1)), weekdays, chance
    )
    for today in range(7, 7 * WEEKS + 1, 7):
        week = [target * chance.gauss(1, 0.12) for _ in range(7) if chance.random() < 0.8]
        past = [point for point in readings if point.day <= today]
        yield alerts.is_under_eating(week, known.bmr) or bool(alerts.fast_loss(past, today))


def is_found(seed, weekdays, share, weeks):
    """Someone who loses `share` times the limit."""
    chance = random.Random(seed)
    kg = chance.uniform(58, 120)
    weekly = share * min(1.2, 0.0125 * kg)
    weights = (kg - weekly * day / 7 for day in range(7 * weeks + 1))
    return bool(alerts.fast_loss(on_the_scale(weights, weekdays, chance), 7 * weeks))


def holder(seed, weekdays, weekly=0):
    """Whether `unplanned_loss` stands at the end of each week, for someone with no deficit."""
    chance = random.Random(seed)
    readings = on_the_scale(
        (60 - weekly * day / 7 for day in range(7 * WEEKS + 1)), weekdays, chance
    )
    for today in range(7, 7 * WEEKS + 1, 7):
        past = [point for point in readings if point.day <= today]
        yield bool(alerts.unplanned_loss(past, today, alerts.UNPLANNED_KG))


def measure(_):
    seeds = range(10_000, 10_000 + PEOPLE)
    for name, weekdays in SCHEDULES.items():
        troubled = fmean(stands for seed in seeds for stands in follower(seed, weekdays))
        yield Figure(f"{name}: an alert while following the plan", 100 * troubled, "% of weeks", 2)
        troubled = fmean(stands for seed in seeds for stands in holder(seed, weekdays))
        yield Figure(f"{name}: an alert while holding steady", 100 * troubled, "% of weeks", 2)
        found = fmean(any(islice(holder(seed, weekdays, 0.5), 4)) for seed in seeds)
        yield Figure(f"{name}: an unplanned 0.5 kg a week found in 4 weeks", 100 * found, "%")
        for share, weeks in ((1.5, 4), (1.25, 6)):
            found = fmean(is_found(seed, weekdays, share, weeks) for seed in seeds)
            yield Figure(
                f"{name}: {share} times the limit found in {weeks} weeks", 100 * found, "%"
            )
