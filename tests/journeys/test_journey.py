"""From hello to a revised plan. Each script reads what the one before it wrote."""

from datetime import date

import pytest
from PIL import Image

from coachkit.workspace import plan_file
from journeys.journey import PEOPLE, UNDERESTIMATE_KCAL, live
from support import ok


@pytest.mark.real_processes
@pytest.mark.parametrize(
    ("language", "unit", "third_badge"), [("en", "lb", "Free Agent"), ("zh", "kg", "自由支配者")]
)
def test_four_weeks(tmp_path, language, unit, third_badge):
    told = live(tmp_path, language, date(2026, 11, 20), 28)  # Los Angeles changes its clocks.
    plan = told.plan

    for key in ("daily_cal", "daily_deficit", "estimated_completion", "macros"):
        assert told.card["plan"][key] == plan[key]

    assert [check["current_count"] for check in told.badges] == [3, 7, 14, 21]
    assert third_badge in told.badges[2]["new_badge"]["name"]
    assert told.badges[2]["new_badge"]["milk_tea_cups"] == plan["daily_deficit"] * 14 // 190

    log = ok("weight-tracker", "load", "--data-dir", tmp_path / "data")
    assert len({entry["date"] for entry in log}) == len(log) == 29
    per_kg = PEOPLE["en"]["per_kg"] if unit == "lb" else 1
    assert told.trend["unit"] == unit and told.trend["weekly_rate"] < 0
    assert told.trend["trend_weight"] / per_kg == pytest.approx(told.true_kg, abs=1)

    burn = told.replan["expenditure"]
    assert burn["kcal"] == pytest.approx(plan["tdee"] + UNDERESTIMATE_KCAL, abs=120)
    assert plan_file.read(tmp_path).target == plan["daily_cal"] + 150

    posters = sorted((tmp_path / "posters").glob("day_*.png"))
    assert len(posters) == 7
    for path in [told.card["png"], told.chart["png"], told.badges[-1]["badge_image"], *posters]:
        with Image.open(path) as picture:
            darkest, lightest = picture.convert("L").getextrema()
        assert lightest - darkest > 150
