"""Restores what no mount can protect: a guarded path that is a link, and a start-up file that does not exist."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from desktop_app.workspace.files.startup_files import start_up_paths
from desktop_app.workspace.files.symlinks import follow, link_text
from desktop_app.workspace.sandbox.confinement import Confinement, SandboxError
from desktop_app.workspace.sandbox.filesystem.credentials import credential_stores
from desktop_app.workspace.sandbox.filesystem.git_entries import git_entries_of
from desktop_app.workspace.sandbox.filesystem.layout import PreparedConfinement


class Guards:
    def __init__(self, prepared: PreparedConfinement) -> None:
        top = prepared.confinement.writable
        start_up = start_up_paths(top)
        guarded = [
            *prepared.git_entries,
            *prepared.hidden_as_named,
            *start_up,
            *(credential_stores() if start_up else ()),
        ]
        links = (link for path in guarded for link in follow(path).links)
        self._expected: dict[Path, str | None] = {link: text for link, text in links if top in link.parents}
        self._expected |= {path: None for path in start_up if not os.path.lexists(path)}

    def restore(self) -> str:
        """Undo what was done to them, and say what that was. What stood in their place is kept beside them."""
        undone = []
        for path, text in self._expected.items():
            if link_text(path) == text and os.path.lexists(path) == (text is not None):
                continue
            if follow(path.parent).target != path.parent:  # a link that a command made must not steer this
                continue
            with suppress(OSError):
                if os.path.lexists(path):
                    path.rename(path.with_name(f"{path.name.lstrip('.')}.refused-{secrets.token_hex(2)}"))
                if text is not None:
                    path.symlink_to(text)
                undone.append(str(path))
        return f"it changed {', '.join(undone)}, which commands may not, and that was undone" if undone else ""


@contextmanager
def guarding(confinement: Confinement) -> Iterator[Guards]:
    """Note how the workspace stands before a command. A `.git` that appears meanwhile is the command's own."""
    try:
        prepared = PreparedConfinement.prepare(confinement)
    except OSError as error:
        raise SandboxError(str(error)) from None
    with git_entries_of(prepared.confinement.writable).command_running():
        yield Guards(prepared)
