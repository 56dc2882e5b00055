"""Colours, fonts and icons, in a light and a dark set that follow the system."""

import dataclasses
import functools
import string
import tomllib
from enum import StrEnum

from PySide6.QtCore import QByteArray, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QStyle

from desktop_app.client.views import PlanState, Status
from desktop_app.common.paths import RESOURCES

_FAMILIES = ("Inter",)
_MONO_FAMILIES = ("JetBrains Mono", "SF Mono", "Menlo", "Cascadia Mono", "Noto Sans Mono", "DejaVu Sans Mono")


class Tone(StrEnum):
    """What a colour means. Each has a strong form for text and a soft one to stand behind it."""

    TEXT = "text"
    MUTED = "muted"
    ACCENT = "accent"
    SUCCESS = "success"
    WARNING = "warning"
    DANGER = "danger"


@dataclasses.dataclass(frozen=True, slots=True)
class Colours:
    surface: str  # behind content
    chrome: str  # behind the toolbar, sidebar and status bar
    raised: str  # cards, buttons and fields
    hover: str
    border: str
    border_strong: str
    on_accent: str
    accent_fill: str
    accent_fill_hover: str
    warning_fill: str
    text: str
    muted: str
    accent: str
    success: str
    warning: str
    danger: str
    text_soft: str
    muted_soft: str
    accent_soft: str
    success_soft: str
    warning_soft: str
    danger_soft: str
    warning_border: str
    danger_border: str
    code_style: str  # a Pygments style


STATUS_TONES = {
    Status.PENDING: Tone.MUTED,
    Status.RUNNING: Tone.ACCENT,
    Status.WAITING: Tone.ACCENT,
    Status.BLOCKED: Tone.WARNING,
    Status.PAUSED: Tone.WARNING,
    Status.COMPLETED: Tone.SUCCESS,
    Status.FAILED: Tone.DANGER,
    Status.CANCELLED: Tone.MUTED,
    Status.SKIPPED: Tone.MUTED,
}
PLAN_TONES = {
    PlanState.DRAFT: Tone.MUTED,
    PlanState.PUBLISHING: Tone.ACCENT,
    PlanState.PUBLISHED: Tone.SUCCESS,
    PlanState.FAILED: Tone.DANGER,
}


class _Current:
    dark = False
    installed = False


def install(app: QApplication) -> None:
    """Style the application, and follow the system's theme. Widgets hear of a change as a `StyleChange` event."""
    if _Current.installed:
        return
    _Current.installed = True
    app.setStyle("Fusion")
    app.setFont(font())
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "retinue.svg")))
    app.styleHints().colorSchemeChanged.connect(lambda scheme: apply(dark=scheme == Qt.ColorScheme.Dark))
    apply(dark=app.styleHints().colorScheme() == Qt.ColorScheme.Dark)


def apply(*, dark: bool) -> None:
    _Current.dark = dark
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.setPalette(_palette(colours()))
    sheet = string.Template((RESOURCES / "themes" / "window.qss").read_text(encoding="utf-8"))
    icons = (RESOURCES / "icons").as_posix()
    app.setStyleSheet(sheet.substitute(dataclasses.asdict(colours()), icons=icons, mono=mono_family()))


def colours() -> Colours:
    return _load("dark" if _Current.dark else "light")


def colour(tone: Tone) -> QColor:
    return QColor(getattr(colours(), tone))


def soft_colour(tone: Tone) -> QColor:
    return QColor(getattr(colours(), f"{tone}_soft"))


def font(pixels: int = 13, weight: QFont.Weight = QFont.Weight.Normal, *, mono: bool = False) -> QFont:
    made = QFont(mono_family() if mono else _family())
    made.setPixelSize(pixels)
    made.setWeight(weight)
    made.setFeature(QFont.Tag("calt"), 0)  # or `<=` and `->` would be drawn as other characters
    return made


@functools.cache
def mono_family() -> str:
    return _first_installed(_MONO_FAMILIES, QFontDatabase.SystemFont.FixedFont)


def icon(name: str, tone: Tone = Tone.MUTED) -> QIcon:
    """Load an icon of resources/icons in the present theme. Each status has one under its own name."""
    return _icon(name, colour(tone).name())


def paint_icon(painter: QPainter, area: QRect | QRectF, name: str, tone: Tone) -> None:
    """Paint an icon as vectors, so that it is sharp at any zoom."""
    paint_icon_in(painter, area, name, colour(tone).name())


def paint_icon_in(painter: QPainter, area: QRect | QRectF, name: str, ink: str) -> None:
    _renderer(name, ink).render(painter, QRectF(area))


def paint_text(
    painter: QPainter,
    area: QRect | QRectF,
    text: str,
    font: QFont,
    tone: Tone,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> int:
    """Paint text on one line, elided to fit. Return the width that it took."""
    painter.setFont(font)
    painter.setPen(colour(tone))
    shown = painter.fontMetrics().elidedText(text, elide, int(area.width()))
    painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, shown)
    return painter.fontMetrics().horizontalAdvance(shown)


def paint_highlight(painter: QPainter, area: QRect, *, selected: bool, focused: bool) -> None:
    """Paint the background of a row that is selected, focused or hovered."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colour(Tone.ACCENT) if focused else QColor(Qt.GlobalColor.transparent))
    painter.setBrush(soft_colour(Tone.ACCENT) if selected else QColor(colours().hover))
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def paint_row_background(painter: QPainter, area: QRect, state: QStyle.StateFlag) -> None:
    """Paint a row's highlight if a delegate's state calls for one."""
    flags = QStyle.StateFlag
    selected = bool(state & flags.State_Selected)
    focused = bool(state & flags.State_HasFocus)
    if selected or focused or state & flags.State_MouseOver:
        paint_highlight(painter, area, selected=selected, focused=focused)


def paint_status(painter: QPainter, area: QRect | QRectF, status: Status) -> None:
    paint_icon(painter, area, status, STATUS_TONES[status])


@functools.cache
def _load(name: str) -> Colours:
    return Colours(**tomllib.loads((RESOURCES / "themes" / f"{name}.toml").read_text(encoding="utf-8")))


@functools.cache
def _family() -> str:
    return _first_installed(_FAMILIES, QFontDatabase.SystemFont.GeneralFont)


def _first_installed(families: tuple[str, ...], fallback: QFontDatabase.SystemFont) -> str:
    return next(filter(QFontDatabase.hasFamily, families), QFontDatabase.systemFont(fallback).family())


@functools.cache
def _renderer(name: str, ink: str) -> QSvgRenderer:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(drawing.replace(b"currentColor", ink.encode())), QGuiApplication.instance())


@functools.cache
def _icon(name: str, ink: str) -> QIcon:
    made = QIcon()
    for size in (14, 16, 28, 32, 48):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            _renderer(name, ink).render(painter)
        made.addPixmap(pixmap)
        made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made


def _palette(tokens: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(tokens.raised), QColor(tokens.surface))
    for roles, value in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText), tokens.text),
        ((role.Window, role.Base), tokens.surface),
        ((role.AlternateBase,), tokens.chrome),
        ((role.Button, role.ToolTipBase), tokens.raised),
        ((role.PlaceholderText,), tokens.muted),
        ((role.Link, role.LinkVisited, role.Accent), tokens.accent),
        ((role.Highlight,), tokens.accent_soft),
    ):
        for each in roles:
            palette.setColor(each, QColor(value))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(tokens.muted))
    return palette
