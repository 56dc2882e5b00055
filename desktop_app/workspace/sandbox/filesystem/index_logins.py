"""The logins for package indexes that are kept apart from the indexes' addresses: in stores and in variables."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from desktop_app.workspace.files.symlinks import Route, exists, follow
from desktop_app.workspace.sandbox.filesystem.credentials import named_by, settings_in, xdg_folders
from desktop_app.workspace.sandbox.filesystem.tool_settings import index_settings

_VARIABLE = re.compile(
    r"""(?ix) (UV_INDEX_|POETRY_HTTP_BASIC_).*_PASSWORD | PDM_PYPI_PASSWORD | CARGO_REGISTRIES_.*_TOKEN
    | p?npm_config_(.*:)?_(auth|authtoken|password) | NPM_(AUTH_)?TOKEN | NODE_AUTH_TOKEN | YARN_NPM_AUTH_(IDENT|TOKEN)
    | COREPACK_NPM_(TOKEN|PASSWORD) | COMPOSER_AUTH"""
)
_FROM_VARIABLE = re.compile(rb"(?im)^[^#;\n]*(?:_auth|token|ident|password)\W*\$\{(?:env\.)?(\w+)")


def login_stores() -> list[Path]:
    """List the credential stores from which package managers take a login."""
    stores = [Path.home() / ".netrc", *named_by(["NETRC"])]
    for folder in (Path.home() / ".cargo", *named_by(["CARGO_HOME"])):
        stores += [folder / "credentials", folder / "credentials.toml"]
    stores += [folder / "uv/credentials" for folder in xdg_folders("XDG_DATA_HOME", ".local/share")]
    stores += [folder / "pypoetry/auth.toml" for folder in xdg_folders("XDG_CONFIG_HOME", ".config")]
    return list(filter(exists, stores))


def login_variables(changeable: Collection[Path] = ()) -> dict[str, str]:
    """Give the variables that hold a login: the usual ones, and any that the user's own settings take one from.

    Settings in the `changeable` folders name none, as an agent could have them name a provider's key.
    """
    files = [file for file in index_settings() if not _passes_through(follow(file), changeable)]
    named = {name.decode() for file in files for name in _FROM_VARIABLE.findall(settings_in(file))}
    return {name: value for name, value in os.environ.items() if name in named or _VARIABLE.fullmatch(name)}


def _passes_through(route: Route, folders: Collection[Path]) -> bool:
    return route.has_link_in(folders) or any(map(route.target.is_relative_to, folders))
