"""Asks before an undo or a redo, carries it out, and says what came of it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from desktop_app.client.changes.diffs import FileDiff, Hunk
from desktop_app.client.queries.taken import TakenView
from desktop_app.client.undo import dropping, redoing, undoing
from desktop_app.client.undo.history import ConflictError
from desktop_app.client.undo.redoing import RedoView
from desktop_app.client.views import AgentView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import full_model_name, short_model_name
from desktop_app.ui.widgets import Label, column, restyle

_WIDTH = 520
_MOST_LINES = 5  # of a list, past which it scrolls


class Flows:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._backend = services.backend
        self._window = services.commands.window

    async def undo(self, step: AgentView) -> None:
        name = formatting.one_line(step.name, 60)
        async with self._explaining(f"{name} cannot be undone"):
            view = await self._backend.run_git(undoing.preview, step.id)
            text = "Its work comes off the run's branch, and the step is open again. You can put it back."
            field = _stacked(_lists(view.sections()))
            if await dialogs.open(
                dialogs.Prompt(self._window, f"Undo {name}?", text, [("Undo", "primary")], field=field)
            ):
                await self._backend.run_git(undoing.undo, step.id)
                self._services.go_to.notice.emit(f"Undid {name}.")

    async def redo(self, step: AgentView) -> None:
        name = formatting.one_line(step.name, 60)
        run = self._services.runs.by_id[step.run_id]
        async with self._explaining(f"{name} cannot be redone"):
            view = await self._backend.run_git(redoing.preview, step.id)
            form = RedoForm(view, short_model_name(step.model or run.model))
            start = "with its earlier work in its files" if view.is_on_top else "from the branch without its work"
            text = f"It starts afresh{' with its new words' * step.is_reworded}, {start}."
            if await dialogs.open(
                dialogs.Prompt(self._window, f"Redo {name}?", text, [("Redo", "primary")], field=form)
            ):
                words = form.words.toPlainText()
                model = full_model_name(form.model.text(), run.model)
                await self._backend.run_git(redoing.redo, self._backend.session, step.id, words, model, shown=view)

    async def drop(self, agent_id: str, file: FileDiff, hunk: Hunk | None) -> None:
        what = f"{'a hunk of' if hunk else 'the changes to'} {formatting.one_line(file.path, 60)}"
        async with self._explaining("This cannot be dropped"):
            await self._backend.run_git(dropping.drop, agent_id, file, hunk)
            self._services.go_to.notice.emit(f"Dropped {what}. The More menu can put it back.")

    async def put_back(self, run_id: str, taken: TakenView) -> None:
        async with self._explaining("This cannot be put back"):
            await self._backend.run_git(undoing.put_back, run_id, taken.id)
            self._services.go_to.notice.emit(f"Put back {formatting.one_line(taken.what, 80)}.")

    @asynccontextmanager
    async def _explaining(self, title: str) -> AsyncIterator[None]:
        try:
            yield
        except ConflictError as error:
            await dialogs.tell(self._window, title, str(error))


class RedoForm(QWidget):
    """New words and another model for a step, and what becomes of the steps after it."""

    def __init__(self, view: RedoView, model: str) -> None:
        super().__init__()
        self.words = QPlainTextEdit(tabChangesFocus=True, placeholderText="What should it do differently? (optional)")
        self.words.setAccessibleName("New words")
        self.words.setFixedHeight(_height(self.words, 4))
        self.model = QLineEdit(placeholderText=f"Another model than {model} (optional)")
        self.model.setAccessibleName("Model")
        self.setMinimumWidth(_WIDTH)
        self.setFocusProxy(self.words)
        column(self.words, self.model, *_lists(view.sections()), spacing=8, on=self)


def _lists(sections: Sequence[tuple[str, Sequence[str]]]) -> list[QWidget]:
    widgets: list[QWidget] = []
    for heading, names in sections:
        widgets.append(Label(heading, wrap=True))
        if names:
            listing = QPlainTextEdit("\n".join(map(formatting.one_line, names)), readOnly=True, tabChangesFocus=True)
            listing.setAccessibleName(heading)
            restyle(listing, look="listing")
            listing.setFixedHeight(_height(listing, min(len(names), _MOST_LINES)))
            widgets.append(listing)
    return widgets


def _stacked(widgets: Sequence[QWidget]) -> QWidget:
    holder = QWidget()
    holder.setMinimumWidth(_WIDTH)
    column(*widgets, spacing=8, on=holder)
    return holder


def _height(field: QPlainTextEdit, lines: int) -> int:
    field.ensurePolished()
    margins = field.contentsMargins()
    edges = margins.top() + margins.bottom() + 2 * field.document().documentMargin()
    return round(lines * (field.fontMetrics().lineSpacing() + 1) + edges + 2)
