"""How many text messages a text takes, at the sizes of a US toll-free number."""

from __future__ import annotations

import math

_GSM = set(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?¡"
    "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)
_GSM_ESCAPED = set("^{}\\[~]|€")  # Each takes the room of two.


def segments(text: str) -> int:
    """One character outside the GSM alphabet, such as á or 卡, makes the whole text UCS-2."""
    if _GSM.union(_GSM_ESCAPED).issuperset(text):
        size, alone, joined = len(text) + sum(map(_GSM_ESCAPED.__contains__, text)), 160, 152
    else:
        size, alone, joined = len(text.encode("utf-16-le", "surrogatepass")) // 2, 70, 66
    return 1 if size <= alone else math.ceil(size / joined)
