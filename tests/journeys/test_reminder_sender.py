"""The manual's Node sender, run against a server of our own on the loopback address."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

import support
from reminding.reminded import SUNDAY, Reminded


@pytest.fixture
def gateway():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["content-length"])))
            server.received.append(message)
            self.send_response(500 if message["workspace"] == "b-unreachable" else 204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received = []
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.skipif(not shutil.which("node"), reason="the example needs Node")
def test_the_node_sender(tmp_path, gateway):
    page = (support.ROOT / "docs/reminders.md").read_text("utf-8")
    source = re.search(r"(?s)```js\n(.*?)```", page)[1]
    assert '"--limit", "200"' in source  # It is lowered here, so that the loop has to go round.
    (tmp_path / "send-reminders.mjs").write_text(source.replace('"200"', '"1"'))
    for name, kind in {"a-bad": "meal", "b-unreachable": "meal", "c-wen": "weekly_report"}.items():
        her = Reminded(tmp_path / "workspaces" / name, language="zh")
        her.write("data/reminders.json", "{" if name == "a-bad" else {"on": True, "kinds": [kind]})
        her.eat(SUNDAY, "lunch")
    env = support.environment(
        f"{SUNDAY}T19:35:00-06:00",
        SEND_URL=f"http://127.0.0.1:{gateway.server_port}/send",
        PATH=os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]),
    )
    words = ["node", "send-reminders.mjs", support.ROOT, "workspaces"]
    first, _ = (
        subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, text=True, check=True)
        for _ in range(2)
    )
    dinner, week = gateway.received
    assert (dinner["id"], dinner["picture"]) == (f"{SUNDAY}-dinner", None)
    assert "晚饭" in dinner["text"] and week["workspace"] == "c-wen"
    assert base64.b64decode(week["picture"]).startswith(b"\x89PNG")
    assert "a-bad damaged_file" in first.stderr and f"{SUNDAY}-dinner HTTP 500" in first.stderr
