"""Withdraws verdicts and checks once a person has changed the files that they were of.

Commits by hand leave no trace in the store, so the branch is compared with what was judged.
"""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from desktop_app.domain.statuses import Status, UndoState
from desktop_app.domain.verification import VerificationState
from desktop_app.store.agents import queries, verifications
from desktop_app.store.db.tables import Agent, Branch, MergeRequest
from desktop_app.store.engines.node import here
from desktop_app.store.git import authorship, branches, checks, merge_requests
from desktop_app.store.runs import runs
from desktop_app.store.undo import records, undos
from desktop_app.workspace import locations
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.merge import reverting
from desktop_app.workspace.git.plumbing import commits

_holds = functools.lru_cache(maxsize=1024)(reverting.holds)


def withdraw(branch_id: str) -> None:
    branch = branches.get(branch_id)
    sharing = [run for run in map(runs.get, branches.run_ids(branch.id)) if not run.discarded]
    if not sharing or branch.node != here() or branches.is_in_use(branch.id) or records.pending(branch.id):
        return
    tip = locations.repository(branch).tip(branch.ref)
    if tip is not None:
        _of_steps(branch, [run.id for run in sharing], tip)
        _of_result(branch, queries.get(max(sharing, key=lambda run: run.created_at).id), tip)


def _of_steps(branch: Branch, run_ids: Sequence[str], tip: str) -> None:
    """Mark the steps whose work a person has edited, wholly dropped or taken off with git, while that is so."""
    by_step = defaultdict(list)
    for merge in merge_requests.made_on(branch.id, branch.ref):
        if merge.new != merge.old and merge.run_id in run_ids:
            by_step[merge.agent_id].append(merge)
    if not by_step:
        return
    history = _History(branch, tip)
    judgements = (each for run_id in run_ids for each in verifications.latest_in_run(run_id).values())
    marks = {each.agent_id: each.note for each in judgements if each.note in verifications.BY_HAND}
    drops = (drop for drop in records.drops(branch.id) if drop.state == UndoState.STANDING)
    last_drops = {step_id: drop.new for drop in drops for step_id in records.effects_of(drop).trimmed}
    for step_id, merges in by_step.items():
        is_emptied = step_id in last_drops and history.has_lost_all(last_drops[step_id], merges)
        note = verifications.EMPTIED if is_emptied else history.fate_of(merges)
        if note != marks.get(step_id) and (step := queries.get(step_id)).status == Status.COMPLETED:
            undos.mark_by_hand(step, note)


class _History:
    """The commits on a branch, of which most often none is a person's."""

    def __init__(self, branch: Branch, tip: str) -> None:
        self._repository = locations.repository(branch)
        self._tip = tip
        git = self._repository.git
        since = locations.starts_of(branch)[0].tracked
        self._parents = reverting.parents_by_commit(git, [tip], [since])
        self._standing = set(self._parents)
        self._changers: list[list[str]] = []  # for each file that a person changed, the commits that change it
        self._by_hand = set(self._own_line()) - authorship.commits_of(branches.run_ids(branch.id))
        if self._by_hand:
            self._standing = reverting.standing(git, [tip], since)
            self._by_hand -= reverting.reverts(git, [tip], since).keys()
        if self._by_hand:
            by_file = self._repository.commits_by_file(since, tip)
            self._changers = [changers for changers in by_file.values() if not self._by_hand.isdisjoint(changers)]

    def fate_of(self, merges: Sequence[MergeRequest]) -> str | None:
        """Give the note on what a person has done to this work, or None if it is as it was merged."""
        doubtful = [merge for merge in merges if merge.new not in self._standing or self._is_edited(merge.new)]
        present = commits.existing(self._repository.git, [merge.new for merge in doubtful]) if doubtful else set()
        if all(
            merge.new in present and _holds(self._repository, self._tip, merge.old, merge.new) for merge in doubtful
        ):
            return None
        return verifications.REMOVED if all(map(self._is_gone, merges)) else verifications.EDITED

    def has_lost_all(self, drop: str, merges: Sequence[MergeRequest]) -> bool:
        """Tell whether a drop has left nothing of this work."""
        return drop in self._standing and all(
            commits.is_ancestor(self._repository.git, merge.new, drop)
            and _holds(self._repository, drop, merge.new, merge.old)
            for merge in merges
        )

    def _own_line(self) -> Iterator[str]:
        """Yield the commits that were made on the branch itself, less the merges."""
        commit = self._tip
        while parents := self._parents.get(commit):
            if len(parents) == 1:
                yield commit
            commit = parents[0]

    def _is_edited(self, commit: str) -> bool:
        later = (changers[changers.index(commit) :] for changers in self._changers if commit in changers)
        return any(not self._by_hand.isdisjoint(each) for each in later)

    def _is_gone(self, merge: MergeRequest) -> bool:
        if merge.new in self._parents:
            return merge.new not in self._standing
        return not reverting.has_change(self._repository, self._tip, merge.old, merge.new)  # as after a rebase


def _of_result(branch: Branch, root: Agent, tip: str) -> None:
    repository = locations.repository(branch)
    audit = verifications.latest(root.id)
    is_audited = verifications.state_of(root, audit) == VerificationState.VERIFIED
    if is_audited and audit and audit.commit and _has_new_work(repository, audit.commit, tip):
        undos.withdraw_audit(audit)
    check = checks.latest(root.id)
    checked = check and (branch.checked if check.passed else check.commit)
    if checked and not commits.has_same_files(repository.git, tip, checked):
        undos.withdraw_checks(root.id)


def _has_new_work(repository: Repository, audited: str, tip: str) -> bool:
    """Tell whether the work has changed. A merge of the user's own files does not change it."""
    git = repository.git
    if commits.has_same_files(git, tip, audited):
        return False
    listing = ("rev-list", "--first-parent", "--no-merges", "-1", f"{audited}...{tip}")
    return not commits.existing(git, [audited]) or bool(git.line(*listing))
