"""WeasyPrint with our fonts and styles alone, leaving other documents as they were."""

from __future__ import annotations

import os
import warnings
from typing import Any

from coachkit.command import libraries
from coachkit.command.errors import CoachError
from coachkit.drawing import CARD_FONTS

_PANGO_HELP = (
    "Install Pango with `apt-get install libpango-1.0-0 libpangoft2-1.0-0`, "
    "`dnf install pango` or `brew install pango`."
)


def load_weasyprint() -> Any:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "HarfBuzz-Subset")  # See WholeFonts.
            return libraries.require("weasyprint")
    except OSError as error:
        message = f"WeasyPrint cannot load its system libraries. {_PANGO_HELP} ({error})"
        raise CoachError(message, "missing_library") from None


def unstyled_html(weasyprint: Any) -> Any:
    """A class of HTML documents to which no default style sheet applies."""
    return type("CardHTML", (weasyprint.HTML,), {"_ua_stylesheets": lambda *_, **__: []})


class WholeFonts(dict[object, Any]):
    """A document's `fonts`, embedded as they are, since ours are subsets already.

    The option `full_fonts` says as much, but then measures every glyph.
    """

    def __setitem__(self, key: object, font: Any) -> None:
        font.subset = lambda *_: None
        super().__setitem__(key, font)


def own_fonts(weasyprint: Any) -> Any:
    """A FontConfiguration with the card's fonts, and none of the host's fonts or hinting rules."""
    native = weasyprint.text.ffi
    native.ffi.cdef("FcConfig * FcConfigCreate (void);", override=True)
    config = native.ffi.gc(native.fontconfig.FcConfigCreate(), native.fontconfig.FcConfigDestroy)
    for path in sorted(CARD_FONTS.glob("*.ttf")):
        native.fontconfig.FcConfigAppFontAddFile(config, os.fsencode(path))
    fonts = weasyprint.text.fonts.FontConfiguration()
    fonts._config = config
    font_map = native.ffi.cast("PangoFcFontMap *", fonts.font_map)
    native.pangoft2.pango_fc_font_map_set_config(font_map, config)
    return fonts
