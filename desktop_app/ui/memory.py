"""What the window remembers between starts, in a file of the data folder."""

import contextlib

from pydantic import BaseModel, ValidationError

from desktop_app import paths

_FILE = "window.json"


class Memory(BaseModel):
    workspaces: list[str] = []  # those that a person chose, the latest first
    agent_id: str | None = None
    drafts: dict[str, str] = {}  # by agent ID
    geometry: str = ""

    @classmethod
    def load(cls) -> "Memory":
        try:
            return cls.model_validate_json((paths.data_folder() / _FILE).read_bytes())
        except (OSError, ValidationError):
            return cls()

    def save(self) -> None:
        path = paths.data_folder() / _FILE
        with contextlib.suppress(OSError, ValueError):  # a convenience, which must never keep the window open
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(self.model_dump_json(indent=2), encoding="utf-8")
            draft.replace(path)
