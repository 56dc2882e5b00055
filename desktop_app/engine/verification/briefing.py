"""Writes what a verifier is told. Whatever an agent or the repository wrote stands in a fenced block."""

import re
from collections.abc import Sequence

from desktop_app.common import markdown
from desktop_app.engine.verification.evidence import Evidence
from desktop_app.instructions import roles
from desktop_app.store.agents.commands import REPORTED
from desktop_app.store.db.tables import Agent, CommandRun
from desktop_app.tools.paging import shortened

_DIFF_LENGTH = 40_000
_TASK_LENGTH = 40_000
_CLAIM_LENGTH = 6000
_COMMAND_LENGTH = 600
_MOST_COMMANDS = 30
_LAST_OUTPUTS = 3  # which get more room, since they show how the work ended
_OUTPUT_LENGTHS = (300, 2000)
_MOST_FILES = 200
_START_OF_FILE = re.compile(r"^(?=diff --git )", re.MULTILINE)
_INDEX_LINE = re.compile(r"^index [0-9a-f]+\.\.[0-9a-f]+( \d+)?\n", re.MULTILINE)


def for_step(
    agent: Agent,
    evidence: Evidence,
    commands: Sequence[CommandRun],
    *,
    messages: Sequence[str],
    from_parent: Sequence[str],
    findings: Sequence[str],
    remarks: Sequence[str],
) -> str:
    """Write the request to judge one agent's work. `findings` are the last verifier's."""
    signals = [f"- {signal.kind}: {signal.text}" for signal in evidence.signals]
    return _joined(
        *remarks,
        _section("The task", markdown.block(shortened(agent.prompt, _TASK_LENGTH))),
        _section(
            "What a person told the agent since", *(markdown.block(shortened(text, _CLAIM_LENGTH)) for text in messages)
        ),
        _section(
            "What the agent that set the task added since",
            *(markdown.block(shortened(text, _CLAIM_LENGTH)) for text in from_parent),
        ),
        _section("What the last verifier found, which the agent was asked to mend", *map(markdown.block, findings)),
        _section("The diff", _diff(evidence)),
        _section("The commands that it ran", _commands(commands)),
        _section("Signals", *([markdown.block("\n".join(signals))] if signals else [])),
        _section("Its final message, which is a claim", markdown.block(shortened(evidence.work.claim, _CLAIM_LENGTH))),
    )


def for_audit(plan_id: str, plan: str, steps: Sequence[Agent], evidence: Evidence, notes: Sequence[str]) -> str:
    cut = f"The plan is cut here. Read the rest with read_plans, under the ID {plan_id}." * (len(plan) > _TASK_LENGTH)
    return _joined(
        roles.prompt("audit"),
        _section("The plan", markdown.block(plan[:_TASK_LENGTH]), cut),
        _section(
            "What a person told the steps since", *(markdown.block(shortened(text, _CLAIM_LENGTH)) for text in notes)
        ),
        _section(
            "The steps of this run",
            markdown.block(shortened(", ".join(step.step_id or "" for step in steps), _CLAIM_LENGTH)),
        ),
        _section("The diff", _diff(evidence)),
    )


def _diff(evidence: Evidence) -> str:
    """Show whole files while they fit, and name the rest with the way to read them."""
    work = evidence.work
    if work.base is None:
        return "This folder is not recorded, so there is no diff. Read the files."
    if not work.files:
        return "No file was changed."
    shown = []
    room = _DIFF_LENGTH
    parts = [part for part in _START_OF_FILE.split(_INDEX_LINE.sub("", evidence.diff)) if part]
    for part in parts:
        if len(part) <= room:
            shown.append(part)
            room -= len(part)
    if len(shown) == len(parts) >= len(work.files):
        return markdown.block("".join(shown))
    listing = [f"{file.path} +{file.added} -{file.removed}" for file in work.files[:_MOST_FILES]]
    listing += [f"and {len(work.files) - _MOST_FILES} more"] * (len(work.files) > _MOST_FILES)
    return _joined(
        f"Only {len(shown)} of its {len(work.files)} files are shown. Read any other with read_diff and its path, "
        "unless agents may not read it. These are all that changed:",
        markdown.block("\n".join(listing)),
        markdown.block("".join(shown)) if shown else "",
    )


def _commands(commands: Sequence[CommandRun]) -> str:
    if not commands:
        return "It ran none."
    recent = commands[-_MOST_COMMANDS:]
    blocks = [f"The first {len(commands) - len(recent)} are left out."] * (len(recent) < len(commands))
    if any(command.source == REPORTED for command in recent):
        blocks.append("It is an outside program, so these are as that program reported them.")
    for number, command in enumerate(recent, 1):
        length = _OUTPUT_LENGTHS[number > len(recent) - _LAST_OUTPUTS]
        output = command.output.strip()
        tail = output if len(output) <= length else f"[its start is left out]\n{output[-length:]}"
        ending = f"Ended: {command.ended_for}" if command.exit_code is None else f"Exit status {command.exit_code}"
        blocks.append(f"{ending}:\n" + markdown.block(f"$ {shortened(command.text, _COMMAND_LENGTH)}\n{tail}"))
    return _joined(*blocks)


def _section(title: str, *blocks: str) -> str:
    return _joined(f"# {title}", *blocks) if any(blocks) else ""


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
