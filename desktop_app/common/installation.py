"""What differs between Retinue on a Python of the user's and the frozen program of an installer."""

import os
import sys
from pathlib import Path


def own_command(*arguments: str) -> list[str]:
    """Build the command line that starts this same Retinue."""
    if _is_frozen():
        return [sys.executable, *arguments]
    return [sys.executable, "-P", "-m", "desktop_app", *arguments]  # -P: never import from the current folder


def own_folders() -> list[Path]:
    """List the folders that `own_command` loads its code from."""
    package = Path(__file__).parent
    return [Path(sys.executable).parent, package.parent] if _is_frozen() else [package, Path(sys.prefix, "lib")]


def version() -> str:
    import importlib.metadata

    return importlib.metadata.version("retinue")


def restore_environment() -> None:
    """Undo what the frozen program's loader set, so that no program started from here loads Retinue's libraries.

    This process still finds them, since the system read the path when it started.
    """
    if not _is_frozen():
        return
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        users_own = os.environ.pop("LD_LIBRARY_PATH_ORIG", None)
        if users_own is not None:
            os.environ["LD_LIBRARY_PATH"] = users_own


def _is_frozen() -> bool:
    return hasattr(sys, "frozen")
