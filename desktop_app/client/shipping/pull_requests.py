"""Pushes a run's ordinary branch, and opens or updates its pull request."""

import re
from dataclasses import dataclass

from desktop_app.client.queries import reading, report, taken
from desktop_app.client.session import Session
from desktop_app.client.shipping import committing
from desktop_app.client.shipping.committing import Committed, HookUse, Options, RefusedError
from desktop_app.client.views import AgentView
from desktop_app.forge import choosing
from desktop_app.forge.protocol import Forge, Proposal, PullRequest, State
from desktop_app.store.db.tables import Branch, Run
from desktop_app.store.git import pull_requests
from desktop_app.workspace import locations
from desktop_app.workspace.git.plumbing import commits
from desktop_app.workspace.shipping import hooks, remotes
from desktop_app.workspace.shipping.remotes import Remote
from desktop_app.workspace.shipping.worktrees import Progress, no_progress

_BEGIN = "<!-- retinue report -->"
_END = "<!-- end of retinue report -->"
_BODY_BYTES = 55_000  # GitHub takes 65,536 characters, and a person may add some
_TITLE_LENGTH = 240
_REFERENCE = re.compile(r"(?<=\\[@#])(?=\w)")


@dataclass(frozen=True, slots=True)
class Request:
    title: str = ""  # by default the run's name, or what an open pull request has
    base: str = ""
    remote: str = ""
    draft: bool = False


@dataclass(frozen=True, slots=True)
class Destination:
    remote: str
    url: str
    remotes: tuple[str, ...]  # all of the repository's
    program: str
    base: str | None  # None is the repository's default branch
    unpushed: tuple[str, ...]  # the subjects of the user's own commits that go along


@dataclass(frozen=True, slots=True)
class Opened:
    url: str
    is_new: bool
    committed: Committed


def destination(agent_id: str, base_commit: str, remote_name: str = "") -> Destination:
    """Say where a branch on this commit would go. Nothing reaches the network, unless both programs could be meant."""
    _, branch = committing.at_home(agent_id)
    repository = locations.repository(branch)
    remote = remotes.choose(repository, remote_name)
    return Destination(
        remote.name,
        remote.url,
        tuple(remotes.names(repository)),
        choosing.for_remote(repository.top, remote).program,
        remotes.branch_under(repository, remote, base_commit),
        tuple(remotes.unpushed(repository, base_commit)),
    )


def description(session: Session, agent_id: str) -> str:
    """Write the run's report for a pull request."""
    whole = report.report(session, agent_id)
    text = report.as_markdown(whole, unrecorded=_taken_from(whole.run))
    # GitHub notifies people and closes issues through a backslash, but not through a word joiner.
    text = _REFERENCE.sub("\u2060", text).replace("\0", "")
    text = text.replace(_BEGIN, "").replace(_END, "")
    cut = text.encode(errors="replace")[:_BODY_BYTES].decode(errors="ignore")
    if len(cut) < len(text):
        cut = cut.rpartition("\n")[0] + "\n\nThe rest is too long for this page. `retinue report` prints it all.\n"
    return cut


def open_or_update(
    session: Session, agent_id: str, name: str, options: Options, request: Request, progress: Progress = no_progress
) -> Opened:
    """Commit, push, and open or update the pull request. After any failure, the same call goes on from there."""
    run, branch = committing.at_home(agent_id)
    repository = locations.repository(branch)
    remote = remotes.choose(repository, request.remote)
    forge = choosing.for_remote(repository.top, remote)
    done = committing.commit(agent_id, name, options, progress)
    try:
        with committing.alone(branch):
            progress(f"Asking {forge.program} about {done.branch}.")
            existing = _existing(forge, branch, done.branch)
            _push(run, branch, remote, done, options.hooks, progress)
            progress("Updating the pull request." if existing else "Opening the pull request.")
            body = f"{_BEGIN}\n{description(session, agent_id)}{_END}"
            title = _one_line(request.title)
            if existing:
                url = existing.url
                body = _with_report(existing.body, body)
                if body != existing.body or title or request.base:
                    forge.update(url, body, title, request.base)
            else:
                base = request.base or remotes.branch_under(repository, remote, done.base)
                title = title or _one_line(reading.require(run.id).name)
                url = forge.create(Proposal(done.branch, base, title, body, request.draft))
            pull_requests.note_address(branch.id, done.branch, url)
    except RefusedError as error:
        error.args = (f"{error}\nNothing is lost: the commits are on your branch {done.branch}.",)
        raise
    return Opened(url, existing is None, done)


def _taken_from(root: AgentView) -> set[str]:
    """Find the agents whose work a person has undone or dropped from. Their records may quote what was taken off."""
    trimmed = {step_id for each in taken.of_run(root.id) for step_id in each.agent_ids}
    steps = (step for step in root.children if step.id in trimmed or step.verification.is_skipped)
    return {agent.id for step in steps for agent in step.everyone()}


def _existing(forge: Forge, branch: Branch, name: str) -> PullRequest | None:
    found = forge.find(name)
    own = pull_requests.get(branch.id, name).url
    if any(each.url == own and each.state == State.MERGED for each in found):
        raise RefusedError(f"{own} has been merged. For newer changes, choose another branch name.")
    return next((each for each in found if each.state == State.OPEN), None)


def _push(run: Run, branch: Branch, remote: Remote, done: Committed, use: HookUse, progress: Progress) -> None:
    repository = locations.repository(branch)
    ref = f"refs/heads/{done.branch}"
    row = pull_requests.get(branch.id, done.branch)
    there = remotes.tip_there(repository, remote, ref)
    if there not in (None, done.tip):
        assert there
        is_behind = bool(repository.tip(there)) and commits.is_ancestor(repository.git, there, done.tip)
        # One that only lacks the run's commits is somebody's own, such as `develop`, and a push would add to it.
        if commits.is_ancestor(repository.git, there, done.base) if is_behind else row.pushed is None:
            raise RefusedError(f"{remote.name} already has another branch named {done.branch}. Choose another name.")
        if not is_behind:
            raise RefusedError(
                f"{done.branch} on {remote.name} has commits that yours lacks. Check it out, run "
                f"`git pull --no-rebase {remote.name} {done.branch}`, switch back, and try again."
            )
    if there == done.tip:
        pull_requests.note_push(row, done.tip)
        return
    folder = hooks.folder_of(repository)
    with committing.hooks_for(run, branch, done.branch, (done.base, done.tip), [hooks.PUSH], use, progress) as checker:
        if checker:
            checker.before_push(remote.name, remote.url, done.tip, there)
    progress(f"Pushing {done.branch} to {remote.name}.")
    pull_requests.note_push(row, done.tip)
    try:
        remotes.push(repository, remote, done.tip, ref, lfs=hooks.pushes_large_files(folder))
    except remotes.PushRejectedError:
        pull_requests.note_push(row, row.pushed)
        raise


def _with_report(body: str, new: str) -> str:
    """Replace the report in a description. One from which a person has taken it out stays as it is."""
    before, begin, rest = body.partition(_BEGIN)
    _, end, after = rest.partition(_END)
    return before + new + after if begin and end else body


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split()).encode(errors="replace").decode()[:_TITLE_LENGTH]
