"""The SMS service's whole flow, in real processes: card, adopt, a meal, a re-plan, a new card."""

import support
from journeys.coach import handoff


def records(coach):
    return {path: path.read_bytes() for path in coach.root.rglob("*") if path.is_file()}


def saved_card(coach, png):
    before = records(coach)
    flags = ("--workspace-dir", coach.root, "--output", png)
    reply = support.ok("saved-plan-to-image", *flags, now=coach.now.isoformat())
    assert records(coach) == before and reply["bytes"] == png.stat().st_size <= 614_400
    return reply["plan"]


def test_from_the_first_card_to_the_next(coach, tmp_path_factory):
    first_png, png = (tmp_path_factory.mktemp("cards") / "card.png" for _ in range(2))
    document = handoff(bmr=1350, food_restrictions=["vegetarian", "nut allergy"], meals_per_day=3)
    first = support.ok("plan-to-image", "--input", "-", "--output", first_png, stdin=document)
    assert first["plan"]["daily_cal"] == 1590

    coach.adopt(document)
    assert coach.plan()["plan"]["daily_cal"] == coach.replan()["plan"]["daily_cal"] == 1590
    saved_card(coach, png)
    assert png.read_bytes() == first_png.read_bytes()

    breakfast = first["plan"]["sample_meals"][0]
    items = [{key: item[key] for key in ("food_id", "grams")} for item in breakfast["items"]]
    logged = coach.run("meal-log", "add", "--meal", "breakfast", "--items", "-", stdin=items)
    assert abs(logged["remaining_calories"] - (1590 - breakfast["calories"])) <= 2

    coach.live(28, kg=lambda day: 82 - 0.01 * day, kcal=lambda day: 1590)
    assert saved_card(coach, png)["daily_cal"] == 1590
    revised = coach.replan("--write")["plan"]
    shown = saved_card(coach, png)
    assert shown["daily_cal"] == revised["daily_cal"] < 1590
    assert shown["under_way"] and not first["plan"]["under_way"]
    for key in ("daily_deficit", "rate_kg_per_week", "estimated_completion"):
        assert shown[key] == revised[key]
    eaten = sum(meal["calories"] for meal in shown["sample_meals"])
    assert abs(eaten / shown["daily_cal"] - 1) <= 0.05
