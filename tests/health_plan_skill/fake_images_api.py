"""A loopback Images API that holds each request to the documented one and plays scripted faults."""

import base64
import email
import email.policy
import json
import re
import struct
import threading
import time
import zlib
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "test-key-4f9a1c7e2b"
FIELDS = {"model", "prompt", "size", "quality", "n", "output_format"}


def png(label="", width=4, height=4):
    """A real PNG that carries `label`, so that a file can be traced to its prompt."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)),
            chunk(b"tEXt", b"Comment\0" + label.encode()),
            chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))),
            chunk(b"IEND", b""),
        ]
    )


def week(days=range(1, 8)):
    return [{"day": day, "prompt": f"Poster for Day {day}"} for day in days]


def holding(data):
    return {"created": 1, "data": [{"b64_json": base64.b64encode(data).decode()}]}


def answer(document, status=200, headers=()):
    def play(handler):
        body = document if isinstance(document, bytes) else json.dumps(document).encode()
        handler.begin(status, len(body), headers)
        handler.wfile.write(body)

    return play


def error(status, code=None, kind="invalid_request_error", message="No.", param=None, headers=()):
    details = {"message": message, "type": kind, "param": param, "code": code}
    return answer({"error": details}, status, headers)


def succeed(handler):
    answer(holding(png(handler.fields["prompt"])))(handler)


def after(wait):
    def play(handler):
        wait()
        succeed(handler)

    return play


def five_a_minute(minute, *, refills):
    """The lowest tier's limit, with a minute of this many seconds and no Retry-After.

    It `refills` an image at a time and names the true wait, or else counts the last minute's
    images and always names a fifth of a minute.
    """
    served, lock, turn = [], threading.Lock(), minute / 5

    def play(handler):
        with lock:
            now = time.monotonic()
            if refills:
                wait = served[0] + (len(served) - 4) * turn - now if served else 0
            else:
                wait = turn if sum(now - at < minute for at in served) >= 5 else 0
            served.extend([now] * (wait <= 0))
        words = f"Limit 5, Used 5, Requested 1. Please try again in {wait + 0.001:.3f}s."
        refuse = error(429, "rate_limit_exceeded", "requests", words)
        (refuse if wait > 0 else succeed)(handler)

    return play


def stall(handler):
    handler.server.closing.wait()


def drop(handler):
    handler.close_connection = True


def truncate(handler):
    handler.begin(200, 5000)
    handler.wfile.write(b'{"data": [{"b64_json": "iVBOR')


def trickle(handler):
    handler.begin(200, 10**6)
    while not handler.server.closing.wait(0.05):
        handler.wfile.write(b" ")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        api = self.server
        try:
            self.fields = self._checked(self.rfile.read(int(self.headers["Content-Length"])))
        except (AssertionError, KeyError, TypeError, ValueError) as violation:
            api.violations.append(repr(violation))
            return error(400)(self)
        day = int(re.search(r"Day (\d)", self.fields["prompt"])[1])
        api.requests.append({**self.fields, "day": day, "path": self.path, "at": time.monotonic()})
        if self.fields["model"] in api.retired:
            return api.retired[self.fields["model"]](self)
        script = api.scripts.get(day)
        return (script.pop(0) if script else api.otherwise)(self)

    def do_GET(self):
        self.server.violations.append(f"GET {self.path}")
        error(404)(self)

    def _checked(self, body):
        assert self.headers["Authorization"] == f"Bearer {KEY}"
        kind = self.headers["Content-Type"]
        if self.path == "/v1/images/edits":
            form = email.message_from_bytes(
                f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=email.policy.HTTP
            )
            assert form.get_content_type() == "multipart/form-data" and not form.defects
            parts = {
                part.get_param("name", header="content-disposition"): part
                for part in form.iter_parts()
            }
            image = parts.pop("image")
            assert image.get_filename()
            assert image.get_content_type() in ("image/png", "image/jpeg", "image/webp")
            fields = {name: part.get_payload(decode=True).decode() for name, part in parts.items()}
            fields.update(n=int(fields["n"]), image=image.get_payload(decode=True))
        else:
            assert (self.path, kind) == ("/v1/images/generations", "application/json")
            fields = json.loads(body)
        assert fields.keys() - {"image"} == FIELDS and fields["n"] == 1
        assert 0 < len(fields["prompt"]) <= 32_000
        assert fields["quality"] in ("low", "medium", "high", "auto", "xhigh", "max")
        assert fields["output_format"] in ("png", "jpeg", "webp")
        assert fields["size"] == "auto" or is_documented_size(fields["size"])
        return fields

    def begin(self, status, length, headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": length, **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


def is_documented_size(size):
    short, long = sorted(map(int, size.split("x")))
    fits = long <= 3840 and long <= 3 * short and 655_360 <= short * long <= 8_294_400
    return fits and short % 16 == 0 and long % 16 == 0


class FakeApi(ThreadingHTTPServer):
    """`scripts[day]` lists the plays for that day's next requests; then `otherwise` plays."""

    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.violations = [], []
        self.scripts, self.retired, self.otherwise = {}, {}, succeed
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        # The key never goes anywhere without this server's address.
        self.env = {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": self.url}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert not self.violations

    def handle_error(self, *_):
        """A client that hangs up is what several plays are for."""

    def take_days(self):
        """How often each day was asked for since the last call."""
        counts = Counter(request["day"] for request in self.requests)
        self.requests.clear()
        return dict(counts)
