"""The launch card's line on the order of a plan's steps, with the offer to have a better one proposed."""

import asyncio

from PySide6.QtWidgets import QWidget

from desktop_app.client.plans import order_views
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.plans import PlanError
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.text import order as wording
from desktop_app.ui.widgets import Button, Label, row

_SENTENCE_LENGTH = 300


class OrderOffer(QWidget):
    def __init__(self, services: Services, plan_id: str) -> None:
        super().__init__()
        self._services = services
        self._plan_id = plan_id
        self._wanted: tuple[LaunchChoice, bool] | None = None
        self.loading: asyncio.Future[None] | None = None
        self._sentence = Label(wrap=True)
        self._propose = Button("Propose an order", lambda: services.go_to.proposal.emit(plan_id), small=True)
        self._propose.setToolTip("Have the model work out which steps can run side by side. No step starts yet.")
        self._see = Button("See the graph", lambda: services.go_to.steps.emit(plan_id), "link", small=True)
        row(self._sentence, self._propose, self._see, on=self).setStretch(0, 1)
        self.hide()

    def refresh(self, choice: LaunchChoice, *, has_model: bool) -> None:
        self._wanted = choice, has_model
        if self.loading is None or self.loading.done():
            self.loading = self._services.backend.start(self._load(), owner=self)

    async def _load(self) -> None:
        session = self._services.backend.session
        while self._wanted is not None:
            choice, has_model = self._wanted
            self._wanted = None
            try:
                order = await in_thread(
                    order_views.of_choice, session, self._plan_id, choice.chosen, choice.parallel, choice.order
                )
            except PlanError:  # which the card's own sentence gives
                self.hide()
                continue
            sentence = wording.on_launch_card(order)
            can_ask = order.can_ask and not order.is_under_way and has_model
            self._sentence.setText(formatting.shortened(sentence or "", _SENTENCE_LENGTH))
            self._sentence.set_tone(Tone.WARNING if order.failure and order.can_ask else Tone.TEXT)
            self._propose.setVisible(can_ask)
            self._see.setVisible(order.proposed is not None and not can_ask)
            self.setVisible(sentence is not None)
