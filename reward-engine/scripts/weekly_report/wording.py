"""What the check-in says, in the person's language and units."""

from __future__ import annotations

from coachkit import language
from coachkit.body import alerts, protection
from coachkit.language import sms
from coachkit.parsing.units import KG_PER
from coachkit.person.facts import Person
from weekly_report import training_panel
from weekly_report.week import ReportedWeek, WeekWeight

_SEGMENTS, _WIDE_SEGMENTS = 2, 3  # One á or 卡 leaves each with under half the room.
_MOST_DAYS = 4
_FINDINGS = ("eats_over", "eats_under", "not_moving", "falling")


class WeekWords:
    def __init__(self, person: Person, week: ReportedWeek) -> None:
        self.person, self.week, self.style = person, week, person.style
        self.strings = language.strings(person.language, "weekly")
        self.training = training_panel.of(person, week.days[0].day, may_praise=week.may_be_praised)
        self.is_worried = any(alert["code"] in alerts.HOLDING for alert in week.alerts)

    def say(self, key: str, count: float = 0, **values: object) -> str:
        text = self.strings[key]
        text = text if isinstance(text, str) else self.style.plural(text, count)
        return str(text.format(count=self.style.number(count), **values))

    def grams(self, amount: float) -> str:
        return self.say("grams", amount=self.style.number(amount))

    @property
    def headline(self) -> str:
        """It praises only what the assessment allows, and blames nobody for a quiet week."""
        week = self.week
        if self.is_worried:
            return self.say("headline_care")
        if week.days_away and week.logged_days < _MOST_DAYS:
            return self.say("headline_away")
        if not week.logged_days:
            return self.say("headline_quiet")
        if not week.may_be_praised:
            return self.say("headline_plain")
        is_in_doubt = self.person.assessment.fit in _FINDINGS
        if week.days_on_target >= _MOST_DAYS and week.is_near_target and not is_in_doubt:
            return self.say("headline_strong")
        return self.say("headline_steady" if week.logged_days >= _MOST_DAYS else "headline_start")

    @property
    def alert(self) -> str | None:
        """There is room for one. What the scale shows is surer than what the log does."""
        of_a_loss = [each for each in self.week.alerts if each["code"].endswith("_loss")]
        return next((each["message"] for each in of_a_loss or self.week.alerts), None)

    @property
    def counts_days_on_target(self) -> bool:
        return bool(self.week.days_on_target) and self.week.may_be_praised

    @property
    def weight(self) -> WeekWeight | None:
        """To someone who gets no deficit, a weight or a loss could read as a score."""
        return None if self.person.protections else self.week.weight

    @property
    def average_calories(self) -> int | None:
        """One day makes no average worth saying."""
        return self.week.average_calories if len(self.week.whole_days) > 1 else None

    @property
    def average_protein(self) -> int | None:
        known = [day for day in self.week.whole_days if day.protein is not None]
        return self.week.average_protein if len(known) > 1 else None

    @property
    def weight_change(self) -> str | None:
        weight = self.weight
        if weight is None or weight.change_kg is None:
            return None
        amount = round(weight.change_kg / KG_PER[self.style.unit], 1)
        unit = language.strings(self.style.language, "format")["units"][self.style.unit]
        key = "weight_level" if not amount else "weight_down" if amount < 0 else "weight_up"
        return self.say(key, amount=f"{self.style.number(abs(amount), 1)} {unit}")

    @property
    def protein_aim(self) -> str | None:
        """Where the kidneys set the figure, it is no minimum to reach."""
        grams = self.week.protein
        if grams is None:
            return None
        if protection.protein_per_kg(self.person.conditions):
            return self.say("protein_plan", amount=self.grams(grams["target"]))
        return self.say("protein_aim", amount=self.grams(grams["min"]))

    @property
    def next_target(self) -> int | None:
        proposal = self.week.proposal
        return proposal["previous_daily_cal"] + proposal["change_kcal"] if proposal else None

    @property
    def reason(self) -> str | None:
        """Why next week's target is what it is."""
        if (proposal := self.week.proposal) is None:
            return None
        gap = abs(proposal["eating"]["over_target"]) if proposal["eating"] else 0
        said = self.say(f"why_{proposal['reason']}", amount=self.style.energy(round(gap, -1)))
        if proposal["change_kcal"] and proposal["reason"] == "eats_over":
            return said + self.say("between") + self.say("why_closer")
        return said

    @property
    def _reason_is_news(self) -> bool:
        proposal = self.week.proposal
        return bool(proposal and (proposal["change_kcal"] or proposal["reason"] in _FINDINGS))

    def _days(self) -> str:
        week = self.week
        if not week.logged_days:
            return self.say("sms_away" if week.days_away else "sms_quiet")
        if self.counts_days_on_target:
            return self.say("sms_on_target", week.days_on_target)
        return self.say("sms_logged", week.logged_days)

    def _next(self) -> str | None:
        if self.next_target is None or self.week.proposal is None:
            return None
        key = "sms_change" if self.week.proposal["change_kcal"] else "sms_same"
        return self.say(key, amount=self.style.energy(self.next_target))

    @property
    def message(self) -> str:
        """As many sentences as fit, chosen by importance and said in their natural order."""
        alert = self.alert
        if self.person.hide_numbers:
            return alert or self.say("sms_without_figures")
        calories, protein = self.average_calories, self.average_protein
        ranked = [
            (3, None if self.is_worried else self.headline),
            (2, self._days()),
            (7, calories and self.say("sms_average", amount=self.style.energy(calories))),
            (8, protein and self.say("sms_protein", amount=self.grams(protein))),
            (5, self.weight_change and self.say("sms_weight", change=self.weight_change)),
            (6, self.training and self.training.sentence),
            (0, alert),
            (1, self._next()),
            (4 if self._reason_is_news else 9, self.reason),
        ]
        chosen: set[int] = set()

        def joined(ranks: set[int]) -> str:
            return self.say("between").join(text for rank, text in ranked if text and rank in ranks)

        for rank in sorted(rank for rank, _ in ranked):
            text = joined({*chosen, rank})
            if not rank or sms.segments(text) <= (_SEGMENTS if text.isascii() else _WIDE_SEGMENTS):
                chosen.add(rank)
        return joined(chosen)
