"""Documents, buttons and handlers register themselves where they are declared, so their modules must run."""

import pkgutil
from importlib import import_module


def import_all(package: str) -> None:
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
