"""Where each card, frame and link of a layered graph goes. Nothing here knows of Qt or of plans."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil
from statistics import fmean
from typing import NamedTuple

from desktop_app.ui.plan.graph.ordering import dependants, without_cycles, without_shortcuts
from desktop_app.ui.plan.graph.rows import Slot, arrange

WIDE_CARD = 210  # from this width one line is enough for any title
ONE_LINE = 44
TWO_LINES = 58  # a card's height, by the lines of its title
CAPTION_HEIGHT = 22
_NARROWEST = 88
_COMFORTABLE = 128
_WIDEST = 320
_COLUMN = 150
_FEWEST_COLUMNS = 3
_MOST_COLUMNS = 6
_GAP = 8
_LANE = 4
_PADDING = 6
_STRAIGHT_DROP = 16
_CURVED_DROP = 38
_LANE_PULL = 4  # a lane gives way less than a card, so long links run straight

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Node:
    after: frozenset[int]  # positions of other nodes
    section: int | None = None  # the first node of each gets a caption


@dataclass(frozen=True, slots=True)
class Link:
    starts: tuple[int, ...]  # several nodes where it meets a frame
    ends: tuple[int, ...]
    points: tuple[Point, ...]


@dataclass(slots=True)
class Layout:
    cards: dict[int, Box] = field(default_factory=dict)
    captions: dict[int, Box] = field(default_factory=dict)  # by section
    frames: list[Box] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)


def lay_out(nodes: Sequence[Node], width: float, longest_title: float = _WIDEST) -> Layout:
    """Place the nodes in layers. The result exceeds `width` only where its lanes leave too little room for cards."""
    widest = max(_COMFORTABLE, min(_WIDEST, longest_title))
    columns = max(_FEWEST_COLUMNS, min(_MOST_COLUMNS, int(width // _COLUMN)))
    after = without_shortcuts(without_cycles([node.after for node in nodes]))
    blocks = _blocks(nodes, after, columns)
    block_of = {node: block for block, members in enumerate(blocks) for node in members}
    spans = [min(columns, len(members)) for members in blocks]
    rows, routes = arrange([{block_of[earlier] for earlier in after[members[0]]} for members in blocks], spans, columns)
    for row in rows:
        _share_width(row, spans, width, widest)
    _align(rows, width)

    layout = Layout()
    outlines = {}
    bands = []
    top = 0.0
    for row in rows:
        placed = [(slot, blocks[slot.block]) for slot in row if slot.block is not None]
        sections = {nodes[members[0]].section for _, members in placed} - {None}
        headroom = CAPTION_HEIGHT if any(section not in layout.captions for section in sections) else 0
        for slot, members in placed:
            outline = _place(layout, members, slot, top + headroom, columns, longest_title)
            section = nodes[members[0]].section
            if section is not None and section not in layout.captions:
                layout.captions[section] = Box(outline.x, top, outline.width, headroom)
                outline = outline._replace(y=top, height=outline.height + headroom)
            outlines[slot] = outline
        bottom = max(outlines[slot].y + outlines[slot].height for slot, _ in placed)
        bands.append((top, bottom))
        straight = all(abs(slot.centre - lower.centre) < 1 for slot in row for lower in slot.below)
        top = bottom + (_STRAIGHT_DROP if straight else _CURVED_DROP)
    for (start, end), route in routes.items():
        points = [(slot.centre, y) for slot in route for y in bands[slot.row]]
        points[0] = route[0].centre, outlines[route[0]].y + outlines[route[0]].height
        points[-1] = route[-1].centre, outlines[route[-1]].y
        layout.links.append(Link(blocks[start], blocks[end], tuple(points)))
    return layout


def _blocks(nodes: Sequence[Node], after: Sequence[set[int]], columns: int) -> list[tuple[int, ...]]:
    """Group nodes with identical links into frames, where a link to each would wrap, tangle or split a caption."""
    below = dependants(after)
    twins: dict[object, list[int]] = defaultdict(list)
    for position, node in enumerate(nodes):
        twins[frozenset(after[position]), tuple(below[position]), node.section].append(position)
    blocks: list[tuple[int, ...]] = []
    for members in twins.values():
        meshed = len(after[members[0]]) > 1 or len(below[members[0]]) > 1
        first = members[0]
        section = nodes[members[0]].section
        captioned = section is not None and (first == 0 or nodes[first - 1].section != section)
        framed = meshed or captioned or len(members) > columns
        blocks += [tuple(members)] if framed else [(member,) for member in members]
    return sorted(blocks)


def _share_width(row: Sequence[Slot], spans: Sequence[int], width: float, widest: float) -> None:
    taken = [spans[slot.block] for slot in row if slot.block is not None]
    room = width - (len(row) - len(taken)) * (_LANE + _GAP) + _GAP
    pitch = max(_NARROWEST + _GAP, min(widest + _GAP, room // sum(taken)))
    for slot in row:
        slot.width = _LANE if slot.block is None else pitch * spans[slot.block] - _GAP


def _align(rows: Sequence[Sequence[Slot]], width: float) -> None:
    span = max([width, *(sum(slot.width + _GAP for slot in row) - _GAP for row in rows)])
    for row in rows:
        _spread(row, [span / 2] * len(row), span)
    for downwards in (True, False, True):
        for row in rows if downwards else reversed(rows):
            neighbours = [(slot.above if downwards else slot.below) or [slot] for slot in row]
            _spread(row, [fmean(other.centre for other in others) for others in neighbours], span)


def _spread(row: Sequence[Slot], wanted: Sequence[float], span: float) -> None:
    """Move each slot as near to its wanted centre as its neighbours and the edges allow."""
    lefts = [0, *accumulate(slot.width + _GAP for slot in row)]
    packed = [left + slot.width / 2 for left, slot in zip(lefts, row, strict=False)]
    runs: list[tuple[float, int, int]] = []  # of slots that touch: their shift, weight and number
    for slot, tight, centre in zip(row, packed, wanted, strict=True):
        shift = centre - tight
        weight = _LANE_PULL if slot.block is None else 1
        count = 1
        while runs and runs[-1][0] > shift:
            other_shift, other_weight, other_count = runs.pop()
            shift = (shift * weight + other_shift * other_weight) / (weight + other_weight)
            weight = weight + other_weight
            count = count + other_count
        runs.append((shift, weight, count))
    slack = span - (lefts[-1] - _GAP)
    shifts = [max(0, min(slack, shift)) for shift, _, count in runs for _ in range(count)]
    for slot, tight, shift in zip(row, packed, shifts, strict=True):
        slot.centre = round(tight + shift)


def _place(layout: Layout, members: Sequence[int], slot: Slot, top: float, columns: int, longest_title: float) -> Box:
    """Add a block's cards, and its frame if it has several. Return its outline."""
    left = slot.centre - slot.width // 2
    padding = _PADDING if len(members) > 1 else 0
    across = ceil(len(members) / ceil(len(members) / columns))
    width = (slot.width - padding * (across + 1)) / across
    height = ONE_LINE if width >= min(WIDE_CARD, longest_title) else TWO_LINES
    for position, member in enumerate(members):
        down, along = divmod(position, across)
        x = left + padding + along * (width + padding)
        y = top + padding + down * (height + padding)
        layout.cards[member] = Box(round(x), y, round(width), height)
    outline = Box(left, top, slot.width, ceil(len(members) / across) * (height + padding) + padding)
    if padding:
        layout.frames.append(outline)
    return outline
