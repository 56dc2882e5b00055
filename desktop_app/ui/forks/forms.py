"""The dialogs that start forks. Each stays open, with what was typed, until its forks exist."""

import contextlib
from collections.abc import Sequence

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QDialog, QPlainTextEdit, QWidget

from desktop_app.client.forks import forking
from desktop_app.client.runs import models
from desktop_app.client.views import AgentView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import full_model_name, short_model_name
from desktop_app.ui.widgets import Button, Label, column, row
from desktop_app.ui.widgets.notes import Note

_TRIES = 3


class _Form(QDialog):
    def __init__(self, services: Services, agent: AgentView, parent: QWidget) -> None:
        super().__init__(parent)
        self._services = services
        self._agent = agent
        self._runs_model = services.runs.by_id[agent.run_id].model
        self._model = agent.model or self._runs_model
        self._model_boxes: list[QComboBox] = []
        self._failure = Note(Tone.DANGER)

    async def _start(self) -> list[str]:
        """Start the forks, and return their runs' IDs."""
        raise NotImplementedError

    def _lay_out(self, title: str, hint: str, fields: Sequence[QWidget], action: str) -> None:
        backend = self._services.backend
        self._go = Button(action, lambda: backend.start(self._submit(), owner=self), "primary")
        self._go.setDefault(True)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self._go.click)
        heading = Label(title, "title", wrap=True), Label(hint, tone=Tone.MUTED, wrap=True)
        buttons = row(None, Button("Cancel", self.reject), self._go)
        column(*heading, *fields, self._failure, 6, buttons, spacing=10, margins=dialogs.MARGINS, on=self)
        self.setWindowTitle("Retinue")
        self.setAccessibleName(title)
        self.setMinimumWidth(520)
        fields[0].setFocus()
        dialogs.fit(self)
        backend.start(self._offer_listed_models(), owner=self)

    def _model_box(self, name: str, chosen: str | None = None) -> QComboBox:
        box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        box.setAccessibleName(name)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        used = [self._model, *(run.model for run in self._services.runs.by_id.values())]
        box.addItems([short_model_name(model) for model in dict.fromkeys(used) if model])
        box.setEditText(short_model_name(chosen))
        if field := box.lineEdit():
            field.setPlaceholderText(name)
            field.setAccessibleName(name)
        self._model_boxes.append(box)
        return box

    def _chosen_models(self) -> list[str]:
        typed = [box.currentText() for box in self._model_boxes]
        own = short_model_name(self._model)
        named = (self._model if name == own else full_model_name(name, self._runs_model) for name in typed)
        return [model for model in named if model]

    async def _offer_listed_models(self) -> None:
        """Add the models that the run's server lists. One that lists none leaves the names to be typed."""
        settings = models.settings_of(self._agent.run_id)
        with contextlib.suppress(RetinueError):
            names = await in_thread(models.listed, settings, settings.route(self._runs_model))
            for box in self._model_boxes:
                typed = box.currentText()
                box.addItems([name for name in names if box.findText(name) < 0])
                if box.currentText() != typed:
                    box.setEditText(typed)

    async def _submit(self) -> None:
        self._go.setEnabled(False)
        try:
            run_ids = await self._start()
        except RetinueError as error:
            self._failure.say(str(error))
            self._go.setEnabled(True)
            dialogs.fit(self)
        else:
            self.accept()
            self._services.go_to.agent.emit(forking.forked_agent_id(run_ids[0]))


class ForkForm(_Form):
    def __init__(self, services: Services, agent: AgentView, reply: int | None, parent: QWidget) -> None:
        super().__init__(services, agent, parent)
        self._reply = reply
        self._text = QPlainTextEdit(placeholderText="What should it do from here?", tabChangesFocus=True)
        self._text.setAccessibleName("Message to the fork")
        self._text.setFixedHeight(120)
        moment = f"reply {reply}" if reply else "its last reply"
        title = f"Fork “{formatting.one_line(agent.name, 50)}” after {moment}"
        hint = "A new run starts with the history and the files of that moment. The original stays as it is."
        self._lay_out(title, hint, [self._text, self._model_box("Model", self._model)], "Fork")

    async def _start(self) -> list[str]:
        backend = self._services.backend
        model = next((model for model in self._chosen_models() if model != self._model), None)
        text = self._text.toPlainText()
        return [await backend.run_git(forking.fork, backend.session, self._agent.id, text, self._reply, model=model)]


class TryForm(_Form):
    def __init__(self, services: Services, step: AgentView, parent: QWidget) -> None:
        super().__init__(services, step, parent)
        boxes = [self._model_box(f"Model {number}") for number in range(1, _TRIES + 1)]
        hint = (
            "Each model does the step in a fork, from the files that the step started with, and under a budget of "
            "its own. This run stays as it is until you compare them and keep one."
        )
        self._lay_out(f"Try “{formatting.one_line(step.name, 50)}” on other models", hint, boxes, "Try")

    async def _start(self) -> list[str]:
        backend = self._services.backend
        return await backend.run_git(forking.try_on, backend.session, self._agent.id, self._chosen_models())
