"""A repository whose refs for one run are kept on a remote, through which several machines exchange its code."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from desktop_app.settings import HAS_PASSWORD
from desktop_app.workspace.git import commits, references
from desktop_app.workspace.git.location import Location
from desktop_app.workspace.git.program import GitError, Program, exclusively, explaining
from desktop_app.workspace.git.references import RefMovedError
from desktop_app.workspace.git.repository import Repository

_SHA1_LENGTH = 40


@dataclass(frozen=True)
class Mirror(Repository):
    """The remote is the truth about the run's refs. Local branches follow it, for the user to look at."""

    url: str
    branch_ref: str
    branch_id: str

    def tip(self, ref: str) -> str | None:
        if not self._is_shared(ref):
            return super().tip(ref)
        return self._fetch().get(ref)

    def refs(self, prefix: str) -> dict[str, str]:
        return {ref: commit for ref, commit in self._fetch().items() if ref.startswith(prefix)}

    def move(self, ref: str, new: str, old: str | None) -> None:
        new = self._id(new)
        try:
            _exchange(self, self.url, "push", [f"--force-with-lease={ref}:{old or ''}"], [f"{new}:{ref}"])
        except GitError:
            if (found := self.tip(ref)) == old:
                raise
            if found != new:
                raise RefMovedError(f"Something else has changed {ref} on {self.url}.") from None
        if not self._is_clone:
            self._fetch()

    def delete_refs(self, refs: Iterable[str]) -> None:
        if not (refs := list(refs)):
            return
        there = self._fetch()
        if deletions := [f":{ref}" for ref in refs if ref in there]:
            _exchange(self, self.url, "push", [], deletions)
        super().delete_refs([*refs, *map(self._tracking, refs)])

    def share(self, commit: str) -> None:
        _exchange(self, self.url, "push", [], [f"{commit}:{ref}" for ref in self.passing_refs(commit)])

    def passing_refs(self, commit: str) -> list[str]:
        return [f"{self._private}passing/{commit}"]

    @property
    def _private(self) -> str:
        return f"refs/retinue/{self.branch_id}/"

    @property
    def _is_clone(self) -> bool:
        return self.clone_mark.exists()

    def _is_shared(self, ref: str) -> bool:
        return ref == self.branch_ref or ref.startswith((f"{self.branch_ref}--", self._private))

    def _tracking(self, ref: str) -> str:
        return f"refs/retinue/remote/{self.branch_id}/{ref.removeprefix('refs/')}"

    def _id(self, name: str) -> str:
        if commits.find_commit(self.git, name) is None:
            self._fetch()
        return super()._id(name)

    def _fetch(self) -> dict[str, str]:
        wanted = [f"+{start}*:{self._tracking(start)}*" for start in (self.branch_ref, self._private)]
        options = ["--prune", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"]
        with explaining("fetch"), exclusively(self.private_dir / "fetch.lock"):
            before = self._fetched()
            _exchange(self, self.url, "fetch", options, wanted)
            after = self._fetched()
            if not self._is_clone:
                self._follow(before, after)
        return after

    def _fetched(self) -> dict[str, str]:
        start = self._tracking("refs/")
        found = {f"refs/{name.removeprefix(start)}": commit for name, commit in super().refs(start).items()}
        return {ref: commit for ref, commit in found.items() if self._is_shared(ref)}

    def _follow(self, before: dict[str, str], after: dict[str, str]) -> None:
        """A branch that the user has checked out, or has added commits to, is theirs."""
        local = super().refs(self.branch_ref)
        for ref in {*before, *after}:
            old, new = local.get(ref), after.get(ref)
            if old == new or not ref.startswith("refs/heads/") or self.is_checked_out(ref):
                continue
            if old in (None, before.get(ref)) or (old and new and commits.merge_base(self.git, old, new) == old):
                with suppress(RefMovedError):
                    references.move(self, ref, new, old) if new else references.delete(self, [ref])


def remote_url(location: Location, named: str) -> str:
    """From the name of one of the repository's remotes, a URL or a path."""
    url = location.git.line("remote", "get-url", "--push", "--", named, accept=(0, 2))
    if not url and not re.search(r"[:/\\]", named):
        raise GitError(f"The repository at {location.top} has no remote named {named}. Correct the setting remote.")
    url = url or named
    if HAS_PASSWORD.search(url):
        raise GitError(
            "The remote's address holds a password, which every machine would get. Set remote to an address without "
            "one, and give each machine its own credentials."
        )
    is_path = not re.match(r"[^/\\]{2,}:", url)
    return str((location.top / Path(url).expanduser()).resolve()) if is_path else url


def branch_names(location: Location, url: str) -> list[str]:
    """Retinue's branches on the remote."""
    listing = _exchange(location, url, "ls-remote", [], ["refs/heads/retinue/*"])
    return [line.partition("\trefs/heads/")[2] for line in listing.splitlines()]


def clone_at(folder: Path, prefix: str, like: str) -> Location:
    """A repository with no checkout, made if need be, for the commits of a remote that has the commit `like`."""
    location = Location(folder, folder / ".git", prefix, folder / ".git")
    if not (mark := location.clone_mark).exists():
        with explaining("make a clone"), exclusively(folder.with_suffix(".lock")):
            folder.mkdir(exist_ok=True)
            hashing = "sha1" if len(like) == _SHA1_LENGTH else "sha256"
            Program(folder).run("init", "--quiet", "--template=", f"--object-format={hashing}")
            mark.parent.mkdir(exist_ok=True)
            mark.touch()
    return location


def _exchange(location: Location, url: str, command: str, options: list[str], refs: list[str]) -> str:
    """The only git commands that may reach a network. They use this machine's own credentials, and never ask."""
    own_ssh = {name: os.environ[name] for name in ("GIT_SSH", "GIT_SSH_COMMAND") if name in os.environ}
    git = location.git.with_variables(
        GIT_ALLOW_PROTOCOL="file:git:http:https:ssh", SSH_ASKPASS_REQUIRE="never", GCM_INTERACTIVE="never", **own_ssh
    ).with_settings(
        {"http.lowSpeedLimit": "1", "http.lowSpeedTime": "60", "push.gpgSign": "false", "push.followTags": "false"}
    )
    try:
        return git.line(command, "--quiet", *options, "--", url, *refs)
    except GitError as error:
        reason = error.complaint or str(error).rstrip(".")
        raise GitError(f"git {command} failed with the remote {url}: {reason}.", error.complaint) from None
