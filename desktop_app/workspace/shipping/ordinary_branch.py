"""Makes and updates the ordinary branch of a run.

Each commit is recorded as it is made, and the branch moves once, at the end. So a second try finds the first one's
commits, and a commit that is not on the record is a person's. A branch that has left Retinue's hands is only added to.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from desktop_app.common.errors import RetinueError
from desktop_app.store.db.tables import Branch
from desktop_app.store.git import authorship, branches, merge_requests, pull_requests
from desktop_app.store.git.pull_requests import Made
from desktop_app.workspace import locations
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.merge import merging
from desktop_app.workspace.git.plumbing import commits, index
from desktop_app.workspace.project.approval import digest
from desktop_app.workspace.shipping import drafts, own_programs
from desktop_app.workspace.shipping.drafts import Change, NeedsFilesError
from desktop_app.workspace.shipping.hooks import Hooks
from desktop_app.workspace.shipping.own_programs import RefusedError

_NOT_OURS = "Choose another name."


@dataclass(frozen=True)
class Plan:
    name: str
    tip: str | None  # the ordinary branch's, if it exists
    base: str  # the user's commit beneath it
    onto: str  # what the new commits go on
    changes: Sequence[Change]
    theirs: frozenset[str] = frozenset()  # the paths that a person's commits on it changed

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.name}"


def plan(branch: Branch, source: str, name: str, title: str, *, single: bool, message: str, onto: str | None) -> Plan:
    """Work out the commits that bring the branch `name` up to `source`, the run's tip."""
    repository = locations.repository(branch)
    _check_name(repository, name)
    row = pull_requests.find(branch.id, name)
    made = {each.commit: each for each in pull_requests.made_for(row)}
    own = authorship.commits_of(branches.run_ids(branch.id))
    authors = {
        merge.new: merge.agent_id for merge in merge_requests.made_on(branch.id, branch.ref) if merge.new != merge.old
    }
    tip = repository.tip(f"refs/heads/{name}")
    end = tip or (repository.tip(row.pushed) if row and row.pushed else None)
    history = _history(repository, name, end, made) if end else []
    ours = [made[commit] for commit in history if commit in made]

    def as_one(changes: Sequence[Change], old: str, new: str, subject: str) -> list[Change]:
        steps = "".join(f"\n- {change.message.partition(chr(10))[0]}" for change in changes)
        words = message or (changes[0].message if len(changes) == 1 else f"{subject}\n{steps}")
        return [drafts.joined(changes, old, new, words.strip())]

    if end is None or not (len(ours) < len(history) or (row and row.pushed) or _is_shared(repository, name, ours[0])):
        base, series = _fresh_series(repository, source, own, onto)
        if not series:
            raise RetinueError("This run has no change that your commit lacks, so there is nothing to commit.")
        series = drafts.one_for_each(repository, series, authors)
        return Plan(name, tip, base, base, as_one(series, base, series[-1].new, title) if single else series)

    base = ours[-1].base
    if onto and repository.tip(onto) != base:
        raise RetinueError(f"{name} has been pushed or added to, so it cannot move to {onto}. {_NOT_OURS}")
    shipped = {commit for each in ours for commit in each.sources}
    try:
        series = drafts.replay(repository, base, drafts.changes(repository, source, base, own, shipped))
    except NeedsFilesError as error:
        raise RetinueError(
            f"{name} has been pushed or added to, and starts from a commit that lacks your work in "
            f"{', '.join(error.files)}. The run's changes need that: commit it, and choose another name."
        ) from None
    old = ours[-1].draft
    new = series[-1].new if series else base
    has, *chain = commits.trees_of(repository.git, old, base, *(change.new for change in series))
    added = drafts.one_for_each(repository, series[chain.index(has) :], authors) if has in chain else []
    if has == chain[-1]:
        series = []
    elif added and not single:
        series = added
    else:  # one for all, or steps that it has were undone or redone
        series = as_one(added, old, new, f"Update {title}")
    by_file = repository.commits_by_file(base, end) if series else {}
    theirs = frozenset(path for path, changers in by_file.items() if not made.keys() >= set(changers))
    return Plan(name, tip, base, end, series, theirs)


def key_of(parent: str, change: Change, *, skips_hooks: bool) -> str:
    return digest(parent, change.old, change.new, change.message, str(skips_hooks))


