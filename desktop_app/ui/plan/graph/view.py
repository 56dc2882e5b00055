"""A plan's steps as a graph that folds, and that works by mouse and by keyboard."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, product

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QStyle, QToolTip

from desktop_app.client.plans.order_views import GraphView
from desktop_app.client.views import StepView
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.plan.graph import edges
from desktop_app.ui.plan.graph.appearance import Look, section_look, step_look
from desktop_app.ui.plan.graph.canvas import Canvas
from desktop_app.ui.plan.graph.items import CaptionItem, CardItem, FrameItem, LinkItem, neighbour, width_for
from desktop_app.ui.plan.graph.layout import Layout, lay_out
from desktop_app.ui.plan.graph.sections import Section, nodes_of, sections_of, visible_subjects
from desktop_app.ui.plan.steps.choices import Choices
from desktop_app.ui.text import formatting

_FOLD_FROM = 41  # steps
_MOST_UNFOLDED = 300  # steps; past that, unfolding a section folds the one that was opened longest ago
_MOST_AT_ONCE = 100  # cards; more can take a quarter of a second to lay out, so a thread does it
_MARGIN = 4
_RESIZE_MS = 60
_ARROWS = {Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1), Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0)}


class StepGraph(Canvas):
    selection_changed = Signal()
    folding_changed = Signal()
    step_opened = Signal(object)  # StepView
    prompt_requested = Signal()  # for the selected step
    ticked = Signal(list, bool)  # StepViews, and whether they are to run
    edge_toggled = Signal(str, str)  # the selected step's ID, and that of the one which it is to wait for, or no longer
    new_edge_requested = Signal()  # for the selected step
    edge_removal_requested = Signal()

    def __init__(self, backend: Backend, *, is_preview: bool = False) -> None:
        """A preview shows every step as one that is to run, with nothing to choose."""
        super().__init__()
        self._is_preview = is_preview
        self._backend = backend
        self._laying_out: asyncio.Future[None] | None = None
        self.cards: list[CardItem] = []
        self._captions: list[CaptionItem] = []
        self._links: list[LinkItem] = []
        self._plan_id = ""
        self._steps: Sequence[StepView] = ()
        self._choices: Choices | None = None
        self._order: GraphView | None = None
        self._critical: set[str] = set()
        self._shape: object = None
        self._sections: list[Section] = []
        self._unfolded: list[tuple[str, int]] = []  # the latest last
        self._current: CardItem | None = None
        self._laid_out_for = 0
        self._resized = QTimer(self, singleShot=True, interval=_RESIZE_MS)
        self._resized.timeout.connect(self._fill_width)
        self.setAccessibleName("Steps")
        self.clicked.connect(self._click)
        self.shift_clicked.connect(self._toggle_edge)

    def show_steps(
        self, plan_id: str, steps: Sequence[StepView], choices: Choices | None, order: GraphView | None = None
    ) -> None:
        """Draw the steps, with tick boxes if there are `choices`.

        Nothing moves unless the steps or their order changed.
        """
        steps = edges.in_order(steps, order)
        self._order = order
        self._critical = set(edges.critical_steps(order))
        shape = plan_id, [(step.id, step.title, step.section, step.after) for step in steps]
        selected = self._name_of(self._current)
        fresh = plan_id != self._plan_id or not self._steps
        self._plan_id = plan_id
        self._steps = steps
        self._choices = choices
        if shape == self._shape:
            for card in self.cards:
                card.show_look(self._look(card.subject))
            self._mark_critical_links()
            return
        known = set() if fresh else {section.key for section in self._sections}
        self._shape = shape
        self._sections = sections_of(steps)
        small = len(steps) < _FOLD_FROM or len(self._sections) == 1
        kept = set(self._unfolded) & known
        self._set_unfolded(
            [each.key for each in self._sections if each.key in kept or (small and each.key not in known)]
        )
        self._clear()  # the cards name steps by position
        if fresh:
            self._draw(None, then=self._go_to_top)
        else:
            self._draw(selected)

    def selected_step(self) -> StepView | None:
        subject = self._current.subject if self._current else None
        return self._steps[subject] if isinstance(subject, int) else None

    def select(self, card: CardItem | None) -> None:
        if self._current:
            self._current.set_current(False)
        self._current = card
        node = self.cards.index(card) if card else -1
        for link in self._links:
            link.light(node in link.link.starts or node in link.link.ends)
        if card:
            card.set_current(True)
        self.setAccessibleDescription(self._describe(card) if card else "")
        self.selection_changed.emit()

    def enter(self) -> None:
        self.setFocus()
        if self.cards:
            self._go_to(self._current or self._first_in_view())

    def folding_action(self) -> str:
        """Name what `fold_or_unfold_all` would do, or return an empty string."""
        if len(self._sections) < 2:
            return ""
        if len(self._steps) > _MOST_UNFOLDED:
            return "Fold all" if self._unfolded else ""
        return "Fold all" if len(self._unfolded) == len(self._sections) else "Unfold all"

    def fold_or_unfold_all(self) -> None:
        self._unfolded = [section.key for section in self._sections] if self.folding_action() == "Unfold all" else []
        self._draw(self._name_of(self._current))

    def _mark_critical_links(self) -> None:
        nodes = {step.id: node for node, card in enumerate(self.cards) for step in self._steps_of(card.subject)}
        path = set(pairwise(map(nodes.get, edges.critical_steps(self._order))))
        for item in self._links:
            item.mark_critical(bool(path) and not path.isdisjoint(product(item.link.starts, item.link.ends)))

    def _describe(self, item: CardItem | CaptionItem | LinkItem) -> str:
        if isinstance(item, LinkItem):
            earlier = {step.id for node in item.link.starts for step in self._steps_of(self.cards[node].subject)}
            later = [step for node in item.link.ends for step in self._steps_of(self.cards[node].subject)]
            return edges.describe(self._order, later, earlier)
        if isinstance(item, CardItem) and isinstance(item.subject, int):
            return f"{item.description()}\n{edges.describe(self._order, self._steps_of(item.subject))}".strip()
        return item.description()

    def _toggle_edge(self, point: QPointF) -> None:
        item = self._item_at(point)
        selected = self.selected_step()
        if selected and self._choices and isinstance(item, CardItem) and isinstance(item.subject, int):
            self.edge_toggled.emit(selected.id, self._steps[item.subject].id)
        else:
            self._click(point)

    def _look(self, subject: int | Section) -> Look:
        look = self._look_of_state(subject)
        return (
            replace(look, critical=True)
            if isinstance(subject, int) and self._steps[subject].id in self._critical
            else look
        )

    def _look_of_state(self, subject: int | Section) -> Look:
        choices = self._choices
        if isinstance(subject, Section):
            steps = self._steps_of(subject)
            return section_look(subject.title, steps, list(map(choices.is_ticked, steps)) if choices else None)
        step = self._steps[subject]
        if choices is None:
            return replace(step_look(step, True), tick=None) if self._is_preview else step_look(step, None)
        return step_look(
            step, choices.is_ticked(step), own_prompt=step.id in choices.prompts, model=choices.model_label(step)
        )

    def _steps_of(self, subject: int | Section) -> list[StepView]:
        return [
            self._steps[position] for position in (subject.positions if isinstance(subject, Section) else [subject])
        ]

    def _name_of(self, card: CardItem | None) -> object:
        """Return a key that finds the card again after a new layout."""
        if card is None:
            return None
        return card.subject.key if isinstance(card.subject, Section) else self._steps[card.subject].id

    def _room(self) -> int:
        """Measure the width for the layout.

        A scroll bar is always deducted, or its appearing would change the layout.
        """
        return self.width() - self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent) - 2 * _MARGIN - 2

    def _clear(self) -> None:
        self._current = None
        self.cards = []
        self._captions = []
        self._links = []
        self.scene().clear()

    def _go_to_top(self) -> None:
        self.zoom_to(1)
        self.centerOn(self.sceneRect().center().x(), 0)

    def _draw(self, selected: object, then: Callable[[], None] = lambda: None) -> None:
        steps = self._steps
        sections = self._sections
        room = self._room()
        subjects = visible_subjects(sections, set(self._unfolded))
        longest_title = width_for(map(self._look, subjects))
        self._laid_out_for = room

        def find_layout() -> Layout:
            return lay_out(nodes_of(steps, sections, subjects), room, longest_title)

        def show(layout: Layout) -> None:
            self._show_layout(layout, subjects, selected)
            then()

        async def show_later() -> None:
            show(await in_thread(find_layout))

        if self._laying_out is not None:
            self._laying_out.cancel()
        if len(subjects) <= _MOST_AT_ONCE:
            show(find_layout())
        else:
            self._laying_out = self._backend.start(show_later(), owner=self)

    def _show_layout(self, layout: Layout, subjects: Sequence[int | Section], selected: object) -> None:
        self._clear()
        self.cards = [CardItem(layout.cards[node], each, self._look(each)) for node, each in enumerate(subjects)]
        self._captions = [CaptionItem(box, self._sections[number]) for number, box in layout.captions.items()]
        self._links = [LinkItem(link) for link in layout.links]
        frames = [FrameItem(box) for box in layout.frames]
        for item in (*frames, *self._links, *self._captions, *self.cards):
            self.scene().addItem(item)
        boxes = [*layout.cards.values(), *layout.frames]
        lanes = (x for link in layout.links for x, _ in link.points)
        right = max([self._laid_out_for, *(box.x + box.width for box in boxes), *lanes])
        bottom = max((box.y + box.height for box in boxes), default=0)
        self.setSceneRect(QRectF(-_MARGIN, -_MARGIN, right + 2 * _MARGIN, bottom + 4 * _MARGIN))
        self._mark_critical_links()
        self.select(next((card for card in self.cards if self._name_of(card) == selected), None))
        self.folding_changed.emit()

    def _set_unfolded(self, keys: list[tuple[str, int]]) -> None:
        sizes = {section.key: len(section.positions) for section in self._sections}
        total = sum(map(sizes.__getitem__, keys))
        while total > _MOST_UNFOLDED:
            total -= sizes[keys.pop(0)]
        self._unfolded = keys

    def _toggle(self, section: Section, top: float, *, select: bool) -> None:
        """Fold or unfold a section, which keeps its place on the screen."""
        was_at = self.mapFromScene(0, top).y()
        unfolding = section.key not in self._unfolded
        others = [key for key in self._unfolded if key != section.key]
        self._set_unfolded([*others, section.key] if unfolding else others)
        name = self._steps[section.positions[0]].id if unfolding else section.key
        self._draw(name if select else self._name_of(self._current), then=lambda: self._pan_to(section, was_at))

    def _pan_to(self, section: Section, y: int) -> None:
        tops = [caption.area.top() for caption in self._captions if caption.section is section]
        tops += [card.area.top() for card in self.cards if card.subject is section]
        self.pan(QPoint(0, self.mapFromScene(0, tops[0]).y() - y))

    def _item_at(self, point: QPointF) -> CardItem | CaptionItem | None:
        boxes: list[CardItem | CaptionItem] = [*self.cards, *self._captions]
        return next((item for item in boxes if item.area.contains(point)), None)

    def _click(self, point: QPointF) -> None:
        item = self._item_at(point)
        if isinstance(item, CaptionItem):
            self._toggle(item.section, item.area.top(), select=False)
        elif item and self._choices and item.tick_area().adjusted(-5, -7, 8, 5).contains(point):
            self._flip_tick(item)
        elif item and isinstance(item.subject, Section):
            self._toggle(item.subject, item.area.top(), select=False)
        else:
            self.select(item)
            if step := self.selected_step():
                self.step_opened.emit(step)

    def _flip_tick(self, card: CardItem) -> None:
        if self._choices is None:
            return
        steps = self._steps_of(card.subject)
        ticking = card.look.tick != Qt.CheckState.Checked
        remaining = [step for step in steps if not step.done and not self._choices.is_ticked(step)]
        if ticking and not remaining and card.look.tick == Qt.CheckState.PartiallyChecked:
            ticking = False  # only finished steps are unticked, and a section's box does not run those again
        self.ticked.emit(remaining if ticking and remaining else steps, ticking)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        card = self._current
        if key in _ARROWS and self.cards and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._go_to(neighbour(self.cards, card, *_ARROWS[key]) if card else self._first_in_view())
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.cards:
            self._go_to(self.cards[0 if key == Qt.Key.Key_Home else -1])
        elif card is None or not self._act_on(card, key):
            super().keyPressEvent(event)

    def _act_on(self, card: CardItem, key: Qt.Key) -> bool:
        if key == Qt.Key.Key_Space:
            self._flip_tick(card)
        elif key == Qt.Key.Key_Escape:
            self.select(None)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(card.subject, Section):
                self._toggle(card.subject, card.area.top(), select=True)
            else:
                self.step_opened.emit(self._steps[card.subject])
        elif key == Qt.Key.Key_F2:
            self.prompt_requested.emit()
        elif key == Qt.Key.Key_W:
            self.new_edge_requested.emit()
        elif key == Qt.Key.Key_Delete:
            self.edge_removal_requested.emit()
        elif key == Qt.Key.Key_Backspace and isinstance(card.subject, int) and len(self._sections) > 1:
            section = next(section for section in self._sections if card.subject in section.positions)
            if not section.loose:
                self._toggle(section, card.area.top(), select=True)
        else:
            return False
        return True

    def _go_to(self, card: CardItem) -> None:
        self.select(card)
        self.ensureVisible(card.area, _MARGIN, 30)

    def _first_in_view(self) -> CardItem:
        top = self.mapToScene(0, 0).y()
        return min(self.cards, key=lambda card: (card.area.top() < top, card.area.top(), card.area.left()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._resized.start()

    def _fill_width(self) -> None:
        if self._laying_out is not None and not self._laying_out.done():
            self._resized.start()
        elif self._room() != self._laid_out_for:
            self._draw(self._name_of(self._current))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            point = self.mapToScene(event.pos())
            item = self._item_at(point) or next((link for link in self._links if link.is_near(point)), None)
            QToolTip.showText(event.globalPos(), formatting.tooltip(self._describe(item) if item else ""), self)
            return True
        return super().viewportEvent(event)
