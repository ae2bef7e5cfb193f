"""A card takes nothing from the host or from another card, and leaves other documents alone."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from benchmarks.bench_card import host_with_fonts
from card.drawn import CLAIM, page_of, plan_for, renderer
from coachkit.drawing import CARD_FONTS
from plan_card import content, markup, qr
from plan_card.renderer import Renderer
from support import ROOT, environment, run

EXAMPLE = ROOT / "plan-card/examples/sample-input-zh.json"

LIBRARY_CALLER = """
import gc, json, os, signal, sys, warnings, weasyprint

def state():
    document = weasyprint.HTML(string="<title>T</title><h1>One</h1><ul><li>Two</ul>")
    return (
        document.write_pdf(), dict(os.environ), gc.isenabled(), gc.get_freeze_count(),
        signal.getsignal(signal.SIGINT), weasyprint.document.get_all_computed_styles,
        weasyprint.pdf.fonts.Font.subset,
    )

before = state()
from plan_card import batch, process
worker = batch.Worker()
assert worker.reply(sys.stdin.buffer.read())["ok"]
worker.close()
assert state() == before
process.leave(0)
raise AssertionError("the retired `leave` came back")
"""

TUNED_WORKER = """
import gc, sys
from xml.etree.ElementTree import Element
from plan_card import batch, process

process.prepare_worker()
worker = batch.Worker()
for line in sys.stdin.buffer:
    assert worker.reply(line)["ok"]
worker.close()
gc.collect()
witness = Element("p")
witness.text = "found"
print(*(each.text for each in gc.get_objects() if isinstance(each, Element)))
"""


def program(code, stdin, **env):
    path = ":".join(str(ROOT / skill / "scripts") for skill in ("plan-card", "weight-loss-planner"))
    done = subprocess.run(
        [sys.executable, "-c", code],
        input=stdin,
        env=environment(PYTHONPATH=path, SOURCE_DATE_EPOCH="0", **env),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def order(output, **profile):
    document = json.loads(EXAMPLE.read_bytes())
    document["profile"].update(profile)
    return json.dumps({"input": document, "output": str(output)}) + "\n"


@pytest.fixture(scope="module")
def scripted(tmp_path_factory):
    """The script's card on a host with fonts, and all that fontconfig says it scanned."""
    folder = tmp_path_factory.mktemp("host")
    host = {**host_with_fonts(folder, 3), "FC_DEBUG": "128"}
    done = run("plan-to-image", "--input", EXAMPLE, "--output", folder / "card.png", env=host)
    return (folder / "card.png").read_bytes(), re.findall(r"Scanning file (.+?)\.\.\.", done.stdout)


def test_the_script_sees_our_fonts_alone(scripted):
    assert sorted(map(Path, scripted[1])) == sorted(CARD_FONTS.glob("zh/*.ttf"))


def test_a_bare_renderer_sees_our_fonts_alone(tmp_path, monkeypatch):
    for name, value in host_with_fonts(tmp_path, 1).items():
        monkeypatch.setenv(name, value)
    bare = Renderer()
    html = bare._weasyprint.HTML(string='<p style="font-family: RhinoSans">Борщ')

    def fonts_used(config):
        page = bare._mupdf.open(stream=html.write_pdf(font_config=config))[0]
        return {re.search("Rhino|Card|$", font[3])[0] for font in page.get_fonts()}

    assert fonts_used(None) == {"Rhino"} and fonts_used(bare._fonts("zh")) == {"Card"}


def test_a_library_caller_gets_the_same_card_and_keeps_its_own_process(tmp_path, scripted):
    program(LIBRARY_CALLER, order(tmp_path / "card.png"))
    assert (tmp_path / "card.png").read_bytes() == scripted[0]


def test_a_tuned_worker_keeps_nothing_of_a_card(tmp_path, scripted):
    others = order(tmp_path / "a.png", age_years=51) + order(tmp_path / "b.png", age_years=15)
    assert program(TUNED_WORKER, others + order(tmp_path / "c.png")) == "found\n"
    assert (tmp_path / "c.png").read_bytes() == scripted[0]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_card_owes_nothing_to_the_one_before_it(lang):
    page_of(plan_for({"weight_kg": 140}, lang=lang), f"{CLAIM}{'x' * 90}")
    plan = plan_for({"daily_steps": 100, "weight_kg": 75}, 2100, 1400, lang=lang, units="metric")
    fresh = Renderer().page(*markup.fill(content.slots(plan), qr.encode(CLAIM)))
    assert page_of(plan, CLAIM).get_pixmap().samples == fresh.get_pixmap().samples


def test_the_retired_names_still_do_their_jobs():
    from plan_card import png, style_cache

    rows = [bytes(range(6)), bytes(range(6, 12))]
    assert Image.open(io.BytesIO(png.encode(iter(rows), 2, 2))).tobytes() == b"".join(rows)
    cache = style_cache.StyleCache(renderer()._weasyprint)
    documents = [cache.parse(f"<p>{name}", "") for name in ("Ann", "Bo")]
    assert ["".join(each.etree_element.itertext()) for each in documents] == ["Ann", "Bo"]
    assert len(documents[0].render().pages) == 1
