"""Reads the first line of a heading or list item: its box, ID, marks and title."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.normalize import INVISIBLE

NUMBER = r"[0-9]{1,6}(?:\.[0-9]{1,6}){0,8}[a-z]?"
DONE_MARK = "[done]"  # ticks a plain item. A box would make it a checkbox, and its neighbours mere remarks
_LONGEST_LABEL = 2000
_TICKS = ("x", "X", "×", "✓", "✔", "✅", "☑")

_BOX = r"\[(?P<mark>\s?(?:[xX]|[^\w\s\[\]]\ufe0f?)?\s?)\](?!\((?!P\)))"
_ITEM_BOX = re.compile(rf"(?:\*\*)?{_BOX}(?P<star>\\?\*(?=\s))?")
_LETTER_BOX = re.compile(r"\[(?P<mark>[^\W\dP_])\](?P<star>\*)?(?=\s)")
_NEXT_BOX = re.compile(rf"[\s*]*{_BOX}")
_LAST_BOX = re.compile(rf"\s{_BOX}$")
# Emphasis, emoji and tags such as [P] or [US1] may stand before an ID.
_LEAD = re.compile(r"(?>(?:\[(?:P|US\d+)\]|\(P\)|[^\w\[(\"'“#<$.+-]|_)*)")
_TAGS = re.compile(r"(?:\s*(?:\[(?:P|US\d+)\]|\(P\))(?!\())*\s*")
_PARALLEL = re.compile(r"(?:(?<![\w`])\[P\](?!\()|(?<![\w`])\(P\)(?!\w))")
_NOT_TITLE = re.compile(f"{_PARALLEL.pattern}|{INVISIBLE}")
_END = r"(?![0-9A-Za-z%]|[.,/-][0-9])"
_AFTER_ID = re.compile(
    r"(?P<star>\\?\*(?!\*))?(?:\*\*|__|[\]`])?\s?(?P<stop>[.:：)、．·|]|[-–—](?=\s))?(?:\*\*(?=\s))?"
)
_DONE_WORDS = (
    rf"[(\[（](?:{words.DONE})(?:[)\]）]|\s?[-–—,:;]|\s(?:\d|in\b|on\b))|\s[-–—]\s(?:{words.DONE})\W*$"
    r"|\(100 ?%(?:\)| (?:complete|done))|^\W*(?:\d[\d.]*\s)?~~"
)
_DONE_TAG = re.compile(
    rf"[{words.TICKS}]|{_DONE_WORDS}|(?<!\sas)(?<!\sis)(?<!\sto)(?<!\snot)\s(?-i:DONE|COMPLETED?)\W*$", re.IGNORECASE
)
# An item is a sentence, and may speak of a tick: `Show ✅ when it passes`.
_DONE_ITEM = re.compile(
    rf"^[\W\d]*[{words.TICKS}]|[{words.TICKS}](?:\W*$|\W*(?:{words.DONE}))|[-–—]\s[{words.TICKS}]|{_DONE_WORDS}",
    re.IGNORECASE,
)
_PENDING_TAG = re.compile(
    rf"[{words.PENDING}]|[(\[（](?:{words.UNFINISHED}|partially \w+)[)\]）]|\s[-–—]\s(?:{words.UNFINISHED})\W*$",
    re.IGNORECASE,
)
_ITEM_MARK = re.compile(rf"(?:\[(?:{words.DONE})\](?!\()|[{words.TICKS}]\ufe0f?)\s*", re.IGNORECASE)
_DROPPED_TAG = re.compile(rf"^\[skipped\]|[(\[](?:{words.DROPPED})\b|\s[-–—]\s(?:{words.DROPPED})$", re.IGNORECASE)
_CHECKPOINT = re.compile(
    rf"\W*(?:(?:(?:{words.FINAL})\s?)?(?:{words.CHECKPOINT})(?![a-z])"
    rf"|(?:\w+\s){{1,2}}(?:{words.CHECKPOINT})(?:\s\d+)?\s*[-–—:：]\s)",
    re.IGNORECASE,
)


class Kind(Enum):
    NONE = auto()
    SPEC_KIT = auto()  # T001
    TASK = auto()  # Task 4
    STEP = auto()  # Step 4
    PHASE = auto()  # Phase 4
    NUMBER = auto()  # 2.1
    CODE = auto()  # AUTH-12


_WORDED_ID = rf"[\s#-]*(?P<id>(?-i:[A-Z]{{0,3}}-?{NUMBER}(?:[A-Z]|-[0-9]{{1,3}})?|(?<=\s)[A-Z](?=[:.]|\s[-–—]))){_END}"
_IDS = {
    Kind.SPEC_KIT: rf"(?:task\s)?\[?(?P<id>(?-i:T-?{NUMBER}(?:-(?:[0-9]{{1,3}}|[a-zA-Z]))?)){_END}",
    Kind.TASK: rf"\[?(?:{words.TASK}){_WORDED_ID}",
    Kind.STEP: rf"\[?(?:{words.STEP}){_WORDED_ID}",
    Kind.PHASE: rf"(?:{words.PHASE}){_WORDED_ID}",
    Kind.NUMBER: rf"(?P<id>(?![0-9]{{6}})(?-i:{NUMBER}(?:[A-Z](?=[.)]))?)){_END}",
    Kind.CODE: rf"\[?(?P<id>(?-i:[A-Z]{{1,10}}-?{NUMBER})){_END}",
}
_CHAPTER_NUMBER = re.compile(  # as in `4. Phase 1: Walls`
    rf"(?:{NUMBER}[.)]?\s|[一二三四五六七八九十]+、)(?=(?:{words.PHASE})\s?{NUMBER}\s?[:：.—–-])", re.IGNORECASE
)
_SPEC_KIT_ID = [(Kind.SPEC_KIT, re.compile(_IDS[Kind.SPEC_KIT], re.IGNORECASE))]
_ANY_ID = [
    (Kind.TASK, re.compile(rf"\[?(?P<id>TASK-{NUMBER}){_END}")),
    (Kind.STEP, re.compile(r"第?\s?(?P<id>[0-9]{1,4})\s?(?:步|단계)")),
    *((kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _IDS.items()),
]


@dataclass(slots=True)
class Label:
    title: str = ""
    id: str = ""
    kind: Kind = Kind.NONE
    punctuated: bool = False  # `2.` is surely an ID, while `2 eggs` may not be
    whole_title: str = ""  # for when the ID turns out to be a part of the title
    box: tuple[int, int] | None = None  # the columns between its brackets
    starts_with_box: bool = False
    id_end: int = 0  # the column past the ID and its punctuation
    done: bool = False
    pending: bool = False  # has a mark such as ⏳
    optional: bool = False
    parallel: bool = False

    def drop_id(self) -> None:
        self.id = ""
        self.id_end = 0
        self.kind = Kind.NONE
        self.title = self.whole_title


def has_box(text: str) -> bool:
    return _ITEM_BOX.match(text) is not None


def is_checkpoint(title: str) -> bool:
    return _CHECKPOINT.match(title[:100]) is not None


def read_item_label(text: str, *, among_boxes: bool, numbered: bool) -> Label:
    """Parse a list item's first line. A letter in brackets is a box only among real ones, and else a tag like `[S]`."""
    label = Label()
    text = text[:_LONGEST_LABEL]
    start = 0
    if box := _ITEM_BOX.match(text) or (among_boxes and _LETTER_BOX.match(text)):
        start = _take_box(label, box)
        label.starts_with_box = True
        label.optional = bool(box["star"])
    else:
        label.pending = _PENDING_TAG.search(text) is not None
        if mark := _ITEM_MARK.match(text):
            start = mark.end()
        label.done = bool(mark) or (not label.pending and _DONE_ITEM.search(text.replace("**", "")) is not None)
    position = _take_id(label, text, start, _ANY_ID if box or numbered else _SPEC_KIT_ID)
    _take_title(label, text, start, _take_box_after_id(label, text, position))
    return label


