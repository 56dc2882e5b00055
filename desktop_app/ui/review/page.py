"""The review of a run's changes, as a whole or step by step. It fills the window."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.changes import comments
from desktop_app.client.changes.comments import Place
from desktop_app.client.changes.diffs import FileDiff, Hunk
from desktop_app.client.changes.reviewing import ReviewedFile
from desktop_app.client.views import AgentView, WorkView
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.core.window_state import WindowState
from desktop_app.ui.review import actions, listing
from desktop_app.ui.review.comparison import Comparison
from desktop_app.ui.review.controls import ANSWER, StepPicker, toggle
from desktop_app.ui.review.diff.section import Shown
from desktop_app.ui.review.head import Head
from desktop_app.ui.review.reader import ReviewReader
from desktop_app.ui.review.threads import Threads
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Choice, Label, column

if TYPE_CHECKING:
    from desktop_app.ui.evidence.tab import EvidenceTab

_EVIDENCE_SHARE = 0.28


class ReviewPage(QWidget):
    left = Signal()

    def __init__(self, services: Services, state: WindowState) -> None:
        super().__init__()
        self._services = services
        self._run_id = ""
        self._answer: Sequence[FileDiff] | None = None  # the change that answered a comment, while that is shown
        self._wants_evidence = {True: False, False: True}  # for the whole run, and for a step
        self.reader = ReviewReader(services.backend, self)
        self.head = Head(services)
        self.comparison = Comparison(services, self)
        self.diff = self.comparison.diff
        self._threads = Threads(services, self.diff)
        self._picker = StepPicker()
        self._progress = Label(look="small", tone=Tone.MUTED)
        self._only_new = toggle("Since I last looked", "Only what you have not marked as viewed · L")
        self._with_evidence = toggle("Evidence", "The step's evidence, or the run's report · I")
        self._send_button = Button("", self._send, "primary", small=True)
        self._send_button.setToolTip("Send them to the agents that wrote the lines · Ctrl+Enter")
        self.comparison.bar_start.addWidget(self._picker)
        for each in (self._send_button, self._progress, self._only_new, self._with_evidence):
            self.comparison.bar_end.addWidget(each)
        column(self.head, self.comparison, spacing=0, on=self).setStretchFactor(self.comparison, 1)
        self.setFocusProxy(self.comparison)
        self.comparison.set_side_by_side(state.side_by_side)
        self.comparison.side_by_side_chosen.connect(functools.partial(setattr, state, "side_by_side"))
        self._connect()
        self._add_keys()

    @property
    def work(self) -> WorkView | None:
        return self.reader.review.work if self.reader.review else None

    @functools.cached_property
    def evidence(self) -> "EvidenceTab":
        from desktop_app.ui.evidence.tab import EvidenceTab

        evidence = EvidenceTab(self._services, with_files=False)
        evidence.setViewportMargins(14, 0, 0, 0)
        evidence.setMinimumWidth(240)
        panes = self.comparison.panes
        tree = panes.sizes()[0] if self.isVisible() else 0
        panes.addWidget(evidence)
        width = round(self.window().width() * _EVIDENCE_SHARE)
        tree = min(tree or width, round(self.window().width() * 0.19))
        panes.setSizes([tree, self.window().width() - tree - width, width])
        return evidence

    def show_agent(self, agent: AgentView, known: WorkView | None = None) -> None:
        """Show an agent's changes; a root's are the whole run's. `known` is the latest look at them, if any."""
        if agent.run_id != self._run_id:
            self._run_id = agent.run_id
            self._only_new.setChecked(False)
            self.head.start_afresh(agent.run_id)
        if agent.id != self.reader.agent_id or self._answer is not None:
            self.comparison.start_afresh()
        self._answer = None
        if agent.id == self.reader.agent_id:
            self.reader.refresh()
        else:
            self.reader.follow(agent.id, known)
        self._fill()
        self.setFocus()

    def keep_comments(self) -> None:
        self._threads.keep_all()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self.isVisible():
            self.reader.refresh()  # nothing tells of a commit or an edit that a person makes
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self._answer is not None:
            self._pick(self.reader.agent_id)
        else:
            self.left.emit()

    def _connect(self) -> None:
        self._services.runs.updated.connect(self._follow_run)
        for signal in (self.reader.loaded, self._threads.insets_changed, self._only_new.toggled):
            signal.connect(lambda: self._fill())
        self._with_evidence.clicked.connect(self._choose_evidence)
        self._picker.picked.connect(self._pick)
        self._threads.stored.connect(self.reader.refresh_marks)
        self._threads.change_wanted.connect(self._show_answer)
        self.head.back_wanted.connect(self.left)
        self.head.decided.connect(self.reader.refresh)
        self.diff.comment_wanted.connect(self._begin_comment)
        self.diff.viewed_toggled.connect(self._toggle_viewed)
        self.head.summary.menu_groups = self._menu_groups
        self.diff.more_choices = self._choices

    def _add_keys(self) -> None:
        diff = self.diff
        add = self.comparison.keys.add
        add("Mark as viewed, and go on", {"V": self._view_and_go_on}, "viewed")
        add("Since I last looked", {"L": self._only_new.click})
        add("Comment", {"C": diff.comment}, "comment")
        add("Comment, or open this row", {"Return": None})
        add(
            "Next, previous thread", {"Shift+N": lambda: diff.next_comment(1), "Shift+P": lambda: diff.next_comment(-1)}
        )
        add("Send the comments", {"Ctrl+Return": self._send}, "send")
        add(
            "Next, previous step", {".": lambda: self._picker.move_by(1), ",": lambda: self._picker.move_by(-1)}, "step"
        )
        add("Evidence or report", {"I": self._with_evidence.click})
        # What leads to a change in files takes Ctrl, so that a sentence typed outside a comment's box changes none.
        summary = self.head.summary
        add("Go to Apply, open More", {"Ctrl+Shift+A": summary.focus_actions, "Ctrl+Shift+M": summary.show_more})
        add("Back", {"Esc": None}, "back")

    def _fill(self) -> None:
        agents = self._services.runs.agents(self._run_id)
        agent = agents.get(self.reader.agent_id)
        if agent is None:
            return
        run = self._services.runs.by_id[self._run_id]
        review = self.reader.review
        is_root = agent.id == run.id
        self.head.show_review(agent, run, review, is_whole=is_root and self._answer is None)
        steps = [each for each in agents.values() if each is agent or (run.branch and _may_have_work(each))]
        current = agent.id if self._answer is None else ANSWER
        self._picker.show_steps(run.id, [step for step in steps if step.id != run.id], current)
        self._progress.show_text(listing.progress(review) if self._answer is None else None)
        unsent = review.unsent if review else 0
        self._send_button.setText(f"Send {formatting.counted(unsent, 'comment')}")
        self._send_button.setVisible(unsent > 0)
        self._show_evidence(agent)
        self.diff.takes_comments = self._answer is None
        if self._answer is not None:
            self.comparison.show_files(agent.id, [Shown(file) for file in self._answer])
        elif review is None:
            self.comparison.show_files(agent.id, (), why_empty=self.reader.error or "Reading the changes…")
        else:
            files = list(listing.shown_files(review, only_new=self._only_new.isChecked()))
            insets = self._threads.insets(review, [shown.file for shown in files])
            self.comparison.show_files(agent.id, files, insets, why_empty=listing.why_empty(review, agent))

    def _show_evidence(self, agent: AgentView) -> None:
        is_root = agent.parent_id is None
        has_any = not is_root or bool(agent.children)
        wanted = has_any and self._wants_evidence[is_root]
        self._with_evidence.setText("Report" if is_root else "Evidence")
        self._with_evidence.setVisible(has_any)
        self._with_evidence.setChecked(wanted)
        if wanted:
            self.evidence.show_agent(agent)
        if wanted or "evidence" in vars(self):
            self.evidence.setVisible(wanted)
            self.comparison.make_room()

    def _choose_evidence(self, wanted: bool) -> None:
        self._wants_evidence[self.reader.agent_id == self._run_id] = wanted
        self._fill()

    def _follow_run(self, run_ids: set[str]) -> None:
        if self._run_id in run_ids and self.isVisible():
            self.reader.refresh_soon()

    def _pick(self, agent_id: str) -> None:
        if agent := self._services.runs.agents(self._run_id).get(agent_id):
            self.show_agent(agent)

    def _show_answer(self, files: Sequence[FileDiff]) -> None:
        self.setFocus()
        self.comparison.start_afresh()
        self._answer = files
        self._fill()

    def _reviewed(self, file: FileDiff) -> ReviewedFile | None:
        files = self.reader.review.files if self.reader.review and self._answer is None else ()
        return next((each for each in files if file in (each.diff, each.since)), None)

    def _begin_comment(self, file: FileDiff, place: Place) -> None:
        if self.reader.review and (reviewed := self._reviewed(file)):
            self._threads.begin(self.reader.review, reviewed.listed, file, place)

    def _toggle_viewed(self, file: FileDiff) -> None:
        if reviewed := self._reviewed(file):
            files = [section.file for section in self.diff.sections]
            is_at_top = next(self.diff.in_sight())[0].file == file
            self.reader.mark_viewed(reviewed.diff, not reviewed.is_viewed)
            place = min(files.index(file), len(self.diff.sections) - 1)
            if is_at_top and place >= 0:  # or the files after it would be scrolled past
                self.diff.go_to_file(self.diff.sections[place].file)

    def _view_and_go_on(self) -> None:
        if (spot := self.diff.here()) and (reviewed := self._reviewed(spot.section.file)):
            place = self.diff.sections.index(spot.section)
            self._toggle_viewed(spot.section.file)
            onward = self.diff.sections[place:] + self.diff.sections[:place]
            if not reviewed.is_viewed and (unviewed := [each for each in onward if not each.shown.is_viewed]):
                self.diff.go_to_file(unviewed[0].file)

    def _menu_groups(self) -> list[list[Choice]]:
        review = self.reader.review
        agent = self._services.runs.agents(self._run_id).get(self.reader.agent_id)
        if review is None or agent is None:
            return []
        if agent.id == self._run_id:
            return actions.for_run(self._services, review)
        return actions.for_step(self._services, review, agent)

    def _choices(self, file: FileDiff, hunk: Hunk | None) -> list[list[Choice]]:
        review = self.reader.review
        if review is None or self._answer is not None:
            return []
        of_hunk = actions.for_hunk(self._services, review, file, hunk) if hunk else []
        return [of_hunk, actions.for_file(self._services, review, file)]

    def _send(self) -> None:
        self.setFocus()
        self._services.backend.start(self._deliver(self._run_id), owner=self)

    async def _deliver(self, run_id: str) -> None:
        backend = self._services.backend
        if sent := await backend.run_git(comments.send, backend.session, run_id):
            whom = formatting.one_line(next(iter(sent)), 60) if len(sent) == 1 else f"{len(sent)} agents"
            self._services.go_to.notice.emit(f"Sent {formatting.counted(sum(sent.values()), 'comment')} to {whom}.")
            self.reader.refresh_marks()


def _may_have_work(agent: AgentView) -> bool:
    return agent.writes and not agent.is_hidden and (agent.started_at is not None or agent.turn > 1)
