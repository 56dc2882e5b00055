"""The editor of the setting `headers`. A saved value may be a secret, so dots stand for it."""

from PySide6.QtWidgets import QPlainTextEdit

from desktop_app.config.headers import EXAMPLE
from desktop_app.config.programs import VARIABLE
from desktop_app.config.settings import Settings
from desktop_app.ui.settings.fields import Field
from desktop_app.ui.settings.masking import DOTS
from desktop_app.ui.widgets import restyle

_HEIGHT = 64


class HeadersField(Field):
    def __init__(self, settings: Settings, key: str, title: str, explanation: str) -> None:
        super().__init__(settings, key, title, explanation)
        self._lines = {
            f"{provider}: {name}: {value if VARIABLE.search(value) else DOTS}": f"{provider}: {name}: {value}"
            for provider, headers in (self.stored or {}).items()
            for name, value in headers.items()
        }
        self._edit = QPlainTextEdit("\n".join(self._lines), tabChangesFocus=True)
        self._edit.setPlaceholderText(f"For example: {EXAMPLE}")
        self._edit.setFixedHeight(_HEIGHT)
        restyle(self._edit, look="mono")
        self._edit.textChanged.connect(self.changed)
        self._lay_out(self._edit, below=self._edit)

    def value(self) -> str:
        typed = (line.strip() for line in self._edit.toPlainText().splitlines())
        return "\n".join(self._lines.get(line, line) for line in typed if line)

    def check(self) -> bool:
        if DOTS[0] in self.value():
            self._problem.show_text("The dots hide the value of a header that you have changed: type it again.")
            return False
        return super().check()
