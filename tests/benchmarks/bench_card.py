"""The card against `python -c "import weasyprint, pymupdf"`."""

import json
import statistics

from benchmarks.harness import CARD_BASELINE, Figure, peak_mib, ratio, seconds
from support import ROOT, command, run

EXAMPLES = ROOT / "plan-card" / "examples"
INPUTS = {"en": "with-goalweight", "zh": "zh", "en with a QR code": "with-qr"}


def orders(count, scratch):
    """Lines for render-batch.py: the examples and intents in turn, no two alike."""
    examples = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.json"))]
    lines = []
    for number in range(count):
        document = json.loads(examples[number % len(examples)])
        document["tdee"]["recommended"] += number
        document["profile"]["intent"] = ("lose", "lose", "maintain", "recomp", "gain")[number % 5]
        if "qr" in document:
            document["qr"]["body"] = f"{number:08X}"
        lines.append(json.dumps({"input": document, "output": str(scratch / f"{number % 8}.png")}))
    return "\n".join(lines).encode()


def measure(scratch):
    for name, example in INPUTS.items():
        source = EXAMPLES / f"sample-input-{example}.json"
        card = command("plan-to-image", "--input", source, "--output", scratch / "card.png")
        yield Figure(f"One card, cold, {name}", ratio(card, CARD_BASELINE), "baselines", 0.85)
        yield Figure(f"Peak memory, {name}", peak_mib(card), "MiB", 125)
    baseline = statistics.median(seconds(CARD_BASELINE) for _ in range(5))
    yield Figure("The baseline", baseline, "s")

    batch, hundred = command("render-batch"), orders(100, scratch)
    assert run("render-batch", stdin=hundred).stdout.count('{"ok": true') == 100
    each = ratio(batch, CARD_BASELINE, rounds=5, stdin=hundred) / 100
    yield Figure("A card in a batch of 100", each, "baselines", 0.22)
    few, many = peak_mib(batch, hundred), peak_mib(batch, orders(1000, scratch))
    yield Figure("Peak memory over 1,000 cards", many, "MiB", 125)
    yield Figure("Growth from 100 cards to 1,000", many - few, "MiB", 3)
