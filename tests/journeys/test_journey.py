"""From hello to a revised plan. Each script reads what the one before it wrote."""

from datetime import date

import pytest
from PIL import Image

from coachkit.records import plan_file
from journeys.journey import PEOPLE, live
from support import ok


@pytest.mark.parametrize(
    ("language", "unit", "third_badge"), [("en", "lb", "Free Agent"), ("zh", "jin", "自由支配者")]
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
    per_kg = PEOPLE[language]["per_kg"]
    assert told.trend["unit"] == unit and told.trend["weekly_rate"] < 0
    assert told.trend["trend_weight"] / per_kg == pytest.approx(told.true_kg, abs=1)

    # A lighter body would burn less than the card's TDEE. The logs lift the estimate above it,
    # and only part of the way, as it moves smoothly.
    burn = told.replan["expenditure"]
    assert plan["tdee"] < burn["kcal"] < told.true_burn < burn["high"]
    target = plan_file.read(tmp_path).target
    assert target == told.week["next_week"]["daily_cal"] == told.new_card["plan"]["daily_cal"]
    assert target >= plan["daily_cal"] and told.week["days_on_target"] == 7

    posters = sorted((tmp_path / "posters").glob("day_*.png"))
    assert len(posters) == 7
    drawn = [each["png"] for each in (told.card, told.chart, told.week, told.new_card)]
    for path in [*drawn, told.badges[-1]["badge_image"], *posters]:
        with Image.open(path) as picture:
            darkest, lightest = picture.convert("L").getextrema()
        assert lightest - darkest > 150
