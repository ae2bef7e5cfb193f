"""The QR code that opens a text message with the person's claim token filled in."""

from __future__ import annotations

import re
import unicodedata
from importlib import import_module
from typing import NamedTuple

from coachkit.command import libraries
from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values

QUIET_MODULES = 4
LONGEST_BODY_BYTES = 160
LONGEST_NOTICE = 200

# Past this, the larger modules of the lowest error correction survive MMS better.
_LONG_PAYLOAD_BYTES = 62


class Code(NamedTuple):
    modules: int  # Along one side, with the quiet zone.
    path: str  # The dark modules, as SVG path data.


def payload(block: object) -> str | None:
    """`SMSTO:number:body` from the input's `qr`. Scanners decode nothing, so nothing is escaped."""
    if block is None:
        return None
    fields = values.mapping(block, "qr")
    values.choice(fields.get("kind"), "qr.kind", ("sms_claim",))
    number, body = fields.get("number"), fields.get("body")
    digits = re.sub(r"[ ().-]", "", values.fold(number)) if isinstance(number, str) else ""
    if not re.fullmatch(r"\+?[0-9]{3,15}", digits):
        message = f'qr.number must be a phone number such as "+12025550142", not {shown(number)}.'
        raise CoachError(message, "invalid_qr")
    if (
        not isinstance(body, str)
        or not body.strip()
        or re.search("[\0-\x1f\ud800-\udfff]", body.strip())
    ):
        message = f"qr.body must be one line of text, the claim token, not {shown(body)}."
        raise CoachError(message, "invalid_qr")
    if (size := len(body.strip().encode())) > LONGEST_BODY_BYTES:
        raise CoachError(
            f"qr.body has {size} bytes; the limit is {LONGEST_BODY_BYTES}.", "invalid_qr"
        )
    return f"SMSTO:{digits}:{body.strip()}"


def notice(block: object) -> str:
    """The operator's words to print beside the code, such as the terms that carriers ask for."""
    given = None if block is None else values.mapping(block, "qr").get("notice")
    if given is None:
        return ""
    if not isinstance(given, str) or re.search("[\ud800-\udfff]", given):
        raise CoachError(f"qr.notice must be text, not {shown(given)}.", "invalid_qr")
    # Pasted text brings invisible characters, such as soft hyphens, that no font has.
    visible = "".join(each for each in given if unicodedata.category(each) != "Cf")
    text = values.one_line(unicodedata.normalize("NFC", visible))
    if len(text) > LONGEST_NOTICE:
        message = f"qr.notice has {len(text):,} characters; the limit is {LONGEST_NOTICE}."
        raise CoachError(message, "invalid_qr")
    return text


def encode(text: str) -> Code:
    qrcode = libraries.require("qrcode")
    is_long = len(text.encode()) > _LONG_PAYLOAD_BYTES
    correction = qrcode.ERROR_CORRECT_L if is_long else qrcode.ERROR_CORRECT_M
    code = qrcode.QRCode(error_correction=correction, border=QUIET_MODULES)
    code.add_data(text, optimize=0)
    # At the default box size, a module is one unit of the path.
    image = code.make_image(image_factory=import_module("qrcode.image.svg").SvgPathImage)
    return Code(code.modules_count + 2 * QUIET_MODULES, image.path.get("d"))
