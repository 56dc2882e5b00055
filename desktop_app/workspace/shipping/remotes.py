"""Pushes one branch to one of the user's remotes, with their logins and never by force."""

import re
from dataclasses import dataclass

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.plumbing import commits
from desktop_app.workspace.shipping import own_programs
from desktop_app.workspace.shipping.own_programs import RefusedError

_URL = re.compile(r"\w[\w+.-]*://(?:[^/]*@)?(?P<host>[^/:]*)(?::\d*)?/(?P<path>.*)")
_SCP_LIKE = re.compile(r"(?:[^/]*@)?(?P<host>[^/:]{2,}):(?P<path>.*)")
_LOGIN = re.compile(r"(?<=://)[^/\s]*@")


class PushRejectedError(RefusedError):
    """The remote answered, and has not taken the branch."""


@dataclass(frozen=True, slots=True)
class Remote:
    name: str
    url: str  # with no login in it
    host: str  # empty for a folder
    path: str
    has_others: bool


def names(repository: Repository) -> list[str]:
    return repository.git.line("remote").split()


def choose(repository: Repository, name: str | None = None) -> Remote:
    """Find the remote of this name, or else the one that `git push` would use."""
    known = names(repository)
    if not known:
        raise RetinueError("This repository has no remote to push to. Add one with `git remote add origin URL`.")
    branch = repository.current_branch()
    keys = (f"branch.{branch}.pushRemote", "remote.pushDefault", f"branch.{branch}.remote")
    usual = (*(_setting(repository, key) for key in keys), "origin", *known)
    name = name or next(each for each in usual if each in known)
    if name not in known:
        raise RetinueError(f"This repository has no remote named {name}, only {', '.join(known)}.")
    url = _setting(repository, f"remote.{name}.pushurl") or _setting(repository, f"remote.{name}.url")
    parts = _URL.fullmatch(url) or _SCP_LIKE.fullmatch(url)
    host = parts["host"].lower() if parts else ""
    path = parts["path"].strip("/").removesuffix(".git") if parts else url
    return Remote(name, _LOGIN.sub("", url), host, path, len(known) > 1)


def branch_under(repository: Repository, remote: Remote, base: str) -> str | None:
    """Name the remote's branch for the one that the user is on, if that has the commit `base`."""
    branch = repository.current_branch()
    if branch is None or not commits.is_ancestor(repository.git, base, f"refs/heads/{branch}"):
        return None
    target = "upstream" if "upstream" in names(repository) else remote.name  # where gh and glab open it, for a fork
    return branch if repository.tip(f"refs/remotes/{target}/{branch}") else None


def unpushed(repository: Repository, base: str) -> list[str]:
    """List the subjects of the user's commits up to `base` that no remote is known to have."""
    if not Repository.refs(repository, "refs/remotes/"):
        return []
    return repository.git.line("rev-list", "--no-commit-header", "--format=%s", base, "--not", "--remotes").splitlines()


def tip_there(repository: Repository, remote: Remote, ref: str) -> str | None:
    address = repository.git.line("remote", "get-url", "--push", "--", remote.name)
    is_apart = bool(_setting(repository, f"remote.{remote.name}.pushurl"))
    listed = own_programs.git(repository.top, "ls-remote", "--", address if is_apart else remote.name, ref)
    if listed.status:
        raise RefusedError(f"git could not reach {remote.name}, or has no login for it:\n{_said(listed)}")
    return next((words[0] for words in map(str.split, listed.output.splitlines()) if words[1:] == [ref]), None)


def push(repository: Repository, remote: Remote, tip: str, ref: str, *, lfs: bool) -> None:
    """Push one commit to one ref, whatever the user's settings would send along. No hook runs."""
    if lfs and (sent := own_programs.git(repository.top, "lfs", "push", remote.name, tip)).status:
        raise PushRejectedError(f"git lfs could not send the large files to {remote.name}:\n{_said(sent)}")
    alone = ("-c", f"remote.{remote.name}.mirror=false", "push", "--no-follow-tags", "--recurse-submodules=no")
    pushed = own_programs.git(repository.top, *alone, "--porcelain", "--", remote.name, f"{tip}:{ref}")
    rejections = [line.rpartition("\t")[2] for line in pushed.output.splitlines() if line.startswith("!")]
    if rejections:
        reasons = [line for line in pushed.errors.splitlines() if line.startswith("remote:")]
        raise PushRejectedError("\n".join([f"{remote.name} refused the push:", *reasons[-20:], *rejections]))
    if pushed.status:
        raise RefusedError(f"The push to {remote.name} failed:\n{_said(pushed)}")


def _setting(repository: Repository, key: str) -> str:
    return repository.git.line("config", "--get", key, accept=(0, 1))


def _said(ended: own_programs.Ended) -> str:
    return _LOGIN.sub("", ended.complaint)
