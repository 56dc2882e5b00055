"""A process may end while another of its threads logs in to PostgreSQL."""

import base64
import hashlib
import hmac
import secrets
import subprocess
import sys

import psycopg
import pytest

ITERATIONS = 300_000  # so that a thread which keeps logging in is nearly always hashing
PROGRAM = """
import asyncio, gc, sys, threading, time
from desktop_app.drive.sql import open_drive
from desktop_app.store.db.postgres.address import Address
from desktop_app.store.db.postgres.connection import connect

def keep_logging_in(url):
    while True:
        {login}
        logged_in.set()

logged_in = threading.Event()
threading.Thread(target=keep_logging_in, args=sys.argv[1:], daemon=True).start()
logged_in.wait()
time.sleep(0.03)  # into the next login
gc.freeze()
"""


@pytest.fixture
def slow_login(postgres, postgres_url):
    salt, role = secrets.token_bytes(16), f"slow_{secrets.token_hex(4)}"
    salted = hashlib.pbkdf2_hmac("sha256", postgres.password.encode(), salt, ITERATIONS)
    stored = hashlib.sha256(hmac.digest(salted, b"Client Key", "sha256")).digest()
    parts = [base64.b64encode(part).decode() for part in (salt, stored, hmac.digest(salted, b"Server Key", "sha256"))]
    verifier = "SCRAM-SHA-256${}:{}${}:{}".format(ITERATIONS, *parts)
    with psycopg.connect(postgres_url) as connection:
        connection.execute(f"CREATE ROLE {role} LOGIN PASSWORD '{verifier}'")
    return postgres_url.replace("//retinue:", f"//{role}:")


@pytest.mark.parametrize(
    "login", ["connect(Address(url)).close()", "asyncio.run(open_drive(url, 60).revision())"], ids=["store", "drive"]
)
def test_the_exit_does_not_crash_a_login(slow_login, login):
    command = [sys.executable, "-c", PROGRAM.format(login=login), slow_login]
    assert [subprocess.run(command, timeout=120, check=False).returncode for _ in range(3)] == [0, 0, 0]
