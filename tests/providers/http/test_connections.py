import asyncio
import contextlib
import dataclasses
import json
import socket
import sys
import threading

import pytest

from desktop_app.providers.http import network, stream
from desktop_app.providers.protocol import ErrorKind, ProviderError
from tests.providers.asking import ask, connected, failure, failure_at, ignore, request, until
from tests.support.model import ScriptedModel, chunk, raw, say

NEVER = threading.Event()
WHOLE = chunk({"content": "Hello"}, "stop")
HELD = {
    "in a stream": say("One two", gate=NEVER),
    "before the first event": raw(NEVER),
    "in an error's body": dataclasses.replace(raw(b"{", NEVER), status=500),
}


@contextlib.asynccontextmanager
async def plain_server(answer):
    """A server that answers with these bytes, whatever they are, or with None holds the request unanswered."""
    connections = []

    async def serve(reader, writer):
        connections.append(writer)
        with contextlib.closing(writer), contextlib.suppress(ConnectionError, asyncio.IncompleteReadError):
            await reader.readuntil(b"\r\n\r\n")
            if answer is not None:
                writer.write(answer)
                writer.write_eof()
            await reader.read()

    async with await asyncio.start_server(serve, "127.0.0.1") as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1", connections
        await until(lambda: all(writer.is_closing() for writer in connections))


@pytest.mark.parametrize("where", HELD)
def test_cancelling_hangs_up(model, where):
    async def main():
        async with connected(model.url) as provider:
            task = asyncio.create_task(provider.respond(request(), ignore))
            await until(lambda: model.open)
            await provider.answers()  # a round trip, by which the held response has been read as far as it goes
            task.cancel()
            await until(lambda: not model.open)
            assert task.cancelled()

    model.script = {"*": [HELD[where]]}
    asyncio.run(main())


@pytest.mark.parametrize("where", HELD)
def test_silence_times_out_and_hangs_up(model, where):
    async def main():
        async with connected(model.url) as provider:
            await provider.answers()
            with pytest.raises(ProviderError, match=r"silent for 0\.3 seconds") as caught:
                await provider.respond(request(idle_timeout=0.3), ignore)
            assert caught.value.kind is ErrorKind.TRANSIENT
            await until(lambda: not model.open)

    model.script = {"*": [HELD[where]]}
    asyncio.run(main())


@pytest.mark.parametrize(
    "answer",
    [
        None,
        b"",
        b"SSH-2.0\r\n\r\n",
        b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\nzz\r\n",
        b"HTTP/1.1 200 OK\r\ncontent-encoding: gzip\r\n\r\nnot gzip",
        b"HTTP/1.1 500 Oh\r\ncontent-length: 99\r\n\r\n{",
    ],
)
def test_a_server_that_takes_the_request_and_then_fails_is_not_unreachable(answer):
    async def main():
        async with plain_server(answer) as (url, connections), connected(url) as provider:
            with pytest.raises(ProviderError) as caught:
                await provider.respond(request(idle_timeout=1 if answer is None else 20), ignore)
            assert (caught.value.kind, len(connections)) == (ErrorKind.TRANSIENT, 1)

    asyncio.run(main())


@pytest.mark.parametrize("error", [OSError("disk full"), TimeoutError(), ConnectionError(), ValueError()])
def test_a_listeners_own_error_comes_through_and_hangs_up(model, error):
    def listener(text, reasoning):
        raise error

    async def main():
        async with connected(model.url) as provider:
            with pytest.raises(type(error)) as caught:
                await provider.respond(request(), listener)
            assert caught.value is error
            await until(lambda: not model.open)

    model.script = {"*": [HELD["in a stream"]]}
    asyncio.run(main())


def test_keep_alives_stretch_the_idle_timeout(model):
    assert ask(model, raw(*[b": keep-alive\n\n", 0.05] * 16, WHOLE), idle_timeout=0.7).reply.text == "Hello"


@pytest.mark.parametrize("beat", [b": keep-alive\n\n", chunk({"content": ""})])
def test_keep_alives_cannot_hold_a_stream_for_ever(model, monkeypatch, beat):
    monkeypatch.setattr(stream, "KEEP_ALIVE_FACTOR", 1.2)
    error = failure(model, raw(*[beat, 0.02] * 1000), idle_timeout=0.5)
    assert error.kind is ErrorKind.TRANSIENT and "only keep-alives" in str(error)


