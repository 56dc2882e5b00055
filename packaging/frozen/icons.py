"""Usage: icons.py FOLDER

Draws Retinue's icon in the sizes and formats that desktops want.
"""

import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from desktop_app.common.paths import RESOURCES

FILES = {f"{size}.png": size for size in (16, 24, 32, 48, 64, 128, 256)} | {"retinue.ico": 256, "retinue.icns": 512}


def draw(path: Path, size: int) -> None:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons" / "retinue.svg")).render(painter)
    if not image.save(str(path)):
        sys.exit(f"Qt could not write {path}.")


if __name__ == "__main__":
    application = QGuiApplication(["icons", "-platform", "offscreen"])
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for name, size in FILES.items():
        draw(folder / name, size)
