"""A seeded year of holidays, silences, moves and outages, judged by what the simulation knows."""

import random
import re
from collections import Counter
from datetime import date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from coachkit.fleet import Fleet
from coachkit.language import sms
from outreach import polling
from reminding.reminded import Reminded

FIRST = date(2026, 1, 5)
ZONES = ("America/Chicago", "Europe/Madrid", "Asia/Taipei", "Pacific/Auckland", "Pacific/Honolulu")
# Hours from the midnight that begins a diary day's date, so that a night shift's pass 24.
LIVES = {
    "days": {
        "starts": 0,
        "quiet": (21, 8),
        "meals": {"breakfast": 7, "lunch": 12, "dinner": 19},
        "fixed": {"weigh_in": 8, "recall": 11, "workout": 17, "weekly_report": 19},
    },
    "nights": {
        "starts": 12,
        "quiet": (9, 16),
        "meals": {"breakfast": 18, "lunch": 24, "dinner": 30},
        "fixed": {"weigh_in": 16, "recall": 16, "workout": 17, "weekly_report": 19},
    },
}
TRAINING_DAYS, OWN_HOUR = (0, 5, 6), 22


class Year:
    def __init__(self, root, life, seed, language):
        self.life, self.chance = LIVES[life], random.Random(seed)
        times = {meal.title(): f"{hour % 24:02}:00" for meal, hour in self.life["meals"].items()}
        starts = f"{self.life['starts']:02}:00"
        self.her = Reminded(root, ZONES[0], times, day_starts=starts, language=language)
        self.her.plan_training(*TRAINING_DAYS)
        self.her.agree(FIRST, "--quiet", "{:02}:00-{:02}:00".format(*self.life["quiet"]))
        self.her.run(FIRST, "add", "--text", "Stretch", "--at", f"{OWN_HOUR}:00")
        self.last_heard, self.away_until, self.silent_until = FIRST, date.min, date.min
        self.done, self.sent, self.last_poll = set(), {}, self.at(FIRST, 0)
        self.fleet = Fleet(str(root), alone=True)

    def at(self, day, hours):
        local = datetime.combine(day, time(), ZoneInfo(self.her.zone)) + timedelta(hours=hours)
        return local.astimezone(timezone.utc)

    def live(self, day):
        chance, her = self.chance, self.her
        if day <= max(self.silent_until, self.away_until):
            self.last_heard = day if day <= self.away_until else self.last_heard
            return
        self.last_heard = day
        her.eat(day, "snack")
        for meal in self.life["meals"]:
            if chance.random() < 0.4:
                her.eat(day, meal)
                self.done.add((day, meal))
        if chance.random() < 0.2:
            her.weigh(self.at(day, 6).astimezone(ZoneInfo(her.zone)))
            self.done.add((day, "weigh_in"))
        if chance.random() < 0.3:
            her.train(day)
            self.done.add((day, "workout"))
        if (luck := chance.random()) < 0.03:
            self.away_until = day + timedelta(chance.randint(1, 10))
            her.go_away(day + timedelta(1), self.away_until)
        elif luck < 0.06:
            self.silent_until = day + timedelta(chance.choice((3, 4, 9, 16, 33)))

    def is_wanted(self, day, name):
        silent = (day - self.last_heard).days
        if name == "own-1":
            return True
        if (day, name) in self.done or self.is_away(day):
            return False
        return {
            "recall": silent in (3, 7, 14, 30),
            "weigh_in": silent < 8 and day.weekday() in (2, 5),
            "weekly_report": silent < 8 and day.weekday() == 6,
            "workout": silent < 3 and day.weekday() in TRAINING_DAYS,
        }.get(name, silent < 3)

    def is_away(self, day):
        leave = self.her.read("data/leave.json", None)
        return bool(leave) and leave["start"] <= str(day) <= leave["end"]

    def is_quiet(self, local):
        start, end = self.life["quiet"]
        return (local.hour - start) % 24 < (end - start) % 24

    def poll(self, day, now, hours, monkeypatch):
        monkeypatch.setenv("NANORHINO_NOW", now.isoformat())
        local = now.astimezone(ZoneInfo(self.her.zone))
        poll = polling.Poll(self.fleet, None, marks=True, draws=False)
        poll.run(limit=100)
        ripe = {
            name
            for name, hour in hours.items()
            if timedelta() <= now - self.at(day, hour) < timedelta(minutes=90)
            and self.is_wanted(day, name)
            and (name == "own-1" or not (self.is_quiet(local) or self.is_away(local.date())))
        }
        for message in poll.messages:
            name, text = message["id"][11:], message["text"]
            assert name in ripe and (day, name) not in self.sent, (local, message)
            assert name == "weekly_report" or (
                sms.segments(text) < 3 and not re.search(r"\d", text)
            )
            self.sent[day, name] = local
        return ripe

    def day(self, day, monkeypatch):
        chance = self.chance
        self.live(day)
        hours = {meal: hour + 1 for meal, hour in self.life["meals"].items()}
        hours.update(self.life["fixed"], **{"own-1": OWN_HOUR})
        # The poller looks most where a message is expected, and sometimes where none is.
        likely = [hour for name, hour in hours.items() if self.is_wanted(day, name)]
        polls = [hour + chance.uniform(-0.2, 1.7) for hour in likely]
        polls += [hour + 0.1 for hour in chance.sample(sorted(hours.values()), 2)]
        polls += [self.life["starts"] + chance.uniform(0, 24), chance.choice(polls)]
        is_down, owed = chance.random() < 0.04, set()
        for now in sorted(self.at(day, hour).replace(microsecond=0) for hour in polls):
            if now >= self.last_poll and not is_down:  # A flight east skips some hours.
                owed |= self.poll(day, now, hours, monkeypatch)
                self.last_poll = now
        return {name for name in owed if (day, name) not in self.sent}


@pytest.mark.parametrize(
    ("life", "days", "seed", "language"), [("days", 365, 1, "es"), ("nights", 100, 2, "zh-TW")]
)
def test_a_year(tmp_path, monkeypatch, life, days, seed, language):
    year, moved_on = Year(tmp_path, life, seed, language), date.min
    for day in (FIRST + timedelta(n) for n in range(days)):
        if day == year.last_heard + timedelta(1) and year.chance.random() < 0.03:
            year.her.move(year.chance.choice(ZONES))
            moved_on = day
        missed = year.day(day, monkeypatch)
        is_plain = day.weekday() in (1, 4) and life == "days"
        if (day - moved_on).days > 1:
            assert missed <= (set() if is_plain else set(year.life["meals"])), day
    ours = {key: at for key, at in year.sent.items() if key[1] != "own-1"}
    assert max(Counter(day for day, _ in ours).values()) == 3
    assert max(Counter(at.date() for at in ours.values()).values()) == 3
    counts = Counter(name for _, name in year.sent)
    assert len(counts) == 8 and min(counts.values()) >= days // 50, counts
