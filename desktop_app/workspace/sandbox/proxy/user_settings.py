"""What the user's own package managers are set to use: indexes, logins for them, and a proxy.

A project's own settings are left out, since an agent can write them.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from desktop_app.workspace.sandbox.filesystem import credentials, index_logins, tool_settings
from desktop_app.workspace.sandbox.proxy.addresses import Host

_INDEX_VARIABLE = re.compile(
    r"""
      (PIP|UV)_((EXTRA_|DEFAULT_)?INDEX(_URL)?|FIND_LINKS) | PDM_PYPI_URL | PIPENV_PYPI_MIRROR
    | (P?NPM_CONFIG|YARN|COREPACK|BUN_CONFIG)_.*REGISTRY(_SERVER)?
    | POETRY_REPOSITORIES_.*_URL | CARGO_REGISTRIES_.*_INDEX | GOPROXY | CONDA_CHANNEL(S|_ALIAS)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_URL = re.compile(r"https?://(?:[^/\s\"'<>]*@)?(?:\[[0-9a-f:.]+\]|[\w.-]+)(?::\d+)?", re.IGNORECASE)
_NPM_LOGIN = re.compile(r"^\s*//([^/\s]+)/\S*:_", re.MULTILINE)
_COMMENT = re.compile(r"(?:^|\s)[#;].*$|<!--(?s:.*?)-->", re.MULTILINE)
_NO_INDEX = re.compile(
    r"""
      ^[ \t]* (?:https?[-_]?)? proxy [ \t]*[=:].*$ | ^proxy_servers: .* (?:\n[ \t]+.*)*
    | <settings\b[^>]*> | ^[ \t]*init[-.].*$  # Maven's schema, and npm's answers for a new package
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_PROXY = re.compile(r"""^[ \t]*(?:https?[-_]?)?proxy[ \t]*[=:][ \t]*["']?([^\s"']*[.:][^\s"']+)""", re.I | re.M)


@dataclass(frozen=True, slots=True)
class UserSettings:
    indexes: tuple[Host, ...] = ()
    has_logins: bool = False
    login_hosts: tuple[Host, ...] = ()  # the indexes named beside a login
    proxy: str | None = None  # one that is set in a file, and not in a variable


def read_user_settings() -> UserSettings:
    variables = [value for name, value in os.environ.items() if _INDEX_VARIABLE.fullmatch(name)]
    sources = [(value, credentials.without_logins(value) != value) for value in variables]
    sources += [(_text(file), credentials.censored_copy(file) is not None) for file in tool_settings.index_settings()]
    texts = [*(text for text, _ in sources), *map(_text, tool_settings.users_git_settings())]
    kept_apart = bool(index_logins.login_stores() or index_logins.login_variables())  # so perhaps for any index
    with_login = [text for text, has_login in sources if has_login or kept_apart]
    return UserSettings(
        indexes=tuple(dict.fromkeys(host for text, _ in sources for host in _indexes(text))),
        has_logins=kept_apart or bool(with_login),
        login_hosts=tuple(dict.fromkeys(host for text in with_login for host in _indexes(text))),
        proxy=next((match[1] for text in texts if (match := _PROXY.search(text))), None),
    )


def _text(file: Path) -> str:
    return _COMMENT.sub("", credentials.settings_in(file).decode(errors="replace"))


def _indexes(text: str) -> Iterator[Host]:
    for url in (*_URL.findall(_NO_INDEX.sub("", text)), *(f"https://{host}" for host in _NPM_LOGIN.findall(text))):
        with suppress(ValueError):
            host = Host.of_url(url)
            if not any(address.is_unspecified for address in host.addresses):  # Maven's stock mirror that blocks
                yield host
