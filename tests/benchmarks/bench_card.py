"""The card against `python -c "import weasyprint, pymupdf"`, on a host with many fonts."""

import json
import shutil
import statistics
import subprocess
import sys

from benchmarks.harness import CARD_BASELINE, Figure, joint_peak_mib, peak_mib, ratio, seconds
from coachkit.drawing import FONTS
from support import ROOT, command, environment, ok, run

EXAMPLES = ROOT / "plan-card" / "examples"
INPUTS = {"en": "with-goalweight", "zh": "zh", "en with a QR code": "with-qr"}
FOOD = {"food_restrictions": ["vegetarian", "nut allergy"], "meals_per_day": 3}
EXTRA_FONTS = 400  # Noto has about 300 files.

COUNT_FONTS = """
from weasyprint.text.ffi import fontconfig as fc
print(fc.FcConfigGetFonts(fc.FcInitLoadConfigAndFonts(), fc.FcSetSystem).nfont)
"""


def host_with_fonts(folder, count):
    """The variables of a host with `count` more fonts, by every route that fontconfig takes."""
    fonts = folder / "share" / "fonts"
    fonts.mkdir(parents=True)
    for number in range(count):
        shutil.copy(FONTS / "RhinoSans-Regular.ttf", fonts / f"{number}.ttf")
    (folder / "fonts.conf").write_text(
        f"<fontconfig><dir>{fonts}</dir><cachedir>{folder / 'cache'}</cachedir>"
        '<include ignore_missing="yes">/etc/fonts/fonts.conf</include></fontconfig>'
    )
    return {
        "FONTCONFIG_FILE": str(folder / "fonts.conf"),
        "XDG_DATA_HOME": str(fonts.parent),
        "XDG_DATA_DIRS": f"{fonts.parent}:/usr/local/share:/usr/share",
    }


def cold_cards(scratch):
    """The command for each example, and for each language's fitted and saved card."""
    output = ("--output", scratch / "card.png")
    for name, example in INPUTS.items():
        source = EXAMPLES / f"sample-input-{example}.json"
        yield name, command("plan-to-image", "--input", source, *output)
        document = json.loads(source.read_bytes())
        if "qr" not in document:
            document["profile"].update(FOOD)
            fitted, home = scratch / f"{name}.json", ("--workspace-dir", scratch / name)
            fitted.write_text(json.dumps(document))
            home[1].mkdir()
            ok("user-profile", "adopt", *home, "--input", fitted)
            yield f"{name} with a fitted day", command("plan-to-image", "--input", fitted, *output)
            yield f"{name} from a saved plan", command("saved-plan-to-image", *home, *output)


def orders(count, scratch, **profile):
    """Lines for render-batch.py: the examples and intents in turn, no two alike."""
    examples = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.json"))]
    lines = []
    for number in range(count):
        document = json.loads(examples[number % len(examples)])
        document["tdee"]["recommended"] += number
        document["profile"]["intent"] = ("lose", "lose", "maintain", "recomp", "gain")[number % 5]
        document["profile"].update(profile)
        if "qr" in document:
            document["qr"]["body"] = f"{number:08X}"
        lines.append(json.dumps({"input": document, "output": str(scratch / f"{number % 8}.png")}))
    return "\n".join(lines).encode()


def measure(scratch):
    env = environment(**host_with_fonts(scratch, EXTRA_FONTS))  # The baseline goes without them.
    installed = int(subprocess.check_output([sys.executable, "-c", COUNT_FONTS], env=env))
    yield Figure("Fonts that the host offers", installed, "fonts", at_least=EXTRA_FONTS)
    for name, card in cold_cards(scratch):
        cold = ratio(card, CARD_BASELINE, env=env)
        yield Figure(f"One card, cold, {name} (aim 0.6)", cold, "baselines", 0.8)
        yield Figure(f"Peak memory, {name}", peak_mib(card, env=env), "MiB", 125)
    baseline = statistics.median(seconds(CARD_BASELINE) for _ in range(5))
    yield Figure("The baseline", baseline, "s")

    batch, hundred = command("render-batch"), orders(100, scratch)
    assert run("render-batch", stdin=hundred).stdout.count('{"ok": true') == 100
    each = ratio(batch, CARD_BASELINE, rounds=5, stdin=hundred, env=env) / 100
    yield Figure("A card in a batch of 100 (aim 0.15)", each, "baselines", 0.22)
    fitted = orders(100, scratch, **FOOD)
    assert run("render-batch", stdin=fitted).stdout.count('"sample_meals": [') == 100
    each = ratio(batch, CARD_BASELINE, rounds=3, stdin=fitted, env=env) / 100
    yield Figure("A card with a fitted day in a batch of 100", each, "baselines", 0.22)
    few, many = peak_mib(batch, hundred, env), peak_mib(batch, orders(1000, scratch), env)
    yield Figure("Peak memory over 1,000 cards", many, "MiB", 125)
    if sys.platform == "linux":
        both = joint_peak_mib(batch, hundred, env)
        yield Figure("Peak memory of a worker's two processes together", both, "MiB", 125)
    yield Figure("Growth from 100 cards to 1,000", many - few, "MiB", 3)
