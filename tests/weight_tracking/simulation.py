"""Seeded weigh-ins, and the accuracy of the trend on them."""

import random
from datetime import date, datetime, timedelta, timezone

from coachkit.records.weights import Entry
from weight_log.summary import Aim, summarise

END = date(2026, 12, 25)
DAILY, TWICE_A_WEEK = range(7), (0, 3)


def weigh_ins(true_kg, days, seed=0, weekdays=DAILY, noise=0.5, lingering=0.0):
    """`days` days that end on END. `lingering` is the share of a day's noise left the next."""
    chance, entries = random.Random(seed), []
    error = chance.gauss(0, noise)
    for day in range(days):
        error = lingering * error + chance.gauss(0, noise * (1 - lingering**2) ** 0.5)
        if day % 7 in weekdays:
            moment = datetime(END.year, END.month, END.day, 7, tzinfo=timezone.utc)
            moment -= timedelta(days - 1 - day)
            kg = round(true_kg(day) + error, 1)
            entries.append(Entry(moment.timestamp(), moment.isoformat(), moment, kg, "kg"))
    return entries


def document(entries):
    return {entry.key: {"value": entry.value, "unit": entry.unit} for entry in entries}


def steady_loss(day):
    return 90 - 0.5 * day / 7


def day_by_day(seeds, **options):
    """The summary on every third day of twelve weeks of a steady loss, from the third week on."""
    for seed in seeds:
        entries = weigh_ins(steady_loss, 84, seed, **options)
        for days_ago in range(0, 70, 3):
            today = END - timedelta(days_ago)
            yield summarise([each for each in entries if each.day <= today], today, Aim())


def percent(outcomes):
    outcomes = list(outcomes)
    return 100 * sum(outcomes) / len(outcomes)


def false_alarms(summaries):
    return percent(found.status in ("plateau", "rising") for found in summaries)


def coverage(summaries):
    return percent(found.rate.low <= -0.5 <= found.rate.high for found in summaries if found.rate)


def plateaus_found(seeds, **options):
    """After eight weeks of loss and four with none."""
    logs = (weigh_ins(lambda day: steady_loss(min(day, 56)), 84, seed, **options) for seed in seeds)
    return percent(summarise(entries, END, Aim()).status == "plateau" for entries in logs)


def flips(seeds, **options):
    """How often one reading, 2 to 100 kg off, changes the status that the others give."""
    outcomes = []
    for seed in seeds:
        entries = weigh_ins(steady_loss, 56, seed, **options)
        for place in (-1, -2, -7):
            others = [each for each in entries if each is not entries[place]]
            expected = summarise(others, END, Aim()).status
            for error in (-8, -3, -2, 2, 3, 8, 100):
                wild = entries[place]._replace(value=entries[place].value + error)
                outcomes.append(summarise(sorted([*others, wild]), END, Aim()).status != expected)
    return percent(outcomes)
