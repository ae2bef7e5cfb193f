"""People whose true expenditure is known, for the tests and the benchmark."""

import random
from datetime import date, timedelta
from itertools import islice
from statistics import fmean, median

from coachkit.body import energy
from planner import expenditure, forecast

TODAY = date(2026, 12, 25)


def steady(seed, days=28, weigh_every=1, logged=1.0):
    """Energy balance at 7,700 kcal a kg, with 0.5 kg of noise. Returns weights, intake, truth."""
    chance = random.Random(seed)
    burn, kg = chance.uniform(1900, 3200), chance.uniform(70, 120)
    usual = burn - chance.uniform(0, 700)
    weights, intake = {}, {}
    for ago in range(days, 0, -1):
        day, eaten = TODAY - timedelta(ago), chance.gauss(usual, 200)
        if ago % weigh_every == 0:
            weights[day] = round(kg + chance.gauss(0, 0.5), 1)
        if chance.random() < logged:
            intake[day] = eaten
        kg += (eaten - burn) / 7700
    return weights, intake, burn


def new_dieter(seed, days=28):
    """The NIH model from the first day of a diet, with its water loss and adaptation."""
    chance = random.Random(seed)
    person = energy.Person(
        chance.uniform(75, 130), chance.uniform(160, 185), 40, chance.choice(["male", "female"])
    )
    model = forecast.Model(person, chance.uniform(1.4, 1.7), chance.uniform(300, 700))
    states = list(islice(model.states(), days))
    dates = [TODAY - timedelta(days - n) for n in range(days)]
    weights = {
        day: round(state.weight + chance.gauss(0, 0.5), 1) for day, state in zip(dates, states)
    }
    rates = model.rates(states[days // 2])
    return (
        weights,
        dict.fromkeys(dates, model.intake),
        model.intake - 9440 * rates.fat - 1807 * rates.lean,
    )


def accuracy(people):
    """The median error in kcal, and the percentage of intervals that hold the truth."""
    errors, covered = [], []
    for weights, intake, truth in people:
        estimate = expenditure.estimate(weights, intake, TODAY)
        errors.append(abs(estimate.kcal - truth))
        covered.append(estimate.low <= truth <= estimate.high)
    return median(errors), 100 * fmean(covered)
