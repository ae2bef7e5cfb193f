"""People whose true expenditure is known, for the tests and the benchmark."""

import json
import random
from datetime import date, timedelta
from itertools import islice
from statistics import fmean, median
from typing import NamedTuple

from coachkit.body import energy, expenditure
from planner import forecast

TODAY = date(2026, 12, 25)
MEALS = ("breakfast", "lunch", "dinner")
FORMULA_ERROR = 280  # The standard deviation of a formula's miss, about a tenth of the whole.


class Logs(NamedTuple):
    weights: dict
    intake: dict
    burn: float
    formula_error: float

    def prior(self, kg):
        return self.burn + self.formula_error + 14 * (kg - self.weights[max(self.weights)])

    def estimate(self, today=TODAY):
        return expenditure.estimate(self.weights, self.intake, today, self.prior)


def water(chance, lingering, sd=0.5):
    """Each day's kg of it. `lingering` is the share that is left the next day."""
    kg = chance.gauss(0, sd)
    while True:
        kg = lingering * kg + chance.gauss(0, sd * (1 - lingering**2) ** 0.5)
        yield kg


def dieter(seed, days=28, weighs=range(7), logged=1.0, fasts=(), holiday=(), lingering=0.6):
    """Energy balance at 7,700 kcal a kg; expenditure wanders, and falls 22 kcal a kg lost.

    `weighs` and `fasts` are days of the week. On the days ago in `holiday` they eat 1,200 kcal
    more, and neither log nor weigh.
    """
    chance = random.Random(seed)
    burn, kg = chance.uniform(1900, 3200), chance.uniform(70, 120)
    usual = burn - (0 if fasts else chance.uniform(0, 700))
    weights, intake = {}, {}
    for ago, extra in zip(range(days, -1, -1), water(chance, lingering)):
        day, away = TODAY - timedelta(ago), ago in holiday
        eaten = 550 if ago % 7 in fasts else chance.gauss(usual, 200) + 1200 * away
        if ago % 7 in weighs and not away:
            weights[day] = round(kg + extra, 1)
        if chance.random() < logged and not away:
            intake[day] = eaten
        change = (eaten - burn) / 7700
        kg, burn = kg + change, burn + 22 * change + chance.gauss(0, 10)
    return Logs(weights, intake, burn, chance.gauss(0, FORMULA_ERROR))


def night_worker(seed):
    """On three nights a week, most of the food is logged under the next date."""
    logs = dieter(seed, days=84)
    for day in sorted(logs.intake)[:-2]:
        if day.weekday() < 3:
            late = 0.7 * logs.intake[day]
            logs.intake[day] -= late
            logs.intake[day + timedelta(1)] += late
    return logs


def new_dieter(seed, days=28):
    """The NIH model from the first day of a diet, with its water loss and adaptation."""
    chance = random.Random(seed)
    person = energy.Body(
        chance.uniform(75, 130), chance.uniform(160, 185), 40, chance.choice(["male", "female"])
    )
    model = forecast.Model(person, chance.uniform(1.4, 1.7), chance.uniform(300, 700))
    states = list(islice(model.states(), days + 1))
    dates = [TODAY - timedelta(days - n) for n in range(days + 1)]
    scale = (round(state.weight + extra, 1) for state, extra in zip(states, water(chance, 0.6)))
    rates = model.rates(states[-1])
    burn = model.intake - 9440 * rates.fat - 1807 * rates.lean
    weights, intake = dict(zip(dates, scale)), dict.fromkeys(dates, model.intake)
    return Logs(weights, intake, burn, chance.gauss(0, FORMULA_ERROR))


def accuracy(people):
    """The median error and the mean bias in kcal, and the % of intervals that hold the truth."""
    found = [(logs.estimate(), logs.burn) for logs in people]
    errors = [estimate.kcal - burn for estimate, burn in found]
    covered = fmean(estimate.low <= burn <= estimate.high for estimate, burn in found)
    return median(map(abs, errors)), fmean(errors), 100 * covered


def log_meals(root, ago, kcal, meals=MEALS):
    day = [{"meal_type": meal, "calories": kcal / len(meals)} for meal in meals]
    (root / "data" / "meals" / f"{TODAY - timedelta(ago)}.json").write_text(json.dumps(day))


def workspace(root, burn=2800, eats=2000, target=2000, days=28, goal=78, flags="None"):
    """A man who ends at 90 kg, with exact logs. The formula gives him 2,516 kcal, floor 1,830."""
    (root / "data" / "meals").mkdir(parents=True)
    (root / "USER.md").write_text(
        f"- Age: 40\n- Sex: male\n- Height: 180 cm\n## Health Flags\n{flags}\n"
    )
    (root / "health-profile.md").write_text(f"- Target Weight: {goal} kg\n")
    (root / "PLAN.md").write_text(
        f"- **Daily Calorie Target:** {target}\n- Daily Calorie Deficit: 550\n"
    )
    weights = {
        str(TODAY - timedelta(ago)): 90 + ago * (burn - eats) / 7700 for ago in range(days + 1)
    }
    (root / "data" / "weight.json").write_text(json.dumps(weights))
    for ago in range(1, days + 1):
        log_meals(root, ago, eats)
    return root
