"""Process-wide measures that make a card fast. Only a script that owns its process applies them.

The card is the same without them. docs/plan-card.md gives what each one gains.
"""

from __future__ import annotations

import atexit
import copy
import gc
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import import_module
from itertools import cycle
from pathlib import Path
from types import ModuleType
from typing import Any

from coachkit import old_names
from coachkit.command import libraries
from coachkit.drawing import CARD_FONTS
from plan_card import isolation

# Much of WeasyPrint's import is code to edit fonts and read photos. A card does neither.
_UNUSED_MODULES = (
    *(f"fontTools.{name}" for name in ("subset", "ttLib", "varLib.instancer", "varLib.mutator")),
    *(f"PIL.{name}" for name in ("EpsImagePlugin", "Image", "ImageCms", "ImageFile", "ImageOps")),
)
_CONTENT_ATTRIBUTES = ("src", "d", "viewBox")
_M_MMAP_THRESHOLD = -3
_MOST_SHAPES = 12
_GENERATIONS = cycle([0] * 15 + [2])

_owns_process = False


def begin() -> None:
    """Call it before the script's other imports. Inside another program it does nothing."""
    global _owns_process
    script = sys._getframe(1)
    if script.f_back is None or script.f_globals.get("__owns_process__"):
        _owns_process = True
        # A caller that ignores SIGCHLD passes that on, and a killed child would then seem to
        # have succeeded, since no exit status is kept.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        gc.disable()  # Searching for cycles slows the libraries' imports, and frees little.
        atexit.register(gc.freeze)  # Python would search them all once more as it ends.


def owns_process() -> bool:
    """Whether the process was started for a script that has called `begin`."""
    return _owns_process


def freeze_loaded() -> None:
    """Keep what is loaded by now out of every later `collect`."""
    gc.freeze()


def prepare_painter() -> None:
    """Load PyMuPDF for a process that paints many cards."""
    import ctypes

    if sys.platform == "linux":
        with suppress(AttributeError):  # Or glibc keeps one picture's 10 MB beside the next.
            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**20)
    libraries.pymupdf()
    freeze_loaded()


def collect() -> None:
    """Free one card's garbage at once, between cards, so that a worker's memory stays flat.

    It is all young. The kept styles are old, and are searched only now and then.
    """
    gc.collect(next(_GENERATIONS))


class _Deferred(ModuleType):
    """Stands in for a module, and imports the real one if anything in it is ever called."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *arguments, **options: getattr(import_module(self.__name__), name)(
            *arguments, **options
        )


@contextmanager
def _deferring(*modules: str) -> Iterator[None]:
    """Whatever is imported inside gets these modules only if it comes to call them."""
    names = [name for name in modules if name not in sys.modules]
    sys.modules.update({name: _Deferred(name) for name in names})
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]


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


def _no_host_fonts() -> None:
    """WeasyPrint has fontconfig list the host's fonts three times. The card uses none of them."""
    os.environ["FONTCONFIG_FILE"] = str(CARD_FONTS / "fonts.conf")
    os.environ.pop("FONTCONFIG_SYSROOT", None)
    warnings.filterwarnings("ignore", "No fonts configured")


def import_weasyprint() -> Any:
    """WeasyPrint, loaded quickly and fit for cards alone. Call it before making a Renderer."""
    _no_host_fonts()
    # Without Pango, WeasyPrint prints advice on stdout, which belongs to the JSON reply.
    with redirect_stdout(sys.stderr), _no_browser_styles():
        if sys.platform == "linux":  # Elsewhere, or if this fails, the plain import follows.
            with suppress(Exception), _no_library_search(), _deferring(*_UNUSED_MODULES):
                import_module("weasyprint")
        return isolation.load_weasyprint()


def _shape(element: Any) -> tuple[object, ...]:
    styling = [pair for pair in element.items() if pair[0] not in _CONTENT_ATTRIBUTES]
    return element.tag, len(element), *styling


def _reuse_styles(weasyprint: Any) -> None:
    """Cards that differ only in words and pictures have the same styles, so compute those once.

    The styles are kept by position in the tree. No element, and so no card's text, is kept.
    """
    compute = weasyprint.document.get_all_computed_styles
    kept: dict[tuple[object, ...], Any] = {}

    def rekeyed(styles: Any, keys: dict[Any, Any]) -> Any:
        styles = copy.copy(styles)
        styles._cascaded_styles = {}
        styles._computed_styles = {
            (keys[key], pseudo): style for (key, pseudo), style in styles._computed_styles.items()
        }
        return styles

    def styles_for(html: Any, sheets: list[Any], *arguments: Any) -> Any:
        elements = dict(enumerate(html.etree_element.iter()))
        shape = (*sheets, *map(_shape, elements.values()))
        if (styles := kept.pop(shape, None)) is None:
            places = {each: place for place, each in elements.items()}
            styles = rekeyed(compute(html, sheets, *arguments), places)
            for style in styles._computed_styles.values():
                if hasattr(style, "element"):  # WeasyPrint 66 keeps it for attr(), which we lack.
                    style.element = {}
        kept[shape] = styles
        if len(kept) > _MOST_SHAPES:
            del kept[next(iter(kept))]  # The one unused for longest.
        return rekeyed(styles, elements)

    weasyprint.document.get_all_computed_styles = styles_for


def prepare_worker() -> None:
    """Load WeasyPrint for a process that lays out many cards."""
    _reuse_styles(import_weasyprint())
    freeze_loaded()


__getattr__ = old_names.kept_by(__name__)
