"""Does a step again, from the branch without it.

The steps after it come off the branch too. Once it has completed, the engine puts each back with no model, if its
commit still applies and passes the check.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.client.undo import history
from desktop_app.client.undo.history import ConflictError, History
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings, validate
from desktop_app.domain.statuses import Status, UndoKind
from desktop_app.store.db.tables import Agent
from desktop_app.store.runs import runs
from desktop_app.store.undo import reopening
from desktop_app.store.undo.effects import Effects
from desktop_app.workspace.git.merge import undoing


@dataclass(frozen=True, slots=True)
class RedoView:
    """What redoing a step means for the steps after it, which are given by their names."""

    again: tuple[str, ...] = ()  # their commits do not apply without its own
    kept: tuple[str, ...] = ()
    has_check: bool = False
    is_on_top: bool = False  # its earlier work has no commit of its own on the run's branch, and so stays

    def sections(self) -> list[tuple[str, tuple[str, ...]]]:
        """Word it for a confirmation, as headings with their lists."""
        condition = "still apply and pass the check" if self.has_check else "still apply"
        sections = [
            ("These build on its lines, so they run again unless it writes the same ones:", self.again),
            (f"These are kept with no model call, if their changes {condition}:", self.kept),
        ]
        return [section for section in sections if section[1]]


class Replacement(NamedTuple):
    """A fork's work, which the step hands in without being done again."""

    fork_id: str
    revert: str  # a commit that takes the work out of its parent
    is_judged: bool  # the fork's verdict covers all of it


class _Removal(NamedTuple):
    tip: str
    agents: dict[str, Agent]  # by ID, in the order in which their work landed
    commits: dict[str, Agent]  # oldest first, each with its owner
    reverts: dict[str, str]


def preview(agent_id: str) -> RedoView:
    step = _redoable(agent_id)
    if _is_on_top(step):
        return RedoView(is_on_top=True)
    with history.of_run(agent_id) as branch:
        return _plan(branch, step)[0]


def redo(
    session: Session,
    agent_id: str,
    words: str = "",
    model: str | None = None,
    *,
    shown: RedoView | None = None,
    replacement: Replacement | None = None,
) -> None:
    """Start a settled step afresh, as its plan now words it, and with `words` added. `shown` is what was agreed to.

    Raise ConflictError if work that cannot be done again stands on it.
    """
    step = _redoable(agent_id)
    words = words.strip()
    model = validate({"model": model}).model
    if _is_on_top(step):
        steering.apply_settings(session, step.run_id)
        reopening.reopen(Effects(redone=step.id, words=words, model=model))
    else:
        with history.of_run(agent_id) as branch:
            view, removal = _plan(branch, step)
            if shown not in (None, view):
                raise RetinueError(
                    "Nothing was changed, since the steps after it have changed. Look at them once more."
                )
            if replacement:
                _refuse_unless_it_applies(branch, step, replacement.revert, removal.tip)
            effects = replace(_effects(branch, step, removal, words, model), replacement=replacement)
            steering.apply_settings(session, step.run_id)
            branch.move(step, UndoKind.REDO, removal.tip, effects)
    session.follow(step.run_id)


def _redoable(agent_id: str) -> Agent:
    step = steering.settled_subagent(agent_id)
    if step.judges:
        raise RetinueError(f"{step.name} is not a step. Name the step to redo.")
    if step.lost:
        history.refuse_if_done_since(step)
    return step


def _refuse_unless_it_applies(branch: History, step: Agent, revert: str, onto: str) -> None:
    work = undoing.parent(branch.repository.git, revert)
    if conflicts := undoing.repeat(branch.repository, revert, work, onto, step.name).conflicts:
        raise ConflictError(f"the fork's work conflicts with what came after {step.name} began", (), conflicts)


def _is_on_top(step: Agent) -> bool:
    return step.depth > 1 or runs.get(step.run_id).branch_id is None


def _plan(branch: History, step: Agent) -> tuple[RedoView, _Removal]:
    needed = _remove(branch, step, [step.id])
    later = [each.id for each in reopening.dependants(step.launch_id, needed.agents) if _can_replay(each, step)]
    try:
        removal = _remove(branch, step, [step.id, *needed.agents, *later]) if later else needed
    except ConflictError:  # a person's work stands on those, so they stay where they are
        removal = needed
    staying = [each for each in reopening.dependants(step.launch_id, [step.id]) if each.id in later and not each.lost]
    others = {each.id: each for each in (*removal.agents.values(), *staying) if each.id != step.id}
    in_order = sorted(others.values(), key=lambda agent: agent.number)
    view = RedoView(
        again=tuple(each.name for each in in_order if each.id in needed.agents),
        kept=tuple(each.name for each in in_order if each.id not in needed.agents),
        has_check=bool(Settings.of_run(runs.get(step.run_id).settings).check),
    )
    return view, removal


def _remove(branch: History, step: Agent, agent_ids: Collection[str]) -> _Removal:
    """Revert these agents' work, and that of every step that stands on it."""
    while True:
        commits = branch.commits_of(agent_ids)
        subjects = {commit: f"Take out {owner.name}" for commit, owner in commits.items()}
        reversal = undoing.revert(branch.repository, branch.tip, subjects)
        if not reversal.conflicts:
            agents = {step.id: step} | {owner.id: owner for owner in commits.values()}
            return _Removal(reversal.tip, agents, commits, reversal.reverts)
        later = undoing.standing_on(branch.repository, branch.tip, list(commits), reversal.conflicts)
        owners = {commit: owner.id for commit in later if (owner := branch.owner(commit)) and _can_replay(owner, step)}
        if set(owners.values()) <= set(agent_ids):
            fixed = branch.names([commit for commit in later if commit not in owners])
            raise ConflictError(f"work that cannot be done again stands on {step.name}", fixed, reversal.conflicts)
        agent_ids = {*agent_ids, *owners.values()}


def _can_replay(agent: Agent, step: Agent) -> bool:
    is_merged = agent.status == Status.COMPLETED and agent.branch is None
    return is_merged and agent.launch_id == step.launch_id and not agent.removed


def _effects(branch: History, step: Agent, removal: _Removal, words: str, model: str | None) -> Effects:
    replayed: dict[str, list[str]] = {}
    stands_on: dict[str, list[str]] = {}
    last_writers: dict[str, str] = {}
    for commit, owner in removal.commits.items():
        paths = undoing.paths_of(branch.repository.git, commit)
        if owner.id != step.id:
            replayed.setdefault(owner.id, []).append(removal.reverts[commit])
            earlier = {last_writers[path] for path in paths & last_writers.keys()} - {owner.id}
            stands_on[owner.id] = sorted({step.id, *earlier, *stands_on.get(owner.id, ())})
        last_writers |= dict.fromkeys(paths, owner.id)
    requests = [merge.id for merge in branch.merges_of(removal.agents)]
    return Effects(requests, redone=step.id, replayed=replayed, stands_on=stands_on, words=words, model=model)
