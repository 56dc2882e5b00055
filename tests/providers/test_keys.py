import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import keyring.core
import pytest
from keyring.backends import fail, null

from desktop_app.common.errors import RetinueError
from desktop_app.providers.keys import NoKeyringError, same_endpoint, store_key, stored_key

URL = "https://models.example/v1"


class MemoryKeyring(dict):
    def get_password(self, service, name):
        return self.get((service, name))

    def set_password(self, service, name, key):
        self[service, name] = key

    def delete_password(self, service, name):
        del self[service, name]


class BrokenKeyring:
    def __getattr__(self, name):
        raise RuntimeError("the message bus went away")


@pytest.fixture(autouse=True)
def use_keyring(monkeypatch):
    def use(backend):
        monkeypatch.setattr(keyring.core, "_keyring_backend", backend)

    use(MemoryKeyring())
    return use


@pytest.fixture(autouse=True)
def key_file(tmp_path, monkeypatch):
    monkeypatch.setenv("RETINUE_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "keys.json"


@pytest.mark.parametrize("in_file", [False, True])
def test_a_key_is_found_for_its_endpoint_alone(key_file, in_file):
    store_key(URL, "  secret\n", in_file=in_file)
    assert stored_key("HTTPS://Models.Example:443/v1/") == "secret"
    assert stored_key("http://models.example/v1") is None
    assert key_file.exists() == in_file


@pytest.mark.parametrize("backend", [fail.Keyring, null.Keyring, BrokenKeyring])
def test_with_no_keyring_the_file_is_a_choice(use_keyring, key_file, backend):
    use_keyring(backend())
    with pytest.raises(NoKeyringError):
        store_key(URL, "secret")
    assert stored_key(URL) is None and not key_file.exists()
    store_key(URL, "secret", in_file=True)
    assert stored_key(URL) == "secret"


def test_the_newest_key_wins_wherever_it_is_kept(key_file):
    store_key(URL, "first")
    store_key(URL, "second", in_file=True)
    assert stored_key(URL) == "second"
    store_key(URL, "third")
    assert stored_key(URL) == "third" and "second" not in key_file.read_text()


def test_the_file_is_private_while_it_is_written(key_file, monkeypatch):
    modes = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: modes.append(stat.S_IMODE(os.fstat(descriptor).st_mode)))
    store_key(URL, "secret", in_file=True)
    assert modes == [0o600] == [stat.S_IMODE(key_file.stat().st_mode)]


def test_a_failed_write_leaves_the_file_as_it_was(key_file, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    store_key(URL, "old", in_file=True)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RetinueError, match="No space left"):
        store_key(URL, "new", in_file=True)
    assert stored_key(URL) == "old"
    assert list(key_file.parent.glob("keys.json*")) == [key_file]


def test_keys_stored_at_once_are_all_kept():
    urls = [f"{URL}/{number}" for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda url: store_key(url, url, in_file=True), urls))
    assert list(map(stored_key, urls)) == urls


@pytest.mark.parametrize("content", [b"{", b"[]", b'{"a": 1}', b"\xff"])
def test_a_damaged_file_holds_no_key_and_is_not_overwritten(key_file, content):
    key_file.parent.mkdir()
    key_file.write_bytes(content)
    assert stored_key(URL) is None
    with pytest.raises(RetinueError, match=r"keys\.json is damaged"):
        store_key(URL, "secret", in_file=True)
    assert key_file.read_bytes() == content


def test_an_empty_key_is_refused():
    with pytest.raises(RetinueError, match="empty"):
        store_key(URL, " \n")


@pytest.mark.parametrize(
    "other",
    [
        "http://models.example/v1",
        "https://models.example:8443/v1",
        "https://models.example:80/v1",
        "https://models.example/V1",
        "https://models.example.test/v1",
        "https://models.example@other.example/v1",
        "https://[broken",
        "",
    ],
)
def test_endpoints_that_differ(other):
    assert not same_endpoint(URL, other)


def test_keys_and_prices_import_no_heavy_library():
    code = "import sys, desktop_app.providers.keys, desktop_app.providers.pricing; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"keyring", "genai_prices", "openai"} & set(modules)
