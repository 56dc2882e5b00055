"""Gives a step the outcome of one of its forks, in place of its own."""

from dataclasses import replace

from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.verification import VerificationState
from desktop_app.store.agents import commands, entries, queries, verifications
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent, CommandRun, Verification
from desktop_app.store.runs import forked_runs, runs

CHANGED = "Its work comes from a fork, whose verdict does not cover all of it."


@transaction
def reopen(step: Agent, fork_id: str, revert: str, is_judged: bool) -> None:
    """Open a turn in which a step hands in its fork's work, which the commit `revert` takes out, with no model."""
    fork = forked_runs.of_run(fork_id)
    forked = forked_runs.forked_agent(fork_id) if fork else None
    replay = {"reverts": [revert], "result": forked.result if forked else None}
    columns: dict[str, object] = {"replay": replay, "branch": None, "incoming": None, "conflicts": [], "held": False}
    sql.update(Agent, columns | {"model": (forked or step).model}, "id = ?", step.id)
    sql.run("UPDATE merge_request SET result = NULL WHERE agent_id = ?", step.id)  # so its report is the fork's alone
    runs.reopen(step)
    step = queries.get(step.id)
    if fork is None or forked is None:  # it was deleted before this could be finished
        verifications.overrule(step, CHANGED)
        return
    _take_conversation(step, forked)
    _take_record(step, forked, is_judged)
    forked_runs.mark_kept(fork)


def _take_conversation(step: Agent, forked: Agent) -> None:
    """Have the step know the fork's task and its last word. Its calls stay with the fork."""
    history = forked_runs.latest_attempt(entries.history(forked.id))
    told = [entry for entry in history if entry.kind in (EntryKind.PROMPT, EntryKind.MESSAGE)]
    answers = [replace(entry, commit=None) for entry in history if entry.kind == EntryKind.REPLY and not entry.calls]
    restart = Entry.of(EntryKind.RESTART, f"The work of “{queries.get(forked.run_id).name}” took this step's place.")
    forked_runs.copy_history(step.id, [restart, *told, *answers[-1:]])


def _take_record(step: Agent, forked: Agent, is_judged: bool) -> None:
    ours = {"run_id": step.run_id, "agent_id": step.id, "turn": step.turn}
    sql.insert_many(CommandRun, [_copy(command) | ours for command in commands.of_agent(forked.id)])
    if judgement := verifications.latest(forked.id):
        copied = _copy(judgement) | ours | {"verifier_id": None, "reply_id": entries.last_reply_id(step.id)}
        unjudged = {} if is_judged else {"state": VerificationState.UNVERIFIED, "note": CHANGED}
        sql.insert_many(Verification, [copied | unjudged])
    else:
        verifications.overrule(step, CHANGED)


def _copy(row: CommandRun | Verification) -> dict[str, object]:
    return {name: value for name, value in row.__data__.items() if name != "id"}
