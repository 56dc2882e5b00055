"""One running outside program and its one conversation. It works on by itself, and its events queue up here."""

import asyncio
import contextlib
import json
import re
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

import acp
from acp import schema
from pydantic import ValidationError

from desktop_app.acp import failures
from desktop_app.acp.command import Command
from desktop_app.acp.events import (
    SERVER_NAME,
    Event,
    LoginError,
    Notice,
    OutageError,
    ProgramError,
    RefusalError,
    TurnEnd,
    UsageReport,
)
from desktop_app.acp.listener import Listener
from desktop_app.acp.process import POLL_SECONDS, Process
from desktop_app.acp.tool_server import ToolServer
from desktop_app.common.installation import version
from desktop_app.common.resets import reset_in
from desktop_app.domain.messages import Image
from desktop_app.domain.statuses import Pause

_Result = TypeVar("_Result")
_LOGIN_NEEDED = acp.RequestError.auth_required().code
_API_KEY = re.compile(r"api[-_]?key", re.IGNORECASE)
_STRAY_OUTPUT_SECONDS = 20.0  # at the start, for a program whose last line was not the protocol
_REPLAY_SILENCE = 0.3
_EXIT_SECONDS = 2.0
_LONGEST_REASON = 1200


class Program:
    def __init__(
        self, command: Command, tools: Sequence[Mapping[str, Any]], patience: float, on_reply: Callable[[], None]
    ) -> None:
        """Set up a program without starting it. `patience` is the seconds that any request but a prompt may take.

        `on_reply` is called as soon as anything arrives that comes from its model.
        """
        self._on_reply = on_reply
        self.command = command
        self._patience = patience
        self.events: deque[Event] = deque()
        self.session_id = ""
        self._arrived = asyncio.Event()
        self._listener = Listener(self._emit)
        self._tools = ToolServer(tools, self._emit)
        self._cleanup = contextlib.AsyncExitStack()
        self._turn: asyncio.Task[None] | None = None
        self._logins: list[str] = []
        self._login_by_key: str | None = None

    async def start(self) -> None:
        self._cleanup.push_async_callback(self._tools.close)
        executable, *arguments = await self._tools.start(self.command.launch.owner.agent_id)
        self._servers: list[Any] = [schema.McpServerStdio(name=SERVER_NAME, command=executable, args=arguments, env=[])]
        self._process = await Process.start(replace(self.command, launch=self._tools.expose_to(self.command.launch)))
        self._connection = acp.connect_to_agent(cast(acp.Client, self._listener), self._process)
        self._cleanup.push_async_callback(self._connection.close)
        self._cleanup.push_async_callback(self._process.end)
        client = schema.Implementation(name="retinue", title="Retinue", version=version())
        # Without this, a program's warnings would come as part of its answer.
        notices = schema.NoticeCapabilities()
        session = schema.ClientSessionCapabilities(notices=notices, token_usage=schema.TokenUsageCapabilities())
        capabilities = schema.ClientCapabilities(session=session)
        greeting = await self._answer_in_time(
            self._connection.initialize(
                protocol_version=acp.PROTOCOL_VERSION, client_capabilities=capabilities, client_info=client
            )
        )
        spoken = greeting.protocol_version
        if spoken != acp.PROTOCOL_VERSION:
            raise self.failure(f"speaks version {spoken} of the protocol, and Retinue {acp.PROTOCOL_VERSION}.")
        self._abilities = greeting.agent_capabilities or schema.AgentCapabilities()
        self._logins = [method.description or method.name for method in greeting.auth_methods or ()]
        if any(_API_KEY.search(name) and value for name, value in self.command.launch.variables.items()):
            # One with a type, such as "terminal", is not for `authenticate`.
            methods = [method.id for method in greeting.auth_methods or () if "type" not in method.model_fields_set]
            self._login_by_key = next(filter(_API_KEY.search, methods), None)

    @property
    def takes_images(self) -> bool:
        abilities = self._abilities.prompt_capabilities
        return bool(abilities and abilities.image)

    async def begin_conversation(self) -> None:
        folder = str(self.command.launch.folder)
        answer = await self._logged_in(lambda: self._connection.new_session(folder, mcp_servers=self._servers))
        self.session_id = answer.session_id

    async def continue_conversation(self, session_id: str) -> None:
        """Resume or load an earlier conversation. Raise RefusalError if the program cannot."""
        same: dict[str, Any] = {
            "session_id": session_id,
            "cwd": str(self.command.launch.folder),
            "mcp_servers": self._servers,
        }
        sessions = self._abilities.session_capabilities
        if sessions and sessions.resume is not None:
            await self._logged_in(lambda: self._connection.resume_session(**same))
        elif self._abilities.load_session:
            await self._logged_in(lambda: self._connection.load_session(**same))
            await self._answer_in_time(self._replay_ends())
        else:
            raise RefusalError(f"The outside agent {self.command.name} cannot continue an earlier conversation.")
        self.session_id = session_id

    @property
    def is_alive(self) -> bool:
        return bool(self.session_id) and not self._process.has_exited

    def prompt(self, text: str, images: Sequence[Image] = ()) -> None:
        """Start a turn. Its last event is a TurnEnd or a ProgramError."""
        self._listener.follow(self.session_id)
        self._turn = asyncio.create_task(self._take_turn(text, images))

    async def interrupt(self) -> None:
        with contextlib.suppress(ConnectionError):
            await self._connection.cancel(session_id=self.session_id)

    async def wait(self, seconds: float) -> None:
        """Wait up to `seconds` for an event."""
        if self._turn is not None and self._turn.done():
            self._turn.result()  # a fault of Retinue's own would otherwise leave its agent waiting for ever
        if self.events:
            return
        self._arrived.clear()
        timer = asyncio.get_running_loop().call_later(seconds, self._arrived.set)
        await self._arrived.wait()
        timer.cancel()

    async def close(self, *, gently: bool = False) -> None:
        """End the program. `gently` first gives it a moment to save its conversation and exit."""
        if self._turn is not None:
            self._turn.cancel()
        try:
            if gently and self.is_alive:
                await self._process.close()
                await self._process.exits_within(_EXIT_SECONDS)
        finally:
            await self._cleanup.aclose()

    def failure(self, problem: str) -> ProgramError:
        return ProgramError(self._process.complaint(problem))

    def _emit(self, event: Event) -> None:
        if not isinstance(event, Notice | UsageReport):
            self._on_reply()
        self.events.append(event)
        self._arrived.set()

    async def _take_turn(self, text: str, images: Sequence[Image]) -> None:
        blocks: list[Any] = [schema.TextContentBlock(type="text", text=text)]
        blocks += [schema.ImageContentBlock(type="image", data=each.data, mime_type=each.media_type) for each in images]
        try:
            response = await self._answer(self._connection.prompt(session_id=self.session_id, prompt=blocks))
        except ProgramError as error:
            self._emit(error)
            return
        self._listener.take_answer(self._process.last_result)
        signs = self._listener.signs
        self._emit(self._error(signs.reason, signs.pause) if signs.has_failed else TurnEnd(response.stop_reason))

    async def _logged_in(self, request: Callable[[], Awaitable[_Result]]) -> _Result:
        """Make a request that needs a login. Some programs use a key in their environment only when told to.

        They are told only once they ask, since it replaces any login that they have.
        """
        try:
            return await self._answer_in_time(request())
        except LoginError:
            if self._login_by_key is None:
                raise
        await self._answer_in_time(self._connection.authenticate(method_id=self._login_by_key))
        return await self._answer_in_time(request())

    async def _replay_ends(self) -> None:
        """Wait until updates stop. Some programs answer the request to load before they have replayed all history."""
        seen = -1
        while seen != self._listener.updates:
            seen = self._listener.updates
            await asyncio.sleep(_REPLAY_SILENCE)

    async def _answer_in_time(self, request: Awaitable[_Result]) -> _Result:
        return await self._answer(request, self._patience)

    async def _answer(self, request: Awaitable[_Result], seconds: float | None = None) -> _Result:
        task = asyncio.ensure_future(request)
        try:
            await self._watch(task, seconds)
            return task.result()
        except acp.RequestError as error:
            raise self._refusal(error) from None
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"]))
            raise self.failure(f"gave an answer that does not fit the protocol ({where}: {problem['msg']}).") from None
        except ConnectionError:
            raise self.failure(f"{await self._process.how_it_ended()} before it had finished.") from None
        finally:
            task.cancel()

    async def _watch(self, task: asyncio.Future[Any], seconds: float | None) -> None:
        """Wait for a request, and raise if the program exits, prints noise or is late.

        Time asleep counts for little.
        """
        waited = since_stray = 0.0
        stray_limit = self._patience if seconds is None else min(seconds, _STRAY_OUTPUT_SECONDS)
        while not (await asyncio.wait([task], timeout=2 * POLL_SECONDS))[0]:
            waited += 2 * POLL_SECONDS
            since_stray = since_stray + 2 * POLL_SECONDS if self._process.stray else 0.0
            # A process that it started may hold its output open, so there may be no end of file.
            if self._process.has_exited and not (await asyncio.wait([task], timeout=0.5))[0]:
                raise ConnectionError
            if since_stray > stray_limit or (seconds and waited > seconds and self._process.stray):
                raise self.failure("does not speak the Agent Client Protocol. Check its args in acp_agents.")
            if seconds and waited > seconds:
                raise self.failure(f"did not answer within {seconds:g} s of starting, its idle_timeout.")

    def _refusal(self, error: acp.RequestError) -> ProgramError:
        match error.data:
            case {"codexErrorInfo": _, "message": str(message)}:
                said = message
            case {"errorKind": _}:
                said = str(error)
            case data:
                said = f"{error} {data if isinstance(data, str) else json.dumps(data) if data else ''}".strip()
        if error.code != _LOGIN_NEEDED:
            return self._error(said, failures.pause_for(error.code, error.data))
        way = "Check the key in its env" if self._login_by_key else "Log in with its own command in a terminal"
        ways = f" It offers: {'; '.join(self._logins)}." if self._logins else ""
        return LoginError(self._process.complaint(f"needs a login. {way}, then try again. It said: {said}{ways}"))

    def _error(self, said: str, pause: Pause | None) -> ProgramError:
        if pause is None:
            return RefusalError(self._process.complaint(f"reported an error: {said}"))
        what = "has reached a limit" if pause == Pause.QUOTA else "got no answer from its model"
        message = self.command.without_secrets(f"The outside agent {self.command.name} {what}: {said}")
        until = (self._listener.signs.reset or reset_in(said)) if pause == Pause.QUOTA else None
        return OutageError(message[:_LONGEST_REASON], pause, until)
