"""Writes a program's work into the history, in the form that any model accepts: each call, then its result."""

import json
import re
from collections.abc import Callable, Sequence

from desktop_app.acp.events import Action, TextDelta, UsageReport
from desktop_app.domain.messages import Entry, Finish, ResultStatus
from desktop_app.engine.drivers.acp import budget
from desktop_app.engine.drivers.acp.state import OpenCall, State
from desktop_app.engine.job import Job
from desktop_app.providers.protocol import LONGEST_REPLY
from desktop_app.store.agents import commands, journal
from desktop_app.tools.paging import shortened
from desktop_app.tools.tool import RESULT_LIMIT

_SHOWN_WORDS = 20_000
_SHOWN_OUTPUT = 4000
_SHOWN_TITLE = 200


class _Words:
    """Text that streams in. Each piece costs the same, however many came before."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.size = 0  # in bytes
        self.end = ""

    def add(self, piece: str) -> None:
        self.pieces.append(piece)
        self.size += len(piece.encode(errors="replace"))
        self.end = (self.end + piece)[-_SHOWN_WORDS:]


class Record:
    """It outlives a job, as the program does while a person is asked. So each runner sets `job`."""

    def __init__(self, job: Job, state: State, clean: Callable[[str], str]) -> None:
        self.job = job
        self.state = state
        self._clean = clean
        self._text = _Words()
        self._reasoning = _Words()
        self._denied: set[str] = set()

    @property
    def is_acting(self) -> bool:
        """A call that the program has talked on from is in the background, and may never end."""
        return bool(self.state.calls) and not (self._text.size or self._reasoning.size)

    @property
    def may_be_answering(self) -> bool:
        return bool(self._text.size)

    @property
    def is_too_long(self) -> bool:
        return self._text.size + self._reasoning.size > LONGEST_REPLY

    def count(self, spending: UsageReport) -> None:
        """Store the meter and what it adds to the run's usage together, so that a crash counts nothing twice."""
        before = self.state.meter
        self.state.meter = after = before.after(spending)
        if after != before:
            self.store(then=lambda: budget.charge(self.job, self.state.model, before, after))

    def hear(self, words: TextDelta) -> None:
        self._text.add(words.text)
        self._reasoning.add(words.reasoning)
        self._show_words()

    def warn(self, text: str) -> None:
        text = self._clean(text)
        if text not in self.job.conversation.warnings:
            self.job.conversation.add(journal.warn(self.job.lease, text))
            self.show()

    def note(self, action: Action, *, awaits_permission: bool | None = None) -> None:
        if action.id in self._denied and action.outcome != ResultStatus.OK:
            return  # the denial is its result already
        self._denied.discard(action.id)
        calls = self.state.calls
        entries = []
        earlier = next((call for call in calls if call.action_id == action.id), None)
        if awaits_permission is None:
            awaits_permission = earlier is not None and earlier.awaits_permission
        name = re.sub(r"[^A-Za-z0-9_-]+", "_", action.name or action.kind)[:64]
        arguments = json.dumps(self._cleaned({"title": action.title} | action.arguments), ensure_ascii=False)
        call = OpenCall(action.id, name, arguments, awaits_permission)
        if earlier is None:
            entries += self.take_words()
            calls.append(call)
        else:
            calls[calls.index(earlier)] = call
        if action.outcome is not None:
            calls.remove(call)
            entries += call.entries(shortened(self._clean(action.output), RESULT_LIMIT), action.outcome)
        if entries or call != earlier:
            self.store(entries, then=lambda: self._note_command(action))
        if action.outcome is None and action.output:
            self.job.show_output(self._clean(action.output)[-_SHOWN_OUTPUT:])

    def _note_command(self, action: Action) -> None:
        """Put a command that has ended on the step's record. The protocol tells only whether it succeeded."""
        if action.kind == "execute" and action.outcome is not None:
            text = self._clean(str(action.arguments.get("command") or action.title))
            output = shortened(self._clean(action.output), _SHOWN_OUTPUT)
            status, ending = (0, "") if action.outcome == ResultStatus.OK else (None, "it failed")
            commands.record(self.job.lease, commands.REPORTED, text, status, output, 0, ending)

    def note_denial(self, action: Action, result: str) -> None:
        """End a call as denied. Not every program reports the end of a call that it was refused."""
        self.note(action.ended(result, ResultStatus.ERROR))
        self._denied.add(action.id)

    def take_words(self, finish: Finish | None = None) -> list[Entry]:
        """Take what it has said since its last call began. With `finish` that is its answer, even if blank."""
        text = self._clean("".join(self._text.pieces)).strip()
        reasoning = self._clean("".join(self._reasoning.pieces)).strip()
        self._text = _Words()
        self._reasoning = _Words()
        reply = Entry.reply(text, reasoning, finish=finish or Finish.DONE)
        return [reply] if text or reasoning or finish else []

    def loose_ends(self) -> list[Entry]:
        """Take its open calls and last words, when it stops with no answer."""
        return [*self.state.take_open_calls(), *self.take_words()]

    def store(self, entries: Sequence[Entry] = (), then: Callable[[], None] = lambda: None) -> None:
        self.state.save(self.job, entries, then)
        self.show()

    def show(self) -> None:
        titles = [str(json.loads(call.arguments)["title"]) or call.name for call in self.state.calls]
        self.job.show("\n".join(f"Running: {' '.join(title.split())[:_SHOWN_TITLE]}" for title in titles))
        self._show_words()

    def _show_words(self) -> None:
        self.job.progress.text = self.job.progress.reasoning = ""
        self.job.show_streamed(*(self._clean(words.end) for words in (self._text, self._reasoning)))

    def _cleaned(self, value: object) -> object:
        if isinstance(value, dict):
            return {self._clean(key): self._cleaned(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self._cleaned, value))
        return self._clean(value) if isinstance(value, str) else value
