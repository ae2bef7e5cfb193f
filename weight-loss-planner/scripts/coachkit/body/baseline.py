"""What someone was known to burn, carried over to their body and activity of today."""

from __future__ import annotations

from typing import NamedTuple

from coachkit.body import energy
from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values, vocabulary
from coachkit.parsing.vocabulary import Activity


class Baseline(NamedTuple):
    """A TDEE and a BMR, such as a hand-off's, with the body and activity that they were for."""

    tdee: int
    bmr: float
    body: energy.Body
    activity: Activity

    def at(self, body: energy.Body, activity: Activity) -> Baseline:
        """Both figures, changed by the share by which the adult formula's would change.

        The child's formula would cut a hand-off's TDEE by as much as a fifth on an 18th birthday.
        """
        then, now = by_formula(self.body, self.activity), by_formula(body, activity)
        if self == then:
            return now
        resting = now.bmr / then.bmr
        moving = energy.MULTIPLIERS[activity] / energy.MULTIPLIERS[self.activity]
        bmr = self.bmr if resting == 1 else round(self.bmr * resting, 1)
        return now._replace(tdee=round(self.tdee * resting * moving), bmr=bmr)

    @property
    def is_formula(self) -> bool:
        """Until 1.2.0 a minor's plan had the adult's TDEE, so that is the formula's too."""
        formula = by_formula(self.body, self.activity)
        return self in (formula, formula._replace(tdee=energy.tdee(formula.bmr, self.activity)))

    def text(self) -> str:
        """`2250 1600 86.2 168 34 female lightly_active`, which `parse` reads."""
        figures = (self.tdee, self.bmr, self.body.weight_kg, self.body.height_cm, self.body.age)
        return " ".join([*(f"{each:.10g}" for each in figures), self.body.sex, self.activity])


def by_formula(body: energy.Body, activity: Activity) -> Baseline:
    burn = energy.daily_burn(body, activity)
    return Baseline(burn, energy.bmr(body), body._replace(health_flags=()), activity)


def parse(text: str, field: str) -> Baseline:
    try:
        tdee, bmr, weight, height, age, sex, activity = text.split()
    except ValueError:
        parts = "TDEE, BMR, kg, cm, age, sex and activity"
        raise CoachError(f"{field} must give the {parts}, not {shown(text)}.") from None
    kcal = values.Range(100, 15_000, "kcal")  # The formula's own span, over all accepted bodies.
    body = energy.Body(
        values.WEIGHT_KG.check(values.number(weight, field), field),
        values.HEIGHT_CM.check(values.number(height, field), field),
        vocabulary.age(age, field),
        vocabulary.sex(sex, field),
    )
    total, resting = (kcal.check(values.number(each, field), field) for each in (tdee, bmr))
    return Baseline(round(total), resting, body, vocabulary.activity(activity, field))
