"""The manual's Node examples, run from a folder that is not the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from support import ROOT, environment

USE = """
import { readFileSync } from "node:fs";
import { logMeal, welcome } from "./flow.mjs";
import { startWorker } from "./worker.mjs";

const handoff = JSON.parse(readFileSync(process.argv[2]));
const worker = startWorker();
const batched = worker.render(handoff, "batched.png");
await welcome(handoff, "workspace", "card.png");
const left = await logMeal("workspace", "lunch", [{ food: "my stew", calories: 500 }]);
console.log(JSON.stringify([left, (await batched).plan.daily_cal]));
worker.close();
"""


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_they_run_from_any_folder(tmp_path):
    blocks = re.findall(r"(?s)```js\n(.*?)```", (ROOT / "docs/plan-card.md").read_text("utf-8"))
    for name, code in zip(("flow", "worker", "use"), (*blocks, USE)):
        (tmp_path / f"{name}.mjs").write_text(code)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    printed = subprocess.check_output(
        ["node", "use.mjs", ROOT / "plan-card/examples/sample-input-zh.json"],
        cwd=tmp_path,
        env=environment(NANORHINO_SKILLS=str(ROOT), PATH=path),
        timeout=120,
    )
    left, target = json.loads(printed)
    assert left == target - 500
    assert (tmp_path / "card.png").read_bytes() == (tmp_path / "batched.png").read_bytes()
