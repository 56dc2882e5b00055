"""Where credentials are kept, and how to take them out of the settings that a command needs."""

import os
import re
from collections.abc import Iterable
from pathlib import Path


def names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


_IN_HOME = names("""
    .ssh, .gnupg, .netrc, .authinfo, .git-credentials, .git-credential-cache, .password-store, .pki, .Xauthority,
    .ICEauthority, .aws, .azure, .boto, .s3cfg, .gsutil, .oci, .kube, .docker, .terraform.d, .terraformrc,
    .vault-token, .pulumi/credentials.json, .fly/config.yml, .wrangler, .databrickscfg, .kaggle, .1password,
    .pgpass, .pg_service.conf, .my.cnf, .mylogin.cnf, .pypirc, .gem/credentials, .cargo/credentials,
    .cargo/credentials.toml, .m2/settings-security.xml, .gradle/gradle.properties, .composer/auth.json,
    .subversion/auth, .huggingface, .bash_history, .zsh_history, .python_history, .psql_history, .mysql_history,
    .node_repl_history, .mozilla, .thunderbird, .librewolf, .var/app, snap/firefox, snap/chromium, snap/thunderbird,
    .claude, .claude.json, .codex, .gemini, .cursor, .continue, .copilot, .codeium, .qwen, .pi, .aider.conf.yml, .env,
    Library/Keychains, Library/Cookies, Library/Safari, Library/Mail, Library/Messages, Library/Containers,
    Library/Group Containers, Library/Application Support/Google, Library/Application Support/Firefox,
    Library/Application Support/Chromium, Library/Application Support/BraveSoftware,
    Library/Application Support/Microsoft Edge, Library/Application Support/Code, Library/Application Support/Cursor,
    Library/Application Support/Claude, Library/Application Support/Slack
""")
_IN_XDG_FOLDERS = {
    ("XDG_CONFIG_HOME", ".config"): names("""
        gh, hub, glab-cli, git/credentials, gcloud, doctl, hcloud, rclone, helm, containers/auth.json, sops, age, op,
        netlify, stripe, configstore, pypoetry/auth.toml, composer/auth.json, Bitwarden, Bitwarden CLI, 1Password,
        keepassxc, google-chrome, google-chrome-beta, chromium, BraveSoftware, microsoft-edge, vivaldi, opera, mozilla,
        Slack, discord, Signal, Code, VSCodium, Cursor, Windsurf, Claude, github-copilot, opencode, goose, zed
    """),
    ("XDG_DATA_HOME", ".local/share"): names("""
        keyrings, kwalletd, python_keyring, pki, uv/credentials, gem/credentials, com.vercel.cli, opencode,
        fish/fish_history, atuin
    """),
    ("XDG_CACHE_HOME", ".cache"): names("huggingface/token, huggingface/stored_tokens, git/credential"),
}
_OF_THE_SYSTEM = names("/etc/shadow, /etc/shadow-, /etc/gshadow, /etc/gshadow-, /etc/ssl/private, /etc/krb5.keytab")
# Each of these says that a store is somewhere other than its usual place.
LOCATING_VARIABLES = names("""
    GNUPGHOME, NETRC, PASSWORD_STORE_DIR, XAUTHORITY, AWS_SHARED_CREDENTIALS_FILE, AWS_CONFIG_FILE, AZURE_CONFIG_DIR,
    AWS_WEB_IDENTITY_TOKEN_FILE, GOOGLE_APPLICATION_CREDENTIALS, CLOUDSDK_CONFIG, KUBECONFIG, DOCKER_CONFIG,
    DOCKER_CERT_PATH, GH_CONFIG_DIR, PGPASSFILE, CLAUDE_CONFIG_DIR, CODEX_HOME, SSH_AUTH_SOCK
""")

_LOGIN_IN_URL = re.compile(rb"(?i)\b((?:https?|ftps?|socks\w*)://)[^/\s\"']+@")
_SECRET_LINE = re.compile(
    rb"""(?imx) ^[ \t]* (?: [^\s=]* [^a-z\s=] )?  # npm puts a registry's address before the key
    (?: _auth | (?:npm)?authtoken | npmauthident | (?:oauth)?token | (?:smtp)?pass(?:word)? | extraheader )
    "? (?: [ \t]*[=:] | [ \t]+" ) .* \n?"""
)
_SECRET_ELEMENT = re.compile(rb"<(password|passphrase)>[^<]*</\1>")
_CONDA_TOKEN = re.compile(rb"(https?://[^/\s]+)/t/[\w-]+(?=/)")
_HELPER_WITH_PASSWORD = re.compile(rb"(?im)^[ \t]*helper[ \t]*=.*password=.*\n?")
_LARGEST_SETTINGS = 1_000_000


def credential_stores() -> list[Path]:
    stores = [Path.home() / name for name in _IN_HOME]
    for (variable, usual), names in _IN_XDG_FOLDERS.items():
        stores += [folder / name for folder in xdg_folders(variable, usual) for name in names]
    stores += [folder / name for folder in named_by(["CARGO_HOME"]) for name in ("credentials", "credentials.toml")]
    return [*stores, *map(Path, _OF_THE_SYSTEM), *Path("/etc/ssh").glob("*_key"), *named_by(LOCATING_VARIABLES)]


def settings_in(file: Path) -> bytes:
    """Read a settings file. One that is missing, closed or too large to be settings is empty."""
    try:
        return file.read_bytes() if file.is_file() and file.stat().st_size <= _LARGEST_SETTINGS else b""
    except OSError:
        return b""


def censored_copy(file: Path) -> bytes | None:
    """Take the logins out of a settings file. One with no login that can be recognised gives None."""
    content = settings_in(file)
    censored = _CONDA_TOKEN.sub(rb"\1", _LOGIN_IN_URL.sub(rb"\1", content))
    for secret in (_SECRET_ELEMENT, _SECRET_LINE, _HELPER_WITH_PASSWORD):
        censored = secret.sub(b"", censored)
    return None if censored == content else censored


def without_logins(text: str) -> str:
    return os.fsdecode(_LOGIN_IN_URL.sub(rb"\1", os.fsencode(text)))


def named_by(variables: Iterable[str]) -> list[Path]:
    values = (part for name in variables for part in os.environ.get(name, "").split(os.pathsep))
    return [path for path in map(Path, values) if path.is_absolute()]


def xdg_folders(variable: str, usual: str) -> list[Path]:
    return [Path.home() / usual, *named_by([variable])]
