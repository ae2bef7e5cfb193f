"""Process-wide measures that make a card fast. Only a script that owns its process uses them."""

from __future__ import annotations

import gc
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from coachkit.command import libraries
from coachkit.command.errors import CoachError
from coachkit.drawing import CARD_FONTS, FONTS

_FONT_EDITORS = ("fontTools.subset", "fontTools.varLib.instancer", "fontTools.varLib.mutator")
_PANGO_HELP = (
    "Install Pango with `apt-get install libpango-1.0-0 libpangoft2-1.0-0`, "
    "`dnf install pango` or `brew install pango`."
)


def pause_collector() -> None:
    """Imports and layout make a great many objects that live on, so searching them finds little."""
    gc.disable()


def freeze_loaded() -> None:
    """Keep what is loaded by now out of every later `collect`."""
    gc.freeze()


def collect() -> None:
    """Free one card's garbage at once, between cards, so that a worker's memory stays flat."""
    gc.collect()


def leave(status: int) -> NoReturn:
    """Exit without taking WeasyPrint and PyMuPDF apart, object by object."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


@contextmanager
def _no_library_search() -> Iterator[None]:
    """WeasyPrint tries each library's macOS and Windows names first, and for each wrong name
    `find_library` starts ldconfig, gcc and ld. The Linux name that follows loads unaided."""
    import ctypes.util

    search = ctypes.util.find_library
    ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = search


@contextmanager
def _no_browser_styles() -> Iterator[None]:
    """WeasyPrint parses three default style sheets as it loads. The card uses none of them."""
    read_text = Path.read_text

    def read_unless_default(path: Path, *arguments: Any, **options: Any) -> str:
        return "" if path.match("html5_*.css") else read_text(path, *arguments, **options)

    Path.read_text = read_unless_default  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        Path.read_text = read_text  # type: ignore[method-assign]


class _Deferred(ModuleType):
    """Stands in for a module, and imports the real one if anything in it is ever called."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *arguments, **options: getattr(import_module(self.__name__), name)(
            *arguments, **options
        )


@contextmanager
def _no_font_editing() -> Iterator[None]:
    """A sixth of WeasyPrint's import is code to subset and instance fonts. Ours need neither."""
    names = [name for name in _FONT_EDITORS if name not in sys.modules]
    sys.modules.update({name: _Deferred(name) for name in names})
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]


def _load() -> Any:
    """The quick import, and the plain one wherever that fails."""
    if sys.platform == "linux":
        with suppress(Exception), _no_library_search(), _no_font_editing():
            return libraries.require("weasyprint")
    try:
        return libraries.require("weasyprint")
    except OSError as error:
        message = f"WeasyPrint cannot load its system libraries. {_PANGO_HELP} ({error})"
        raise CoachError(message, "missing_library") from None


def import_weasyprint() -> Any:
    """WeasyPrint with the bundled fonts alone: no scan of the host's, and no difference by host."""
    os.environ["FONTCONFIG_FILE"] = str(CARD_FONTS / "fonts.conf")
    os.environ["XDG_DATA_HOME"] = str(FONTS)
    os.environ.pop("FONTCONFIG_SYSROOT", None)
    warnings.filterwarnings("ignore", "HarfBuzz-Subset")  # Nothing is subset; see below.
    # Without Pango, WeasyPrint prints advice on stdout, which belongs to the JSON reply.
    with redirect_stdout(sys.stderr), _no_browser_styles():
        weasyprint = _load()
    # The fonts are subsets already. `full_fonts` says as much, but then measures every glyph.
    weasyprint.pdf.fonts.Font.subset = lambda *_: None
    return weasyprint
