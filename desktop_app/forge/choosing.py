"""Picks the program for a remote."""

import shutil
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.forge.github import GitHub
from desktop_app.forge.gitlab import GitLab
from desktop_app.forge.protocol import Forge
from desktop_app.workspace.shipping import own_programs
from desktop_app.workspace.shipping.remotes import Remote

_BY_NAME: dict[str, type[Forge]] = {"github": GitHub, "gitlab": GitLab}


def for_remote(checkout: Path, remote: Remote) -> Forge:
    """Go by the host's name, or else by which program is installed, or else by which is logged in there."""
    kinds = [kind for name, kind in _BY_NAME.items() if name in remote.host] or list(_BY_NAME.values())
    fork = remote.path if remote.host and remote.has_others else None
    search_path = own_programs.search_path(checkout)
    installed = [kind(checkout, fork) for kind in kinds if shutil.which(kind.program, path=search_path)]
    if not installed:
        programs = " or ".join(kind.program for kind in kinds)
        raise RetinueError(
            f"A pull request needs {programs}: install it and log in. Or commit, and push that yourself."
        )
    if len(installed) > 1 and remote.host:
        return next((forge for forge in installed if forge.is_logged_in(remote.host)), installed[0])
    return installed[0]


def for_address(checkout: Path, url: str) -> Forge:
    """Give the program that opened this pull request."""
    return GitLab(checkout) if "/-/merge_requests/" in url else GitHub(checkout)
