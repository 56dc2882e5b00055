"""Usage: inventory.py SOURCE_FOLDER

Lists what Retinue can load. The build runs it in Python and frozen, and stops at any difference.
"""

import ast
import importlib
import os
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path


def imports(source: Path) -> Iterator[str]:
    """Every module of Retinue, and all that they import, inside functions too."""
    for file in source.rglob("*.py"):
        yield ".".join(file.relative_to(source.parent).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
                yield str(node.module)


def loads(module: str) -> bool:
    try:
        importlib.import_module(module)
    except (ImportError, AssertionError, OSError):  # a name that is no module, or one for another system
        return False
    return True


def facts() -> Iterator[tuple[str, object]]:
    """What libraries load by name, or from files."""
    import httpx2
    import keyring.backend
    import psycopg
    import pygments.lexers
    from desktop_notifier.main import get_backend_class
    from genai_prices.data_snapshot import get_snapshot
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from desktop_app.common.paths import RESOURCES

    yield "version", metadata.version("retinue")
    yield "resources", sorted(file.relative_to(RESOURCES).as_posix() for file in RESOURCES.rglob("*.*"))
    yield "keyrings", sorted(point.name for point in metadata.entry_points(group="keyring.backends") if point.load())
    yield "usable keyrings", sorted(backend.name for backend in keyring.backend.get_all_keyring())
    if sys.platform != "darwin":  # there, only a bundle gets one
        yield "notifier", get_backend_class().__name__
    yield "libpq", (psycopg.pq.__impl__, psycopg.pq.version())
    yield "certificates", type(httpx2.create_ssl_context()).__module__
    yield "prices", len(get_snapshot().providers)
    yield "lexer", pygments.lexers.get_lexer_for_filename("main.rs").name
    application = QApplication(["inventory", "-platform", "offscreen"])
    yield "icon", QIcon(str(RESOURCES / "icons" / "retinue.svg")).pixmap(32).width()
    application.shutdown()


if __name__ == "__main__":
    os.environ.pop("QT_PLUGIN_PATH", None)
    for name in sorted(set(imports(Path(sys.argv[1])))):
        if "migrations.0" not in name and name != "desktop_app.__main__" and loads(name):
            print(name)
    for subject, fact in facts():
        print(f"{subject}: {fact}")
