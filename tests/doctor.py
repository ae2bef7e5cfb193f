"""`./run doctor`: can this Python, on this host, draw a card, a badge and a chart?"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from support import ROOT, run

MENDS = {
    "missing_library": "`./run setup` installs all of it into .venv.",
    "missing_skill": "Keep the six skill folders side by side.",
    "missing_glyph": "Restore coachkit/drawing/fonts, or run `./run fonts`.",
    "write_failed": "Free some space in the temporary folder, or point TMPDIR at another.",
}


def checks(scratch):
    """Each check's name, and the commands that must all succeed."""
    workspace = shutil.copytree(
        ROOT / "reward-engine/examples/workspace",
        scratch / "workspace",
        copy_function=shutil.copyfile,
    )
    for folder in (workspace, workspace / "data"):
        folder.chmod(0o700)  # The checkout may be read-only.
    card = ("plan-to-image", "--output", scratch / "card.png", "--input")
    data = ("--data-dir", workspace / "data")
    yield (
        "card",
        [
            (*card, ROOT / f"plan-card/examples/sample-input-{name}.json")
            for name in ("with-qr", "zh")
        ],
    )
    yield "badge", [("badge-calc", "render", "--workspace-dir", workspace, "--level", 3)]
    yield (
        "chart",
        [
            ("weight-tracker", "save", *data, "--value", 80, "--unit", "kg"),
            ("weight-tracker", "chart", *data, "--output", scratch / "chart.png"),
        ],
    )


def problem_with(commands):
    for arguments in commands:
        done = run(*arguments)
        try:
            reply = json.loads(done.stdout)
        except ValueError:
            return f"{arguments[0]} crashed: {done.stderr.strip()[-300:]}"
        if not reply["ok"]:
            return f"{reply['error']}\n        {MENDS.get(reply['code'], '')}".rstrip()
    return None


def zone_problem():
    import zoneinfo

    try:
        zoneinfo.ZoneInfo("Asia/Shanghai")
    except zoneinfo.ZoneInfoNotFoundError:
        return f"Named time zones are unknown here. Run: {sys.executable} -m pip install tzdata"
    return None


def main():
    print(f"Python {sys.version.split()[0]} at {sys.executable}")
    if sys.hexversion < 0x030900F0:
        return "Python 3.9 or newer is needed. Name one with PYTHON=/path/to/python3."
    with tempfile.TemporaryDirectory() as scratch:
        problems = {name: problem_with(commands) for name, commands in checks(Path(scratch))}
    problems["time zones"] = zone_problem()
    for name, problem in problems.items():
        print(f"FAILED  {name}: {problem}" if problem else f"ok      {name}")
    return int(any(problems.values()))


if __name__ == "__main__":
    sys.exit(main())
