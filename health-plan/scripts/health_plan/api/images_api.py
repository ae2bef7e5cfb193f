"""One request to the OpenAI Images API."""

from __future__ import annotations

import base64
import json
import os
import re
import time
import urllib.request
from http.client import HTTPException, HTTPResponse, IncompleteRead
from urllib.error import URLError
from urllib.parse import urlsplit

from coachkit.command.errors import CoachError, warn
from health_plan.api import pictures, retries
from health_plan.api.pictures import Picture
from health_plan.api.retries import Failure
from health_plan.api.settings import Settings

_REPLY_LIMIT = 100 * 2**20
_MESSAGE_LIMIT = 400


def _multipart(fields: dict[str, object], image: Picture) -> tuple[str, list[bytes]]:
    """The content type and the body, in pieces so that seven requests share one image."""
    boundary = os.urandom(16).hex()
    opening = f"--{boundary}\r\nContent-Disposition: form-data; name="
    head = "".join(f'{opening}"{name}"\r\n\r\n{value}\r\n' for name, value in fields.items())
    head += f'{opening}"image"; filename="reference.{image.format}"\r\n'
    head += f"Content-Type: image/{image.format}\r\n\r\n"
    pieces = [head.encode(), image.data, f"\r\n--{boundary}--\r\n".encode()]
    return f"multipart/form-data; boundary={boundary}", pieces


def _body(response: HTTPResponse, deadline: float) -> bytes:
    """All of a reply. A socket's time-out alone would let one that trickles run for ever."""
    body = bytearray()
    while piece := response.read1(2**20):
        body += piece
        if len(body) > _REPLY_LIMIT:
            raise Failure("The reply is larger than any image.", retries.THIS_JOB, retry=False)
        if response.length != 0 and time.monotonic() > deadline:
            raise TimeoutError("timed out")
    if response.length:
        raise IncompleteRead(b"", response.length)
    return bytes(body)


def _picture_in(body: bytes) -> Picture:
    try:
        picture = pictures.identify(base64.b64decode(json.loads(body)["data"][0]["b64_json"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Failure("The reply held no image data.", retries.THIS_JOB, retry=True) from None
    if picture is None:
        raise Failure("The reply's data is not a whole image.", retries.THIS_JOB, retry=True)
    return picture


class Client:
    """The only holder of the key. Threads may share one."""

    def __init__(self, settings: Settings, key: str) -> None:
        if not re.fullmatch(r"[!-~]+", key):
            message = "OPENAI_API_KEY holds a space or a character that no key has; set it again."
            raise CoachError(message, "invalid_api_key")
        self._settings, self._key = settings, key
        url = urlsplit(settings.base_url)
        loopback = re.fullmatch(r"localhost|::1|127(\.\d+){3}", url.hostname or "")
        if url.scheme == "http" and not loopback:
            warn("The base URL is not https, so the key travels unencrypted.")
        # Built by hand: with no redirect handler, the key goes to the base URL and nowhere else.
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.ProxyHandler({} if loopback else None))
        self._opener.add_handler(urllib.request.HTTPHandler())
        self._opener.add_handler(urllib.request.HTTPSHandler())
        self._opener.add_handler(urllib.request.UnknownHandler())

    def generate(self, prompt: str, model: str) -> Picture:
        """One image for one prompt, or a Failure whose message is safe to show."""
        try:
            return self._send(self._request(prompt, model))
        except Failure as failure:
            # Servers quote a refused key, whole or with its middle masked.
            message = re.sub(r"\bsk-[\w*.-]+", "[key]", str(failure).replace(self._key, "[key]"))
            printable = "".join(each if each.isprintable() else " " for each in message[:2000])
            failure.args = (" ".join(printable.split())[:_MESSAGE_LIMIT],)
            raise

    def _request(self, prompt: str, model: str) -> urllib.request.Request:
        settings = self._settings
        fields: dict[str, object] = {
            "model": model,
            "prompt": prompt,
            "size": settings.size,
            "quality": settings.quality,
            "n": 1,
            "output_format": settings.image_format,
        }
        if settings.reference:
            endpoint, (content_type, body) = "edits", _multipart(fields, settings.reference)
        else:
            endpoint, content_type = "generations", "application/json"
            body = [json.dumps(fields).encode()]
        headers = {
            "Authorization": f"Bearer {self._key}",
            "Content-Type": content_type,
            "Content-Length": str(sum(map(len, body))),
            "Accept": "application/json",
            "User-Agent": "nanorhino-health-plan",
        }
        return urllib.request.Request(f"{settings.base_url}/images/{endpoint}", body, headers)

    def _send(self, request: urllib.request.Request) -> Picture:
        timeout = self._settings.timeout
        deadline = time.monotonic() + timeout
        try:
            with self._opener.open(request, timeout=timeout) as response:
                body = _body(response, deadline)
        except URLError as error:
            dropped = isinstance(error.reason, (BrokenPipeError, ConnectionResetError))
            cause = retries.OUTAGE if dropped else retries.UNREACHABLE
            message = f"The API could not be reached: {error.reason}."
            raise Failure(message, cause, retry=True) from None
        except (OSError, HTTPException, ValueError):
            message = "The connection dropped before the whole reply came."
            if time.monotonic() >= deadline:
                message = f"The request timed out after {timeout:g} s."
            raise Failure(message, retries.OUTAGE, retry=True) from None
        if response.status >= 300:
            headers = {name.lower(): value for name, value in response.headers.items()}
            raise retries.refusal(response.status, headers, body)
        return _picture_in(body)
