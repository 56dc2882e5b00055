"""A real PostgreSQL server of the tests' own, on a free loopback port."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest
from psycopg import sql

USER = "retinue"
PASSWORD = "made-up-password"


@dataclass(frozen=True)
class Postgres:
    port: int
    password = PASSWORD

    def url(self, database):
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def create_database(self):
        name = f"test_{secrets.token_hex(6)}"
        self._administer("CREATE DATABASE {}", name)
        return name

    def drop_database(self, name):
        self._administer("DROP DATABASE IF EXISTS {} WITH (FORCE)", name)

    def answers(self):
        try:
            psycopg.connect(self.url("postgres"), connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def _administer(self, statement, name):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql.SQL(statement).format(sql.Identifier(name)))


@pytest.fixture(scope="session")
def postgres():
    programs = _find_programs()
    if programs is None:
        pytest.skip("needs the PostgreSQL server (Debian's postgresql package)")
    # Not under pytest's own temporary folder, which the server's user may not enter.
    with tempfile.TemporaryDirectory(prefix="retinue-postgres-") as name:
        folder = Path(name)
        launch = {"cwd": folder, "stdin": subprocess.DEVNULL, **_unprivileged_owner_of(folder)}
        _create_cluster(programs, folder, launch)
        server = Postgres(_free_port())
        settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "shared_buffers=16MB"]
        command = [programs / "postgres", "-D", "data", "-p", str(server.port), *(f"--{s}" for s in settings)]
        log = folder / "log"
        with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output, **launch) as process:
            try:
                deadline = time.monotonic() + 60
                while not server.answers():
                    assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                    time.sleep(0.05)
                yield server
            finally:
                process.send_signal(signal.SIGQUIT)


@pytest.fixture
def postgres_url(postgres):
    name = postgres.create_database()
    yield postgres.url(name)
    postgres.drop_database(name)


def _find_programs():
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


def _create_cluster(programs, folder, launch):
    (folder / "password").write_text(PASSWORD)
    (folder / "password").chmod(0o644)
    options = [f"--username={USER}", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"]
    done = subprocess.run(
        [programs / "initdb", "--no-sync", *options, "data"], capture_output=True, text=True, **launch
    )
    assert done.returncode == 0, done.stderr


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
