"""Finds an agent's history and files as they were after one of its replies. These calls run git."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.common.errors import RetinueError
from desktop_app.domain.messages import Entry, EntryKind, ResultStatus
from desktop_app.domain.statuses import Status
from desktop_app.store.agents import entries, forks, verifications
from desktop_app.store.db.tables import Agent, Branch
from desktop_app.store.git import merge_requests, trees
from desktop_app.store.runs import forked_runs
from desktop_app.workspace import locations
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.plumbing import commits

_NOT_RUN = "This call was not run, since the conversation was forked before it had a result."
_CHANGE_NO_FILE = {"read_file", "list_files", "search", "read_diff", "read_result", "read_plans", "ask_user"}


@dataclass(frozen=True, slots=True)
class Point:
    """A moment in an agent's work."""

    replies: int  # how many it had given
    history: Sequence[Entry]  # in which every call has a result
    commit: str | None = None  # of its files; None for an agent that has no branch
    onto: str | None = None  # the commit of its parent's that those are built on; for a root, the same as `commit`


def after_reply(agent: Agent, branch: Branch | None, number: int | None) -> Point:
    """Find the moment after a reply and the results of its calls. `number` counts from 1, and None is the last."""
    history = entries.history(agent.id)
    places = [place for place, entry in enumerate(history) if entry.kind == EntryKind.REPLY]
    if not places:
        way = " Fork one of its steps." if agent.parent_id is None and branch else ""
        raise RetinueError(f"{agent.name} has given no reply to fork from.{way}")
    number = len(places) if number is None else number
    if not 1 <= number <= len(places):
        raise RetinueError(f"{agent.name} has no reply {number}: its replies are numbered from 1 to {len(places)}.")
    place = places[number - 1]
    reply = history[place]
    asked = {call.id for call in reply.calls}
    end = max((at for at, entry in enumerate(history) if entry.call_id in asked), default=place) + 1
    answered = {entry.call_id for entry in history[place:end]}
    unrun = [call for call in reply.calls if call.id not in answered]
    refused = [Entry.result(_NOT_RUN, call_id=call.id, status=ResultStatus.ERROR) for call in unrun]
    kept = [*itertools.chain(*forks.shared_histories(agent.id)), *history[:end], *refused]
    if branch is None:
        return Point(number, kept)
    had_effects = any(call.id in answered and call.name not in _CHANGE_NO_FILE for call in reply.calls)
    candidates = _commits_after(agent, branch, reply, history[end:], had_effects)
    commit = _first_present(branch, candidates)
    if commit is None:
        raise RetinueError(_why_unknown(agent, branch, number, candidates, is_last=number == len(places)))
    onto = commit if agent.parent_id is None or not agent.writes else _built_on(agent, branch, history[:end], commit)
    return Point(number, kept, commit, onto)


def before_work(step: Agent, branch: Branch) -> Point:
    """Find the moment at which a subagent was last given its task."""
    attempt = forked_runs.latest_attempt(entries.history(step.id))
    commit = _first_present(branch, _origins(step, attempt))
    if commit is None:
        raise RetinueError(f"The files that {step.name} started from are not known here. Use Retry on another model.")
    # The prompt also has the results of the steps before it, unless the step has other words by now.
    prompts = [entry for entry in attempt if entry.kind == EntryKind.PROMPT and entry.text.startswith(step.prompt)]
    return Point(0, prompts, commit, commit)


def _commits_after(agent: Agent, branch: Branch, reply: Entry, later: Sequence[Entry], had_effects: bool) -> list[str]:
    """List the commits that have the files of that moment. A reply's own has them as they were before its calls."""
    attempt = itertools.takewhile(lambda entry: entry.kind != EntryKind.RESTART, later)
    following = next((entry for entry in attempt if entry.kind == EntryKind.REPLY), None)
    found = [(following and following.commit) if had_effects else reply.commit]
    found += [each.commit for each in verifications.of_agent(agent.id) if each.reply_id == reply.id]
    is_last = not any(entry.kind in (EntryKind.REPLY, EntryKind.RESTART) for entry in later)
    if not any(found) and is_last and Status(agent.status).settled and trees.held_by(agent.id) is None:
        ref = locations.ref_of(branch, agent)
        found += [locations.repository(branch).tip(ref) if ref else agent.origin]
    if is_last and agent.status == Status.COMPLETED:  # another machine's snapshot is not here, but its merge is
        found += [merge.new for merge in merge_requests.made_by([agent.id]) if merge.turn == agent.turn]
    return [commit for commit in found if commit]


def _why_unknown(agent: Agent, branch: Branch, number: int, candidates: Sequence[str], *, is_last: bool) -> str:
    files = f"The files of {agent.name} after reply {number}"
    if candidates and branch.remote and agent.node != branch.node:
        return f"{files} are only on {agent.node}, where it ran. Fork from its last reply, once it has completed."
    if candidates:
        return f"{files} are no longer in the repository."
    if is_last and (not Status(agent.status).settled or trees.held_by(agent.id)):
        return f"{files} are not saved yet. Try again in a moment, or fork from an earlier reply."
    cause = ", since an outside agent's are saved only when it has finished" if agent.outside else ""
    return f"{files} were not recorded{cause}. Fork from its last reply."


def _built_on(agent: Agent, branch: Branch, history: Sequence[Entry], commit: str) -> str:
    """Find the last of other agents' work that a subagent's files hold, so that the rest is its own."""
    repository = locations.repository(branch)
    git = repository.git
    merged = next((merge for merge in merge_requests.made_by([agent.id]) if merge.new == commit), None)
    if merged:
        return merged.old
    origin = _first_present(branch, _origins(agent, forked_runs.latest_attempt(history)))
    onto = origin if origin and commits.is_ancestor(git, origin, commit) else None
    tip = repository.tip(branch.ref)
    shared = commits.merge_base(git, tip, commit) if tip else None
    if shared and (onto is None or commits.is_ancestor(git, onto, shared)):
        return shared
    return onto or commit


def _origins(agent: Agent, attempt: Sequence[Entry]) -> list[str]:
    replies = [entry for entry in attempt if entry.kind == EntryKind.REPLY]
    since = attempt[0].id if attempt else 0
    judged = [each.base for each in verifications.of_agent(agent.id) if each.reply_id >= since]
    return [commit for commit in (*(reply.commit for reply in replies[:1]), *judged[:1], agent.origin) if commit]


def _first_present(branch: Branch, candidates: Sequence[str]) -> str | None:
    repository: Repository = locations.repository(branch)
    if branch.remote:
        repository.tip(branch.ref)  # which fetches
    present = commits.existing(repository.git, candidates)
    return next((commit for commit in candidates if commit in present), None)
