"""WeasyPrint with our fonts and styles alone, leaving other documents as they were."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from coachkit import language
from coachkit.command import libraries
from coachkit.command.errors import CoachError
from coachkit.drawing import CARD_FONTS, FONTS, HAN_FAMILIES

_X_HEIGHT = 0.546  # Inter's, in em.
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


def font_files(code: str) -> list[Path]:
    """A language's own subsets or, until `./run fonts` has made those, the slower wide fonts."""
    if own := sorted(CARD_FONTS.glob(f"{code}/*.ttf")):
        return own
    han = HAN_FAMILIES[language.strings(code, "format")["han_forms"]]
    return sorted(path for name in ("RhinoSans", han) for path in FONTS.glob(f"{name}-*.ttf"))


def own_fonts(weasyprint: Any, code: str, has_notice: bool = False) -> Any:
    """A FontConfiguration with one card's fonts, and none of the host's fonts or hinting rules.

    An operator's notice may be in any language, so it needs the wide fonts too.
    """
    native = weasyprint.text.ffi
    native.ffi.cdef("FcConfig * FcConfigCreate (void);", override=True)
    config = native.ffi.gc(native.fontconfig.FcConfigCreate(), native.fontconfig.FcConfigDestroy)
    wide = sorted(FONTS.glob("Rhino*-Regular.ttf")) if has_notice else []
    for path in [*font_files(code), *wide]:
        native.fontconfig.FcConfigAppFontAddFile(config, os.fsencode(path))
    fonts = weasyprint.text.fonts.FontConfiguration()
    fonts._config = config
    font_map = native.ffi.cast("PangoFcFontMap *", fonts.font_map)
    native.pangoft2.pango_fc_font_map_set_config(font_map, config)
    return fonts


@contextmanager
def own_x_height(weasyprint: Any) -> Iterator[None]:
    """To centre a box on a line, WeasyPrint 66 measures an x in the host's fonts, not in ours."""
    inline = weasyprint.layout.inline
    measure = inline.character_ratio

    def known(style: Any, *arguments: Any) -> Any:
        return _X_HEIGHT if "CardSans" in style["font_family"] else measure(style, *arguments)

    inline.character_ratio = known
    try:
        yield
    finally:
        inline.character_ratio = measure