def test_a_reply_that_keeps_coming_has_no_deadline(model, monkeypatch):
    monkeypatch.setattr(stream, "KEEP_ALIVE_FACTOR", 1)
    reply = raw(*[chunk({"reasoning": "."}), 0.05] * 15, WHOLE)
    assert ask(model, reply, idle_timeout=0.5).reply.reasoning == "." * 15


@pytest.mark.parametrize("ending", [[None], [NEVER], ["{half"], ["[DONE]", NEVER], ["[DONE]", None]])
def test_a_finished_reply_is_kept_however_the_stream_ends(model, monkeypatch, ending):
    monkeypatch.setattr(stream, "USAGE_WAIT", 0.1)
    assert ask(model, raw(WHOLE, *ending), idle_timeout=600).reply.text == "Hello"


def test_many_requests_run_at_once(model):
    async def main():
        async with connected(model.url) as provider:
            replies = asyncio.gather(*(provider.respond(request(), ignore) for _ in range(110)))
            await until(lambda: model.open == 110)
            gate.set()
            assert {response.reply.text for response in await replies} == {"One two"}

    gate = threading.Event()
    model.script = {"*": [say("One two", gate=gate)]}
    asyncio.run(main())


def test_one_connection_serves_many_requests(model):
    async def main():
        async with connected(model.url) as provider:
            for _ in range(3):
                await provider.respond(request(), ignore)

    threads = set()  # the server has one for each connection
    model.script = {"*": lambda _: threads.add(threading.current_thread())}
    asyncio.run(main())
    assert len(threads) == 1


def test_a_kept_connection_that_the_server_closes_costs_no_attempt():
    body = f"data: {json.dumps(WHOLE)}\n\ndata: [DONE]\n\n".encode()

    async def answer_once(reader, writer):
        with contextlib.closing(writer):
            await reader.readuntil(b"}]}")
            writer.write(b"HTTP/1.1 200 OK\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body))
            await reader.read(1)

    async def main():
        server = await asyncio.start_server(answer_once, "127.0.0.1")
        async with server, connected(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1") as provider:
            return [(await provider.respond(request(), ignore)).reply.text for _ in range(3)]

    assert asyncio.run(main()) == ["Hello"] * 3


def test_a_server_that_goes_down_is_unreachable_until_it_is_back():
    async def main():
        async with connected(server.url) as provider:
            assert await provider.answers()
            server.close()
            assert not await provider.answers()
            with pytest.raises(ProviderError, match=f"{server.port} cannot be reached") as caught:
                await provider.respond(request(), ignore)
            assert caught.value.kind is ErrorKind.UNREACHABLE
            with contextlib.closing(ScriptedModel(server.port)) as revived:
                assert await provider.answers()
                assert not revived.requests

    server = ScriptedModel()
    asyncio.run(main())


@pytest.mark.parametrize(("status", "answers"), [(401, True), (404, True), (502, False), (503, False)])
def test_a_refusal_is_an_answer_unless_it_is_a_gateways(status, answers):
    async def main():
        async with plain_server(b"HTTP/1.1 %d Oh\r\n\r\n" % status) as (url, _), connected(url) as provider:
            assert await provider.answers() == answers

    asyncio.run(main())


@pytest.mark.skipif(sys.platform != "linux", reason="relies on a full backlog leaving a connection unanswered")
def test_connecting_has_a_timeout_of_its_own(monkeypatch):
    monkeypatch.setattr(network, "CONNECT_TIMEOUT", 0.2)
    with socket.create_server(("127.0.0.1", 0), backlog=0) as full, socket.create_connection(full.getsockname()):
        error = failure_at(f"http://127.0.0.1:{full.getsockname()[1]}/v1", idle_timeout=600)
    assert error.kind is ErrorKind.UNREACHABLE and "timed out" in str(error)


def test_https_to_a_plain_server_is_explained():
    async def refuse_handshake(reader, writer):
        await reader.read(4096)
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    async def main():
        server = await asyncio.start_server(refuse_handshake, "127.0.0.1")
        async with server, connected(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1") as provider:
            await provider.respond(request(), ignore)

    with pytest.raises(ProviderError, match="no secure connection") as caught:
        asyncio.run(main())
    assert caught.value.kind is ErrorKind.UNREACHABLE
