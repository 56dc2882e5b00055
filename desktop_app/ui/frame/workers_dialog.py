"""A dialog that lists a cluster's machines, their load, and the subagents on each."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from desktop_app.client.views import MachineView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Label, column, row
from desktop_app.ui.widgets.row_list import ListRow, RowList

NO_WORKER = "No worker has joined, so each machine runs its own subagents. Start `retinue worker` on another machine."


class WorkersDialog(QDialog):
    def __init__(self, services: Services, parent: QWidget) -> None:
        super().__init__(parent)
        self._services = services
        self._shown: tuple[MachineView, ...] = ()
        self._agent_ids: list[str] = []
        self.machines = RowList("Machines", stacked=True)
        self.agents = RowList("Subagents", stacked=False)
        self.machines.currentRowChanged.connect(self._show_agents)
        self.agents.itemActivated.connect(self._open_agent)
        self._summary = Label(tone=Tone.MUTED, wrap=True)
        self._caption = ElidingLabel(look="strong")
        where = ElidingLabel(services.runs.overview.cluster or "", "small", Tone.MUTED, Qt.TextElideMode.ElideMiddle)
        heading = column(Label("Workers", "title"), where, spacing=2)
        buttons = row(None, Button("Close", self.reject))
        parts = heading, self._summary, self.machines, self._caption, self.agents, buttons
        box = column(*parts, spacing=10, margins=dialogs.MARGINS, on=self)
        box.setStretchFactor(self.machines, 3)
        box.setStretchFactor(self.agents, 2)
        self.setWindowTitle("Workers")
        self.resize(600, 560)
        services.runs.updated.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        overview = self._services.runs.overview
        load = f"{overview.running:,} of {formatting.counted(overview.limit, 'slot')} in use"
        self._summary.setText(f"{load}, and {overview.pending:,} pending. {'' if overview.workers else NO_WORKER}")
        if overview.machines != self._shown:
            chosen = self._chosen()
            self._shown = overview.machines
            names = [machine.name for machine in overview.machines]
            self.machines.show_rows([_row(machine) for machine in self._shown])
            self.machines.setCurrentRow(names.index(chosen.name) if chosen and chosen.name in names else 0)

    def _chosen(self) -> MachineView | None:
        place = self.machines.currentRow()
        return self._shown[place] if 0 <= place < len(self._shown) else None

    def _show_agents(self) -> None:
        machine = self._chosen()
        running = machine.running if machine else ()
        self._caption.setText(f"{'Running' if running else 'No subagent runs'} on {machine.name}" if machine else "")
        self._agent_ids = [agent.id for agent in running]
        self.agents.show_rows([ListRow(agent.name, agent.run_name, "merging" * agent.merging) for agent in running])

    def _open_agent(self) -> None:
        self._services.go_to.agent.emit(self._agent_ids[self.agents.currentRow()])
        self.accept()


def _row(machine: MachineView) -> ListRow:
    part = "Leaving" if machine.draining else "Worker" if machine.is_worker else "Its own runs only"
    facts = part, "this machine" * machine.is_this, f"version {machine.version}", "no sandbox" * (not machine.sandboxes)
    return ListRow(machine.name, formatting.dotted(*facts), f"{len(machine.running):,} running")
