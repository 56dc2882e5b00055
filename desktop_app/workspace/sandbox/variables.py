"""The environment of a sandboxed command, which sends tools' writes to the folders that take them."""

import os
import shlex
import shutil
from pathlib import Path

from desktop_app.workspace.sandbox.confinement import Confinement
from desktop_app.workspace.sandbox.credentials import LOCATING_VARIABLES, without_logins

_CACHES = {
    "XDG_CACHE_HOME": "",
    "PIP_CACHE_DIR": "pip",
    "UV_CACHE_DIR": "uv",
    "UV_TOOL_DIR": "uv-tools",
    "POETRY_CACHE_DIR": "pypoetry",
    "npm_config_cache": "npm",
    "pnpm_config_store_dir": "pnpm",
    "YARN_CACHE_FOLDER": "yarn",
    "YARN_GLOBAL_FOLDER": "yarn-global",
    "BUN_INSTALL_CACHE_DIR": "bun",
    "DENO_DIR": "deno",
    "CARGO_HOME": "cargo",
    "GOPATH": "go",
    "GOMODCACHE": "go/pkg/mod",
    "GOCACHE": "go-build",
    "GRADLE_USER_HOME": "gradle",
    "NUGET_PACKAGES": "nuget",
    "COMPOSER_CACHE_DIR": "composer",
    "CCACHE_DIR": "ccache",
}
_LEADING_OUTSIDE = {
    *LOCATING_VARIABLES,
    *("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "SESSION_MANAGER"),
    *("SSH_AGENT_PID", "GPG_AGENT_INFO", "DOCKER_HOST", "TMUX", "STY"),
    *("NPM_CONFIG_CACHE", "CARGO_TARGET_DIR"),
}
_PROXIES = {"http_proxy", "https_proxy", "all_proxy"}


def confined_variables(variables: dict[str, str], confinement: Confinement, temporary: Path) -> dict[str, str]:
    """`temporary` is the temporary folder as the command sees it."""
    kept = {name: value for name, value in variables.items() if name not in _LEADING_OUTSIDE}
    if not confinement.network:
        # A proxy is out of reach, and would take the calls to the command's own servers with it.
        kept = {name: without_logins(value) for name, value in kept.items() if name.lower() not in _PROXIES}
    kept |= {name: str(confinement.cache / folder) for name, folder in _CACHES.items()}
    kept |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(temporary))
    kept["UV_LINK_MODE"] = "copy"  # no hard link crosses from the cache to the workspace
    # LFS writes to the git folder even for `git status`, and that folder is read-only.
    number = int(kept.get("GIT_CONFIG_COUNT") or 0)
    kept |= {f"GIT_CONFIG_KEY_{number}": "lfs.storage", f"GIT_CONFIG_VALUE_{number}": str(temporary / "lfs")}
    kept["GIT_CONFIG_COUNT"] = str(number + 1)
    if (confinement.writable / "pnpm-lock.yaml").exists() or shutil.which("pnpm", path=kept["PATH"]):
        # Older pnpm reads only this, and without it keeps its store in the workspace. npm warns of the name.
        kept["npm_config_store_dir"] = kept["pnpm_config_store_dir"]
    return kept


def cache_prelude() -> str:
    """Shell code that gives cargo its settings, which it looks for beside its cache.

    It runs inside the sandbox, since commands may have left links in the cache.
    """
    settings = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo", "config.toml")
    if not os.access(settings, os.R_OK):
        return ""
    link = '"$CARGO_HOME/config.toml"'
    return f'[ -L {link} ] || {{ mkdir -p "$CARGO_HOME" && ln -s {shlex.quote(str(settings))} {link}; }} 2>/dev/null; '
