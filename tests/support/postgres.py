"""A real PostgreSQL server of the tests' own, on a free loopback port."""

import atexit
import contextlib
import functools
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
from psycopg import sql

from desktop_app.store.db.postgres import joining
from desktop_app.store.db.postgres.store import PostgresStore

USER = "retinue"
PASSWORD = "made-up-password"
_QUICK = (
    "fsync=off",
    "full_page_writes=off",
    "shared_buffers=16MB",
    "autovacuum=off",
    "jit=off",
    "wal_level=minimal",
    "max_wal_senders=0",
)


class Postgres:
    password = PASSWORD

    def __init__(self, programs, folder, settings):
        self.port, self.process, self._log = _free_port(), None, folder / "log"
        self._launch = {"cwd": folder, "stdin": subprocess.DEVNULL, **_unprivileged_owner_of(folder)}
        settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", *settings]
        self._command = [programs / "postgres", "-D", "data", "-p", str(self.port), *(f"--{s}" for s in settings)]
        subprocess.run(["cp", "-Rp", Path(_blank_cluster(programs).name, "data"), "data"], check=True, **self._launch)

    def start(self):
        with self._log.open("ab") as output:
            self.process = subprocess.Popen(self._command, stdout=output, stderr=output, **self._launch)
        deadline = time.monotonic() + 60
        while not self.answers():
            assert self.process.poll() is None and time.monotonic() < deadline, self._log.read_text()
            time.sleep(0.05)

    def crash(self):
        """It closes nothing in order, and recovers from its log at the next start."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(60)

    def url(self, database):
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def create_database(self, template="template1"):
        name = f"test_{secrets.token_hex(6)}"
        self._administer("CREATE DATABASE {} TEMPLATE {}", name, template)
        return name

    @functools.cached_property
    def migrated(self):
        """A template with Retinue's tables, which are quicker to copy than to make."""
        with contextlib.closing(PostgresStore(self.url(name := self.create_database()))) as store:
            joining.upgrade(store, name)
        return name

    def drop_database(self, name):
        self._administer("DROP DATABASE IF EXISTS {} WITH (FORCE)", name)

    def answers(self):
        try:
            psycopg.connect(self.url("postgres"), connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def _administer(self, statement, *names):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))


@contextlib.contextmanager
def running_postgres(settings=_QUICK):
    programs = postgres_programs()
    if programs is None:
        pytest.skip("needs the PostgreSQL server (Debian's postgresql package)")
    # Not under pytest's own temporary folder, which the server's user may not enter.
    with tempfile.TemporaryDirectory(prefix="retinue-postgres-") as name:
        server = Postgres(programs, Path(name), settings)
        try:
            server.start()
            yield server
        finally:
            server.crash()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def own_postgres():
    """For a test that stops it."""
    with running_postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    name = postgres.create_database()
    yield postgres.url(name)
    postgres.drop_database(name)


@pytest.fixture
def cluster_url(postgres):
    name = postgres.create_database(postgres.migrated)
    yield postgres.url(name)
    postgres.drop_database(name)


def postgres_programs():
    """Debian keeps the server's programs off the PATH, in a folder for each version."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def _unprivileged_owner_of(folder):
    """The server refuses to run as root."""
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        return {}
    shutil.chown(folder, "nobody")
    return {"user": "nobody", "extra_groups": []}


@functools.cache
def _blank_cluster(programs):
    """A temporary folder with a server's files, which are quicker to copy than to make."""
    kept = tempfile.TemporaryDirectory(prefix="retinue-postgres-")
    folder = Path(kept.name)
    launch = {"cwd": folder, "stdin": subprocess.DEVNULL, **_unprivileged_owner_of(folder)}
    (folder / "password").write_text(PASSWORD)
    (folder / "password").chmod(0o644)
    # SCRAM is slow by design, at each of thousands of connections. A role with a SCRAM password still uses it.
    options = [f"--username={USER}", "--pwfile=password", "--auth=md5", "--encoding=UTF8", "--no-locale"]
    done = subprocess.run(
        [programs / "initdb", "--no-sync", *options, "data"], capture_output=True, text=True, **launch
    )
    assert done.returncode == 0, done.stderr
    atexit.register(kept.cleanup)
    return kept


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
