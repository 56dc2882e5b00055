"""Reads the hosts that the sandbox may reach."""

import contextlib
import ipaddress
import re

from desktop_app.config.endpoints import is_local
from desktop_app.config.parsing import unquoted

_WEB = ("http", "https", "ws", "wss")
_USUAL_PORTS = {
    "http": 80,
    "https": 443,
    "ws": 80,
    "wss": 443,
    "ssh": 22,
    "git": 9418,
    "postgres": 5432,
    "postgresql": 5432,
    "mysql": 3306,
    "redis": 6379,
    "mongodb": 27017,
    "amqp": 5672,
}
_NAME_AND_PORT = re.compile(r"(?P<name>\[.*\]|[^:]*)(?::(?P<port>[^:]*))?")
_NAME = re.compile(r"([\w-]+\.)*(?!\d+$|0x[\da-f]*$)[\w-]+")  # a resolver reads a last label of digits as an address
_FORMS = "write NAME, NAME:PORT or *.NAME"


def checked_host(text: str) -> str:
    """Normalise a host or a URL to `name` or `name:port`, in lower case, with an IPv6 address in brackets.

    A name may start with `*.`. Raises ValueError with the end of a sentence, which repeats no password.
    """
    scheme, _, rest = unquoted(text).lower().rpartition("://")
    scheme = scheme.removeprefix("git+").partition("+")[0]
    if "@" in re.sub(r"^[^/?#]*", "", rest) and ":" in rest.partition("/")[0] and "/@" not in rest:
        raise ValueError(f"an address should hold no password: {_FORMS}")
    if not scheme and re.search(r"/\d+$", rest):
        raise ValueError(f"it takes no range of addresses: {_FORMS}")
    location = re.split(r"[/?#]", rest)[0].rpartition("@")[2]
    name, port = _split(location)
    name = _checked_name(name)
    local = is_local(name.strip("[]"))
    if port is None and (local or scheme not in _WEB):
        port = _USUAL_PORTS.get(scheme)
    if port is None and local:
        raise ValueError(f"{name} is on this machine or its network, so it needs a port, such as {name}:5432")
    return name if port is None else f"{name}:{port}"


def _split(location: str) -> tuple[str, int | None]:
    parts = _NAME_AND_PORT.fullmatch(location)
    if parts is None:  # an IPv6 address with no brackets
        return location, None
    port = parts["port"]
    if port is None:
        return parts["name"], None
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 2**16:
        raise ValueError(f"the port of {parts['name']} should be a number from 1 to 65535")
    return parts["name"], int(port)


def _checked_name(name: str) -> str:
    with contextlib.suppress(ValueError):
        address = ipaddress.ip_address(name.removeprefix("[").removesuffix("]"))
        return f"[{address}]" if address.version == 6 else str(address)
    if name == "*":
        raise ValueError("* is not a host: for every public one, start the run with --network")
    if not name or name.isdecimal():
        raise ValueError(f"each item should name a host, such as localhost:{name or 5432}")
    wildcard = "*." if name.startswith(("*.", ".")) else ""
    with contextlib.suppress(UnicodeError):
        plain = name.removeprefix("*." if name.startswith("*") else ".").removesuffix(".").encode("idna").decode()
        if _NAME.fullmatch(plain):
            return wildcard + plain
    raise ValueError(f"{name} is not a host: {_FORMS}")
