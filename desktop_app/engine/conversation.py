"""An agent's state, folded from its stored entries. A first start and a recovery read it the same way."""

import dataclasses
import json
from collections import Counter
from collections.abc import Iterable, Sequence

from desktop_app.domain.images import MOST_IMAGES
from desktop_app.domain.messages import Call, Entry, EntryKind
from desktop_app.domain.outcomes import (
    Complete,
    Fail,
)
from desktop_app.tools.paging import shortened

_USUAL_TOKENS_PER_CHARACTER = 0.3
_FEWEST_TOKENS_PER_CHARACTER = 0.2
IMAGE_SIZE = 5000  # characters that cost about as much as a screenshot
LEAVES_SHARED = "leaves_shared"  # the cause of the notice from which on a shared history is no longer sent
_IMAGES_LEFT_OUT = "[The images here are left out, to make room.]"


def size(entry: Entry) -> int:
    """Measure an entry in characters. Reasoning is left out, since many servers drop it."""
    calls = sum(len(call.name) + len(call.arguments) for call in entry.calls)
    return len(entry.text) + calls + IMAGE_SIZE * len(entry.images)


class Conversation:
    def __init__(self, stored: Iterable[Entry], shared: Sequence[Iterable[Entry]] = ()) -> None:
        """`shared` are the histories of the agents that this one continues, the oldest first."""
        self.call_ids: set[str] = set()
        self.warnings: list[str] = []
        self.tokens_per_character = _USUAL_TOKENS_PER_CHARACTER
        self._start_afresh()
        for history in shared:
            for entry in history:
                self.add(entry)
            self._hand_on()
        for entry in stored:
            self.add(entry)

    def _start_afresh(self) -> None:
        self.shared: list[Entry] = []  # another agent's, which goes before its own prompt
        self.prompt: Entry | None = None
        self.summary: Entry | None = None
        self.recent: list[Entry] = []
        self.recent_size = 0
        self.open_calls: list[Call] = []
        self.replies = 0
        self.reminded_at: dict[str, int] = {}  # by cause, how many replies there had been
        self.plan_ending: Complete | Fail | None = None  # once a plan's steps have all settled, until a person writes
        self.rules_given: dict[str, int] = {}  # the entry that holds each of the project's files of instructions
        self.paths_checked: set[str] = set()  # for such files, by this runner
        self._report_id: int | None = None
        self._forget_habits()

    def _hand_on(self) -> None:
        """Make all that is here the start of another agent's conversation."""
        sent = self.sent
        rules_given = self.rules_given
        self._start_afresh()
        self.warnings = []
        self.shared = sent
        self.rules_given = rules_given

    def _forget_habits(self) -> None:
        self.reminders: Counter[str] = Counter()  # by cause, since the agent last did something new
        self._seen: set[int] = set()
        self._repeated: Counter[int] = Counter()

    @property
    def history(self) -> list[Entry]:
        """What the model is sent of the agent's own entries."""
        return [entry for entry in (self.prompt, self.summary) if entry] + self.recent

    @property
    def sent(self) -> list[Entry]:
        return self.shared + self.history

    @property
    def answer(self) -> Entry | None:
        """The last entry, if it is a reply that calls nothing."""
        last = self.recent[-1] if self.recent else None
        return last if last and last.kind == EntryKind.REPLY and not last.calls else None

    @property
    def repeats(self) -> int:
        """How often one call has had the same result again, with no new call or result in between."""
        return max(self._repeated.values(), default=0)

    def add(self, entry: Entry) -> None:
        match entry.kind:
            case EntryKind.RESTART:
                self._start_afresh()
            case EntryKind.PROMPT:
                if self.prompt is not None:  # a fork has a copy of the history that its source continued
                    self._hand_on()
                self.prompt = entry
            case EntryKind.WARNING:
                self.warnings.append(entry.text)
            case EntryKind.SUMMARY:
                self.summary = entry
                self._keep(old for old in self.recent if old.id > entry.detail["through"])
                self.rules_given = {path: at for path, at in self.rules_given.items() if at > entry.detail["through"]}
                self.paths_checked.clear()
            case EntryKind.TRIM:
                self._keep(_trimmed(old, entry.detail["length"]) for old in self.recent)
            case _:
                self._note(entry)
                self.recent.append(dataclasses.replace(entry, detail={}))
                self.recent_size += size(entry)
                if entry.images and self.image_count > MOST_IMAGES:
                    self._drop_older_images()

    @property
    def image_count(self) -> int:
        return sum(len(entry.images) for entry in self.sent)

    def _drop_older_images(self) -> None:
        """Keep the newest images. Half go at once, since each change to the history ends what is cached of it."""
        room = MOST_IMAGES // 2 - (len(self.prompt.images) if self.prompt else 0)
        self.shared = [entry.without_images(_IMAGES_LEFT_OUT) for entry in self.shared]
        *older, newest = self.recent
        room -= len(newest.images)
        kept = [newest]
        for entry in reversed(older):
            room -= len(entry.images)
            kept.append(entry if room >= 0 else entry.without_images(_IMAGES_LEFT_OUT))
        self._keep(reversed(kept))

    def _keep(self, entries: Iterable[Entry]) -> None:
        self.recent = list(entries)
        self.recent_size = sum(map(size, self.recent))

    def _note(self, entry: Entry) -> None:
        if entry.kind == EntryKind.MESSAGE:
            self.plan_ending = None
            self._forget_habits()
        elif entry.kind == EntryKind.NOTICE and "launch" in entry.detail:
            if self.recent and self.recent[-1].id == self._report_id:  # outdated before any model has read it
                self._keep(self.recent[:-1])
            self.plan_ending = _plan_ending(entry)
            self._report_id = entry.id
        elif entry.kind == EntryKind.NOTICE and "rules" in entry.detail:
            self.rules_given |= dict.fromkeys(entry.detail["rules"], entry.id)
        elif entry.kind == EntryKind.NOTICE and entry.detail.get("cause") == LEAVES_SHARED:
            last = max((old.id for old in self.shared), default=0)
            self.rules_given = {path: at for path, at in self.rules_given.items() if at > last}
            self.paths_checked.clear()
            self.shared = []
        elif entry.kind == EntryKind.NOTICE and "cause" in entry.detail:
            self.reminders[entry.detail["cause"]] += 1
            self.reminded_at[entry.detail["cause"]] = self.replies
            self._repeated.clear()
        elif entry.kind == EntryKind.REPLY:
            self.replies += 1
            self.open_calls = list(entry.calls)
            self.call_ids.update(call.id for call in entry.calls)
            if sent := entry.detail.get("characters"):
                self.tokens_per_character = max(entry.detail["tokens"] / sent, _FEWEST_TOKENS_PER_CHARACTER)
        elif entry.kind == EntryKind.RESULT:
            (call,) = (call for call in self.open_calls if call.id == entry.call_id)
            self.open_calls.remove(call)
            self._note_result(call, entry)

    def _note_result(self, call: Call, result: Entry) -> None:
        arguments = json.dumps(json.loads(call.arguments), sort_keys=True)
        signature = hash((call.name, arguments, result.detail.get("whole", result.text), result.images))
        if signature in self._seen:
            self._repeated[signature] += 1
        else:
            self._seen.add(signature)
            self._repeated.clear()
            self.reminders.clear()


def _trimmed(entry: Entry, length: int) -> Entry:
    if entry.kind != EntryKind.RESULT:
        return entry
    if size(entry) > length:
        entry = entry.without_images(_IMAGES_LEFT_OUT)
    return entry.with_text(shortened(entry.text, length, entry.call_id))


def _plan_ending(report: Entry) -> Complete | Fail | None:
    if "result" in report.detail:
        return Complete(report.detail["result"])
    return Fail(report.detail["failure"]) if "failure" in report.detail else None
