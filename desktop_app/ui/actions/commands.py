"""What a person can do to an agent or a run, from any button or menu."""

from collections.abc import Callable
from typing import Any, ParamSpec

from PySide6.QtWidgets import QWidget

from desktop_app.client.queries import reading
from desktop_app.client.runs import holding, steering
from desktop_app.client.views import AgentView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.run_cache import RunCache
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import full_model_name

_Arguments = ParamSpec("_Arguments")


class Commands:
    def __init__(self, backend: Backend, runs: RunCache, window: QWidget, notify: Callable[[str], None]) -> None:
        self._backend = backend
        self._runs = runs
        self.window = window
        self._notify = notify

    def submit(
        self, command: Callable[_Arguments, Any], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> None:
        self._backend.start(self._backend.write(command, *args, **kwargs))

    def can_pause(self, run_id: str) -> bool:
        run = self._runs.by_id.get(run_id)
        return run is not None and not run.finished and run.pause is None and not self._runs.is_unstarted(run_id)

    def cancel(self, agent_id: str) -> None:
        self.submit(steering.cancel, agent_id)

    def pause(self, run_id: str) -> None:
        self.submit(steering.pause, run_id)

    def resume(self, run_id: str) -> None:
        self.submit(steering.resume, self._backend.session, run_id)

    def retry(self, agent_id: str) -> None:
        self.submit(steering.retry, self._backend.session, agent_id)

    def mark_done(self, agent_id: str) -> None:
        self.submit(steering.mark_done, self._backend.session, agent_id)

    def accept(self, agent_id: str) -> None:
        self.submit(steering.accept, self._backend.session, agent_id)

    def skip(self, agent_id: str) -> None:
        self.submit(steering.skip, self._backend.session, agent_id)

    def hold(self, agent_id: str) -> None:
        self.submit(holding.hold, agent_id)

    def release(self, agent_id: str) -> None:
        self.submit(holding.release, self._backend.session, agent_id)

    async def send_back(self, agent: AgentView) -> None:
        """Ask for a message, which starts as what was found, and send it to a settled agent."""
        found = [*agent.verification.findings, *(signal.text for signal in agent.verification.signals)]
        draft = "\n- ".join(["Mend this, without weakening a test or the check:", *found]) if found else ""
        title = f"Send back {formatting.one_line(agent.name, 60)}"
        hint = "The agent takes this as a new turn, with its history and its files."
        text = await dialogs.ask_text(self.window, title, hint, "Send back", value=draft)
        if text is not None:
            await self._backend.write(steering.send, self._backend.session, agent.id, text)

    def export(self, agent_id: str) -> None:
        self._backend.start(self._export(agent_id))

    async def retry_on_another_model(self, agent_id: str) -> None:
        hint = "The agent starts afresh, on this model at the run's server."
        name = await dialogs.ask_line(self.window, "Retry on another model", hint, "Retry", placeholder="Model name")
        if name is not None:
            model = full_model_name(name, reading.run(self._backend.session, reading.run_id_of(agent_id)).model)
            await self._backend.write(steering.retry, self._backend.session, agent_id, model)

    async def stop_all(self) -> None:
        unfinished = self._runs.own()
        title = f"Stop {formatting.counted(len(unfinished), 'conversation')}?"
        text = "Every agent that has not settled is cancelled. Settled results are kept."
        if unfinished and await dialogs.confirm(self.window, title, text, "Stop all", danger=True):
            for run in self._runs.own():
                self.cancel(run.id)

    async def _export(self, agent_id: str) -> None:
        from desktop_app.ui.actions.export import export_run

        if path := await export_run(self.window, self._backend, agent_id):
            self._notify(f"Exported to {formatting.short_path(path)}.")
