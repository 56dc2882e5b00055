"""Cards for a host, a path or a login that the sandbox refused."""

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QBoxLayout

from desktop_app.client.runs import access
from desktop_app.client.runs.access import AccessKind, AccessView
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.inbox.decision_card import DecisionCard
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Icon, Label, PlainText, row

_WHAT = {
    AccessKind.HOST: "was refused a host",
    AccessKind.PATH: "looked for a hidden path",
    AccessKind.LOGINS: "may need your login",
}


class AccessCard(DecisionCard):
    """Offers to allow what the sandbox refused. The agent has been told, and does not wait for an answer."""

    def __init__(self, services: Services, refusal: AccessView) -> None:
        super().__init__(services.backend)
        self._refusal = refusal
        others = f" and {len(refusal.by) - 1:,} more" if len(refusal.by) > 1 else ""
        name = ElidingLabel(formatting.one_line(refusal.by[0], 60) + others, "strong")
        self.setAccessibleName(f"{name.text()} {_WHAT[refusal.kind]}")
        self.body.addLayout(row(Icon("blocked", Tone.WARNING), name, ElidingLabel(_WHAT[refusal.kind]), None))
        describe(self.body, refusal)
        lasting = f"Allow for {formatting.one_line(refusal.program, 30) if refusal.program else 'this workspace'}"
        buttons = (
            Button("Allow for this run", lambda: self._allow(always=False), "primary"),
            Button(lasting, lambda: self._allow(always=True)),
            Button("Dismiss", lambda: self._decide(access.dismiss)),
        )
        self.body.addLayout(row(*buttons, None))

    def _allow(self, *, always: bool) -> None:
        self._decide(functools.partial(access.allow, self._backend.session, always=always))

    def _decide(self, command: Callable[[str, AccessKind, str], object]) -> None:
        refusal = self._refusal
        self.submit(functools.partial(command, refusal.run_id, refusal.kind, refusal.subject))


def describe(body: QBoxLayout, refusal: AccessView) -> None:
    """Add what would be allowed to a card, and what that would mean."""
    subject = refusal.subject
    if refusal.kind == AccessKind.LOGINS:
        subject = refusal.detail
        meaning = "If you allow it, code that agents wrote can read all your package managers' logins."
    elif refusal.kind == AccessKind.PATH:
        subject = formatting.short_path(Path(subject))
        meaning = "If you allow it, commands can read it, and what they print goes to the model."
        if refusal.detail != refusal.subject:
            wanted = formatting.short_path(Path(refusal.detail))
            meaning = f"It wanted {wanted}. If you allow it, commands can read this whole folder."
    elif refusal.local:
        named = "It is" if refusal.detail == subject else f"{refusal.detail} leads there. It is"
        meaning = f"{named} on this machine or its local network. Allowing it opens that port alone."
    else:
        meaning = "If you allow it, commands can download from it, and send it anything that they can read."
    body.addWidget(PlainText(formatting.revealed(subject), mono=True))
    body.addWidget(Label(formatting.revealed(meaning), "small", Tone.MUTED, wrap=True))
