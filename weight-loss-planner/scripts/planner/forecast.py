"""`forecast`: the path of weight at a fixed intake."""

from __future__ import annotations

from datetime import date, timedelta
from itertools import islice
from typing import Literal, TypedDict

from coachkit import old_names
from coachkit.body import energy, protection
from coachkit.command.errors import CoachError, warn
from coachkit.parsing import values
from coachkit.person.facts import Person
from planner import in_workspace, pace
from planner.hall import Model, resting_kcal

LONGEST_DAYS = 3650
LEAST_INTAKE = 500


class GoalArrival(TypedDict, total=False):
    goal_day: int | None
    goal_status: Literal["reached", "later", "out_of_reach"]
    goal_date: str
    goal_note: str


class ForecastReply(GoalArrival):
    maintenance_kcal: int
    intake_kcal: int
    plateau_kg: float | None
    weights_kg: list[float]


def _goal_outlook(model: Model, goal_kg: float, days: int, today: date) -> GoalArrival:
    weights = [state.weight for state in islice(model.states(), LONGEST_DAYS + 1)]
    direction = 1 if goal_kg > weights[0] else -1
    arrivals = (day for day, kg in enumerate(weights) if (kg - goal_kg) * direction > -1e-9)
    day = next(arrivals, None)
    if day is None:
        note = f"At {round(model.intake):,} kcal a day the goal is out of reach."
        return {"goal_day": None, "goal_status": "out_of_reach", "goal_note": note}
    arrival = (today + timedelta(days=day)).isoformat()
    if day > days:
        return {"goal_day": None, "goal_status": "later", "goal_date": arrival}
    return {"goal_day": day, "goal_status": "reached", "goal_date": arrival}


def reply(
    person: energy.Body,
    pal: float,
    deficit: float,
    days: int,
    goal_kg: float | None,
    today: date,
    bmr: float | None = None,
) -> ForecastReply:
    """`bmr` sets the safety floor, and is by default the formula's."""
    if person.age < protection.ADULT_AGE:
        message = f"--age must be {protection.ADULT_AGE} or more: the forecast model is for adults."
        raise CoachError(message, "out_of_range")
    model = Model(person, pal, deficit)
    too_deep = CoachError(
        f"--deficit {deficit:g} leaves {round(model.intake):,} kcal a day, which the model cannot "
        f"follow for {days} days. Give a smaller deficit.",
        "out_of_range",
    )
    if model.intake < LEAST_INTAKE:
        raise too_deep
    weights = [round(state.weight, 3) for state in islice(model.states(), days + 1)]
    if weights[-1] < values.WEIGHT_KG.low <= weights[0] and deficit > 0:
        raise too_deep
    floor = pace.calorie_floor(bmr or energy.bmr(person))
    if round(model.intake) < floor:
        warn(f"This intake is under the safety floor of {floor:,} kcal; do not offer it as a plan.")
    if deficit > 0 and energy.bmi(weights[-1], person.height_cm) < protection.LOWEST_HEALTHY_BMI:
        warn(f"This path goes under BMI {protection.LOWEST_HEALTHY_BMI}; end the deficit sooner.")
    plateau = model.plateau()
    no_goal: GoalArrival = {"goal_day": None}
    return {
        "maintenance_kcal": round(model.maintenance),
        "intake_kcal": round(model.intake),
        "plateau_kg": round(plateau, 1) if plateau >= values.WEIGHT_KG.low else None,
        **(no_goal if goal_kg is None else _goal_outlook(model, goal_kg, days, today)),
        "weights_kg": weights,
    }


def for_person(
    person: Person, deficit: float | None, days: int, goal_kg: float | None
) -> ForecastReply:
    """From the weight and expenditure that `replan` uses. By default they eat the saved target."""
    request = in_workspace.request_for(person, in_workspace.Wishes(), person.measured())
    body, target = request.person, person.plan.target
    if deficit is None and target:
        deficit = request.tdee - target
    is_gaining = person.protections == ("underweight",) and deficit is not None and deficit < 0
    if person.protections and not is_gaining:
        reasons = ", ".join(person.protections)
        message = f"This person is not coached to lose ({reasons}), so they get no forecast."
        raise CoachError(message, "protected")
    if deficit is None:
        message = "There is no saved calorie target; make a plan with `plan`, or give --deficit."
        raise CoachError(message, "no_calorie_target_in_plan")

    if goal_kg is None and person.goal_kg and person.intent in ("lose", "gain"):
        further = max if person.intent == "gain" else min  # A goal that is passed is reached.
        goal_kg = further(person.goal_kg, body.weight_kg)
    elif goal_kg and goal_kg < min(person.lowest_kg, body.weight_kg):
        goal_kg = min(person.lowest_kg, body.weight_kg)
        warn(f"That goal is under a healthy weight, so the forecast is to {goal_kg:g} kg.")
    pal = request.tdee / resting_kcal(body)
    return reply(body, pal, deficit, days, goal_kg, person.today, request.bmr)


__getattr__ = old_names.kept_by(__name__)
