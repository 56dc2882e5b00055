"""Writes a program's work into the history, in the form that any model accepts: each call, then its result.

A program may run calls side by side, so later ones wait in the stored state until the earlier have their results.
"""

import json
import re
from collections.abc import Callable

from desktop_app.engine.job import Job
from desktop_app.engine.outside.state import State, Step
from desktop_app.outside.events import Action, Words
from desktop_app.store import journal
from desktop_app.store.database import transaction
from desktop_app.store.records import Entry, EntryKind, Finish, Outcome, new_id
from desktop_app.tools.paging import shortened
from desktop_app.tools.tool import RESULT_LIMIT

_WAITING_RESULT_LIMIT = 4000  # the state is written whole at each change
_SHOWN_OUTPUT = 4000


class Record:
    def __init__(self, job: Job, state: State, without_secrets: Callable[[str], str]) -> None:
        self._job, self._state, self._clean = job, state, without_secrets
        self._text = self._reasoning = ""
        self._begun: set[str] = set()

    @property
    def is_acting(self) -> bool:
        """A call that the program has talked on from is in the background, and may never end."""
        return any(step.outcome is None for step in self._state.steps) and not (self._text or self._reasoning)

    def hear(self, words: Words) -> None:
        self._text += words.text
        self._reasoning += words.reasoning
        self._job.show_streamed(self._clean(words.text), self._clean(words.reasoning))

    def note(self, action: Action, *, begun: bool = False) -> Step:
        steps = self._state.steps
        step = next((step for step in steps if step.action_id == action.id and step.outcome is None), None)
        is_new = step is None
        if step is None:
            steps.append(step := Step(action.id, f"call_{new_id()}", *self._take_words()))
        earlier = step.arguments
        step.name = re.sub(r"[^A-Za-z0-9_-]+", "_", action.name or action.kind)[:64]
        step.arguments = json.dumps(self._cleaned({"title": action.title} | action.arguments), ensure_ascii=False)
        if begun or action.begun:
            self._begun.add(step.call_id)
        if action.outcome is not None:
            self.end(step, action.output, action.outcome)
        elif is_new or (not step.stored and (step.arguments != earlier or self._is_due(step))):
            self._store()
        elif action.begun:
            self._job.show_output(self._clean(action.output)[-_SHOWN_OUTPUT:])
        return step

    def end(self, step: Step, result: str, outcome: Outcome) -> None:
        limit = RESULT_LIMIT if step is self._state.steps[0] else _WAITING_RESULT_LIMIT
        step.result, step.outcome = shortened(self._clean(result), limit), outcome
        self._store()

    def catch_up(self) -> None:
        """In a lull: some programs never say that a call has begun, and its arguments will not grow any more."""
        if self._state.steps and not (first := self._state.steps[0]).stored and len(json.loads(first.arguments)) > 1:
            self._begun.add(first.call_id)
            self._store()

    def close_calls(self) -> None:
        for step in self._state.steps:
            step.outcome = step.outcome or Outcome.UNKNOWN
        self._store()

    def keep_words(self, finish: Finish = Finish.DONE) -> None:
        """Store what it has said since its last call as a reply. Every call must have its result."""
        self._job.record(Entry(EntryKind.REPLY, *self._take_words(), finish=finish))

    def _take_words(self) -> tuple[str, str]:
        words = self._clean(self._text).strip(), self._clean(self._reasoning).strip()
        self._text = self._reasoning = ""
        return words

    def _cleaned(self, value: object) -> object:
        if isinstance(value, dict):
            return {key: self._cleaned(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self._cleaned, value))
        return self._clean(value) if isinstance(value, str) else value

    def _is_due(self, step: Step) -> bool:
        return step is self._state.steps[0] and (step.outcome is not None or step.call_id in self._begun)

    @transaction
    def _store(self) -> None:
        job, steps = self._job, self._state.steps
        while steps:
            step = steps[0]
            if not step.stored and self._is_due(step):
                job.record(step.reply)
                journal.begin_side_effect(job.lease, step.call_id)
                step.stored = True
            if step.outcome is None:
                break
            if job.conversation.open_calls:  # settling closes a stored call itself
                job.record(step.ending)
            del steps[0]
        self._state.save(job)
        job.show()
        job.show_streamed(self._clean(self._text), self._clean(self._reasoning))
