"""The ordered change feed."""

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from desktop_app.store.db import sql
from desktop_app.store.db.database import now
from desktop_app.store.db.tables import Event

_INSERT = "INSERT INTO event (kind, run_id, agent_id, plan_id, detail, at) VALUES (?, ?, ?, ?, ?, ?)"


class Kind(StrEnum):
    ENGINE = "engine_changed"
    SETTINGS = "settings_changed"
    RUN_STARTED = "run_started"
    RUN_CHANGED = "run_changed"
    RUN_DELETED = "run_deleted"
    RUN_PAUSED = "run_paused"
    RUN_RESUMED = "run_resumed"
    CLAIMED = "agent_claimed"
    PARKED = "agent_parked"
    QUEUED = "agent_queued"
    FINISHED = "subagent_finished"
    MODEL = "model_changed"
    ENTRY = "entry_added"
    INTENT = "side_effect_begun"
    MESSAGE = "message_queued"
    LAUNCH = "launch_changed"
    MERGE = "merge_changed"
    MERGE_STAGE = "merge_stage_changed"
    VERIFICATION = "verification_changed"
    BRANCH = "branch_changed"
    ASK = "ask_changed"
    ACCESS = "access_changed"
    PLAN = "plan_changed"
    PUBLISH = "publication_requested"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Change:
    id: int
    kind: str
    run_id: str | None
    agent_id: str | None
    plan_id: str | None
    detail: dict[str, Any] | None


def emit(
    kind: Kind, run_id: str | None = None, agent_id: str | None = None, plan_id: str | None = None, **detail: Any
) -> None:
    sql.run(_INSERT, kind, run_id, agent_id, plan_id, Event.detail.db_value(detail or None), now())


def latest() -> int:
    return int(sql.rows("SELECT coalesce(max(id), 0) FROM event")[0][0])


def after(event_id: int) -> list[Change]:
    rows = sql.rows("SELECT id, kind, run_id, agent_id, plan_id, detail FROM event WHERE id > ? ORDER BY id", event_id)
    return [
        Change(number, kind, run, agent, plan, detail and json.loads(detail))
        for number, kind, run, agent, plan, detail in rows
    ]


class Cursor:
    """A reader's place in the feed, starting from now."""

    def __init__(self) -> None:
        self._seen = latest()

    def read(self) -> list[Change]:
        if changes := after(self._seen):
            self._seen = changes[-1].id
        return changes
