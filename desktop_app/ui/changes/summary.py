"""What a review is of: the branch, how it stands, its check, and the run's buttons."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from desktop_app.client.changes import review
from desktop_app.client.queries import reading
from desktop_app.client.views import AgentView, RunView, Status, WorkView
from desktop_app.common.threads import in_daemon_thread
from desktop_app.ui.changes.apply_buttons import ApplyButtons
from desktop_app.ui.changes.counts import line_counts
from desktop_app.ui.core import theme
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.shipping.actions import ShipButton, browse
from desktop_app.ui.text import formatting, verification
from desktop_app.ui.widgets import (
    Button,
    Choice,
    ElidingLabel,
    Icon,
    IconButton,
    Label,
    OutputView,
    Pill,
    column,
    row,
    show_menu,
)


class Summary(QWidget):
    copied = Signal(str)  # a sentence that says what

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._backend = services.backend
        self._run_id = self._branch = ""
        self._folder: Path | None = None
        self._title = ElidingLabel(look="title")
        self._name = ElidingLabel(look="small", tone=Tone.MUTED, elide=Qt.TextElideMode.ElideMiddle)
        self._state = Pill()
        self._open = IconButton("folder", "Open folder", self._open_folder)
        self._icon = Icon("branch", size=12)
        self._copy_button = IconButton("copy", "Copy branch name", self._copy)
        tools = row(self._copy_button, self._open, spacing=0)
        self._kept = Label(look="small", tone=Tone.WARNING, wrap=True)
        self.apply_buttons = ApplyButtons(services)
        self.menu_groups: Callable[[], Sequence[Sequence[Choice]]] = list
        self._more = Button("More", self.show_more, icon="more")
        self.apply_buttons.busy.connect(self._more.setDisabled)
        self._ship = ShipButton(services)
        self._whole_run = Button("The whole run", lambda: services.go_to.changes.emit(self._run_id))
        self._files = Label(look="small", tone=Tone.MUTED)
        self._check_icon = Icon(size=12)
        self._check = ElidingLabel(look="small")
        self._toggle = Button("Show output", self._toggle_output, "link", small=True)
        self._output = OutputView("The check's output", most_lines=8)
        self._output.hide()
        self._address: str | None = None
        self._request = Button("Pull request", lambda: browse(services, self._address or ""), "link", small=True)
        top = row(self._title, self._state, self._request, None)
        branch = row(self._icon, self._name, tools, spacing=4)
        below = row(branch, 4, self._files, 6, self._check_icon, self._check, self._toggle, None, spacing=5)
        self._facts = QWidget()
        column(top, below, spacing=0, on=self._facts)
        line = row(self._facts, self._ship, self.apply_buttons, self._whole_run, self._more, spacing=6)
        line.setStretch(0, 1)
        column(line, self._kept, self._output, on=self)

    def show_work(self, agent: AgentView, run: RunView, work: WorkView, *, is_whole: bool) -> None:
        self._title.setText(formatting.one_line(agent.name))
        self._run_id = run.id
        self._branch = work.branch or run.branch or ""
        self._folder = work.folder or (run.workspace if work.applied else None)
        self._facts.setVisible(not work.discarded)
        self._icon.show_icon("folder" if work.in_place else "branch", Tone.MUTED)
        self._name.setText(formatting.short_path(run.workspace) if work.in_place else self._branch)
        self._copy_button.setVisible(not work.in_place)
        self._kept.show_text(_kept_elsewhere(work))
        self._state.show_state(*_state(agent, work))
        self._state.setVisible(bool(work.files))
        self._open.setEnabled(self._folder is not None)
        self._open.setToolTip(formatting.tooltip(f"Open {self._folder}" if self._folder else "No folder holds it now"))
        self.apply_buttons.setVisible(is_whole)
        self.apply_buttons.show_work(run, work)
        self._ship.offer(run.id if is_whole and work.files and not work.in_place else None)
        self._address = reading.pull_request_of(run.id) if is_whole else None
        self._request.setVisible(self._address is not None)
        self._request.setToolTip(formatting.tooltip(f"Open {self._address}"))
        self._whole_run.setVisible(not is_whole)
        self._files.setText(
            formatting.dotted(
                formatting.counted(len({file.path for file in work.files}), "file"), " ".join(line_counts(work.files))
            )
        )
        self._show_check(agent, work)
        self._more.setVisible(not work.discarded)

    def focus_actions(self) -> None:
        buttons = [*self.apply_buttons.findChildren(QPushButton), self._whole_run, self._more]
        if usable := [button for button in buttons if button.isVisible() and button.isEnabled()]:
            usable[0].setFocus(Qt.FocusReason.ShortcutFocusReason)

    def show_more(self) -> None:
        of_run = self.apply_buttons.menu_groups() if self.apply_buttons.isVisible() else []
        below = self._more.mapToGlobal(self._more.rect().bottomLeft())
        show_menu(self, below, *self.menu_groups(), *of_run)

    def _show_check(self, agent: AgentView, work: WorkView) -> None:
        status = Status.COMPLETED if work.check_passed else Status.FAILED
        if work.check_passed and verification.check_doubts(agent):
            status = Status.BLOCKED
        self._check_icon.setVisible(work.check_passed is not None)
        self._check_icon.show_icon(status, theme.STATUS_TONES[status])
        self._check.setText(
            formatting.capitalized(verification.check_result(agent, work.check_passed) or "not checked")
        )
        self._check.set_tone(Tone.MUTED if work.check_passed is None else theme.STATUS_TONES[status])
        self._toggle.setVisible(bool(work.check_output))
        self._output.show_output(work.check_output or "")
        if not work.check_output and not self._output.isHidden():
            self._toggle_output()

    def _toggle_output(self) -> None:
        self._output.setVisible(self._output.isHidden())
        self._toggle.setText("Show output" if self._output.isHidden() else "Hide output")

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._branch)
        self.copied.emit(f"Copied {self._branch}.")

    def _open_folder(self) -> None:
        if self._folder is not None:
            self._backend.start(self._show_in_file_manager(self._folder))

    async def _show_in_file_manager(self, folder: Path) -> None:
        from desktop_app.client.shipping import trying

        await self._backend.write(review.note_opened, self._run_id, folder)
        await in_daemon_thread(trying.open_folder, folder)


def _kept_elsewhere(work: WorkView) -> str | None:
    sentences = [f"Edits of yours could not join this branch, and are on {name}." for name in work.set_aside]
    if work.rescued:
        sentences.append(f"Files that no commit could hold are in {work.rescued}.")
    return " ".join(sentences) or None


def _state(agent: AgentView, work: WorkView) -> tuple[str, Tone]:
    if work.in_place:
        return "In your files", Tone.SUCCESS
    if agent.parent_id is None:
        some = f"{work.unapplied:,} not applied" if 0 < work.unapplied < len(work.files) else "Not applied"
        return ("Applied", Tone.SUCCESS) if work.applied else (some, Tone.ACCENT)
    if agent.merging:
        return "Verifying" if agent.verification.is_under_way else "Merging", Tone.ACCENT
    return ("Merged", Tone.SUCCESS) if work.merged else ("Not merged", Tone.WARNING)
