"""Reads the labels of a Markdown plan's headings and items, and sets aside those that cannot be steps."""

import re
from collections import defaultdict
from dataclasses import dataclass

from desktop_app.plans.draft import Edit, Reference
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import Kind, Label, has_box, read_heading_label, read_item_label
from desktop_app.plans.syntax.markdown import Block, Document

_REMARK = r"[\s*_]*+(?:[:：(（].*|[-–—]\s.*|\W*)"
_LEGEND = re.compile(rf"[\W_]*+(?:{words.LEGEND}){_REMARK}", re.IGNORECASE)
_CRITERIA = re.compile(rf"[\W_]*+(?!(?:{words.ACTIONS})\s)(?:{words.CRITERIA}){_REMARK}", re.IGNORECASE)
# `Legend: 🔥 urgent` is complete in itself, and says nothing of the list below it.
_ASIDE_CAPTION = re.compile(
    rf"[^\w\[]*+_*(?:{words.LEGEND}|{words.CRITERIA})[\s*_]*+(?:\([^()]*\))?[\s*_:：]*", re.IGNORECASE
)
_MEANING_OF_A_MARK = re.compile(
    rf"=.*|(?:means?|indicates?|denotes?)\s.*|\W*(?:{words.DONE}|{words.DROPPED}|{words.UNFINISHED})\W*", re.IGNORECASE
)
_CHECKPOINT_LINE = re.compile(
    rf"(?![-*+]\s)[^\w\s][\W_]{{0,12}}(?:(?:{words.FINAL})\s?)?(?:{words.CHECKPOINT})(?![a-z])"
    rf"|(?:{words.CHECKPOINT})(?:\s\d+)?\s?[:：]",
    re.IGNORECASE,
)


@dataclass(slots=True, eq=False)
class Entry:
    block: Block
    label: Label
    aside: bool = False  # in a legend or among success criteria
    is_row: bool = False  # of a table, whose other cells give the next two
    tick: Edit | None = None
    needs: tuple[Reference, ...] = ()

    @property
    def is_heading(self) -> bool:
        return self.block.level > 0

    @property
    def is_checkbox(self) -> bool:
        return self.label.starts_with_box


class Page:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.entries = _read_entries(document)
        _set_aside(self.entries)
        _set_aside_unnamed_legends(self.entries)
        candidates = [entry for entry in self.entries if not entry.aside]
        self.headings = [entry for entry in candidates if entry.is_heading]
        self.items = [entry for entry in candidates if not entry.is_heading]
        self.checkboxes = [entry for entry in self.items if entry.is_checkbox]

    def without_title(self, entries: list[Entry]) -> list[Entry]:
        """Drop a lone top heading such as `# Task 12: Search`, which names the file if steps follow it."""
        tops = [entry for entry in self.headings if entry.block.level == 1]
        return entries[1:] if len(entries) > 1 and tops == entries[:1] else entries

    def checkpoint_lines(self) -> list[int]:
        return [
            number
            for number, line in enumerate(self.document.lines)
            if _CHECKPOINT_LINE.match(line) and number not in self.document.verbatim
        ]


def _read_entries(document: Document) -> list[Entry]:
    texts = [(block, document.words(block)) for block in document.blocks]
    checklists = {block.list_line for block, text in texts if has_box(text)}
    return [
        Entry(block, read_heading_label(text))
        if block.level
        else Entry(block, read_item_label(text, among_boxes=block.list_line in checklists, numbered=bool(block.number)))
        for block, text in texts
    ]


def _set_aside(entries: list[Entry]) -> None:
    criteria: set[Block | None] = set()  # with all that is beneath them
    legends: set[Block | None] = set()  # up to the next heading of any level
    for entry in entries:
        block = entry.block
        if entry.is_heading:
            name = _section_name(entry.label)
            if block.heading in criteria or _CRITERIA.fullmatch(name):
                criteria.add(block)
            elif _LEGEND.fullmatch(name):
                legends.add(block)
        elif (
            block.parent in criteria
            or block.heading in criteria
            or block.heading in legends
            or _ASIDE_CAPTION.fullmatch(block.caption[:200])
        ):
            criteria.add(block)
        entry.aside = block in criteria or block in legends


def _section_name(label: Label) -> str:
    """Return a heading's name as a section, or "" for a step: `Task 3: Legend` is work on a legend."""
    is_work = label.kind is Kind.SPEC_KIT or (label.punctuated and label.kind in (Kind.TASK, Kind.STEP, Kind.PHASE))
    return "" if is_work else label.title[:200]


def _set_aside_unnamed_legends(entries: list[Entry]) -> None:
    lists = defaultdict(list)
    for entry in entries:
        if entry.is_checkbox:
            lists[entry.block.list_line].append(entry)
    for members in lists.values():
        if len(members) > 1 and all(_MEANING_OF_A_MARK.fullmatch(entry.label.whole_title) for entry in members):
            for entry in members:
                entry.aside = True
