"""Parses a Markdown file into a flat list of headings and list items, each with the lines that it spans."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from desktop_app.plans.limits import check_depth
from desktop_app.plans.syntax.normalize import BULLETS, INVISIBLE, tidy_markdown
from desktop_app.plans.syntax.vocabulary import PHASE, STEP, TASK

if TYPE_CHECKING:
    from markdown_it.token import Token

_ITEM_MARKERS = re.compile(rf"(?>(?:\s|{INVISIBLE})*)(?>(?:[-*+](?:\s+|(?=\[))|[{BULLETS}]\s*|\d{{1,9}}[.)]\s+)*)")
_HEADING_MARKER = re.compile(rf"(?>(?:\s|{INVISIBLE})*)#*\s*")
_PLAIN_HEADING = re.compile(
    rf"(?:\*\*)?(?:(?P<phase>{PHASE})|(?P<task>{TASK})|{STEP})\s\d[\d.]{{0,12}}+(?!\s?\w)",
    re.IGNORECASE,
)


@dataclass(slots=True, eq=False)
class Block:
    line: int
    end: int
    column: int  # where its words start in its first line
    level: int = 0  # of a heading; 0 for a list item
    number: str = ""  # of an item in a numbered list
    heading: "Block | None" = None  # the one that it stands under
    parent: "Block | None" = None  # the item that it is nested in
    list_line: int = -1
    caption: str = ""  # the line of prose just above its list


@dataclass(slots=True)
class Document:
    lines: list[str]
    blocks: list[Block] = field(default_factory=list)
    fences: list[range] = field(default_factory=list)
    verbatim: set[int] = field(default_factory=set)  # lines of code, comments and front matter
    warnings: list[str] = field(default_factory=list)

    def words(self, block: Block) -> str:
        return self.lines[block.line][block.column :].rstrip()

    def source(self, start: int, end: int) -> str:
        return "\n".join(self.lines[start:end]).rstrip().lstrip("\n")


def parse_markdown(lines: list[str], skip: range = range(0)) -> Document:
    from desktop_app.plans.syntax.tokens import block_tokens  # markdown-it takes a while to import

    document = Document(lines, verbatim=set(skip))
    visible = [*lines[: skip.start], *[""] * len(skip), *lines[skip.stop :]]
    tokens = block_tokens(tidy_markdown("\n".join(visible)))
    walk = _Walk(document, has_headings=sum(token.type == "heading_open" for token in tokens) > 1)
    for token in tokens:
        walk.take(token)
    _attach_shallow_details(document)
    return document


class _Walk:
    def __init__(self, document: Document, *, has_headings: bool) -> None:
        self.document = document
        self.has_headings = has_headings  # besides its title
        self.headings: list[Block] = []
        self.items: list[Block] = []
        self.lists: list[tuple[int, str]] = []
        self.caption = ""
        self.quotes = 0

    def take(self, token: "Token") -> None:
        start, end = token.map or (0, 0)
        match token.type:
            case "blockquote_open":
                check_depth(self.quotes + len(self.items) + 1, start)
                self.quotes += 1
            case "blockquote_close":
                self.quotes -= 1
            case "list_item_open":
                check_depth(self.quotes + len(self.items) + 1, start)
                self._open_item(start, end, token.info)
            case "list_item_close":
                self.items.pop()
                self.caption = ""
            case "bullet_list_open" | "ordered_list_open":
                self.lists.append((start, self.caption))
            case "bullet_list_close" | "ordered_list_close":
                self.lists.pop()
            case "paragraph_open" | "one_line_paragraph":
                self.caption = self.document.lines[end - 1]
                if not self.has_headings and token.level == 0:
                    self._take_plain_heading(start)
            case "heading_open" if token.level == 0:
                self._open_heading(start, int(token.tag[1]))
            case "hr":
                self.caption = ""
            case "code_block" | "html_block":
                self.document.verbatim.update(range(start, end))
            case "fence":
                self._take_fence(token, range(start, end))

    def _open_item(self, start: int, end: int, number: str) -> None:
        item = Block(start, end, _width(_ITEM_MARKERS, self.document.lines[start]), number=number)
        item.heading = self.headings[-1] if self.headings else None
        item.parent = self.items[-1] if self.items else None
        item.list_line, item.caption = self.lists[-1]
        self.items.append(item)
        self.caption = ""
        if not self.quotes:
            self.document.blocks.append(item)

    def _open_heading(self, start: int, level: int) -> None:
        while self.headings and self.headings[-1].level >= level:
            self.headings.pop().end = start
        lines = self.document.lines
        heading = Block(start, len(lines), _width(_HEADING_MARKER, lines[start]), level)
        heading.heading = self.headings[-1] if self.headings else None
        self.headings.append(heading)
        self.document.blocks.append(heading)
        self.caption = ""

    def _take_plain_heading(self, start: int) -> None:
        """In a file with no headings, take a line such as `Task 2: Roof` for one."""
        if found := _PLAIN_HEADING.match(self.document.lines[start]):
            self._open_heading(start, 4 if found["phase"] else 5 if found["task"] else 6)

    def _take_fence(self, token: "Token", lines: range) -> None:
        self.document.fences.append(lines)
        self.document.verbatim.update(lines)
        self.caption = ""
        if token.level == 0 and len(lines) > 1 and token.markup not in self.document.lines[lines[-1]]:
            self.document.warnings.append(
                f"The code block at line {lines.start + 1} is never closed, so no steps are read below it."
            )
        elif not token.info and token.markup == "```" and "\n```" in token.content and "\n##" in token.content:
            self.document.warnings.append(
                f"The code block at line {lines.start + 1} seems to lack its end, "
                f"so no steps are read from there to line {lines.stop}."
            )


def _width(prefix: re.Pattern[str], line: str) -> int:
    found = prefix.match(line)
    return found.end() if found else 0


def _attach_shallow_details(document: Document) -> None:
    """Nest a bullet that is two spaces under `1.`. That is too few for Markdown, but is what the writer meant."""
    owner = None
    for block in document.blocks:
        if block.parent:
            continue
        line = document.lines[block.line]
        if owner and not block.level and not block.number and block.line <= owner.end and line[:1].isspace():
            owner.end = block.end
            block.parent = owner
        else:
            owner = block if block.number and not line[:1].isspace() else None
