"""Whether DATA_DIR will outlive the container, or the host's next deploy."""

import re
from collections.abc import Mapping
from pathlib import Path

from tgbot.settings import Settings

_IN_MEMORY = ("tmpfs", "ramfs")
_CONTAINER_FILES = (".dockerenv", "run/.containerenv")
# Set by platforms that build a new root file system for each deploy.
_PLATFORM_VARIABLES = ("KUBERNETES_SERVICE_HOST", "K_SERVICE", "FLY_APP_NAME", "RENDER", "RAILWAY_PROJECT_ID")


def data_dir_warning(settings: Settings, environ: Mapping[str, str], root: Path = Path("/")) -> str | None:
    """`root` is where to look for /proc and the marks of a container."""
    if (why := _why_lost(settings.data_dir.resolve(), environ, root)) is None:
        return None
    if settings.redis_url is None:
        return f"DATA_DIR {why}, and all games and backups with it. Use a lasting volume, or set REDIS_URL."
    return (
        f"DATA_DIR {why}, and the bot's backups with it. "
        "Put it on a lasting volume, or run `shithead backup` daily from another machine."
    )


def _why_lost(folder: Path, environ: Mapping[str, str], root: Path) -> str | None:
    if environ.get("DYNO"):
        return "is wiped at this host's next restart or deploy"
    point, kind = _mount_of(folder, root)
    if kind in _IN_MEMORY:
        return "is kept in memory, so it is lost at the next restart"
    in_container = any((root / name).exists() for name in _CONTAINER_FILES)
    if point == Path("/") and (
        in_container or kind == "overlay" or any(map(environ.get, _PLATFORM_VARIABLES))
    ):
        return "is on no volume, so it is lost when this container is replaced"
    return None


def _mount_of(folder: Path, root: Path) -> tuple[Path | None, str]:
    """The mount point and the type of its file system. Only Linux tells."""
    try:
        lines = (root / "proc/self/mounts").read_text(errors="replace").splitlines()
    except OSError:
        return None, ""
    kinds = {}  # a later mount hides an earlier one in the same place
    for _, point, kind, *_rest in map(str.split, lines):
        kinds[Path(re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), point))] = kind
    return next(((each, kinds[each]) for each in (folder, *folder.parents) if each in kinds), (None, ""))
