"""Why a request failed, whether to send it again, and when."""

from __future__ import annotations

import json
import math
import random
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

KEY_REFUSED = "key_refused"
NO_QUOTA = "no_quota"
MODEL_UNAVAILABLE = "model_unavailable"
UNREACHABLE = "api_unreachable"
OUTAGE = "api_outage"
THIS_JOB = "job_failed"

_LONGEST_ASKED_WAIT = 120
_MINUTE = 60  # A rate limit counts over this long,
_TURN = 12  # and the lowest tier's allows an image this often.
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_SPAN = r"(\d{1,9}(?:\.\d{1,9})?) ?(ms|s|m|h)"
_BILLING = (
    r"insufficient_quota|billing_hard_limit_reached|credit_balance_exhausted"
    r"|\w*spend_limit_exceeded"
)
_MODEL_GONE = (
    r"model\b.{0,60}(?:not exist|not found|deprecated|retired|shut ?down|no longer)"
    r"|(?:unknown|invalid|unsupported) model"
)


class Failure(Exception):
    """A request that brought no image. `wait` is the pause that the server asked for."""

    def __init__(
        self,
        message: str,
        cause: str,
        *,
        retry: bool,
        wait: float | None = None,
        limited: bool = False,
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.retry = retry
        self.wait = wait
        self.limited = limited  # By a rate limit.


def backoff(retries_so_far: int) -> float:
    return min(0.5 * 2.0**retries_so_far, 8) * (1 - 0.25 * random.random())


def pause(failure: Failure, retries_so_far: int, waiting: int) -> float:
    """Seconds until the next try, when `waiting` other days are already held by a rate limit.

    Days that were refused together come back in turn. A wait that proved too short grows, so
    that the first two retries outlast the limit's minute.
    """
    if not failure.wait:
        return backoff(retries_so_far)
    grown = max(failure.wait, min(failure.wait * 4.0**retries_so_far, _MINUTE))
    return grown + waiting * min(failure.wait, _TURN) if failure.limited else failure.wait


def asked_wait(headers: Mapping[str, str]) -> float | None:
    """Seconds from `retry-after-ms` or `Retry-After`. Header names are in lower case."""
    waits = []
    for name, seconds_each in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(ValueError):
            waits.append(float(headers.get(name, "")) * seconds_each)
    with suppress(ValueError, OverflowError, IndexError):
        if until := parsedate_tz(headers.get("retry-after", "")):
            # The server's own clock, so that a host whose clock is off still waits as asked.
            sent = parsedate_tz(headers.get("date", ""))
            waits.append(mktime_tz(until) - (mktime_tz(sent) if sent else time.time()))
    return waits[0] if waits and 0 < waits[0] < math.inf else None


def _wait_in(message: str) -> float | None:
    """Seconds from words such as "try again in 1m12.5s"."""
    spans = re.search(rf"try again in ((?:{_SPAN} ?){{1,3}})", message.lower())
    found = re.findall(_SPAN, spans[1]) if spans else []
    return sum(float(count) * _SECONDS[unit] for count, unit in found) or None


def _error_object(body: bytes) -> Mapping[str, object]:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        error = json.loads(body)["error"]
        return error if isinstance(error, dict) else {"message": error}
    return {}


def _cause(status: int, error: Mapping[str, object]) -> str:
    labels = (error.get("type"), error.get("code"))
    if any(re.fullmatch(_BILLING, str(label)) for label in labels):
        return NO_QUOTA
    if status in (400, 403, 404, 410) and (
        "model_not_found" in labels
        or error.get("param") == "model"
        or (not error.get("param") and re.search(_MODEL_GONE, str(error.get("message")).lower()))
    ):
        return MODEL_UNAVAILABLE
    if status in (401, 403):
        return KEY_REFUSED
    if status == 404 or status < 400:
        return UNREACHABLE
    return OUTAGE if status >= 500 else THIS_JOB


def refusal(status: int, headers: Mapping[str, str], body: bytes) -> Failure:
    """The failure that a reply with an error status stands for."""
    error = _error_object(body)
    cause = _cause(status, error)
    label = " ".join(
        map(str, filter(None, ("HTTP", status, error.get("code") or error.get("type"))))
    )
    if status < 400:
        message = f"{label}: a redirect, which the key does not follow. Check the base URL."
        return Failure(message, cause, retry=False)
    passing = status in (408, 409, 429) or status >= 500
    retry = {"true": True, "false": False}.get(headers.get("x-should-retry", ""), passing)
    retry, reason = (
        retry and cause != NO_QUOTA,
        error.get("message") or "the server gave no reason.",
    )
    wait = asked_wait(headers) or _wait_in(str(reason))
    if retry and wait and wait > _LONGEST_ASKED_WAIT:
        retry, label = False, f"{label}, with a wait of {wait:,.0f} s before running again"
    return Failure(f"{label}: {reason}", cause, retry=retry, wait=wait, limited=status == 429)
