import asyncio
import logging
import select
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
import traceback
from contextlib import closing, contextmanager
from dataclasses import replace

import psycopg
import pytest

from desktop_app.domain.plans import Save
from desktop_app.drive.protocol import DriveError, Listing
from desktop_app.drive.sql import FORMAT, MAX_CONNECTIONS, open_drive

TABLE = f"retinue_drive_v{FORMAT}"
PATIENT, IMPATIENT = 30, 0.3
run = asyncio.run


def save(save_id, plan_id="plan", at=1.0):
    return Save(save_id, plan_id, f"title {save_id}", f"content {save_id}", f"author {save_id}", at)


class SqliteBacking:
    list_tables = "SELECT name FROM sqlite_master"
    lock = "BEGIN EXCLUSIVE"

    def __init__(self, folder):
        folder.mkdir()
        self.path = folder / "drive.db"
        self.url = f"sqlite:///{self.path}"

    def connect(self):
        return closing(sqlite3.connect(self.path, isolation_level=None))

    def remove(self):
        shutil.rmtree(self.path.parent)


class PostgresBacking:
    list_tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    lock = f"BEGIN; LOCK TABLE {TABLE}"

    def __init__(self, server, url):
        self.server, self.url = server, url

    def connect(self):
        return closing(psycopg.connect(self.url, autocommit=True))

    def remove(self):
        self.server.drop_database(self.url.rpartition("/")[2])


@pytest.fixture(params=["sqlite", "postgresql"])
def backing(request, tmp_path):
    if request.param == "sqlite":
        return SqliteBacking(tmp_path / "shäred #1 100%?")
    return PostgresBacking(request.getfixturevalue("postgres"), request.getfixturevalue("postgres_url"))


@pytest.fixture
def drive(backing):
    return open_drive(backing.url, PATIENT)


@pytest.fixture
def silent_server():
    with socket.create_server(("127.0.0.1", 0), backlog=100) as listener:
        yield listener


def url_of(listener):
    return f"postgresql://someone:hush-hush@127.0.0.1:{listener.getsockname()[1]}/drive"


def failures(drive):
    async def try_everything():
        calls = drive.revision(), drive.save_ids(["plan"]), drive.read(["a"]), drive.browse(), drive.write([save("z")])
        return await asyncio.gather(*calls, return_exceptions=True)

    errors = run(try_everything())
    assert all(isinstance(error, DriveError) for error in errors), errors
    return ["".join(traceback.format_exception(error)) for error in errors]


def test_reading_a_new_drive_finds_and_creates_nothing(drive, backing):
    run(drive.write([]))
    found = run(drive.revision()), run(drive.save_ids(["a"])), run(drive.read(["a"])), run(drive.browse())
    assert found == (0, {}, [], [])
    assert isinstance(backing, PostgresBacking) or not backing.path.exists()
    with backing.connect() as connection:
        assert run(drive.browse()) == []
        assert connection.execute(backing.list_tables).fetchall() == []


def test_saves_come_back_as_they_went_in(drive):
    text = "'; DROP TABLE x; -- %s ? \\ \r\n é 🙂"
    odd = Save(text, text, text, text * 50_000, text, 1_790_000_000.123456)
    run(drive.write([save("a"), save("b"), odd]))
    assert run(drive.read(["b", "absent", "\0\ud800", text, "a"])) == [save("b"), odd, save("a")]
    assert run(drive.save_ids(["plan", "absent", text])) == {"plan": {"a", "b"}, text: {text}}


def test_a_repeated_write_changes_nothing(drive):
    run(drive.write([save("a")]))
    revision = run(drive.revision())
    run(drive.write([replace(save("a"), content="other")]))
    assert run(drive.revision()) == revision != 0 and run(drive.read(["a"])) == [save("a")]
    run(drive.write([save("a"), save("b"), save("b")]))
    assert run(drive.revision()) != revision


def test_a_write_is_all_or_none(drive):
    with pytest.raises(DriveError):
        run(drive.write([*(save(f"a{n}") for n in range(400)), save("z", at=None)]))
    assert run(drive.browse()) == []


def test_browsing_shows_each_plans_latest_save_however_late_the_others_came(drive):
    run(drive.write([save("a", "one", 5), save("B", "one", 5), save("c", "two", 7)]))
    run(drive.write([save("d", "one", 2)]))
    assert run(drive.browse()) == [
        Listing("two", "title c", 1, "author c", 7),
        Listing("one", "title a", 3, "author a", 5),
    ]


def test_thousands_of_ids_fit_in_a_call(drive):
    saves = [save(str(n), f"plan {n}") for n in range(3000)]
    run(drive.write(saves))
    assert run(drive.read([str(n) for n in range(70_000)])) == saves
    assert len(run(drive.save_ids([each.plan_id for each in saves]))) == 3000


def test_first_writes_made_at_once_all_succeed(backing, drive):
    async def write_at_once():
        batches = ([save("shared"), save(str(n))] for n in range(8))
        await asyncio.gather(*(open_drive(backing.url, PATIENT).write(batch) for batch in batches))

    run(write_at_once())
    assert len(run(drive.save_ids(["plan"]))["plan"]) == 9


