"""Writes the message that opens an agent's work."""

import re
from collections.abc import Collection

from desktop_app.config.endpoints import provider_of
from desktop_app.domain.statuses import Status
from desktop_app.engine.briefing import mentions
from desktop_app.engine.job import Job
from desktop_app.engine.launches.reports import report
from desktop_app.store.agents import neighbours, queries
from desktop_app.store.db.tables import Agent
from desktop_app.tools import step_index

EARLIER_LIMIT = 6000  # characters of the list of earlier steps, past which the rest is read on demand
_MOST_EARLIER = 50
_FILES_OF_A_STEP = 12
_MOST_REMARKS = 8
_REMARK_LENGTH = 500
_MOST_BESIDE = 10
_MOST_LATER = 8
# Without this, a small model that has just read about a plan answers "create a file" with create_plan.
_FILE_TOOLS = "To create a file, call write_file."


def task(job: Job) -> str:
    """Write the agent's prompt and the results of the agents that it waited for. A step also learns of the others."""
    agent = job.agent
    is_step = agent.step_id is not None
    waited_for = [each for each in queries.prerequisites(agent.id) if each.status == Status.COMPLETED and not each.lost]
    parts = [
        agent.prompt,
        mentions.for_step(job) if is_step else "",
        _earlier_steps(agent) if is_step else "",
        f"# Results of the work that came before yours\n\n{report(waited_for)}" if waited_for else "",
        _remarks_on(agent, {each.id for each in waited_for}) if is_step else "",
        _steps_beside(agent) if is_step else "",
        _later_steps(agent) if is_step else "",
        _FILE_TOOLS if is_step and _has_file_tools(job) else "",
    ]
    return "\n\n".join(filter(None, parts))


def _has_file_tools(job: Job) -> bool:
    return "write_file" in job.agent.tools and provider_of(job.model) != "acp"


def _earlier_steps(agent: Agent) -> str:
    lines: list[str] = []
    room = EARLIER_LIMIT
    is_whole = True
    for step in neighbours.earlier(agent.run_id):
        line = step_index.line(step, _FILES_OF_A_STEP)
        room -= len(line) + 1
        is_full = room < 0 or len(lines) == _MOST_EARLIER
        is_whole = is_whole and not is_full and len(step.files) <= _FILES_OF_A_STEP
        if is_full:
            break
        lines.append(line)
    if not lines:
        return ""
    way = "For a step's report or changes, give its ID to read_result or read_diff."
    if not is_whole:
        way = f'This is not all: read_result with the ID "{step_index.INDEX_ID}" lists every step and file. {way}'
    return "\n".join(["# Earlier steps, and the files that they changed\n", *reversed(lines), "", way])


def _remarks_on(agent: Agent, given_whole: Collection[str]) -> str:
    """Quote the lines of other earlier reports that name this step, which is how steps leave each other notes."""
    if agent.step_id is None or not any(map(str.isalpha, agent.step_id)):  # "2" or "2.1" could mean anything
        return ""
    named = re.compile(rf"(?<![\w.]){re.escape(agent.step_id)}(?!\.?\w)")
    lines = [
        f"- {step_id}: {line.strip()[:_REMARK_LENGTH]}"
        for agent_id, step_id, report in neighbours.reports_naming(agent)
        if agent_id not in given_whole
        for line in report.splitlines()
        if named.search(line)
    ]
    return "\n".join(["# What earlier steps' reports say of yours\n", *lines[-_MOST_REMARKS:]]) if lines else ""


def _steps_beside(agent: Agent) -> str:
    names = neighbours.beside(agent, _MOST_BESIDE + 1)
    if not names:
        return ""
    lines = [f"- {name}" for name in names[:_MOST_BESIDE]] + ["- and others"] * (len(names) > _MOST_BESIDE)
    advice = "Do not do their work or count on it, and keep your edits to files that you share small."
    if "wait_for" in agent.tools:
        advice += " If you cannot go on without one's work, call wait_for."
    return "\n".join(["# Steps that run beside yours\n", *lines, "", advice])


def _later_steps(agent: Agent) -> str:
    names = neighbours.later(agent, _MOST_LATER + 1)
    if not names:
        return ""
    lines = [f"- {name}" for name in names[:_MOST_LATER]] + ["- and others"] * (len(names) > _MOST_LATER)
    return "\n".join(["# Steps that come later, and are not yours\n", *lines])
