"""A card with what the original, or one fork, has come to."""

from collections.abc import Callable

from desktop_app.client.forks.comparing import Result
from desktop_app.ui.core import marks
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import short_model_name
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, Label, Pill, row

_CHECKS = {True: "check passed", False: "check failed", None: ""}
_NARROWEST = 215


class ResultCard(Card):
    def __init__(self, result: Result, open_it: Callable[[], object], keep: Callable[[], object]) -> None:
        super().__init__()
        agent = result.agent
        mark = marks.of_agent(agent)
        icon = Icon()
        icon.show_mark(mark)
        standing = formatting.dotted(mark.word, _CHECKS[agent.check_passed], formatting.agent_time(agent))
        changes = "No files to show"
        if work := result.work:
            changes = f"{formatting.counted(work.files, 'file')}, +{work.added:,} −{work.removed:,}"
        outcome = Label(formatting.one_line(agent.result or agent.error or "", 110), "small", wrap=True)
        outcome.setToolTip(formatting.tooltip(formatting.shortened(agent.result or agent.error or "", 1500)))
        buttons = row(Button("Open", open_it, small=True), spacing=6)
        if result.can_keep:
            keeping = Button("Keep…", keep, small=True)
            keeping.setToolTip("Put this work in the step's place, in the original run")
            buttons.addWidget(keeping)
        buttons.addStretch()
        if result.is_kept:
            buttons.addWidget(Pill("Kept", Tone.ACCENT))
        self.body.setSpacing(3)
        self.body.addLayout(row(icon, ElidingLabel(result.name, "strong"), None, spacing=6))
        for facts in (short_model_name(result.model), standing, formatting.usage(agent.usage), changes):
            self.body.addWidget(ElidingLabel(facts, "small", Tone.MUTED))
        self.body.addWidget(outcome)
        self.body.addStretch()
        self.body.addLayout(buttons)
        self.setMinimumWidth(_NARROWEST)
        self.setAccessibleName(formatting.one_line(result.name))
