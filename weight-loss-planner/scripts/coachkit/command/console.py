"""The console commands. A wheel holds this as `nanorhino_skills/__init__.py`, above the skills."""

from __future__ import annotations

import os
import runpy
import sys
from collections.abc import Callable
from functools import partial


def _run(script: str) -> None:
    """A script owns a process that was started as its command; see `plan_card.process.begin`."""
    is_command = f"{os.path.basename(sys.argv[0])}.py" == os.path.basename(script)
    owns_process = is_command and sys._getframe(1).f_back is None
    runpy.run_path(script, {"__owns_process__": owns_process}, "__main__")


def __getattr__(name: str) -> Callable[[], None]:
    """`plan_to_image` is a function that runs `plan-to-image.py`, and so on for each script."""
    root = os.path.dirname(__file__)
    for skill in os.listdir(root):
        for stem in (name, name.replace("_", "-")):
            if os.path.isfile(script := os.path.join(root, skill, "scripts", f"{stem}.py")):
                return partial(_run, script)
    raise AttributeError(name)
