"""Where git and the package managers keep their settings, and which other files those settings name."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from desktop_app.workspace.files.symlinks import exists, follow
from desktop_app.workspace.sandbox.filesystem.credentials import named_by, names, settings_in, xdg_folders

_INDEX_IN_HOME = names("""
    .npmrc, .yarnrc, .yarnrc.yml, .bunfig.toml, .pip/pip.conf, .pydistutils.cfg, .condarc, .conda/.condarc, .mambarc,
    .cargo/config.toml, .cargo/config, .m2/settings.xml, .m2/toolchains.xml, .gemrc, .nuget/NuGet/NuGet.Config,
    Library/Application Support/pip/pip.conf, Library/Application Support/go/env, Library/Preferences/pnpm/rc,
    Library/Application Support/pypoetry/config.toml
""")
_INDEX_IN_CONFIG = names("""
    pip/pip.conf, uv/uv.toml, uv/.python-version, pnpm/rc, pnpm/config.yaml, go/env, pypoetry/config.toml,
    pdm/config.toml, conda/.condarc, mise/config.toml
""")
_INDEX_OF_THE_SYSTEM = names("""
    /etc/pip.conf, /etc/xdg/pip/pip.conf, /etc/uv/uv.toml, /etc/npmrc, /usr/etc/npmrc, /usr/local/etc/npmrc,
    /etc/conda/.condarc, /etc/maven/settings.xml
""")
_INDEX_IN_TOOLCHAIN = names("pip.conf, .condarc, etc/npmrc, conf/settings.xml")
_INDEX_VARIABLES = names("""
    PIP_CONFIG_FILE, UV_CONFIG_FILE, NPM_CONFIG_USERCONFIG, npm_config_userconfig, NPM_CONFIG_GLOBALCONFIG,
    npm_config_globalconfig, CONDARC, GOENV
""")
_NAMING_VARIABLE = re.compile(
    r"""(?ix) .* (?: ssl_cert_(?:file|dir) | ca_?(?:bundle|certs?|file|info|path) | ssl_roots_file_path )
    | pip_cert | conda_ssl_verify | goproxy | (?:pip|uv)_ .* (?: find_links | index(?:_url)? | constraint )"""
)
_NAMING_KEY = re.compile(
    r"""(?ix) cert | .* ca_?(?:file|info|path|bundle) (?:path)? | ssl_verify | find.links | constraint
    | .*index(?:.url)? | url | directory | local.registry | excludesfile | attributesfile"""
)
_KEY = re.compile(r"""\s*["']?([\w.-]+)["']?\s*[=:](?!//)""")
_LOCAL_PATH = re.compile(r"""(?:^|(?<=[\s=,"'\[>]))(file://(?:localhost)?)?(~?/[^\s,"'\]<]+)""")
_QUOTED_OR_WHOLE = re.compile(r"""\s*["']?(~?/.*?)["']?\s*""")
_INCLUDE = re.compile(r"""^\s*path\s*=\s*"?(.*?)"?\s*$""", re.MULTILINE | re.IGNORECASE)
_MOST_INCLUDES = 50


def index_settings(toolchains: Iterable[Path] = ()) -> list[Path]:
    """List the files in which package managers find their index, and perhaps a login for it."""
    files = [Path.home() / name for name in _INDEX_IN_HOME]
    files += [folder / name for folder in xdg_folders("XDG_CONFIG_HOME", ".config") for name in _INDEX_IN_CONFIG]
    files += [folder / "config.toml" for folder in named_by(["CARGO_HOME"])]
    files += [top / name for top in toolchains for name in _INDEX_IN_TOOLCHAIN]
    return list(filter(exists, [*files, *map(Path, _INDEX_OF_THE_SYSTEM), *named_by(_INDEX_VARIABLES)]))


def users_git_settings() -> list[Path]:
    """List git's settings outside any repository, with the files that they include."""
    files = [Path.home() / ".gitconfig", Path("/etc/gitconfig"), *named_by(["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"])]
    for folder in xdg_folders("XDG_CONFIG_HOME", ".config"):
        files += [folder / "git" / name for name in ("config", "ignore", "attributes")]
    files = list(filter(exists, files))
    for file in files:  # grows as it is read
        included = (file.parent / _with_home(name) for name in _INCLUDE.findall(_text_of(file)))
        files += [path for path in included if exists(path) and path not in files and len(files) < _MOST_INCLUDES]
    return files


def repository_settings(git_directories: Iterable[Path]) -> Iterator[Path]:
    for directory in git_directories:
        yield from (directory / "config", directory / "config.worktree")
        for parent, folders, files in os.walk(directory / "modules"):
            if "HEAD" in files:
                yield Path(parent, "config")
                folders[:] = {"modules"}.intersection(folders)


def borrowed_objects(git_directory: Path) -> list[Path]:
    """List the object stores on which a repository that was cloned with `--reference` or `--shared` depends."""
    objects = git_directory / "objects"
    stores = [follow(objects / line).target for line in _text_of(objects / "info/alternates").splitlines() if line]
    return [store for store in stores if store.name == "objects"]


def named_in_variables() -> Iterator[Path]:
    """List the certificates and local indexes that variables name."""
    for name, value in os.environ.items():
        if _NAMING_VARIABLE.fullmatch(name):
            yield from _paths_in(value)


def named_in(file: Path) -> Iterator[Path]:
    """List the certificates, local indexes and ignore lists that a settings file names."""
    key = ""
    for line in _text_of(file).splitlines():
        if line.lstrip().startswith(("#", ";")):
            continue
        if assignment := _KEY.match(line):  # or else the last value goes on
            key = assignment[1]
            line = line[assignment.end() :]
        if _NAMING_KEY.fullmatch(key) or "file://" in line:
            yield from _paths_in(line)


def _paths_in(value: str) -> Iterator[Path]:
    whole = _QUOTED_OR_WHOLE.fullmatch(value)
    if whole and exists(path := _with_home(whole[1])):
        paths = [path]
    else:
        paths = [_with_home(unquote(name) if scheme else name) for scheme, name in _LOCAL_PATH.findall(value)]
    for path in paths:
        yield path
        if path.name == "simple":  # an index's pages link to the packages beside them
            yield from (path.with_name(name) for name in ("files", "packages"))


def _with_home(name: str) -> Path:
    return Path.home() / name[2:] if name.startswith("~/") else Path(name)


def _text_of(file: Path) -> str:
    return os.fsdecode(settings_in(file))
