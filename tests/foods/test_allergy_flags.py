"""An allergy that is given as a health flag, from the hand-off to the saved plan and the diary."""

from journeys.coach import Coach, handoff


def test_an_allergy_flag_is_honoured_everywhere_and_stored_once(tmp_path):
    coach = Coach(tmp_path)
    flags = ["alergia al huevo", "allergic to bananas", "hay fever"]
    coach.adopt(handoff(health_flags=flags, food_restrictions=["no pork"]))
    saved = coach.save(food_restrictions=["no beef", "no pork"], dislikes=["salmon"])
    assert saved["unclassified_flags"] == flags[1:]

    profile = coach.read("health-profile.md")
    assert "no beef" in profile and not any(flag in profile for flag in flags)
    assert all(flag in coach.read("USER.md") for flag in flags)

    plan = coach.plan("--saved")["plan"]
    assert plan["allergies"] == flags[:2]
    day = " ".join(meal["text"] for meal in plan["sample_meals"]).lower()
    assert not any(word in day for word in ("egg", "banana", "salmon", "steak"))

    names = ("omelet", "banana bread", "apple")
    items = [{"food": name, "calories": 200} for name in names]
    reply = coach.diary("add", "--meal", "lunch", "--items", "-", stdin=items)
    warnings = " ".join(reply["warnings"]).lower()
    assert all(word in warnings for word in ("omelet", *flags[:2]))
    assert "apple" not in warnings and "hay fever" not in warnings


def test_what_only_a_hand_offs_plan_file_knows_outlasts_the_profiles_list(tmp_path):
    coach = Coach(tmp_path)
    coach.take_card(handoff(health_flags=["egg allergy"]))
    coach.save(food_restrictions=["no pork"])
    assert coach.plan("--saved")["plan"]["food_restrictions"] == ["no pork", "egg allergy"]


def test_a_later_hand_offs_allergy_counts_and_an_adopted_one_can_be_taken_back(tmp_path):
    coach = Coach(tmp_path)
    first = handoff(food_restrictions=["no pork"])
    coach.take_card(first)
    coach.adopt(first)
    coach.save(food_restrictions=["no beef"])
    assert coach.plan("--saved")["plan"]["food_restrictions"] == ["no beef"]
    coach.take_card(handoff(2200, weight_kg=80, health_flags=["fish allergy"]))
    assert coach.plan("--saved")["plan"]["food_restrictions"] == ["no beef", "fish allergy"]
