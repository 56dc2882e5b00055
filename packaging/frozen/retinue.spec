"""PyInstaller's recipe for every system. packaging/build runs it."""

import sys
from importlib import metadata
from pathlib import Path

sys.path.append(SPECPATH)
import contents
import trimming

BUILD = Path(DISTPATH).parent
# Optional imports of libraries, and parts of Python that need system libraries whose names vary.
LEFT_OUT = ["tkinter", "setuptools", "PyInstaller", "readline", "_curses", "_curses_panel", "_bz2", "_lzma", "_uuid"]

found = Analysis(
    [f"{SPECPATH}/start.py", f"{SPECPATH}/inventory.py"],
    hiddenimports=contents.modules(),
    datas=contents.data(),
    excludes=[*LEFT_OUT, "PySide6.QtNetwork"],
)
if sys.platform == "linux":
    found.exclude_system_libraries()  # the system's own get its security updates, and know where its certificates are
binaries, data = trimming.wanted(found.binaries), trimming.wanted(found.datas)
archive = PYZ(found.pure)
if sys.platform == "linux":
    binaries = trimming.stripped(trimming.without_unused_qt(binaries), BUILD / "stripped")
    archive.dependencies = trimming.stripped(archive.dependencies, BUILD / "stripped")
    data = trimming.without_broken_links(data, binaries)


def folder(name, other_script, **options):
    # PySide6 finds its plugins by itself. That hook would load Qt for every command, and set variables for all children.
    scripts = [script for script in found.scripts if script[0] not in (other_script, "pyi_rth_pyside6")]
    return COLLECT(EXE(archive, scripts, name=name, exclude_binaries=True, **options), binaries, data, name=name)


folder("inventory", other_script="start")
if sys.platform == "darwin":
    BUNDLE(
        folder("retinue", other_script="inventory", console=False),
        name="Retinue.app",
        icon=str(BUILD / "icons" / "retinue.icns"),
        bundle_identifier="local.retinue.Retinue",
        version=metadata.version("retinue"),
    )
elif sys.platform == "win32":
    # One program serves the terminal and the Start menu, so it hides a console that is its own.
    folder("retinue", other_script="inventory", icon=str(BUILD / "icons" / "retinue.ico"), hide_console="hide-early")
else:
    folder("retinue", other_script="inventory")
