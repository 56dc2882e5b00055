"""Asks again without what a server refuses. A refusal costs nothing, and what worked is remembered for its model."""

import asyncio
import dataclasses
import itertools
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence

from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.providers.fitting import concessions
from desktop_app.providers.fitting.concessions import ALL_IMAGES, NONE, Concessions, fit, is_served
from desktop_app.providers.fitting.tools import Dialect
from desktop_app.providers.protocol import ErrorKind, Listener, ProviderError, Request, Response, ToolSpec

Send = Callable[[Request, Listener], Awaitable[Response]]

_NO_IMAGES = re.compile(
    r"(not|n't|no endpoints found that) support\w* (the )?(images?\b(?! (format|type))|vision|multi-?modal)"
    r"|image(s|_url| inputs?)? (is|are) (not|only) supported|not a multi-?modal|unknown variant \W?image"
    r"|text-only|mmproj|required for image input|content must be a string"
)
_EFFORT = re.compile(r"effort|output_config|not support thinking|thinking[ _]?level")
_LIMIT = re.compile(r"max_(completion_|output_|new_)?tokens|maxoutputtokens|in the completion|output tokens")
# Gemini may put all functions in one tool, or each in its own.
_TOOL_NUMBER = re.compile(r"\btools[.\[](\d+)(?:\]\.function_?declarations\[(\d+))?|function_?declarations\[(\d+)")
_PROBE = Entry.of(EntryKind.PROMPT, "Reply with the word ok, and call no tool.")


class Negotiator:
    def __init__(self, send: Send, dialect_of: Callable[[str], Dialect]) -> None:
        self._send = send
        self._dialect_of = dialect_of
        self._known: defaultdict[str, Concessions] = defaultdict(frozenset)  # by model
        self._accepted: defaultdict[str, set[tuple[str, int]]] = defaultdict(set)  # tools, by model
        self._searching = asyncio.Lock()

    async def respond(self, request: Request, listener: Listener) -> Response:
        probes: list[Response] = []
        try:
            response = await self._negotiate(request, listener, probes)
        except ProviderError as error:
            error.probes = tuple(probes)
            raise
        return dataclasses.replace(response, probes=tuple(probes)) if probes else response

    async def _negotiate(self, request: Request, listener: Listener, probes: list[Response]) -> Response:
        """Give up what the refusal names. If it names nothing, search the tools, and then try each other suspect."""
        model = request.model
        made = self._known[model]
        guess = NONE
        guesses: Iterator[Concessions] | None = None
        while True:
            fitted = fit(request, made | guess, self._dialect_of(model))
            try:
                response = await self._send(fitted.request, listener)
                break
            except ProviderError as error:
                if not _is_refusal(error):
                    raise
                if error.kind is ErrorKind.OVERFLOW and request.max_reply_tokens and _LIMIT.search(error.said):
                    request = dataclasses.replace(request, max_reply_tokens=None)  # less than that is left anyway
                    continue
                named = _named(error, request, fitted.request, made | guess) - made - guess
                if not named and guesses is None and error.kind is ErrorKind.REJECTED:
                    await self._search_tools(request, made, probes)
                    named = self._known[model] - made
                if named:
                    made |= guess | named
                    guess = NONE
                    continue
                guesses = guesses or _suspects(fitted.request, error)
                guess = next(guesses, NONE)
                if not guess:
                    raise
        self._known[model] |= made | guess
        self._accepted[model].update((tool.name, tool.size) for tool in request.tools if is_served(tool))
        return fitted.restored(response)

    async def _search_tools(self, request: Request, made: Concessions, probes: list[Response]) -> None:
        """Find the refused tools by halves, with requests that hold little else."""
        model = request.model

        async def is_refused(tools: Sequence[ToolSpec], *more: concessions.Concession) -> bool:
            probe = Request(model, "", [_PROBE], tools, request.idle_timeout)
            fitted = fit(probe, made | self._known[model] | {*more}, self._dialect_of(model))
            try:
                probes.append(await self._send(fitted.request, lambda text, reasoning: None))
            except ProviderError as error:
                if error.kind is not ErrorKind.REJECTED:
                    raise
                return True
            return False

        async def narrow(tools: Sequence[ToolSpec]) -> None:
            if len(tools) == 1:
                simplified = concessions.simplified(tools[0])
                concession = concessions.left_out(tools[0]) if await is_refused(tools, simplified) else simplified
                self._known[model] |= {concession}
                return
            for half in (tools[: len(tools) // 2], tools[len(tools) // 2 :]):
                if await is_refused(half):
                    await narrow(half)

        async with self._searching:  # agents that were refused together share one search
            accepted = self._accepted[model]
            untried = [tool for tool in request.tools if is_served(tool) and (tool.name, tool.size) not in accepted]
            own = [tool for tool in request.tools if not is_served(tool)][:1]
            if untried and not self._known[model] - made and await is_refused(untried) and not await is_refused(own):
                await narrow(untried)


def _is_refusal(error: ProviderError) -> bool:
    return error.kind in (ErrorKind.REJECTED, ErrorKind.OVERFLOW) and bool(error.said) and error.partial is None


def _named(error: ProviderError, request: Request, sent: Request, made: Concessions) -> Concessions:
    """Work out what to give up from a refusal's own words. A tool is first simplified, and only then left out."""
    if error.kind is not ErrorKind.REJECTED:
        return NONE
    said = error.said
    numbers = {sum(int(number or 0) for number in found) for found in _TOOL_NUMBER.findall(said)}
    names = {tool.name.lower() for number, tool in enumerate(sent.tools) if number in numbers}
    names.update(re.findall(r"[\w-]+", said))
    if blamed := [tool for tool in request.tools if is_served(tool) and tool.name.lower() in names]:
        return frozenset(
            concessions.left_out(tool) if concessions.simplified(tool) in made else concessions.simplified(tool)
            for tool in blamed
        )
    if _NO_IMAGES.search(said) and any(entry.images for entry in sent.history):
        return frozenset([ALL_IMAGES])
    if _EFFORT.search(said) and sent.effort:
        return concessions.of_effort(sent)
    return concessions.of_limit(sent) if _LIMIT.search(said) else NONE


def _suspects(sent: Request, error: ProviderError) -> Iterator[Concessions]:
    """List each thing that an unexplained refusal could be about, and last all of them together."""
    unread = list(itertools.takewhile(lambda entry: entry.kind != EntryKind.REPLY, reversed(sent.history)))
    images = [
        frozenset(concessions.of_image(image) for entry in entries for image in entry.images)
        for entries in (unread, sent.history)
    ]
    if error.kind is ErrorKind.OVERFLOW:  # with older history, the engine makes room by summarising it
        suspects = images if len(unread) == len(sent.history) else []
    else:
        suspects = [*images, concessions.of_effort(sent), concessions.of_limit(sent)]
    return filter(None, dict.fromkeys([*suspects, NONE.union(*suspects)]))
