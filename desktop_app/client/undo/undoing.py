"""Undoes a step, and puts back what was undone or dropped."""

from dataclasses import dataclass

from desktop_app.client.queries import reading
from desktop_app.client.undo import history
from desktop_app.client.undo.history import ConflictError, History
from desktop_app.common.errors import RetinueError
from desktop_app.domain.statuses import Status, UndoKind
from desktop_app.store.agents import queries, verifications
from desktop_app.store.db.tables import Agent, Undo
from desktop_app.store.undo import records, reopening
from desktop_app.store.undo.effects import Effects
from desktop_app.workspace.git.merge import reverting, undoing


@dataclass(frozen=True, slots=True)
class UndoView:
    """What undoing a step does."""

    name: str
    files: tuple[str, ...]
    staying: tuple[str, ...]  # the steps that come after it in the plan, and so may need it
    is_applied: bool  # the user's files have its work, until the next apply

    def sections(self) -> list[tuple[str, tuple[str, ...]]]:
        """Word it for a confirmation, as headings with their lists."""
        first = "Its changes to these go:" if self.files else "It has no changes on the branch."
        later = [("These steps come after it and stay, though they may need it:", self.staying)] * bool(self.staying)
        applied = [("Your own files keep its work until you apply again.", ())] * self.is_applied
        return [(first, self.files), *later, *applied]


def preview(agent_id: str) -> UndoView:
    with history.of_run(agent_id) as branch:
        step = _undoable(agent_id)
        return _view(branch, step, _without(branch, step))


def undo(agent_id: str) -> UndoView:
    """Take a step's work off the run's branch, and open the step again. Raise ConflictError if work stands on it."""
    with history.of_run(agent_id) as branch:
        step = _undoable(agent_id)
        new = _without(branch, step)
        view = _view(branch, step, new)
        requests = [merge.id for merge in branch.merges_of([step.id])]
        branch.move(step, UndoKind.STEP, new, Effects(requests, undone=[step.id]))
    return view


def put_back(run_id: str, undo_id: int) -> None:
    """Undo an undo or a drop. Raise ConflictError if the branch has since changed the same lines."""
    with history.of_run(run_id) as branch:
        earlier = next((each for each in records.standing(run_id) if each.id == undo_id), None)
        if earlier is None:
            raise RetinueError("That can no longer be put back.")
        agent = queries.get(earlier.agent_id)
        if earlier.kind == UndoKind.STEP:
            history.refuse_if_done_since(agent)
            new, remade = _with_step(branch, earlier)
            effects = Effects(puts_back=undo_id, remade=remade)
        else:
            new = _with_dropped(branch, earlier)
            trimmed = records.effects_of(earlier).trimmed
            effects = Effects(puts_back=undo_id, trimmed=trimmed, is_own_work=earlier.new not in branch.standing)
        branch.move(agent, UndoKind.PUT_BACK, new, effects, earlier.path)


def _undoable(agent_id: str) -> Agent:
    step = reading.require(agent_id)
    if step.parent_id is None or step.judges:
        raise RetinueError(f"{step.name} is not a step. Name the step to undo, or discard the run.")
    if step.depth > 1:
        whole = history.top_level(step).name
        raise RetinueError(f"The work of {step.name} is part of {whole}. Undo that, or drop some of its files.")
    if not Status(step.status).settled:
        raise RetinueError(f"{step.name} has not ended. Stop it or skip it instead.")
    if step.id in verifications.undone_in(step.run_id):
        raise RetinueError(f"{step.name} is undone already.")
    return step


def _without(branch: History, step: Agent) -> str:
    commits = list(branch.commits_of([step.id]))
    if not commits and step.status != Status.COMPLETED:
        raise RetinueError(f"{step.name} has no work on the run's branch.")
    reversal = undoing.revert(branch.repository, branch.tip, dict.fromkeys(commits, f"Undo {step.name}"))
    if reversal.conflicts:
        later = undoing.standing_on(branch.repository, branch.tip, commits, reversal.conflicts)
        raise ConflictError(f"later work stands on {step.name}", branch.names(later), reversal.conflicts)
    return reversal.tip


def _view(branch: History, step: Agent, new: str) -> UndoView:
    files = tuple(file.path for file in branch.repository.changes(new, branch.tip))
    undone = verifications.undone_in(step.run_id)
    staying = tuple(each.name for each in reopening.dependants(step.launch_id, [step.id]) if each.id not in undone)
    base = branch.branch.base
    is_applied = any(branch.repository.merge_base(commit, base) == commit for commit in branch.commits_of([step.id]))
    return UndoView(step.name, files, staying, is_applied)


def _with_step(branch: History, earlier: Undo) -> tuple[str, list[tuple[str, str, str]]]:
    """Make each commit that an undo reverted once more. Return the last, and each with its new parent and its copy."""
    git = branch.repository.git
    tip = branch.tip
    remade = []
    for revert, (original,) in reverting.reverts(git, [earlier.new], earlier.old).items():
        copy = _repeat(branch, earlier, revert, tip, undoing.message_of(git, original))
        remade.append((original, tip, copy))
        tip = copy
    return tip, remade


def _with_dropped(branch: History, earlier: Undo) -> str:
    message = " ".join(f"Put back {records.what(earlier)}".split())
    if earlier.new in branch.standing:  # after a redo, the drop is part of its step's new commit
        message += f"\n\n{reverting.REVERTS}{earlier.new}."
    return _repeat(branch, earlier, earlier.new, branch.tip, message)


def _repeat(branch: History, earlier: Undo, removal: str, onto: str, message: str) -> str:
    """Commit what the commit `removal` took out."""
    made = undoing.repeat(branch.repository, removal, undoing.parent(branch.repository.git, removal), onto, message)
    if made.conflicts:
        names = branch.changing(made.conflicts, earlier.new)
        raise ConflictError(f"later work conflicts with {records.what(earlier)}", names, made.conflicts)
    return made.commit
