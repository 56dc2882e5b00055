"""A view of a scene that pans and zooms, and tells a click from a drag."""

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QTransform, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsScene, QGraphicsView

ZOOM_STEP = 1.25
_LEAST_ZOOM = 0.04
_MOST_ZOOM = 2.5
_NOTCH = 120


class Canvas(QGraphicsView):
    clicked = Signal(QPointF)  # in the scene
    shift_clicked = Signal(QPointF)

    def __init__(self) -> None:
        super().__init__()
        self._pressed_at: QPoint | None = None
        self._dragged_to: QPoint | None = None
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)

    def zoom(self) -> float:
        return self.transform().m11()

    def zoom_to(self, zoom: float, around: QPoint | None = None) -> None:
        around = self.viewport().rect().center() if around is None else around
        held = self.mapToScene(around)
        zoom = max(_LEAST_ZOOM, min(_MOST_ZOOM, zoom))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.pan(self.mapFromScene(held) - around)

    def zoom_by(self, factor: float) -> None:
        self.zoom_to(self.zoom() * factor)

    def fit(self) -> None:
        whole = self.sceneRect()
        room = self.maximumViewportSize()
        if not whole.isEmpty():
            self.zoom_to(min(1, (room.width() - 2) / whole.width(), (room.height() - 2) / whole.height()))

    def pan(self, by: QPoint) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + by.y())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_to(self.zoom() * ZOOM_STEP ** (event.angleDelta().y() / _NOTCH), event.position().toPoint())
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.key():
            case Qt.Key.Key_Plus | Qt.Key.Key_Equal:
                self.zoom_by(ZOOM_STEP)
            case Qt.Key.Key_Minus:
                self.zoom_by(1 / ZOOM_STEP)
            case Qt.Key.Key_0:
                self.zoom_to(1)
            case Qt.Key.Key_F:
                self.fit()
            case _:
                super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._pressed_at = event.position().toPoint()
            self._dragged_to = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore a double click: its first click may have unfolded a section, which the second would fold again."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        here = event.position().toPoint()
        if self._pressed_at is None:
            super().mouseMoveEvent(event)
        elif self._dragged_to is not None:
            self.pan(self._dragged_to - here)
            self._dragged_to = here
        elif (here - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
            self.pan(self._pressed_at - here)
            self._dragged_to = here

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed_at = self._pressed_at
        self._pressed_at = None
        if pressed_at is not None and self._dragged_to is None and event.button() == Qt.MouseButton.LeftButton:
            has_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            (self.shift_clicked if has_shift else self.clicked).emit(self.mapToScene(pressed_at))
