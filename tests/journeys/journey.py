"""One person's first weeks, through the scripts alone. The tests and the demo both live it."""

import json
import random
from datetime import datetime, time, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from support import ROOT, ok

PEOPLE = {
    "en": {"zone": "America/Los_Angeles", "country": "US", "unit": "lb", "per_kg": 2.20462},
    "zh": {"zone": "Asia/Shanghai", "country": "CN", "unit": "斤", "per_kg": 2},
}
UNDERESTIMATE_KCAL = 300  # Each of them burns this much more than the formula says.


def live(root, language, last_day, days):
    """Onboard, plan, eat and weigh in for `days` days, then look back. Returns the replies."""
    who, zone = PEOPLE[language], ZoneInfo(PEOPLE[language]["zone"])
    home, data = ("--workspace-dir", root), ("--data-dir", root / "data")
    first_day = last_day - timedelta(days)

    def at(day, hour):
        return {"now": datetime.combine(first_day + timedelta(day), time(hour), zone).isoformat()}

    # The host writes these two.
    root.mkdir(parents=True, exist_ok=True)
    (root / "locale.json").write_text(json.dumps({"lang": language}))
    (root / "timezone.json").write_text(json.dumps({"tz": who["zone"]}))

    told = SimpleNamespace(badges=[])
    answers = ROOT / f"user-onboarding-profile/examples/answers-{language}.json"
    ok("user-profile", "save", *home, "--input", answers, **at(0, 6))
    flags = ("--activity", "moderately_active", "--write")
    told.plan = plan = ok("planner-calc", "plan", *home, *flags, **at(0, 6))["plan"]

    handoff = {
        "profile": {
            key: plan[key]
            for key in ("sex", "age_years", "height_cm", "weight_kg", "goal_weight_kg")
        },
        "tdee": {"recommended": plan["tdee"], "bmr": plan["bmr"]},
        "locale": {"language": language, "country": who["country"]},
    }
    handoff["profile"]["activity_level"] = plan["activity"]
    card = ("--input", "-", "--output", root / "plan-card.png")
    told.card = ok("plan-to-image", *card, stdin=handoff, env={"TZ": who["zone"]}, **at(0, 6))
    # The SMS service saves the card's text as the plan.
    (root / "PLAN.md").write_text(told.card["plan_markdown"], "utf-8")

    menu = ok("planner-calc", "plan", *home, "--saved", **at(0, 6))["plan"]["sample_meals"]
    chance, kg = random.Random(7), plan["weight_kg"]
    for day in range(days):
        for meal in menu:  # The plan's own sample day, a little more or less of each meal.
            size = chance.uniform(0.94, 1.06)
            items = [
                {"food_id": x["food_id"], "grams": round(x["grams"] * size)} for x in meal["items"]
            ]
            flags = ("--meal", meal["meal"], "--items", "-")
            eaten = ok("meal-log", "add", *home, *flags, stdin=items, **at(day, 19))[
                "total_calories"
            ]
        if (check := ok("badge-calc", "check", *home, **at(day, 20)))["level_up"]:
            told.badges.append(check)
        told.true_burn = plan["tdee"] + UNDERESTIMATE_KCAL - 22 * (plan["weight_kg"] - kg)
        kg += (eaten - told.true_burn) / 7700
        reading = round((kg + chance.gauss(0, 0.25)) * who["per_kg"], 1)
        ok(
            "weight-tracker",
            "save",
            *data,
            "--value",
            reading,
            "--unit",
            who["unit"],
            **at(day + 1, 7),
        )

    end = at(days, 8)
    told.true_kg = kg
    told.trend = ok("weight-tracker", "trend", *data, **end)
    told.chart = ok("weight-tracker", "chart", *data, "--output", root / "weight-chart.png", **end)
    told.week = ok("weekly-report", *home, "--output", root / "week.png", **end)
    told.replan = ok("planner-calc", "replan", *home, "--write", **end)
    told.new_card = ok("saved-plan-to-image", *home, "--output", root / "new-card.png", **end)
    week = (
        "--size",
        "1024x1536",
        "--jobs",
        ROOT / f"health-plan/examples/week-{language}.json",
        "--out-dir",
        root / "posters",
    )
    told.posters = ok("generate_daily_images", "--provider", "local", *week, **end)
    return told
