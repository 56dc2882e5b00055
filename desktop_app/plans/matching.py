"""Finds which step of an edited plan each earlier step has become.

An ID may be only a position, which an inserted step shifts, so a step is known by its words first.
"""

import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from desktop_app.plans.outline import Step

_MARKS = re.compile(r"\[[ xX~-]\]|^\s*(?:[-*+]|\d+[.)])\s", re.MULTILINE)
_WORD = re.compile(r"\w+")
_ALIKE = 0.5  # the share of their words that two steps have in common
_OWN_ID = 0.3  # for or against, where the plan gives its steps IDs
_MOST_COMPARISONS = 250_000


def digest(step: Step) -> str:
    """Hash a step's words, so that ticking, renumbering or rewrapping it is no change."""
    return hashlib.sha256(" ".join(_MARKS.sub(" ", step.text).split()).encode(errors="replace")).hexdigest()[:24]


def wording(text: str, step_id: str) -> str:
    """Reduce a step's text to what it asks, without its marks, its line breaks and the ID ahead of its title."""
    words = _MARKS.sub(" ", text).split()
    for place, word in enumerate(words[:3]):
        is_labelled = place and words[place - 1].strip("*_").lower() in ("task", "step", "phase")
        if word.strip('*_`.:,)[]"') == step_id and (is_labelled or not any(map(_WORD.search, words[:place]))):
            return " ".join(words[:place] + words[place + 1 :])
    return " ".join(words)


def match(old_steps: Sequence[Step], new_steps: Sequence[Step]) -> dict[str, str]:
    """Map the ID of each old step to that of the step which it has become. A removed one is left out."""
    pairing = _Pairing(old_steps, new_steps)
    pairing.by(lambda step: (wording(step.text, step.id), step.section))
    pairing.by(lambda step: wording(step.text, step.id))
    pairing.by(lambda step: (step.title, step.section))
    pairing.by(lambda step: step.title)
    has_own_ids = _has_own_ids(old_steps) and _has_own_ids(new_steps)
    pairing.by_likeness(_OWN_ID if has_own_ids else 0)
    if has_own_ids:
        pairing.by(lambda step: step.id)
    else:
        pairing.by_place()
    return pairing.pairs


def _has_own_ids(steps: Sequence[Step]) -> bool:
    return any(step.id != str(position) for position, step in enumerate(steps, 1))


class _Pairing:
    def __init__(self, old_steps: Sequence[Step], new_steps: Sequence[Step]) -> None:
        self.pairs: dict[str, str] = {}
        self._old_steps = old_steps
        self._new_steps = new_steps
        self._old = {step.id: step for step in old_steps}  # those that are still unpaired
        self._new = {step.id: step for step in new_steps}

    def by(self, key: Callable[[Step], Hashable]) -> None:
        """Pair the steps that have the same key. Of several, those that follow a pair go first."""
        olds = _grouped(self._old, key)
        news = _grouped(self._new, key)
        repeated = []
        for shared in [each for each in olds if each in news]:
            if len(olds[shared]) == len(news[shared]):
                for old_id, new_id in zip(olds[shared], news[shared], strict=True):
                    self._pair(old_id, new_id)
            else:
                repeated.append(shared)
        if not repeated:
            return
        following = dict(zip([None, *(step.id for step in self._new_steps)], self._new_steps, strict=False))
        previous: str | None = None
        for step in self._old_steps:
            successor = following.get(previous)
            if step.id in self._old and successor and successor.id in self._new and key(successor) == key(step):
                self._pair(step.id, successor.id)
            previous = self.pairs.get(step.id, "")
        for shared in repeated:
            spare = deque(new_id for new_id in news[shared] if new_id in self._new)
            for old_id in olds[shared]:
                if spare and old_id in self._old:
                    self._pair(old_id, spare.popleft())

    def by_likeness(self, id_weight: float) -> None:
        if len(self._old) * len(self._new) > _MOST_COMPARISONS:
            return
        olds = {step.id: _vocabulary(step) for step in self._old.values()}
        news = {step.id: _vocabulary(step) for step in self._new.values()}
        scores = {
            (old_id, new_id): _likeness(old, new) + (id_weight if old_id == new_id else -id_weight)
            for old_id, old in olds.items()
            for new_id, new in news.items()
        }
        for (old_id, new_id), score in sorted(scores.items(), key=lambda scored: -scored[1]):
            if score >= _ALIKE and old_id in self._old and new_id in self._new:
                self._pair(old_id, new_id)

    def by_place(self) -> None:
        """Pair steps that were rewritten where they stood: as many as before, behind the same step."""
        olds = _gaps(self._old_steps, self.pairs)
        news = _gaps(self._new_steps, {new_id: new_id for new_id in self.pairs.values()})
        for behind, old_ids in olds.items():
            if len(old_ids) == len(news[behind]):
                for old_id, new_id in zip(old_ids, news[behind], strict=True):
                    self._pair(old_id, new_id)

    def _pair(self, old_id: str, new_id: str) -> None:
        self.pairs[old_id] = new_id
        del self._old[old_id]
        del self._new[new_id]


def _grouped(steps: dict[str, Step], key: Callable[[Step], Hashable]) -> dict[Hashable, list[str]]:
    groups = defaultdict(list)
    for step in steps.values():
        groups[key(step)].append(step.id)
    return groups


def _gaps(steps: Sequence[Step], paired: dict[str, str]) -> defaultdict[str | None, list[str]]:
    """Group the unpaired steps by the new ID of the paired step above them."""
    gaps: defaultdict[str | None, list[str]] = defaultdict(list)
    behind = None
    for step in steps:
        if step.id in paired:
            behind = paired[step.id]
        else:
            gaps[behind].append(step.id)
    return gaps


def _vocabulary(step: Step) -> set[str]:
    return set(_WORD.findall(wording(step.text, step.id).lower()))


def _likeness(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)
