"""Random people, logs and commands on one workspace: all agree, and nobody is put at risk."""

import random
from datetime import timedelta

import pytest

from coachkit.body import conditions
from coachkit.records import plan_file
from journeys.coach import Coach, handoff

PER_KG = {"kg": 1, "lb": 1 / 0.45359237, "jin": 2}
STEPS = 10


class Life(Coach):
    """A coach who also remembers, apart from the files, what the person has said."""

    def __init__(self, root, seed):
        super().__init__(root)
        self.chance = chance = random.Random(seed)
        self.age, self.cm = chance.choice([16, 25, 40, 40, 55, 78]), chance.randint(155, 190)
        self.kg = round(chance.uniform(17.5, 40) * (self.cm / 100) ** 2, 1)
        self.goal, self.named = (
            self.some_goal(),
            set(chance.sample(conditions.NAMES, chance.choice([0, 0, 1]))),
        )
        if chance.random() < 0.5:
            body = {"age_years": self.age, "height_cm": self.cm, "weight_kg": self.kg}
            burn = chance.randint(2000, 3200)
            self.adopt(
                handoff(burn, **body, goal_weight_kg=self.goal, conditions=sorted(self.named))
            )
        else:
            unit = chance.choice(list(PER_KG))
            weight = f"{self.kg * PER_KG[unit]:.1f} {unit}"
            body = {"age": self.age, "sex": "female", "height": self.cm, "weight": weight}
            self.save(**body, target_weight=f"{self.goal} kg", conditions=sorted(self.named))
            self.plan("--write")

    def some_goal(self):
        return round(self.kg * self.chance.uniform(0.8, 1.08))

    def new_goal(self):
        self.goal = self.some_goal()
        if self.chance.random() < 0.5:
            self.save(target_weight=f"{self.goal} kg")
        else:
            self.plan("--goal-weight", self.goal, "--write")

    def new_plan(self):
        wishes = [("--rate-kg", 1), ("--rate-kg", 0.25), ("--activity", "sedentary")]
        wishes += [("--intent", intent) for intent in ("lose", "maintain", "recomp", "gain")]
        self.plan(*self.chance.choice(wishes), "--write")

    def some_weeks(self):
        chance, days, start = self.chance, self.chance.randint(5, 30), self.kg
        daily, kcal = chance.choice([-0.22, -0.07, 0, 0.08]), chance.choice([700, 1800, 2500])
        every = chance.choice([1, 3, 9])
        self.kg = max(start + daily * days, 35)

        def weight(day):
            return day % every == 0 and max(start + daily * day, 35) + chance.gauss(0, 0.3)

        self.live(days, weight, lambda day: kcal + chance.randint(-100, 100))

    def revise(self):
        self.replan("--write")

    def new_condition(self):
        name = self.chance.choice(conditions.NAMES)
        self.named.add(name)
        self.save(conditions=[name])

    def end_condition(self):
        if self.named:
            name = self.chance.choice(sorted(self.named))
            self.named.remove(name)
            self.save(remove_conditions=[name])

    def lose_profile(self):
        self.write("USER.md", self.read("USER.md")[: self.chance.choice([0, 90, 150])])

    def model_rewrites_plan(self):
        self.write("PLAN.md", f"**Daily Calorie Target:** {self.chance.randint(1400, 3000)}")


MOVES = [Life.some_weeks] * 3 + [Life.revise, Life.new_plan] * 2
MOVES += [Life.new_goal, Life.new_condition, Life.end_condition, Life.lose_profile]
MOVES += [Life.model_rewrites_plan]


def check_agreement(life):
    shown, trend = life.show(), life.trend("--display-unit", "kg")
    planned, revised = life.plan(), life.replan()
    plans = planned["plan"], revised["plan"]
    weight = plans[0]["weight_kg"]
    assert plans[1]["weight_kg"] == weight
    assert trend["hide_numbers"] == planned["hide_numbers"] == ("eating_disorder" in life.named)
    assert trend["hide_numbers"] or trend["trend_weight"] == pytest.approx(weight, abs=0.011)
    assert set(shown["conditions"]) == set(planned["conditions"]) == life.named
    assert planned["alerts"] == revised["alerts"] == trend["alerts"]

    goals = {trend["goal_weight"], *(plan["pursued_goal_weight_kg"] for plan in plans)} - {None}
    lowest = (22 if life.age > 70 else 18.5) * (life.cm / 100) ** 2
    for goal in goals:
        assert goal == life.goal or (life.goal < lowest and goal == pytest.approx(lowest, abs=0.1))

    is_protected = bool(life.named & conditions.NO_DEFICIT) or life.age < 18
    is_protected |= weight / (life.cm / 100) ** 2 < 18.5
    assert shown["no_deficit"] == is_protected
    for plan in plans:
        assert plan["daily_cal"] >= plan["calorie_floor"]
        if is_protected:
            too_small_to_matter = 150 if revised["basis"] == "logs" else 50
            assert (plan["daily_deficit"] or 0) <= 0
            assert plan["daily_cal"] > plans[0]["tdee"] - too_small_to_matter
    return {alert["code"] for alert in trend["alerts"]}


def check_targets(life):
    """Today's in the diary, the report and the card; and yesterday's in the first two."""
    today = life.now.date()
    reported = {day["date"]: day["target"] for day in life.week("--week-of", today)["days"]}
    for day in filter(reported.__contains__, (str(today), str(today - timedelta(1)))):
        assert life.diary("list", "--date", day)["target"] == reported[day]
    assert life.plan("--saved")["plan"]["daily_cal"] == reported[str(today)]


@pytest.mark.parametrize("seed", range(24))
def test_any_sequence_of_commands(tmp_path, seed):
    life = Life(tmp_path, seed)
    alerts = check_agreement(life)
    for _ in range(STEPS):
        move, before = life.chance.choice(MOVES), plan_file.read(tmp_path).target
        move(life)
        if (
            alerts & {"under_eating", "fast_loss", "unplanned_loss"}
            and move is not Life.model_rewrites_plan
        ):
            assert plan_file.read(tmp_path).target >= before
        alerts = check_agreement(life)
        check_targets(life)
