"""The flags and environment of a run, checked before anything is sent."""

from __future__ import annotations

import argparse
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from coachkit.command.errors import CoachError, shown
from coachkit.files import reading
from coachkit.parsing import values
from health_plan.api import pictures
from health_plan.posters import sizes

OPENAI = "openai_gpt_image_2"
CODEX = "codex_builtin_imagegen"
LOCAL = "local"
PROVIDERS = ("auto", OPENAI, CODEX, LOCAL)
QUALITIES = ("low", "medium", "high", "auto", "xhigh", "max")

DEFAULT_MODEL = "gpt-image-2"
SUCCESSOR_MODEL = "gpt-image-2.6-flare"
DEFAULT_BASE_URL = "https://api.openai.com/v1"

_REFERENCE_LIMIT = 50 * 2**20


class Settings(NamedTuple):
    provider: str
    models: tuple[str, ...]  # In order of preference. A model that the caller named stands alone.
    base_url: str
    size: str
    quality: str
    image_format: str
    reference: pictures.Picture | None
    folder: Path
    concurrency: int
    timeout: float
    retries: int
    dry_run: bool
    fallback: bool
    force: bool


def _base_url(text: str, field: str) -> str:
    with suppress(ValueError):
        url = urlsplit(text)
        plain = re.fullmatch(r"[!-~]+", text) and not re.search("[?#]", text)
        sound = url.hostname and url.port != 0 and "@" not in url.netloc
        if plain and sound and url.scheme in ("http", "https"):
            return text.rstrip("/")
    # The value is not quoted, as it may hold a password.
    message = f"{field} must be an http(s) URL with no password or query, like {DEFAULT_BASE_URL}."
    raise CoachError(message, "invalid_url")


def _reference(path: str) -> pictures.Picture:
    picture = pictures.identify(reading.read_bytes(path, _REFERENCE_LIMIT))
    if picture is None:
        message = f"--reference {shown(path)} is not a whole PNG, JPEG or WebP image."
        raise CoachError(message, "invalid_image")
    return picture


def _quality(value: str, model: str) -> str:
    quality = values.choice(value, "--quality", QUALITIES)
    version = re.match(r"gpt-image-(\d+)(?:\.(\d+))?", model)
    if quality in ("xhigh", "max") and version and (int(version[1]), int(version[2] or 0)) < (2, 5):
        message = (
            f"--quality {quality} needs a newer model than {model}: add --model {SUCCESSOR_MODEL}."
        )
        raise CoachError(message, "invalid_choice")
    return quality


def _refuse_conflicts(settings: Settings) -> None:
    if settings.provider == CODEX and not settings.fallback:
        raise CoachError(f"--provider {CODEX} is the fallback; drop --no-fallback.", "usage")
    if settings.provider == LOCAL and (
        settings.reference
        or settings.size not in (sizes.DEFAULT, sizes.PORTRAIT)
        or settings.image_format == "webp"
    ):
        raise CoachError(
            f"--provider local draws its own {sizes.DEFAULT} or {sizes.PORTRAIT} layout as png or "
            "jpeg, so it takes no --reference, other --size or --output-format webp.",
            "usage",
        )


def parse(flags: argparse.Namespace, environment: Mapping[str, str]) -> Settings:
    provider = values.choice(flags.provider, "--provider", PROVIDERS)
    model = values.text(flags.model or environment.get("OPENAI_IMAGE_MODEL", ""), "--model", 100)
    url = flags.base_url or environment.get("OPENAI_BASE_URL", "").strip() or DEFAULT_BASE_URL
    reference = None if flags.reference is None else _reference(flags.reference)
    size = sizes.nearest(reference.width, reference.height) if reference else sizes.DEFAULT
    if not flags.out_dir.strip():
        raise CoachError("--out-dir is empty; name a folder for the images.")
    settings = Settings(
        provider=OPENAI if provider == "auto" else provider,
        models=(model,) if model else (DEFAULT_MODEL, SUCCESSOR_MODEL),
        base_url=_base_url(url.strip(), "--base-url" if flags.base_url else "OPENAI_BASE_URL"),
        size=size if flags.size is None else sizes.parse(flags.size, "--size"),
        quality=_quality(flags.quality, model or DEFAULT_MODEL),
        image_format=values.choice(
            flags.output_format, "--output-format", pictures.FORMATS, {"jpg": "jpeg"}
        ),
        reference=reference,
        folder=Path(flags.out_dir).expanduser().absolute(),
        concurrency=values.Range(1, 64).whole(flags.concurrency, "--concurrency"),
        timeout=values.Range(0.1, 3600, "s").parse(flags.timeout, "--timeout"),
        retries=values.Range(0, 10).whole(flags.retries, "--retries"),
        dry_run=flags.dry_run,
        fallback=not flags.no_fallback,
        force=flags.force,
    )
    _refuse_conflicts(settings)
    return settings
