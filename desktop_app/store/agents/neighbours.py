"""Reads about the steps before, beside and after one step. The cost does not grow with the size of the plan."""

import json
import sys
from collections.abc import Iterator
from typing import NamedTuple

from desktop_app.store.agents.verifications import MARKED, SKIPPED
from desktop_app.store.db import sql
from desktop_app.store.db.tables import Agent

_RUNS_OF_PLAN = """
    SELECT run_id FROM launch WHERE kind = 'plan' AND plan_id IN (
        SELECT plan_id FROM launch WHERE run_id = ? AND kind = 'plan'
    ) ORDER BY created_at DESC
"""
_JUDGED = """
    SELECT verification.id, agent.id, name, verification.turn, note, files FROM verification CROSS JOIN agent
    WHERE verification.run_id = ? AND verification.id < ? AND agent.id = agent_id
        AND status = 'completed' AND step_id IS NOT NULL AND NOT lost AND verification.turn >= first_turn
    ORDER BY verification.id DESC LIMIT ?
"""
_LATEST_REPORTS = """
    SELECT id, step_id, substr(result, 1, 20000) FROM agent
    WHERE id IN (SELECT agent_id FROM verification WHERE run_id = ? ORDER BY id DESC LIMIT ?)
        AND status = 'completed' AND step_id IS NOT NULL AND NOT lost AND result LIKE ?
    ORDER BY number
"""
_READY = "SELECT name FROM agent WHERE run_id = ? AND unmet = 0 AND step_id IS NOT NULL AND id != ? AND status"
_BEGUN = "('running', 'merging', 'waiting', 'blocked', 'paused')"
_PAGE = 64
_LATEST_JUDGEMENTS = 64


class EarlierStep(NamedTuple):
    name: str  # its ID and title
    files: list[str]


def earlier(run_id: str) -> Iterator[EarlierStep]:
    """Yield the completed steps of a run's plan, newest first, those of earlier runs too. It reads a page at a time."""
    for (run,) in sql.rows(_RUNS_OF_PLAN, run_id):
        seen = set()
        before = sys.maxsize
        while before:
            rows = sql.rows(_JUDGED, run, before, _PAGE)
            before = rows[-1][0] if len(rows) == _PAGE else 0
            steps: dict[str, EarlierStep] = {}
            for _, agent_id, name, turn, note, files in rows:
                if note in (SKIPPED, MARKED):  # which merges nothing, of this turn or of the one that had failed
                    seen.add((agent_id, turn - 1))
                elif (agent_id, turn) not in seen:  # a turn's last judgement has all of its files
                    step = steps.setdefault(agent_id, EarlierStep(name, []))
                    step.files.extend(file["path"] for file in json.loads(files))
                seen.add((agent_id, turn))
            yield from steps.values()


def reports_naming(step: Agent) -> list[tuple[str, str, str]]:
    """Find the latest steps whose reports may hold a step's ID: each one's agent ID, step ID and report."""
    return sql.rows(_LATEST_REPORTS, step.run_id, _LATEST_JUDGEMENTS, f"%{step.step_id}%")


def beside(step: Agent, most: int) -> list[str]:
    """Name the other steps that have begun, and then those that wait only for a slot."""
    both = f"{_READY} IN {_BEGUN} UNION ALL {_READY} = 'pending' LIMIT ?"
    return [name for (name,) in sql.rows(both, step.run_id, step.id, step.run_id, step.id, most)]


def later(step: Agent, most: int) -> list[str]:
    """Name the nearest steps that still wait for others, in the plan's order."""
    waiting = "run_id = ? AND status = 'pending' AND unmet > 0 AND step_id IS NOT NULL"
    query = f"SELECT number, name FROM agent WHERE {waiting} ORDER BY unmet, urgency, number LIMIT ?"  # as indexed
    return [name for _, name in sorted(sql.rows(query, step.run_id, most))]


def find(run_id: str, name: str) -> Agent | None:
    """Find an agent of a run by its ID, or by a step's ID the agent that last had that step of the run's plan."""
    of_plan = f"run_id IN ({_RUNS_OF_PLAN}) AND step_id = ? AND NOT lost ORDER BY removed, created_at DESC"
    return sql.first(Agent, "id = ? AND run_id = ?", name, run_id) or sql.first(Agent, of_plan, run_id, name)