def test_a_newer_drive_is_refused(drive, backing):
    with backing.connect() as connection:
        connection.execute(f"CREATE TABLE retinue_drive_v{FORMAT + 1} (anything TEXT)")
        assert all("newer Retinue" in failure for failure in failures(drive))
        assert len(connection.execute(backing.list_tables).fetchall()) == 1


def test_a_locked_drive_fails_the_impatient_and_serves_the_patient(drive, backing):
    run(drive.write([save("a")]))

    async def scenario():
        with backing.connect() as connection:
            connection.execute(backing.lock)
            patient, cancelled = asyncio.create_task(drive.write([save("b")])), asyncio.create_task(drive.browse())
            await asyncio.to_thread(failures, open_drive(backing.url, IMPATIENT))
            cancelled.cancel()
            await asyncio.wait([cancelled])
            assert not patient.done()
        await patient

    run(scenario())
    assert run(drive.save_ids(["plan"])) == {"plan": {"a", "b"}}


def test_a_drive_that_is_gone_is_an_error(drive, backing):
    run(drive.write([save("a")]))
    backing.remove()
    assert all("does not exist" in failure for failure in failures(drive))


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / "notes").write_text("Some notes.\n")
    assert all("not a database" in failure for failure in failures(open_drive(f"sqlite:///{tmp_path}/notes", 1)))
    assert (tmp_path / "notes").read_text() == "Some notes.\n"
    failures(open_drive(f"sqlite:///{tmp_path}", 1))


def test_a_file_may_be_under_home_or_relative_and_keeps_its_rollback_journal(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    run(open_drive("sqlite:///~/drive.db", PATIENT).write([save("a")]))
    assert run(open_drive("sqlite:///drive.db", PATIENT).read(["a"])) == [save("a")]
    with closing(sqlite3.connect("drive.db")) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_silent_server_is_an_error_and_gets_few_connections(silent_server):
    drive = open_drive(url_of(silent_server), IMPATIENT)
    assert select.select([silent_server], [], [], 0)[0] == []

    async def crowd():
        return await asyncio.gather(*(drive.revision() for _ in range(MAX_CONNECTIONS + 5)), return_exceptions=True)

    assert all(isinstance(error, DriveError) and "did not answer" in str(error) for error in run(crowd()))
    connections = 0
    while select.select([silent_server], [], [], 0)[0]:
        silent_server.accept()[0].close()
        connections += 1
    assert 1 < connections <= MAX_CONNECTIONS


def test_a_silent_server_does_not_hold_up_the_exit(silent_server):
    script = """
import asyncio, sys
from desktop_app.drive.sql import open_drive
async def main():
    call = asyncio.create_task(open_drive(sys.argv[1], 3600).revision())
    await asyncio.to_thread(input)
asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", script, url_of(silent_server)], stdin=subprocess.PIPE) as process:
        try:
            with silent_server.accept()[0]:
                process.communicate(b"\n", timeout=60)
        finally:
            process.kill()
    assert process.returncode == 0


@contextmanager
def relay_until_first_query(listener, port):
    def relay():
        with listener.accept()[0] as client, socket.create_connection(("127.0.0.1", port)) as server:
            while True:
                source = select.select([client, server], [], [])[0][0]
                data = source.recv(65536)
                if not data or b"BEGIN" in data:
                    break
                (server if source is client else client).sendall(data)
            while client.recv(65536):
                pass

    thread = threading.Thread(target=relay, daemon=True)
    thread.start()
    yield
    thread.join()


def test_a_server_that_falls_silent_once_connected_is_an_error(postgres, postgres_url, silent_server):
    url = postgres_url.replace(f":{postgres.port}/", f":{silent_server.getsockname()[1]}/")
    with relay_until_first_query(silent_server, postgres.port), pytest.raises(DriveError, match="did not answer"):
        run(open_drive(url, IMPATIENT).revision())


def test_the_password_is_used_and_never_shown(postgres, postgres_url, caplog):
    caplog.set_level(logging.DEBUG)
    for logger in ("peewee", "psycopg"):
        caplog.set_level(logging.DEBUG, logger)
    bare = postgres_url.replace(f":{postgres.password}", "")
    for url in (postgres_url.replace("postgresql:", "postgres:"), f"{bare}?password={postgres.password}"):
        drive = open_drive(url, PATIENT)
        run(drive.write([save("a")]))
        assert drive.address == bare
    refusals = failures(open_drive(postgres_url.replace(postgres.password, postgres.password + "x"), PATIENT))
    assert all("authentication failed" in refusal for refusal in refusals)
    assert postgres.password not in "".join([*refusals, caplog.text])


@pytest.mark.parametrize(
    "url",
    [
        "",
        "drive.db",
        "sqlite:///",
        "sqlite:///:memory:",
        "mysql://me:hush@127.0.0.1/drive",
        "postgresql://me:a@hush@127.0.0.1/drive",
        "postgresql://me:1/hush@127.0.0.1/drive",
        "postgresql://me:hush%zz@127.0.0.1/drive",
        "postgresql://me:hush/drive",
        "postgresql://me:hush@[::1/drive",
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(url):
    with pytest.raises(DriveError, match="must look like") as refused:
        open_drive(url, PATIENT)
    assert "hush" not in "".join(traceback.format_exception(refused.value))
