"""Trying a Drive's or a database's address before it is saved, and keeping its password out of sight."""

import asyncio
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from desktop_app.common import paths
from desktop_app.config.settings import validate
from desktop_app.drive.protocol import within

_SQLITE = "sqlite:///"
_SERVER = re.compile(r"(?P<scheme>postgres(?:ql)?://)(?:(?P<user>[^:/@]*)(?::(?P<password>.*))?@)?(?P<rest>[^@]*)")
_SECRET_OPTION = re.compile(r"(?<=[?&])(?P<name>(?:ssl)?password)=(?P<value>[^&]*)&?")


@dataclass(frozen=True, slots=True)
class SplitAddress:
    shown: str
    password: str = ""
    key_password: str = ""  # of a client certificate's key

    @classmethod
    def of(cls, url: str) -> "SplitAddress":
        if not url.startswith("postgres"):
            return cls(url)
        secrets = {match["name"]: unquote(match["value"]) for match in _SECRET_OPTION.finditer(url)}
        url = _SECRET_OPTION.sub("", url).rstrip("?&") if secrets else url
        parts = _SERVER.fullmatch(url)
        if parts and parts["password"] is not None:
            url = f"{parts['scheme']}{parts['user']}@{parts['rest']}"
            secrets.setdefault("password", unquote(parts["password"]))
        return cls(url, secrets.get("password", ""), secrets.get("sslpassword", ""))

    @property
    def is_server(self) -> bool:
        return bool(_SERVER.fullmatch(self.shown))

    @property
    def url(self) -> str:
        parts = _SERVER.fullmatch(self.shown)
        if parts is None:
            return self.shown
        url = self.shown
        if self.password:
            url = f"{parts['scheme']}{parts['user'] or ''}:{quote(self.password, safe='')}@{parts['rest']}"
        if self.key_password:
            url += f"{'&' if '?' in url else '?'}sslpassword={quote(self.key_password, safe='')}"
        return url


def try_database(url: str) -> str:
    """Connect to a database and describe what it holds. This blocks for a few seconds at most, and changes nothing."""
    from desktop_app.store.db.postgres.store import PostgresStore

    cluster_url = validate({"database": url}).cluster_url
    if cluster_url is None:
        return f"Runs are kept in {paths.database_file()}, for this machine alone."
    store = PostgresStore(cluster_url)
    return f"The database at {store.address} answers{', and holds a cluster' if store.try_out() else ''}."


def try_drive(url: str, seconds: float) -> tuple[str, int]:
    """Connect to a Drive within `seconds`. Return its address with no password, and how many plans it holds."""
    from desktop_app.drive.sql import open_drive

    url = validate({"drive": url}).drive_url
    if url.startswith(_SQLITE) and url != _SQLITE and not url.startswith(f"{_SQLITE}~"):
        url = _SQLITE + str(paths.config_file().parent / Path(url.removeprefix(_SQLITE)))  # as it will be read
    drive = open_drive(url, seconds)

    async def count_plans() -> int:
        async with within(seconds, drive):
            return len(await drive.browse())

    return drive.address, asyncio.run(count_plans())
