"""Tells an agent which of its changes went with its worktree."""

import json
from collections.abc import Collection

from desktop_app.domain.messages import Call, ResultStatus
from desktop_app.store.agents import entries
from desktop_app.store.db.tables import Agent, Tree
from desktop_app.tools.registry import TOOLS

_MOST_NAMED = 40
_LONGEST_NAME = 200


def of_lost_machine(agent: Agent, tree: Tree) -> str | None:
    """Word the notice, unless the agent had changed nothing since its files were last saved."""
    lost = _unsaved(agent, tree)
    if not lost:
        return None
    return (
        f"The machine that you ran on, {tree.node}, has gone, and your worktree with it. Your files are as Retinue "
        f"last saved them. These were lost, so check them and do again what you need:{lost}"
    )


def of_deleted_worktree(agent: Agent, tree: Tree) -> str:
    notice = (
        "Your worktree was deleted, and has been rebuilt from what Retinue last saved, with any files that were "
        "written there since."
    )
    lost = _unsaved(agent, tree)
    return f"{notice} These may be lost, so check them and do again what you need:{lost}" if lost else notice


def _unsaved(agent: Agent, tree: Tree) -> str:
    history = entries.history(agent.id)
    ran = {entry.call_id for entry in history if entry.at > tree.saved_at and entry.status != ResultStatus.ERROR}
    calls = (call for entry in history for call in entry.calls if call.id in ran or call.id == agent.intent)
    harmless = {name for name, tool in TOOLS.items() if tool.repeatable}
    lost = list(dict.fromkeys(_change(call) for call in calls if call.name not in harmless))
    if len(lost) > _MOST_NAMED:
        lost[_MOST_NAMED:] = [f"and {len(lost) - _MOST_NAMED} more"]
    return "".join(f"\n- {change}" for change in lost)


def _change(call: Call) -> str:
    arguments = json.loads(call.arguments)
    if "path" in arguments:
        return f"your changes to {arguments['path']}"[:_LONGEST_NAME]
    return f"any file changed by: {arguments.get('command', call.name)}"[:_LONGEST_NAME]


def of_unseen_files(paths: Collection[str], commit: str) -> str:
    """Name the files that an agent wrote before its sparse worktree had them."""
    listing = "".join(f"\n- {path}" for path in sorted(paths)[:_MOST_NAMED])
    more = f"\n- and {len(paths) - _MOST_NAMED:,} more" * (len(paths) > _MOST_NAMED)
    return (
        "The project already has these files, which a sparse checkout had left out when you wrote them. So all that "
        f"they held is gone from your copies. Read it with `git show {commit[:12]}:PATH`, and put back what should "
        f"stay:{listing}{more}"
    )
