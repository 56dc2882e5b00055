"""A git directory of a command's own, so that `git restore`, `git stash` and the like work in a worktree.

Inside the sandbox alone, the worktree's `.git` points to a folder in the owner's /tmp. That borrows the repository's
objects and settings, which stay read-only. It is made and updated from inside the sandbox, and no git outside reads it.
"""

import os
import shlex
import time
from contextlib import suppress
from pathlib import Path

from desktop_app.workspace.git.plumbing import disk

_NAME = ".worktree-git"
_PATCHES = "stashes"
_LONGEST_LOG = 1_000_000
# What follows the include overrides it. The repository's hooks are for the user's own commits.
_SETTINGS = """[core]
repositoryFormatVersion = 1
[extensions]
objectFormat = %s
[include]
path = shared/config
[core]
bare = false
hooksPath = %s/hooks
logAllRefUpdates = true
sparseCheckout = false
splitIndex = false
fsmonitor = false
[gc]
auto = 0
[maintenance]
auto = false
"""
# Each stash is also written as a patch, which can be rescued without trusting this directory.
_HOOK = f"""#!/bin/sh
while read -r old new ref; do
  [ "$1 $ref" = "committed refs/stash" ] && git cat-file -e "$new" 2>/dev/null || continue
  git stash show --patch --binary --include-untracked --no-color --no-ext-diff --no-textconv \\
    --src-prefix=a/ --dst-prefix=b/ "$new" > "${{0%/hooks/*}}/{_PATCHES}/$new.patch"
done
exit 0
"""
# The lock keeps `git sparse-checkout` from being turned on, after which files would look deleted.
_UPDATE = f"""set -e
PATH="$PATH:{os.defpath}"
shared() {{ git --git-dir="$entry" "$@"; }}
mkdir -p "$own/objects/info" "$own/refs" "$own/hooks" "$own/{_PATCHES}" "$own/config.worktree.lock"
cd "$own"
if [ ! -e config ]; then
  ln -sfn "$common" shared
  ln -sf shared/info shared/git-crypt .
  printf '%s\\n' "$common/objects" > objects/info/alternates
  printf %s {shlex.quote(_HOOK)} > hooks/reference-transaction
  chmod +x hooks/reference-transaction
  printf {shlex.quote(_SETTINGS)} "$(shared rev-parse --show-object-format)" "$own" > config
fi
rm -f index.lock shallow
[ ! -e shared/shallow ] || cp shared/shallow .
shared rev-parse HEAD > HEAD
shared for-each-ref --format='%(objectname) %(refname)' refs/heads refs/tags refs/remotes > packed-refs
cp -p "$entry/index" index
printf '%s\\n' "$state" > state
"""


def pointer(temporary: Path) -> bytes:
    """Write the `.git` file that a command sees. `temporary` is its temporary folder, as it sees that."""
    return os.fsencode(f"gitdir: {temporary / _NAME}\n")


def prelude(entry: Path, temporary: Path) -> str:
    """Write the shell code that takes over HEAD and the index from the worktree's `entry`, whenever those are new."""
    index = (entry / "index").stat()
    state = f"{index.st_ino}-{index.st_ctime_ns}"
    own = temporary / _NAME
    values = {"own": own, "entry": entry, "common": entry.parent.parent, "state": state}
    variables = "".join(f"{name}={shlex.quote(str(value))}; " for name, value in values.items())
    is_current = f'read -r seen < {shlex.quote(str(own))}/state && [ "$seen" = {state} ]'
    return f"( {variables}if {is_current}; then exit; fi\n{_UPDATE}) </dev/null >/dev/null 2>&1; "


def stashed(temporary: Path) -> list[str]:
    """List the patches of what is still stashed, relative to an owner's temporary folder. End its processes first."""
    log = f"{_NAME}/logs/refs/stash"
    with suppress(OSError):
        if disk.is_file_or_link(temporary, log) and not (temporary / log).is_symlink():
            with (temporary / log).open("rb") as file:
                commits = [word for line in file.read(_LONGEST_LOG).splitlines() for word in line.split()[1:2]]
            return [f"{_NAME}/{_PATCHES}/{commit.decode()}.patch" for commit in commits if commit.isalnum()]
    return []


def rescue(temporary: Path, patches: list[str], rescue_folder: Path) -> None:
    target = rescue_folder / f"{time.strftime('%Y-%m-%d %H.%M.%S')} {temporary.name} stashed"
    for patch in patches:
        if disk.is_file_or_link(temporary, patch) and not (temporary / patch).is_symlink():
            disk.copy_into((temporary / patch).parent, target, Path(patch).name)
