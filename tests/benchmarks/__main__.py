"""`./run bench [NAME ...]`: print each figure beside its limit, and fail if one is missed."""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

from support import ROOT

sys.path += map(str, ROOT.glob("*/scripts"))
known = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
chosen = sys.argv[1:] or known
if set(chosen) - set(known):
    sys.exit(f"The benchmarks are: {', '.join(known)}")

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
missed = 0
for name in chosen:
    print(f"\n{name}")
    with tempfile.TemporaryDirectory() as scratch:
        for figure in importlib.import_module(f"benchmarks.bench_{name}").measure(Path(scratch)):
            limits = {"at least": figure.at_least, "at most": figure.at_most}
            limit = ", ".join(f"{word} {n:g}" for word, n in limits.items() if n is not None)
            verdict = f"{'ok' if figure.met else 'MISSED'} ({limit})" if limit else ""
            print(f"  {figure.name:<62}{figure.value:9.2f} {figure.unit:<14}{verdict}", flush=True)
            missed += not figure.met
sys.exit(f"\n{missed} missed" if missed else 0)
