"""Turns Markdown from models and files into rich text, with no HTML, no images and no link but http(s)."""

import functools
import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from desktop_app.ui.core import theme
from desktop_app.ui.diffs import syntax
from desktop_app.ui.text import formatting

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_HIGHLIGHTED_LENGTH = 8_000
_MOST_CELLS = 3_000  # Qt takes seconds over a table with many more, and a few short lines can ask for 65,000
_WEB_LINK = re.compile(r"https?://", re.IGNORECASE)
_TICK_BOX = re.compile(r"(<li>\s*(?:<p>)?)\[([ xX])\] ")
_CODE = ("fence", "code_block")


@dataclass(frozen=True, slots=True)
class Markup:
    html: str  # for a QTextDocument that has `document_style()`
    boxes: tuple[bool, ...]  # for each table in it, whether it holds code
    awaited: frozenset[str]  # languages whose code is plain until their lexers are loaded


def render(text: str) -> Markup:
    text = formatting.broken_lines(text)
    tables = (
        sum(token.type in ("th_open", "td_open") for token in _blocks(text)) <= _MOST_CELLS if "|" in text else True
    )
    parser = _parser(tables=tables)
    tokens = parser.parse(text)
    awaited = frozenset(name for token in tokens if (name := _language(token)) and not syntax.is_loaded(name))
    rich = str(parser.renderer.render(tokens, parser.options, {})).rstrip()
    rich = rich.replace("<table>", '<table cellspacing="0" cellpadding="5" border="1" class="grid">')
    rich = _TICK_BOX.sub(lambda box: box[1] + ("☐ " if box[2] == " " else '<span class="done">☑</span> '), rich)
    boxes = tuple(token.type in _CODE for token in tokens if token.type in (*_CODE, "table_open"))
    return Markup(rich, boxes, awaited)


def code_blocks(text: str) -> list[str]:
    """Extract each code block exactly as it was written, however much of it is shown."""
    return [token.content.removesuffix("\n") for token in _blocks(text) if token.type in _CODE]


def document_style() -> str:
    colours = theme.colours()
    mono = theme.mono_family()
    return f"""
        p, ul, ol {{ margin-top: 0; margin-bottom: 8px; }}
        p, li {{ line-height: 120%; }}
        li {{ margin-bottom: 2px; }}
        h1, h2, h3, h4, h5, h6 {{ font-weight: 600; margin-top: 12px; margin-bottom: 6px; }}
        h1 {{ font-size: x-large; }} h2 {{ font-size: large; }} h3, h4, h5, h6 {{ font-size: medium; }}
        a {{ color: {colours.accent}; text-decoration: none; }}
        code, pre {{ font-family: "{mono}"; font-size: 12px; }}
        pre {{ white-space: pre-wrap; margin: 0; }}
        blockquote {{ color: {colours.muted}; margin-left: 14px; }}
        table {{ margin-top: 4px; margin-bottom: 8px; }}
        table.grid {{ border-collapse: collapse; border-color: {colours.border}; border-style: solid; }}
        th {{ text-align: left; background-color: {colours.muted_soft}; font-weight: 600; }}
        .done {{ color: {colours.success}; }}
    """


class _WebLinksOnly(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_WEB_LINK.match(url))


@functools.cache
def _parser(*, tables: bool) -> MarkdownIt:
    parser = _WebLinksOnly("commonmark", {"html": False}).enable(["strikethrough", *(["table"] if tables else [])])
    for kind in _CODE:
        parser.add_render_rule(kind, _code_block)
    parser.add_render_rule("image", _image_as_written)
    return parser


@functools.cache
def _block_parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")


def _blocks(text: str) -> list[Token]:
    return _block_parser().parse(text)


def _image_as_written(renderer: Any, tokens: Sequence[Token], index: int, options: Any, environment: Any) -> str:
    return html.escape(f"![{tokens[index].content}]({tokens[index].attrs['src']})")


def _code_block(renderer: Any, tokens: Sequence[Token], index: int, options: Any, environment: Any) -> str:
    token = tokens[index]
    code = token.content.rstrip("\n")
    lexer = syntax.loaded_lexer(_language(token))
    code = _highlighted(code, lexer, theme.colours().code_style) if lexer else html.escape(code)
    # A table is the only box that Qt's rich text can pad.
    return f'<table width="100%" cellpadding="10" cellspacing="0"><tr><td><pre>{code}</pre></td></tr></table>'


def _language(token: Token) -> str:
    coloured = token.type == "fence" and 0 < len(token.content) <= _HIGHLIGHTED_LENGTH
    return next(iter(token.info[:40].lower().split()), "") if coloured else ""


@functools.lru_cache(maxsize=64)
def _highlighted(code: str, lexer: "Lexer", style: str) -> str:
    inked = ((syntax.ink(str(kind), style) if piece.strip() else None, piece) for kind, piece in lexer.get_tokens(code))
    return "".join(
        f'<span style="color:{ink}">{html.escape(piece)}</span>' if ink else html.escape(piece) for ink, piece in inked
    ).rstrip()
