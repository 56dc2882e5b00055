import json
import threading

from PySide6.QtGui import QDesktopServices

from tests.support.remote_mcp import RemoteServer, browse
from tests.ui.driving import dialog, press, sees, until
from tests.ui.test_settings import finish, open_settings


def test_a_projects_server_is_signed_in_to_and_out_of(window, workspace, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    with RemoteServer() as remote:
        remote.tokens = set()
        (workspace / ".mcp.json").write_text(json.dumps({"mcpServers": {"tracker": {"url": remote.url}}}))
        form = open_settings(window, "Programs")
        press(form, "Sign in to tracker")
        press(dialog(window, "Keep the sign-in in a file?"), "Use a private file")
        sees(form, "Go on in your browser")
        press(form, "Cancel signing in to tracker")
        sees(form, "Not signed in")

        press(form, "Sign in to tracker")
        until(lambda: len(opened) == 2)
        threading.Thread(target=browse, args=[opened[1]]).start()
        sees(form, "Signed in")
        assert remote.refresh_tokens

        press(form, "Sign out of tracker")
        sees(form, "Not signed in")
        assert not remote.refresh_tokens
        finish(form, "Cancel")
