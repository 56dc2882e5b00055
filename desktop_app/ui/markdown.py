"""Markdown from models and files, shown with no HTML, no images and no link but http(s)."""

import functools
import html
import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from desktop_app.ui import dialogs, formatting, theme
from desktop_app.ui.widgets import FittedText

_FITTED_LENGTH = 16_000
_SCROLLING_LENGTH = 100_000
_HIGHLIGHTED_LENGTH = 8_000
_WHOLE_TEXT = "retinue:whole-text"
_WEB_LINK = re.compile(r"https?://", re.IGNORECASE)
_TICK_BOX = re.compile(r"(<li>\s*(?:<p>)?)\[([ xX])\] ")


def render(text: str) -> str:
    """HTML for a QTextDocument that has `document_style()`."""
    markup = str(_parser().render(formatting.broken_lines(text))).rstrip()
    markup = markup.replace("<table>", '<table cellspacing="0" cellpadding="5" border="1" class="grid">')
    return _TICK_BOX.sub(lambda box: box[1] + ("☐ " if box[2] == " " else '<span class="done">☑</span> '), markup)


def document_style() -> str:
    colours, mono = theme.colours(), theme.mono_family()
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
        table.code {{ background-color: {colours.muted_soft}; }}
        table.grid {{ border-collapse: collapse; border-color: {colours.border}; border-style: solid; }}
        th {{ background-color: {colours.muted_soft}; font-weight: 600; }}
        .done {{ color: {colours.success}; }}
    """


class MarkdownView(FittedText):
    """As tall as its text, or with `fit` off, scrolling. Past a length, a link opens the whole as plain text."""

    def __init__(self, text: str = "", *, fit: bool = True, parent: QWidget | None = None) -> None:
        super().__init__(fit=fit, parent=parent)
        self._text = ""
        self._longest = _FITTED_LENGTH if fit else _SCROLLING_LENGTH
        self._rendered_in: theme.Colours | None = None
        self.document().setIndentWidth(20)
        self.anchorClicked.connect(self._open)
        self.set_markdown(text)

    def markdown(self) -> str:
        return self._text

    def set_markdown(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._render()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._rendered_in not in (None, theme.colours()):
            self._render()

    def _render(self) -> None:
        self._rendered_in, position = theme.colours(), self.verticalScrollBar().value()
        markup = render(self._text[: self._longest])
        if len(self._text) > self._longest:
            markup += f'<p><a href="{_WHOLE_TEXT}">Show all {len(self._text):,} characters</a></p>'
        self.document().setDefaultStyleSheet(document_style())
        self.setHtml(markup)
        self.verticalScrollBar().setValue(position)

    def _open(self, url: QUrl) -> None:
        if url.toString() == _WHOLE_TEXT:
            dialogs.show_text(self, "The whole text", self._text)
        elif url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)


class _WebLinksOnly(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_WEB_LINK.match(url))


@functools.cache
def _parser() -> MarkdownIt:
    parser = _WebLinksOnly("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
    parser.add_render_rule("fence", _code_block)
    parser.add_render_rule("code_block", _code_block)
    return parser


def _code_block(renderer: Any, tokens: Sequence[Token], index: int, options: Any, environment: Any) -> str:
    token = tokens[index]
    code = _highlighted(token.content.rstrip("\n"), next(iter(token.info.split()), ""))
    # A table is the only box that Qt's rich text can pad.
    return (
        f'<table class="code" width="100%" cellpadding="9" cellspacing="0"><tr><td><pre>{code}</pre></td></tr></table>'
    )


def _highlighted(code: str, language: str) -> str:
    if not language or len(code) > _HIGHLIGHTED_LENGTH:
        return html.escape(code)
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        return html.escape(code)
    return highlight(code, lexer, HtmlFormatter(nowrap=True, noclasses=True, style=theme.colours().code_style)).rstrip()
