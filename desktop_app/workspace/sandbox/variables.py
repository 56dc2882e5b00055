"""The environment of a sandboxed command, which sends tools' writes to the folders that take them."""

import os
import shlex
import shutil
from pathlib import Path

from desktop_app.workspace.process.environment import with_git_settings
from desktop_app.workspace.sandbox.confinement import Confinement
from desktop_app.workspace.sandbox.filesystem.credentials import LOCATING_VARIABLES, without_logins
from desktop_app.workspace.sandbox.filesystem.index_logins import login_variables

_CACHES = {
    "XDG_CACHE_HOME": "",
    "PIP_CACHE_DIR": "pip",
    "UV_CACHE_DIR": "uv",
    "POETRY_CACHE_DIR": "pypoetry",
    "npm_config_cache": "npm",
    "pnpm_config_store_dir": "pnpm",
    "YARN_CACHE_FOLDER": "yarn",
    "YARN_GLOBAL_FOLDER": "yarn-global",
    "BUN_INSTALL_CACHE_DIR": "bun",
    "DENO_DIR": "deno",
    "GOPATH": "go",
    "GOMODCACHE": "go/pkg/mod",
    "GOCACHE": "go-build",
    "NUGET_PACKAGES": "nuget",
    "COMPOSER_CACHE_DIR": "composer",
    "CCACHE_DIR": "ccache",
    "CONDA_PKGS_DIRS": "conda",
}
# These hold settings and programs beside the downloads. Each owner has its own, with links to the shared downloads.
_OWN_HOMES = {"CARGO_HOME": "cargo", "GRADLE_USER_HOME": "gradle", "UV_TOOL_DIR": "uv-tools"}
_HOMES = ".tool-homes"
# After `pip install`, pyenv rewrites its shims, and fails the command because they are read-only.
_PYENV_HOOK = "pyenv-rehash() { :; }; export -f pyenv-rehash"
_LEADING_OUTSIDE = {
    *LOCATING_VARIABLES,
    *("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "SESSION_MANAGER"),
    *("SSH_AGENT_PID", "GPG_AGENT_INFO", "DOCKER_HOST", "TMUX", "STY"),
    *("NPM_CONFIG_CACHE", "CARGO_TARGET_DIR"),
}
_PROXIES = {"http_proxy", "https_proxy", "all_proxy", "no_proxy"}


def confined_variables(variables: dict[str, str], confinement: Confinement, temporary: Path) -> dict[str, str]:
    """Adapt a command's variables to the sandbox. `temporary` is the temporary folder as the command sees it."""
    kept = {name: value for name, value in variables.items() if name not in _LEADING_OUTSIDE}
    kept = {name: value for name, value in kept.items() if name.lower() not in _PROXIES}  # the host's is out of reach
    if confinement.index_logins:
        kept |= login_variables([confinement.writable])
        kept |= {name: value for name, value in variables.items() if name == "NETRC"}
    else:
        logins = login_variables()
        kept = {name: without_logins(value) for name, value in kept.items() if name not in logins}
    kept |= {name: str(confinement.cache / folder) for name, folder in _CACHES.items()}
    kept |= {name: str(temporary / _HOMES / folder) for name, folder in _OWN_HOMES.items()}
    # Maven splits its options at spaces, which the cache's path may hold.
    kept["MAVEN_OPTS"] = (
        f"{kept.get('MAVEN_OPTS', '')} -Dmaven.repo.local={temporary / _HOMES}/maven/repository".strip()
    )
    kept |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(temporary))
    kept["PYENV_HOOK_PATH"] = f"{temporary / _HOMES}/pyenv:{kept.get('PYENV_HOOK_PATH', '')}".rstrip(":")
    kept["UV_LINK_MODE"] = "copy"  # no hard link crosses from the cache to the workspace
    # LFS writes to the git folder even for `git status`, and that folder is read-only.
    kept = with_git_settings(kept, {"lfs.storage": str(temporary / "lfs")})
    if (confinement.writable / "pnpm-lock.yaml").exists() or shutil.which("pnpm", path=kept["PATH"]):
        # Older pnpm reads only this, and without it keeps its store in the workspace. npm warns of the name.
        kept["npm_config_store_dir"] = kept["pnpm_config_store_dir"]
    return kept


def cache_prelude() -> str:
    """Write the shell code that links an owner's tool homes to the shared downloads, and sets up cargo and pyenv.

    It runs inside the sandbox, since commands may have left links in either place.
    """
    cargo = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
    homes = f'"$TMPDIR/{_HOMES}"'
    shared = {"cargo": ("registry", "git"), "gradle": ("caches", "wrapper"), "maven": ("repository",)}
    folders = {tool: [f'"$XDG_CACHE_HOME"/{tool}/{name}' for name in names] for tool, names in shared.items()}
    made = [path for tool, paths in folders.items() for path in (f"{homes}/{tool}", *paths)]
    folders["cargo"] += [f'"$XDG_CACHE_HOME"/cargo/{lock}' for lock in (".package-cache", ".package-cache-mutate")]
    settings = (cargo / name for name in ("config.toml", "config", "credentials.toml", "credentials"))
    folders["cargo"] += [shlex.quote(str(file)) for file in settings if os.access(file, os.R_OK)]
    linking = "".join(f"ln -s {' '.join(paths)} {homes}/{tool}; " for tool, paths in folders.items())
    made.append(f"{homes}/pyenv/exec")
    linking += f"echo '{_PYENV_HOOK}' > {homes}/pyenv/exec/no-rehash.bash"
    # The system's own mkdir and ln, as the PATH may lack them.
    return f"[ -d {homes} ] || (PATH={os.defpath}:$PATH; mkdir -p {' '.join(made)}; {linking}) 2>/dev/null; "
