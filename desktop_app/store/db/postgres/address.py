"""A server's URL, and what may be shown of it."""

import re

import psycopg
from psycopg.conninfo import conninfo_to_dict

# With an @ anywhere else, the driver would take part of a password for a host or a database, and quote it.
_UNAMBIGUOUS_URL = re.compile(r"[a-z]+://([^@/?]*@)?[^@]*")
_PREAMBLE = re.compile(r"^connection (failed|is bad): (connection to server .*? failed: )?|FATAL: +")


class Address:
    def __init__(self, url: str) -> None:
        """Parse a URL, or raise ValueError with what it should look like."""
        try:
            parts = {name: str(value) for name, value in conninfo_to_dict(url).items()}
        except (psycopg.Error, ValueError):
            parts = None  # the driver's complaint may quote the password
        if parts is None or not _UNAMBIGUOUS_URL.fullmatch(url) or not re.fullmatch(r"[\d,]*", parts.get("port", "")):
            raise ValueError(
                "must look like postgresql://user:password@host:port/database, "
                "with signs such as @, / and % in a name or password percent-encoded"
            )
        self.url = "postgresql://" + url.partition("://")[2]
        self.options = frozenset(parts)
        self.secrets = [parts[name] for name in ("password", "sslpassword") if parts.get(name)]
        user = f"{parts['user']}@" if "user" in parts else ""
        port = f":{parts['port']}" if "port" in parts else ""
        host = parts.get("host") or parts.get("hostaddr") or parts.get("service", "")
        self.shown = f"postgresql://{user}{f'[{host}]' if ':' in host else host}{port}/{parts.get('dbname', '')}"

    def without_secrets(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, "***")
        return text

    def reason(self, error: BaseException) -> str:
        """Word the driver's error as part of a sentence."""
        line = self.without_secrets(str(error)).partition("\n")[0]
        return _PREAMBLE.sub("", line).rstrip(". ") or type(error).__name__
