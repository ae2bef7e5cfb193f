"""Keeps the Python names of earlier releases working, from the table in moved.py.

A row leads from an old module, or one name in it, to its present home. Nothing is imported
until an old name is used.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

from coachkit.moved import MODULES, NAMES


def _home(module: str, name: str) -> tuple[ModuleType, str]:
    path = NAMES.get(f"{module}.{name}") or f"{MODULES[module]}.{name}"
    home, _, present_name = path.rpartition(".")
    return import_module(home), present_name


class _OldModule(ModuleType):
    """Stands where a module was, and passes everything on to where its contents went."""

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return [each for each in dir(self) if not each.startswith("_")]
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(*_home(self.__name__, name))

    def __setattr__(self, name: str, value: object) -> None:
        vars(self).setdefault("__originals__", {}).setdefault(name, getattr(self, name, None))
        setattr(*_home(self.__name__, name), value)

    def __delattr__(self, name: str) -> None:
        """This is how a mock is undone, on an attribute that the object does not itself hold."""
        setattr(*_home(self.__name__, name), vars(self)["__originals__"].pop(name))

    def __dir__(self) -> list[str]:
        rows = (old.rpartition(".") for old in NAMES)
        moved = [name for module, _, name in rows if module == self.__name__]
        return [*dir(import_module(MODULES[self.__name__])), *moved]


def kept_by(module: str) -> Callable[[str], object]:
    """The `__getattr__` of a module that has lost names, or of a package that has lost modules."""
    for old in MODULES:
        if old.rpartition(".")[0] == module:
            sys.modules[old] = _OldModule(old)

    def find(name: str) -> object:
        if f"{module}.{name}" in NAMES:
            return getattr(*_home(module, name))
        if f"{module}.{name}" in MODULES:
            return sys.modules[f"{module}.{name}"]
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find
