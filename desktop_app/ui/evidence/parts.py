"""The pieces that a step's evidence and a run's report share."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QLayout, QWidget

from desktop_app.ui.actions import agent_actions
from desktop_app.ui.core.marks import Mark
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, Choice, Icon, Label, PlainText, column, row

_MOST_LINES = 20
_LINE_LENGTH = 2000
_HINTS = {
    agent_actions.ACCEPT: "Merge this work as it is, as unverified. The steps that were skipped for it then run.",
    agent_actions.SEND_BACK: "Tell the agent what to mend",
    agent_actions.SKIP: "Run the steps behind it without this work. The step stays open in the plan.",
}


class FindingCard(Card):
    """A mark and a heading, what was found as plain text, and what a person can do about it."""

    def __init__(
        self, mark: Mark, heading: str, found: Sequence[str], choices: Sequence[Choice], links: Sequence[Choice] = ()
    ) -> None:
        super().__init__(mark.tone if mark.tone in (Tone.DANGER, Tone.WARNING) else Tone.TEXT)
        self.setAccessibleName(formatting.one_line(heading))
        self.body.setSpacing(6)
        title = Label(formatting.one_line(heading), "strong", wrap=True)  # its last words are the verdict
        head = row(marked(mark), title, *map(link, links))
        head.setStretchFactor(title, 1)
        self.body.addLayout(head)
        if any(found):
            self.body.addLayout(listed(found))
        if choices:
            self.body.addLayout(row(*map(_button, choices), None, spacing=6, margins=(0, 2, 0, 0)))


def marked(mark: Mark) -> Icon:
    icon = Icon()
    icon.show_mark(mark)
    return icon


def listed(lines: Iterable[str]) -> QLayout:
    """Lay out sentences as plain text, with bullets if there are several."""
    texts = [formatting.shortened(line.strip(), _LINE_LENGTH) for line in lines if line.strip()]
    if len(texts) > _MOST_LINES:
        texts[_MOST_LINES:] = [f"and {len(texts) - _MOST_LINES:,} more"]
    if len(texts) == 1:
        return column(PlainText(texts[0]))
    return column(*(row(column(Label("•"), None), PlainText(text), spacing=6) for text in texts), spacing=3)


def section(title: str, *parts: QWidget | QLayout) -> QLayout:
    return column(Label(title.upper(), "section", Tone.MUTED), *parts, spacing=4, margins=(2, 6, 0, 0))


def link(choice: Choice) -> Button:
    return Button(*choice, "link", small=True)


def _button(choice: Choice) -> Button:
    button = Button(*choice, small=True)
    button.setToolTip(_HINTS.get(choice[0], ""))
    return button
