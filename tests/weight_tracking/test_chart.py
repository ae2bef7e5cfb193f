"""The chart, by its pixels and by the text that is drawn on it."""

from collections import Counter
from datetime import timedelta
from itertools import combinations

import pymupdf
import pytest
from PIL import Image

from coachkit import language
from coachkit.drawing import brand, canvas
from weight_log import chart, plot
from weight_log.summary import Aim, Band, summarise
from weight_tracking.simulation import END, document, steady_loss, weigh_ins


def colours(path):
    """How many pixels of each colour the graph has, under its legend."""
    with Image.open(path) as image:
        assert image.size == (chart.WIDTH, chart.HEIGHT)
        graph = image.crop((0, 570, image.width, 1130)).resize(
            (image.width // 2, 280), Image.NEAREST
        )
    return Counter({f"#{bytes(rgb).hex().upper()}": n for n, rgb in graph.getcolors(2**18)})


@pytest.fixture
def drawn_text(monkeypatch):
    """Draws a chart, and gives each run of text with its box and size."""

    def spans(self):
        blocks = self.page.get_text("dict")["blocks"]
        return [span for block in blocks for line in block["lines"] for span in line["spans"]]

    monkeypatch.setattr(canvas.Canvas, "png", spans)
    return chart.draw


@pytest.mark.parametrize("days", [2, 60, 3000])
def test_readings_trend_goal_and_path_are_drawn(tracker, days):
    tracker.holds(document(weigh_ins(lambda day: 84 + min(days - day, 200) / 14, days)))
    tracker.write("health-profile.md", "- **Target Weight:** 78 kg")
    output = tracker.workspace / "out" / "chart.png"
    reply = tracker.ok("chart", "--output", output)
    assert reply["png"] == str(output) and reply["bytes"] == output.stat().st_size < 300_000
    found = colours(output)
    assert found[brand.TEAL] > 500 and found[brand.EMBER] > 200 and found[brand.GOLD] > 50
    assert (found[brand.MINT] > 0) == (days > 2)
    assert days == 3000 or found[plot.READING] > 20  # Thousands of dots are translucent.


@pytest.mark.parametrize("code", language.available())
@pytest.mark.parametrize("unit", ["kg", "lb", "jin", "st"])
@pytest.mark.parametrize(("days", "kg"), [(1, 45), (2, 399), (70, 130), (1500, 95)])
def test_text_is_legible_on_a_phone_and_never_collides(drawn_text, code, unit, days, kg):
    entries = weigh_ins(lambda day: kg + min(days - day, 90) / 14, days, weekdays=(0, 1, 4))
    spans = drawn_text(summarise(entries, END, Aim(goal_kg=kg - 9)), unit, code)
    assert canvas.is_bundled("".join(span["text"] for span in spans))
    boxes = []
    for span in spans:
        (left, _, right, _), baseline = span["bbox"], span["origin"][1]
        assert span["size"] >= 30 and left >= 40 and right <= chart.WIDTH - 40, span
        boxes.append(pymupdf.Rect(left + 1, baseline - 0.72 * span["size"], right - 1, baseline))
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_the_figures_are_in_the_persons_unit_and_language(drawn_text):
    found = summarise(weigh_ins(steady_loss, 57, noise=0), END, Aim(goal_kg=80))
    english = " ".join(span["text"] for span in drawn_text(found, "lb", "en"))
    assert all(part in english for part in ("189.6", "−1.1", "Goal 176.4 lb", "Dec 25, 2026"))
    recent = drawn_text(found, "jin", "zh", END - timedelta(7))
    chinese = "".join(span["text"] for span in recent).replace(" ", "")
    assert all(part in chinese for part in ("172.0", "目标160斤", "12月18日"))


def test_a_path_stops_at_the_goal_and_an_unsafe_pace_has_none():
    entries = weigh_ins(steady_loss, 57, noise=0)
    assert plot.projection(summarise(entries, END, Aim(goal_kg=85)), 56).end.kg == 85
    assert plot.projection(summarise(entries, END, Aim(lowest_kg=85.5)), 56).end.kg == 85.5
    crash = weigh_ins(lambda day: 90 - day / 4, 57)
    assert plot.projection(summarise(crash, END, Aim(goal_kg=60)), 56) is None


def holding(weeks, kg_since, regained=False):
    """From 84 kg to the goal of 80, then `weeks` of maintenance; `kg_since` takes its day."""
    days = 7 * weeks
    entries = weigh_ins(
        lambda day: 84 - day / 14 if day < 56 else 80 + kg_since(day - 56), 57 + days, noise=0.1
    )
    band = Band(END - timedelta(days), 78, 82, at_goal=True)
    return summarise(entries, END, Aim("maintain", 80, band=band, regained=regained))


@pytest.mark.parametrize(
    ("found", "said"),
    [
        (holding(0, lambda _: 0), "reached your goal"),
        (holding(8, lambda _: 0), "holding steady"),
        (holding(20, lambda day: min(day / 14, 3), regained=True), "Above your range"),
        (holding(20, lambda day: min(day / 14, 14.5 - day / 12), regained=True), "heading back"),
        (holding(8, lambda day: -day / 20), "Under your range"),
    ],
)
def test_after_the_goal_it_stays_with_a_band(drawn_text, found, said):
    text = " ".join(span["text"] for span in drawn_text(found, "kg", "en"))
    assert said in text and "Goal 80 kg" in text and "Steady range" in text


def test_the_band_and_the_star_are_drawn(tmp_path):
    (tmp_path / "chart.png").write_bytes(chart.draw(holding(8, lambda _: 0), "kg", "en"))
    found = colours(tmp_path / "chart.png")
    assert found[brand.MINT] > 10_000 and found[brand.GOLD] > 250


@pytest.mark.parametrize("code", language.available())
@pytest.mark.parametrize("days", [0, 60])
def test_hidden_numbers_leave_no_figure(drawn_text, code, days):
    found = summarise(weigh_ins(steady_loss, days), END, Aim(hide_numbers=True))
    text = "".join(span["text"] for span in drawn_text(found, "kg", code))
    assert len(text) > 20 and canvas.is_bundled(text) and not any(map(str.isdigit, text))


@pytest.mark.in_process
def test_with_an_eating_disorder_the_picture_does_not_depend_on_weight(tracker):
    tracker.write("USER.md", "## Health Flags\n- anorexia")
    output = tracker.workspace / "chart.png"
    assert tracker.ok("chart", "--output", output)["hide_numbers"] is True
    empty = output.read_bytes()
    tracker.holds(document(weigh_ins(steady_loss, 60)))
    tracker.ok("chart", "--output", output)
    assert output.read_bytes() == empty


def test_refusals_leave_no_file(tracker):
    output = tracker.workspace / "chart.png"
    assert tracker.fails("chart", "--output", output)["code"] == "no_data"
    tracker.save(80)
    assert tracker.fails("chart", "--output", tracker.file)["code"] == "invalid_output"
    assert not output.exists() and tracker.values() == [80]
