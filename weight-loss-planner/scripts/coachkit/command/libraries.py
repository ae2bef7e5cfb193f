"""Loading a third-party library on demand, with a message that says how to install it."""

from __future__ import annotations

import importlib
import sys
from typing import Any

from coachkit.command.errors import CoachError

REQUIREMENTS = {
    "weasyprint": "weasyprint>=66,<71",
    "pymupdf": "pymupdf>=1.26.5,<2",
    "qrcode": "qrcode>=8.2,<9",
    "charset_normalizer": "charset-normalizer>=3.4,<4",
    "openpyxl": "openpyxl>=3.1,<4",
    "tzdata": "tzdata",
}


def require(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise CoachError(
            f"{name} cannot be imported ({error}). "
            f"Install it with: {sys.executable} -m pip install '{REQUIREMENTS[name]}'",
            "missing_library",
        ) from None


def pymupdf() -> Any:
    """PyMuPDF, with its messages kept off stdout, where they would break the JSON reply."""
    module = require("pymupdf")
    module.set_messages(stream=sys.stderr)
    return module
