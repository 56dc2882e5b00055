"""What was proposed and chosen about the order of one version of a plan."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

Pair = tuple[str, str]  # a step, and one that it waits for
_GONE = "\n"  # opens the ID of a step that has left the plan, since no step's own can


@dataclass(frozen=True, slots=True)
class Proposed:
    """What a model proposed for one step."""

    id: str
    after: tuple[str, ...] = ()
    reason: str = ""
    files: tuple[str, ...] = ()
    continues: str | None = None
    part: str = ""  # shared by the steps that were ordered together; empty for one that the answer left out

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        fields: dict[str, Any] = {**stored, "after": tuple(stored["after"]), "files": tuple(stored["files"])}
        return cls(**fields)


@dataclass(frozen=True, slots=True)
class Ordering:
    """How a launch departs from the written order."""

    parallel: bool = False
    proposed: tuple[Proposed, ...] = ()
    added: tuple[Pair, ...] = ()  # by hand
    removed: tuple[Pair, ...] = ()

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        proposed = tuple(map(Proposed.from_json, stored["proposed"]))
        return cls(stored["parallel"], proposed, _pairs(stored["added"]), _pairs(stored["removed"]))

    def renamed(self, new_ids: Mapping[str, str]) -> Self:
        """Carry it over to another version. A step that has gone stays as a link between those around it."""

        def name(step_id: str) -> str:
            return new_ids.get(step_id, _GONE + step_id)

        proposed = (
            replace(
                step,
                id=name(step.id),
                after=tuple(map(name, step.after)),
                continues=step.continues and name(step.continues),
            )
            for step in self.proposed
        )
        return replace(
            self,
            proposed=tuple(proposed),
            added=_pairs(map(name, pair) for pair in self.added),
            removed=_pairs(map(name, pair) for pair in self.removed),
        )


@dataclass(frozen=True, slots=True)
class Gain:
    """How long an order is beside the written one. A length counts the steps that run one after another."""

    steps: int
    written_length: int
    length: int

    @property
    def width(self) -> float:
        """How many steps can run at once, on average."""
        return self.steps / max(self.length, 1)


def _pairs(stored: Iterable[Iterable[str]]) -> tuple[Pair, ...]:
    return tuple((later, earlier) for later, earlier in stored)
