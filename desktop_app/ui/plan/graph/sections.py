"""Groups a plan's steps into sections that fold, and gives the graph that is left when some are folded."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from desktop_app.client.views import StepView
from desktop_app.ui.plan.graph.layout import Node

_LONGEST = 50
_MOST = 200


@dataclass(frozen=True, slots=True)
class Section:
    key: tuple[str, int]  # stays the same when steps are added elsewhere
    title: str
    positions: range  # of its steps

    @property
    def loose(self) -> bool:
        """A section is loose when it is one step under no heading, with nothing to name or fold."""
        return not self.key[0] and len(self.positions) == 1


def sections_of(steps: Sequence[StepView]) -> list[Section]:
    """Group steps by heading, and cut long groups. If that leaves too many, cut the plan into even parts."""
    parts: list[tuple[str, range]] = []
    start = 0
    for title, members in groupby(step.section for step in steps):
        whole = range(start, start + len(list(members)))
        pieces = _cut(whole)
        parts += [(title if len(pieces) == 1 else _part_title(steps, piece, title), piece) for piece in pieces]
        start = whole.stop
    if len(parts) > _MOST:
        parts = [(_part_title(steps, piece, ""), piece) for piece in _cut(range(len(steps)))]
    seen = Counter[str]()
    sections = []
    for title, positions in parts:
        sections.append(Section((title, seen[title]), title or "Steps", positions))
        seen[title] += 1
    return sections


def _cut(whole: range) -> list[range]:
    return [whole[start : start + _LONGEST] for start in range(0, len(whole), _LONGEST)]


def _part_title(steps: Sequence[StepView], positions: range, section: str) -> str:
    span = f"{steps[positions[0]].id} – {steps[positions[-1]].id}"
    return f"{span} · {section}" if section else f"Steps {span}"


def visible_subjects(sections: Sequence[Section], unfolded: Collection[tuple[str, int]]) -> list[int | Section]:
    """List what each card stands for: a step's position, or a folded section."""
    subjects: list[int | Section] = []
    for section in sections:
        subjects += section.positions if section.key in unfolded or section.loose else [section]
    return subjects


def nodes_of(steps: Sequence[StepView], sections: Sequence[Section], subjects: Sequence[int | Section]) -> list[Node]:
    captioned = {
        position: number
        for number, section in enumerate(sections)
        if len(sections) > 1 and not section.loose
        for position in section.positions
    }
    members: list[tuple[Sequence[int], int | None]] = [
        (each.positions, None) if isinstance(each, Section) else ((each,), captioned.get(each)) for each in subjects
    ]
    node_of = {steps[position].id: node for node, (positions, _) in enumerate(members) for position in positions}
    resolved: dict[int, frozenset[int]] = {}  # by identity, since a stage's steps share one tuple that may be huge
    nodes = []
    for node, (positions, number_of_section) in enumerate(members):
        waits = {id(steps[position].after): steps[position].after for position in positions}
        for identity in waits.keys() - resolved.keys():
            resolved[identity] = frozenset(node_of[earlier] for earlier in waits[identity])
        nodes.append(Node(frozenset[int]().union(*map(resolved.__getitem__, waits)) - {node}, number_of_section))
    return nodes
