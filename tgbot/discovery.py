"""Documents, buttons and handlers register themselves where they are declared, so their modules must run."""

import pkgutil
from importlib import import_module
from types import ModuleType


def import_all(package: str) -> list[ModuleType]:
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in found]
