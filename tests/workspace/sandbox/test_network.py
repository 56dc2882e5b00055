import tempfile
import uuid
from pathlib import Path

SERVE = """python -S -c "
import socket, time
server = socket.create_server(('127.0.0.1', 0))
print(server.getsockname()[1], flush=True)
time.sleep(120)" > /tmp/port &
until [ -s /tmp/port ]; do sleep 0.02; done; cat /tmp/port"""


def test_the_hosts_servers_are_out_of_reach(sandbox, listen):
    assert not sandbox.succeeding(listen())


def test_the_hosts_sockets_are_out_of_reach_even_in_a_readable_folder(sandbox, listen):
    # These are not under the test's own folder, whose path is too long for a socket.
    with tempfile.TemporaryDirectory() as readable, tempfile.TemporaryDirectory() as unseen:
        sandbox.confine(read_only=(Path(readable),))
        sandbox.output(f"ls {readable}; python -S -c 'import socket'")
        assert not sandbox.succeeding(listen(f"{readable}/socket"), listen(f"{unseen}/socket"))


def test_the_hosts_abstract_sockets_are_out_of_reach(sandbox, listen):
    result = sandbox.run(listen(f"\0{uuid.uuid4()}"))
    assert "ConnectionRefusedError" in result.output


def test_an_owner_reaches_its_own_server_and_no_other_owner_does(sandbox):
    connect = f": > /dev/tcp/127.0.0.1/{int(sandbox.output(SERVE))}"
    assert sandbox.succeeding(connect)
    assert not sandbox.succeeding(connect, "test -e /tmp/port", agent="b")


def test_the_temporary_folder_is_an_owners_and_the_cache_is_everyones(sandbox):
    sandbox.output('echo own > /tmp/file; mkdir -p "$npm_config_cache"; echo shared > "$npm_config_cache/file"')
    assert sandbox.output("cat /tmp/file") == "own\n"
    assert sandbox.output('test ! -e /tmp/file && cat "$npm_config_cache/file"', agent="b") == "shared\n"
