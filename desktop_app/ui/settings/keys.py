"""Taking a key from a person."""

from PySide6.QtWidgets import QLineEdit, QWidget

from desktop_app.client.setup.keys import NoKeyringError, store_key
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend


def key_field(placeholder: str) -> QLineEdit:
    field = QLineEdit(placeholderText=placeholder, echoMode=QLineEdit.EchoMode.Password)
    field.setAccessibleName("Key")
    return field


async def save_key(backend: Backend, parent: QWidget, endpoint: str, key: str) -> bool:
    """Store a key in the keyring, or offer a private file if there is none. Return False if that is declined."""
    try:
        await backend.write(store_key, endpoint, key)
    except NoKeyringError as error:
        if not await dialogs.confirm(parent.window(), "Keep the key in a file?", str(error), "Use a private file"):
            return False
        await backend.write(store_key, endpoint, key, in_file=True)
    return True
