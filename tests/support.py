"""Running the scripts as their callers do. The tests, the demo and the benchmarks share this."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SKILLS = sorted(path.parent.name for path in ROOT.glob("*/SKILL.md"))
SCRIPTS = {path.stem: path for path in sorted(ROOT.glob("*/scripts/*.py"))}
NOW = "2026-12-25T12:00:00+00:00"


def environment(now=NOW, **extra):
    """A fixed clock and zone. No OpenAI setting of the host's reaches a script."""
    env = {key: value for key, value in os.environ.items() if not key.startswith("OPENAI_")}
    env.pop("PYTHONPATH", None)
    return {**env, "TZ": "UTC", "NANORHINO_NOW": now, **extra}


def command(script, *arguments):
    return [sys.executable, str(SCRIPTS[script]), *map(str, arguments)]


def run(script, *arguments, stdin=None, now=NOW, env=None, **options):
    """Run a script. `stdin` is bytes, text, or anything else to send as JSON."""
    if not isinstance(stdin, (bytes, str)):
        stdin = "" if stdin is None else json.dumps(stdin, ensure_ascii=False)
    done = subprocess.run(
        command(script, *arguments),
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        env=environment(now, **(env or {})),
        **{"timeout": 300, **options},
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def reply_of(done):
    """The one line of strict JSON that a script printed."""

    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    assert done.stdout.count("\n") == 1, done.stdout + done.stderr
    return json.loads(done.stdout, parse_constant=refuse)


def ok(script, *arguments, **options):
    """The reply of a run that must succeed."""
    done = run(script, *arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    reply = reply_of(done)
    assert isinstance(reply, list) or reply["ok"] is True
    return reply


def fails(script, *arguments, **options):
    """The reply of a run that must fail with a JSON error, and not by crashing."""
    done = run(script, *arguments, **options)
    reply = reply_of(done)
    assert reply["ok"] is False and reply["error"], reply
    assert reply["code"] != "internal_error", done.stderr
    assert done.returncode == (2 if reply["code"] == "usage" else 1)
    return reply


def run_shown_commands(page, workspace, now=NOW):
    """Run each ```bash block of a Markdown page, in order, and return the JSON that they print."""
    page = ROOT / page
    names = {f"{{{skill}:baseDir}}": ROOT / skill for skill in SKILLS}
    names["{baseDir}"] = ROOT / page.relative_to(ROOT).parts[0]
    names.update({"{workspaceDir}": workspace, "{tz_offset}": 0})
    replies = []
    for indent, block in re.findall(r"(?ms)^( *)```bash\n(.*?)^ *```", page.read_text("utf-8")):
        block = re.sub(rf"(?m)^{indent}", "", block).replace("python3 ", '"$PYTHON" ')
        for name, value in names.items():
            block = block.replace(name, shlex.quote(str(value)))
        done = subprocess.run(
            ["bash", "-euc", block],
            cwd=workspace,
            env=environment(now, PYTHON=sys.executable),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{block}\n{done.stdout}{done.stderr}"
        replies += [json.loads(line) for line in done.stdout.splitlines() if line[:1] in ("{", "[")]
    assert replies, f"{page} shows no command"
    return replies
