"""The card of a saved plan."""

import pytest

import support
from card.drawn import check_pixels, page_of, shows
from journeys.coach import MAN, Coach


@pytest.mark.in_process
def test_a_models_plan_with_only_a_target_is_drawn_in_jin(tmp_path):
    coach = Coach(tmp_path)
    coach.save(**{**MAN, "weight": "180斤", "target_weight": "156斤"}, language="zh")
    coach.write("PLAN.md", "每日热量目标：1,764 大卡\n饮食方式：16:8\n")
    page = page_of(coach.plan("--saved")["plan"])
    check_pixels(page)
    assert all(shows(page, text) for text in ("1,764", "180 斤 → 156 斤", "已计入目标", "第二餐"))
    assert not shows(page, "不设缺口") and not shows(page, "保持稳定")


def test_it_will_not_draw_over_a_record(tmp_path):
    plan = tmp_path / "PLAN.md"
    plan.write_text("Daily calorie target: 1,764 kcal\n")
    support.fails("saved-plan-to-image", "--workspace-dir", tmp_path, "--output", plan)
    assert "1,764" in plan.read_text()
