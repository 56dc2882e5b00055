"""Finds and stores each endpoint's API key: in variables, the system keyring, or a private file."""

import contextlib
import json
import os
from collections.abc import Collection
from pathlib import Path
from urllib.parse import urlsplit, urlunsplit

from desktop_app.common.errors import RetinueError
from desktop_app.common.files import PRIVATE, write_atomically
from desktop_app.common.paths import data_folder
from desktop_app.config.endpoints import KEY_VARIABLE, PRESETS, Route, route_to

_SERVICE = "retinue"
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class NoKeyringError(RetinueError):
    """There is no system keyring, or it would not keep the key."""


def same_endpoint(a: str, b: str) -> bool:
    return _normalised(a) == _normalised(b)


def variables_for(route: Route, base_urls: Collection[str]) -> list[str]:
    """List the variables whose keys are meant for this endpoint. `base_urls` are those set beside them."""
    if route.provider not in PRESETS:
        return []
    preset = PRESETS[route.provider]

    def is_at(base_url: str | None) -> bool:
        with contextlib.suppress(RetinueError):
            return same_endpoint(route.address, route_to(route.provider, base_url).address)
        return False

    is_set_here = any(map(is_at, filter(None, base_urls)))
    takes_own = is_at(preset.key_is_for) or (is_set_here and not preset.key_is_for)
    return [*([KEY_VARIABLE] if is_set_here else []), *(preset.key_variables if takes_own else ())]


def key_for(route: Route, base_urls: Collection[str], refused: Collection[str] = ()) -> str | None:
    """Find a route's key: in a variable, unless that key was refused, or else in storage. This can block."""
    given = [key for name in variables_for(route, base_urls) if (key := os.environ.get(name, "").strip())]
    if untried := next((key for key in given if key not in refused), None):
        return untried
    return (stored_key(route.address) if route.address else None) or next(iter(given), None)


def stored_key(endpoint: str) -> str | None:
    """Read an endpoint's key from the keyring or the file. This blocks while a locked keyring asks for its password."""
    name = _normalised(endpoint)
    if key := _from_keyring(name):
        return key
    with contextlib.suppress(RetinueError):
        return _read_file().get(name)
    return None


def store_key(endpoint: str, key: str, *, in_file: bool = False) -> None:
    """Keep a key in one of the two places, and drop the endpoint's older key from the other."""
    import keyring

    name = _normalised(endpoint)
    key = key.strip()
    if not key:
        raise RetinueError("The key is empty.")
    if in_file:
        _update_file(name, key)
        with contextlib.suppress(Exception):
            keyring.delete_password(_SERVICE, name)
        return
    with contextlib.suppress(Exception):
        keyring.set_password(_SERVICE, name, key)
    if _from_keyring(name) != key:  # a disabled keyring takes a key without complaint, and keeps nothing
        raise NoKeyringError("No system keyring could keep the key, but it can go in a file that only you can read.")
    with contextlib.suppress(RetinueError):
        if name in _read_file():
            _update_file(name, None)


def _normalised(endpoint: str) -> str:
    try:
        url = urlsplit(endpoint.strip())
    except ValueError:
        return endpoint
    host = url.netloc.rpartition("@")[2].lower().removesuffix(_DEFAULT_PORTS.get(url.scheme, ""))
    return urlunsplit((url.scheme, host, url.path.rstrip("/"), url.query, ""))


def _from_keyring(name: str) -> str | None:
    import keyring

    with contextlib.suppress(Exception):  # each backend lets its own system's errors through
        return keyring.get_password(_SERVICE, name)
    return None


def _file() -> Path:
    return data_folder() / "keys.json"


def _read_file() -> dict[str, str]:
    try:
        keys = json.loads(_file().read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise RetinueError(f"{_file()} cannot be read: {error.strerror}.") from None
    except ValueError:
        keys = None
    if not isinstance(keys, dict) or not all(isinstance(key, str) for key in keys.values()):
        raise RetinueError(f"{_file()} is damaged; mend or delete it.")
    return keys


def _update_file(name: str, key: str | None) -> None:
    from filelock import FileLock

    path = _file()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            keys = {**_read_file(), name: key}
            text = json.dumps({name: key for name, key in keys.items() if key}, indent=2)
            write_atomically(path, text, mode=PRIVATE)
    except OSError as error:
        raise RetinueError(f"{path} cannot be written: {error.strerror}.") from None
