"""The Markdown parser, cut down to block structure."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token

from desktop_app.plans.limits import MAX_DEPTH

_PROSE_START = re.compile(r"[^\W\d_]|\[|(?:_|\*\*)[^\W_]")
_BULLET_START = re.compile(r"[-*+] +\S")
_CODE_INDENT = 4


def block_tokens(text: str) -> list[Token]:
    return _parser().parse(text)


@cache
def _parser() -> MarkdownIt:
    # A list and its item are a level each. The margin exposes the excess that the parser would drop in silence.
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_DEPTH + 4})
    parser.block.ruler.at("html_block", _comment_or_pre, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.after("code", "one_line_paragraph", _one_line_paragraph)
    parser.disable(["inline", "text_join", "reference"])
    parser.parse("rules")  # they are compiled on first use, which is not safe in two threads at once
    return parser


def _comment_or_pre(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse only comments and <pre> as HTML. Any other tag, such as <details>, would swallow the list below it."""
    hides_text = state.src.startswith(("<!--", "<pre"), _first_character(state, start))
    return hides_text and html_block(state, start, end, silent)


def _one_line_paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a paragraph of one line. Most in a plan are such, and the general rules take several times as long."""
    below = start + 1
    if not _PROSE_START.match(state.src, _first_character(state, start)):
        return False
    if below < state.lineMax and not state.isEmpty(below):
        if state.sCount[below] < 0:  # the parser's mark for a line that continues a quote
            return False
        margin = state.blkIndent if state.sCount[below] >= state.blkIndent else max(state.listIndent, 0)
        if state.sCount[below] - margin >= _CODE_INDENT or not _BULLET_START.match(
            state.src, _first_character(state, below)
        ):
            return False
    state.push("one_line_paragraph", "p", 0).map = [start, below]
    state.line = below
    return True


def _first_character(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]
