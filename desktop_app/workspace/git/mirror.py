"""A repository whose refs for one run are kept on a remote, through which several machines exchange its code."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from desktop_app.config.settings import HAS_PASSWORD
from desktop_app.workspace.git.filters import LFS, Filters
from desktop_app.workspace.git.merge import merging
from desktop_app.workspace.git.plumbing import commits, gc, references
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, Program, exclusively, explaining
from desktop_app.workspace.git.plumbing.references import RefMovedError
from desktop_app.workspace.git.repository import Repository

_SHA1_LENGTH = 40
_LFS_REMOTE = "retinue-exchange"


@dataclass(frozen=True)
class Mirror(Repository):
    """A repository that reads and writes the run's refs on the remote. Local branches follow, for the user to see."""

    url: str
    branch_ref: str

    def tip(self, ref: str) -> str | None:
        if not self._is_shared(ref):
            return super().tip(ref)
        return self._fetch().get(ref)

    def refs(self, prefix: str) -> dict[str, str]:
        return {ref: commit for ref, commit in self._fetch().items() if ref.startswith(prefix)}

    def move(self, ref: str, new: str, old: str | None) -> None:
        new = self._id(new)
        self._exchange_lfs("push", new)
        try:
            _exchange(self, self.url, "push", [f"--force-with-lease={ref}:{old or ''}"], [f"{new}:{ref}"])
        except GitError:
            found = self.tip(ref)
            if found == old:
                raise
            if found != new:
                raise RefMovedError(f"Something else has changed {ref} on {self.url}.") from None
        if not self._is_clone:
            self._fetch()

    def delete_refs(self, refs: Iterable[str], expected: Mapping[str, str] | None = None) -> None:
        refs = list(refs)
        if not refs:
            return
        there = self._fetch()
        leases = [f"--force-with-lease={ref}:{commit}" for ref, commit in (expected or {}).items() if ref in there]
        if deletions := [f":{ref}" for ref in refs if ref in there]:
            _exchange(self, self.url, "push", ["--atomic", *leases] if leases else [], deletions)
        local = super().refs(self.branch_ref)
        ours = [ref for ref in refs if local.get(ref) in (None, there.get(ref))]  # any other has a person's commits
        super().delete_refs([*ours, *map(self._tracking, refs)])

    def share(self, commit: str) -> None:
        self._exchange_lfs("push", commit)
        _exchange(self, self.url, "push", [], [f"{commit}:{ref}" for ref in self.passing_refs(commit)])

    def fetch_commit(self, commit: str) -> None:
        self._id(commit)

    def passing_refs(self, commit: str) -> list[str]:
        return [f"{self._private}passing/{commit}"]

    @property
    def _private(self) -> str:
        return f"refs/retinue/{self.branch_id}/"

    @property
    def _is_clone(self) -> bool:
        return self.clone_marker.exists()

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
            for commit in set(after.values()) - set(before.values()):
                self._exchange_lfs("fetch", commit)
            if not self._is_clone:
                self._send_hand_made_commits(before, after)
                self._follow(before, after)
        return after

    def _exchange_lfs(self, direction: str, commit: str) -> None:
        """Push or fetch the content of the LFS files that the run has changed. Git itself moves only their pointers."""
        if LFS not in self.filters or not self.starts or LFS not in Filters(self).names:
            return
        start = self.starts[0].tracked
        listed = [line.split(" ", 2) for line in self.git.line("lfs", "ls-files", "--long", start, commit).splitlines()]
        stored = {oid for oid, _, _ in listed if (self.git_dir / "lfs/objects" / oid[:2] / oid[2:4] / oid).exists()}
        # A pattern's own signs are not to be read in a file's name.
        missing = [re.sub(r"[^\w./-]", "*", name) for oid, _, name in listed if oid not in stored]
        if direction == "push" and stored:
            arguments = ["push", "--object-id", _LFS_REMOTE, *sorted(stored)]
        elif direction == "fetch" and missing:
            arguments = ["fetch", f"--include={','.join(missing)}", _LFS_REMOTE, commit]
        else:
            return
        server = self.git.line("config", "--blob", f"{start}:.lfsconfig", "lfs.url", accept=(0, 1, 128))
        settings = {"lfs.url": server or None, f"remote.{_LFS_REMOTE}.url": self.url, "lfs.transfer.maxretries": None}
        try:
            _online(self).with_settings(settings).run("lfs", *arguments)
        except GitError as error:
            raise GitError(f"git lfs {direction} failed with the remote {self.url}: {error.complaint}.") from None

    def _send_hand_made_commits(self, before: dict[str, str], after: dict[str, str]) -> None:
        """Add what the user has committed on their copy of the run's branch to the remote's, and to `after`."""
        ref = self.branch_ref
        local = super().tip(ref)
        remote = after.get(ref)
        if not local or not remote or local in (remote, before.get(ref)):
            return
        with gc.paused(self):
            merged = merging.merge(self, remote, local, "Take in your commits", None)
            if merged.conflicts:
                name = ref.removeprefix("refs/heads/")
                raise GitError(
                    f"Your commits on {name} conflict with the run's newer work in {', '.join(merged.conflicts)}. "
                    f"Pull {name} from {self.url} and resolve that, then try again."
                )
            if merged.commit != remote:
                self._exchange_lfs("push", merged.commit)
                with suppress(GitError):  # another machine moved it first, and the next fetch tries again
                    _exchange(
                        self, self.url, "push", [f"--force-with-lease={ref}:{remote}"], [f"{merged.commit}:{ref}"]
                    )
                    references.move(self, self._tracking(ref), merged.commit, remote)
                    after[ref] = merged.commit

    def _fetched(self) -> dict[str, str]:
        start = self._tracking("refs/")
        found = {f"refs/{name.removeprefix(start)}": commit for name, commit in super().refs(start).items()}
        return {ref: commit for ref, commit in found.items() if self._is_shared(ref)}

    def _follow(self, before: dict[str, str], after: dict[str, str]) -> None:
        """Move local branches to match the remote's, except those that the user has checked out or added commits to."""
        local = super().refs(self.branch_ref)
        for ref in {*before, *after}:
            old = local.get(ref)
            new = after.get(ref)
            if old == new or not ref.startswith("refs/heads/") or self.is_checked_out(ref):
                continue
            if old in (None, before.get(ref)) or (old and new and commits.merge_base(self.git, old, new) == old):
                with suppress(RefMovedError):
                    references.move(self, ref, new, old) if new else references.delete(self, [ref])


