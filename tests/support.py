"""Running the scripts as their callers do. The tests, the demo and the benchmarks share this."""

import ast
import io
import json
import os
import re
import shlex
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[1]
SKILLS = sorted(path.parent.name for path in ROOT.glob("*/SKILL.md"))
SCRIPTS = {path.stem: path for path in sorted(ROOT.glob("*/scripts/*.py"))}
NOW = "2026-12-25T12:00:00+00:00"

in_process = False  # conftest.py turns it on for tables of cases.


def environment(now=NOW, **extra):
    """A fixed clock and zone. No OpenAI setting of the host's reaches a script."""
    env = {key: value for key, value in os.environ.items() if not key.startswith("OPENAI_")}
    env.pop("PYTHONPATH", None)
    return {**env, "TZ": "UTC", "NANORHINO_NOW": now, **extra}


def command(script, *arguments):
    return [sys.executable, str(SCRIPTS[script]), *map(str, arguments)]


@cache
def _loaded(script):
    """A script's names, with its parser built once, and its closing `if __name__` block."""
    *body, main = ast.parse(Path(script).read_bytes()).body
    names = {"__name__": "__main__", "__file__": script}
    with mock.patch.object(sys, "path", sys.path[:]):
        exec(compile(ast.Module(body, []), script, "exec"), names)
    names["build_parser"] = cache(names["build_parser"])
    return compile(ast.Module([main], []), script, "exec"), names


def _set_environment(env):
    for name in os.environ.keys() - env.keys():
        del os.environ[name]
    os.environ.update(env.items() - os.environ.items())
    time.tzset()


def run_here(words, stdin, env):
    """Run a script as `__main__` in this process, which saves starting Python for each case."""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(data), "utf-8", write_through=True)
        for name, data in {"stdin": stdin, "stdout": b"", "stderr": b""}.items()
    }
    outside = dict(os.environ)
    try:
        _set_environment(env)
        with mock.patch.multiple(sys, argv=words[1:], **streams):
            exec(*_loaded(words[1]))
    except SystemExit as leaving:
        output = (streams[name].buffer.getvalue() for name in ("stdout", "stderr"))
        return subprocess.CompletedProcess(words, leaving.code, *output)
    finally:
        _set_environment(outside)
    raise AssertionError(f"{words[1]} gave no exit status")


class SiblingHere:
    """In a table of cases, this stands for the process of a sibling that one script calls."""

    def __init__(self, words):
        self._words, sent = words, io.BytesIO()
        sent.close = sent.flush
        self.stdin = self._sent = sent

    @classmethod
    def start(cls, really_start, script, arguments, one_stream=False):
        if one_stream:
            return really_start(script, arguments, one_stream=True)
        return cls([sys.executable, str(ROOT / script), *map(str, arguments)])

    def communicate(self, timeout):
        with mock.patch("coachkit.command.errors._warnings", []):
            done = run_here(self._words, self._sent.getvalue(), dict(os.environ))
        self.returncode = done.returncode
        return done.stdout, done.stderr


def run(script, *arguments, stdin=None, now=NOW, env=None, **options):
    """Run a script. `stdin` is bytes, text, or anything else to send as JSON."""
    if not isinstance(stdin, (bytes, str)):
        stdin = "" if stdin is None else json.dumps(stdin, ensure_ascii=False)
    words, data = command(script, *arguments), stdin if isinstance(stdin, bytes) else stdin.encode()
    if in_process and not (env or options or script == "render-batch"):  # It tunes its process.
        done = run_here(words, data, environment(now))
    else:
        options = {"timeout": 300, "env": environment(now, **(env or {})), **options}
        done = subprocess.run(words, input=data, capture_output=True, **options)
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