def commit(repository: Repository, wanted: Plan, parent: str, change: Change, hooks: Hooks | None) -> str:
    """Make one commit under the user's name, signed if they sign theirs. The caller records it."""
    tree = _tree(repository, wanted, parent, change)
    message = change.message or "A change"
    if hooks:
        tree, message = hooks.before(parent, tree, message)
    signs = own_programs.git(repository.top, "config", "--type=bool", "commit.gpgSign").output.strip() == "true"
    options = ["-S"] if signs else []
    made = own_programs.git(repository.top, "commit-tree", *options, "-p", parent, tree, feed=f"{message}\n")
    if made.status:
        raise RefusedError(
            f"Nothing was committed, since git could not {'sign' if signs else 'make'} a commit:\n{made.complaint}"
        )
    return made.output.strip()


def require_identity(repository: Repository) -> None:
    if own_programs.git(repository.top, "var", "GIT_AUTHOR_IDENT").status:
        raise RetinueError(
            "git does not know your name. Set user.name and user.email with `git config`, then try again."
        )


def _check_name(repository: Repository, name: str) -> None:
    is_odd = name in ("HEAD", "@") or name.startswith(("-", "refs/")) or "\0" in name
    if is_odd or repository.git.attempt("check-ref-format", f"refs/heads/{name}", accept=(0, 1)).returncode:
        raise RetinueError(f"git does not allow a branch named {name!r}. {_NOT_OURS}")
    if name.partition("/")[0].lower() == "retinue":
        raise RetinueError(f"The names that start with retinue/ are for the branches that agents work on. {_NOT_OURS}")
    for other in (ref.removeprefix("refs/heads/") for ref in Repository.refs(repository, "refs/heads/")):
        if other.startswith(f"{name}/") or name.startswith(f"{other}/"):
            raise RetinueError(f"git cannot have a branch {name} beside your branch {other}. {_NOT_OURS}")


def _history(repository: Repository, name: str, end: str, made: dict[str, Made]) -> list[str]:
    """List the branch's commits, oldest first, from the first that Retinue made for it."""
    bases = {f"^{each.base}" for each in made.values()}
    listing = ("rev-list", "--ignore-missing", "--topo-order", "--reverse", end)
    if made:
        # A later base may stand on this very branch, so each is tried on its own.
        for base in bases:
            history = repository.git.line(*listing, base).split()
            ours = [made[commit] for commit in history if commit in made]
            if ours and f"^{ours[-1].base}" == base:
                return history
    raise RetinueError(f"You have a branch named {name} that this run did not make, or that was rewritten. {_NOT_OURS}")


def _is_shared(repository: Repository, name: str, first: Made) -> bool:
    """Tell whether another branch, a tag or a remote has the branch's first commit."""
    places = ("refs/heads", "refs/remotes", "refs/tags")
    holders = repository.git.line("for-each-ref", "--format=%(refname)", "--contains", first.commit, *places)
    return holders.split() != [f"refs/heads/{name}"]


def _fresh_series(
    repository: Repository, source: str, own: Collection[str], onto: str | None
) -> tuple[str, list[Change]]:
    """Replay the run on the commit that it began from, or on the user's present one if it needs what that adds."""

    def replayed(base: str) -> tuple[str, list[Change]]:
        return base, drafts.replay(repository, base, drafts.changes(repository, source, base, own, ()))

    if onto:
        return replayed(commits.commit_id(repository.git, onto))
    began = drafts.users_commit(repository, source)
    head = repository.tip("HEAD")
    if began:
        try:
            return replayed(began)
        except NeedsFilesError:
            if head in (None, began):
                raise
    if head is None:
        raise RetinueError("This repository has no commit yet. Make a first one, then try again.")
    return replayed(head)


def _tree(repository: Repository, wanted: Plan, parent: str, change: Change) -> str:
    """Make a draft's change to the branch's files, which hooks and people may have altered."""
    git = repository.git
    before, old, new = commits.trees_of(git, parent, change.old, change.new)
    if before == old:
        return new
    tree, conflicts = merging.merge_contents(repository, parent, change.new, base=change.old)
    changed = index.differences(git, change.old, change.new)
    if contested := [path for path in conflicts if path in wanted.theirs or path not in changed]:
        raise RefusedError(
            f"Nothing was committed, since the run's newer changes conflict with commits that were added to "
            f"{wanted.name}, in {', '.join(contested)}. {_NOT_OURS}"
        )
    # The others were only tidied by a hook, which will do so again.
    return index.edited_tree(git, tree, {path: changed[path].new for path in conflicts}) if conflicts else tree
