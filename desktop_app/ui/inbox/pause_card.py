"""Why a run is paused, and the way on."""

from PySide6.QtWidgets import QLayout, QLineEdit

from desktop_app.client.queries import reading
from desktop_app.client.runs import models, prices, steering
from desktop_app.client.views import Pause, RunView, Status
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.settings.keys import key_field, save_key
from desktop_app.ui.settings.model_form import ModelDialog
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, Icon, Label, column, row
from desktop_app.ui.widgets.buttons import ButtonKind

PAUSE_TITLES = {
    Pause.INTERRUPTED: "This run was interrupted",
    Pause.PERSON: "This run is paused",
    Pause.BUDGET: "Paused at its budget",
    Pause.QUOTA: "Paused: the quota is spent",
    Pause.KEY: "Paused: the server needs a key",
    Pause.NETWORK: "Paused: the server cannot be reached",
    Pause.PROVIDER: "Paused by the model's server",
    Pause.DISK: "Paused: the disk is full",
    Pause.WORKSPACE: "Paused: the workspace needs you",
}
_KEPT = "Its work so far is kept, and nothing is spent until you resume it."


class PauseCard(Card):
    def __init__(self, services: Services, run: RunView, pause: Pause) -> None:
        super().__init__(Tone.WARNING)
        self._services = services
        self._backend = services.backend
        self.run = run
        self.body.addLayout(row(Icon(Status.PAUSED, Tone.WARNING), Label(PAUSE_TITLES[pause], "strong"), None))
        self.body.addWidget(Label(_KEPT if run.reason == reading.INTERRUPTED else run.reason or "", wrap=True))
        change_model = Button("Change the model…", lambda: self._backend.start(self._change_model()))
        match pause:
            case Pause.INTERRUPTED | Pause.PERSON:
                self.body.addLayout(row(Button("Resume", self._resume, "primary"), None))
            case Pause.BUDGET:
                self._assumed = prices.assumed(run.id)
                self._counted = (run.usage.cost or 0) + self._assumed.cost
                if self._assumed.models:
                    self.body.addLayout(self._price_fields())
                self.body.addLayout(self._budget_fields())
            case Pause.KEY:
                self.body.addLayout(self._key_field())
                self.body.addLayout(row(Button("Try again", self._resume), change_model, None))
            case Pause.DISK | Pause.WORKSPACE:
                self.body.addLayout(row(Button("Try again", self._resume, "primary"), None))
            case Pause.QUOTA | Pause.NETWORK | Pause.PROVIDER:
                self.body.addLayout(row(Button("Try again", self._resume, "primary"), change_model, None))

    def _resume(self) -> None:
        self._services.commands.resume(self.run.id)

    def _price_fields(self) -> QLayout:
        self._prices = {model: QLineEdit(placeholderText="For example: 2.50/10") for model in self._assumed.models}
        button = Button("Save and resume", lambda: self._backend.start(self._save_prices()), "primary")
        fields = column()
        for model, field in self._prices.items():
            field.setAccessibleName(f"Price of {model}")
            field.returnPressed.connect(button.click)
            caption = Label(f"{model}: US dollars for a million tokens, in/out", "small", Tone.MUTED, wrap=True)
            fields.addLayout(column(caption, field, spacing=3))
        return row(fields, column(None, button))

    async def _save_prices(self) -> None:
        typed = {model: field.text() for model, field in self._prices.items() if field.text().strip()}
        if not typed:
            raise RetinueError("Enter the price from the provider's list, such as 2.50/10.")
        await self._backend.write(prices.save_and_resume, self._backend.session, self.run.id, typed)

    def _budget_fields(self) -> QLayout:
        run = self.run
        spent = self.run.usage
        tokens = 2 * spent.budget_tokens if spent.budget_tokens >= run.max_tokens else run.max_tokens
        dollars = 2 * self._counted if self._counted >= run.max_cost else run.max_cost
        kind: ButtonKind = "plain" if self._assumed.models else "primary"
        self._tokens = QLineEdit(f"{tokens:,}")
        self._dollars = QLineEdit(f"{max(dollars, 0.01):.2f}")
        button = Button("Raise and resume", lambda: self._backend.start(self._raise_budget()), kind)
        line = row()
        for caption, field in (("Tokens", self._tokens), ("US dollars", self._dollars)):
            field.setAccessibleName(caption)
            field.returnPressed.connect(button.click)
            line.addLayout(column(Label(caption, "small", Tone.MUTED), field, spacing=3))
        line.addLayout(column(None, button))
        return line

    async def _raise_budget(self) -> None:
        run = self.run
        try:
            tokens = int(self._tokens.text().replace(",", "").replace(" ", ""))
            dollars = float(self._dollars.text().strip().removeprefix("$"))
        except ValueError:
            raise RetinueError("A budget is a whole number of tokens, and an amount such as 25.50.") from None
        if tokens <= run.usage.budget_tokens or dollars <= self._counted:
            used = formatting.dotted(f"{run.usage.budget_tokens:,} tokens", formatting.cost(self._counted or None))
            raise RetinueError(f"The budget must be more than the run has already used: {used}.")
        await self._backend.write(steering.resume, self._backend.session, run.id, max_tokens=tokens, max_cost=dollars)

    def _key_field(self) -> QLayout:
        self._address = models.route_that_paused(self.run.id).address
        field = key_field(f"The key for {self._address}")
        button = Button("Save and resume", lambda: self._backend.start(self._save_key(field.text())), "primary")
        field.returnPressed.connect(button.click)
        return row(field, button)

    async def _save_key(self, key: str) -> None:
        if await save_key(self._backend, self.window(), self._address, key):
            self._resume()

    async def _change_model(self) -> None:
        dialog = ModelDialog(self._backend, self, self.run)
        session = self._backend.session
        if await dialogs.open(dialog):
            model = dialog.chosen["model"]
            base_url = dialog.chosen["base_url"]
            await self._backend.write(models.resume_on, session, self.run.id, model, base_url)
