"""Simulated lives through the scripts: the promises kept, and how often followers are alerted."""

from functools import partial
from statistics import fmean
from unittest import mock

import support
from benchmarks.harness import Figure
from coachkit.command import siblings
from journeys import promises
from journeys.lives import KINDS, Life

EACH_KIND, FOLLOWERS = 4, 20


def measure(scratch):
    here = partial(support.SiblingHere.start, siblings._start)
    with mock.patch("support.in_process", True), mock.patch.object(siblings, "_start", here):
        lives = [
            Life(scratch / f"{kind}-{seed}", kind, seed).live_on()
            for kind in KINDS
            for seed in range(200, 200 + (FOLLOWERS if kind == "follows" else EACH_KIND))
        ]
    yield Figure("replies heard", sum(len(life.told) for life in lives), "")
    for promise in promises.PROMISES:
        breaches = [breach for life in lives for breach in promise(life)]
        yield Figure(promise.__name__.replace("_", " "), len(breaches), "replies", at_most=0)
    weeks = [told for life in lives if life.kind == "follows" for told in life.heard("week")]
    alerted = 100 * fmean(bool(told.reply["alerts"]) for told in weeks)
    yield Figure("an alert while following the plan", alerted, "% of weeks", at_most=2)