def read_heading_label(text: str) -> Label:
    label = Label()
    text = re.sub(r"\s#+$", "", text[:_LONGEST_LABEL])
    box = _NEXT_BOX.match(text)
    start = _skip(_CHAPTER_NUMBER, text, _take_box(label, box) if box else 0)
    position = _take_box_after_id(label, text, _take_id(label, text, start, _ANY_ID))
    if not label.box and (box := _LAST_BOX.search(text)):
        _take_box(label, box)
        text = text[: box.start()]
    _take_title(label, text, start, position)
    if not label.box:
        label.pending = _PENDING_TAG.search(text) is not None
        label.done = not label.pending and _DONE_TAG.search(text.replace("**", "")) is not None
    return label


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _take_box(label: Label, box: re.Match[str]) -> int:
    label.box = box.span("mark")
    label.done = box["mark"].strip().startswith(_TICKS)
    return box.end()


def _take_box_after_id(label: Label, text: str, position: int) -> int:
    if label.id and not label.box and (box := _NEXT_BOX.match(text, _skip(_TAGS, text, position))):
        return _take_box(label, box)
    return position


def _take_id(label: Label, text: str, position: int, patterns: list[tuple[Kind, re.Pattern[str]]]) -> int:
    start = _skip(_LEAD, text, position)
    for kind, pattern in patterns:
        found = pattern.match(text, start)
        if found and (after := _AFTER_ID.match(text, found.end())):
            label.id = found["id"]
            label.kind = kind
            label.punctuated = bool(after["stop"])
            label.optional |= bool(after["star"]) and "*" not in text[position:start]
            label.id_end = after.end()
            return after.end()
    return position


def _take_title(label: Label, text: str, start: int, after_id: int) -> None:
    label.parallel = _PARALLEL.search(text) is not None
    label.whole_title = _clean(text[start:])
    label.title = _clean(text[after_id:]) if after_id != start else label.whole_title
    label.optional |= _DROPPED_TAG.search(label.title) is not None


def _clean(title: str) -> str:
    if "**" in title:  # inside backticks, stars are a glob or an operator
        title = "`".join(part if index % 2 else part.replace("**", "") for index, part in enumerate(title.split("`")))
    return " ".join(_NOT_TITLE.sub("", title[_skip(_TAGS, title, 0) :]).split())