def remote_url(location: Location, named: str) -> str:
    """Resolve the setting `remote`, which is a remote's name, a URL or a path, to an address."""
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
    """List Retinue's branches on the remote."""
    listing = _exchange(location, url, "ls-remote", [], ["refs/heads/retinue/*"])
    return [line.partition("\trefs/heads/")[2] for line in listing.splitlines()]


def clone_at(folder: Path, prefix: str, like: str) -> Location:
    """Open or create a repository with no checkout, with the same hash format as the commit ID `like`."""
    location = Location(folder, folder / ".git", prefix, folder / ".git")
    marker = location.clone_marker
    if not marker.exists():
        with explaining("make a clone"), exclusively(folder.with_suffix(".lock")):
            folder.mkdir(exist_ok=True)
            hashing = "sha1" if len(like) == _SHA1_LENGTH else "sha256"
            Program(folder).run("init", "--quiet", "--template=", f"--object-format={hashing}")
            marker.parent.mkdir(exist_ok=True)
            marker.touch()
    return location


def _online(location: Location) -> Program:
    return location.git.online().with_settings({"push.gpgSign": "false", "push.followTags": "false"})


def _exchange(location: Location, url: str, command: str, options: list[str], refs: list[str]) -> str:
    try:
        return _online(location).line(command, "--quiet", *options, "--", url, *refs)
    except GitError as error:
        reason = error.complaint or str(error).rstrip(".")
        raise GitError(f"git {command} failed with the remote {url}: {reason}.", error.complaint) from None
