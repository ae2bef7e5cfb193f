"""Process-wide measures for a script that runs on every chat message, and is mostly imports.

Its reply is the same without them.
"""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

_has_begun = False


class _Deferred(ModuleType):
    """Stands in for a module, and imports the real one if anything in it is ever called."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *arguments, **options: getattr(import_module(self.__name__), name)(
            *arguments, **options
        )


@contextmanager
def deferring(*modules: str) -> Iterator[None]:
    """Whatever is imported inside gets these modules only if it comes to call them."""
    names = [name for name in modules if name not in sys.modules]
    sys.modules.update({name: _Deferred(name) for name in names})
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]


def begin() -> None:
    """Call it before the script's other imports. Inside another program it does nothing."""
    global _has_begun
    script = sys._getframe(1)
    if script.f_back is not None and not script.f_globals.get("__owns_process__"):
        return
    _has_begun = True
    gc.disable()  # Searching for cycles slows the imports and a long log, and frees little.
    library = os.path.dirname(os.__file__)  # Or each module is sought in the skills' folders first.
    sys.path[:0] = [library, *(each for each in sys.path if each == f"{library}/lib-dynload")]
    if sys.version_info < (3, 12) and sys.implementation.name == "cpython":
        # Its `datetime` defines every class in Python, only to replace them with these.
        sys.modules.setdefault("datetime", import_module("_datetime"))
    # `typing` compiles the annotation of every field of every record, and we evaluate none.
    vars(import_module("typing"))["compile"] = lambda source, *_: source
    with deferring("gettext", "urllib.parse"):
        import_module("argparse")
        import_module("pathlib")


def owns_process() -> bool:
    """Whether the process was started for a script that has called `begin`."""
    return _has_begun


def end(status: int) -> int:
    """Once its reply is out, a script that called `begin` ends without taking Python apart."""
    if _has_begun:
        os._exit(status)
    return status
