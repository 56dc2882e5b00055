"""Turns a fetched page into text. HTML becomes Markdown, without its menus and scripts."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from bs4 import BeautifulSoup, UnicodeDammit
from markdownify import ATX, MarkdownConverter

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.web.fetching import Page

_CLUTTER = "title, script, style, template, svg, nav, body > footer, [role=navigation], a.headerlink"
_LOOKS_LIKE_HTML = re.compile(rb"\s*<(!doctype html|html)", re.IGNORECASE)
_SNIFFED_BYTES = 8000


def text_of(page: Page) -> str:
    is_html = "html" in page.media_type or (not page.media_type and bool(_LOOKS_LIKE_HTML.match(page.content)))
    is_binary = page.media_type == "application/pdf" or b"\0" in page.content[:_SNIFFED_BYTES]
    if is_binary and not page.media_type.startswith("text/"):
        raise RetinueError(f"{page.url} is not text ({page.media_type or 'no type'}). Download it with a command.")
    stated = [page.charset] if page.charset else []
    text = UnicodeDammit(page.content, stated, is_html=is_html, user_encodings=["utf-8"]).unicode_markup or ""
    return _markdown(text, page.url) if is_html else text


def _markdown(html: str, url: str) -> str:
    soup = BeautifulSoup(f"\n{html}", "html.parser")
    title = soup.title.get_text(" ", strip=True) if soup.title else ""
    for clutter in soup.select(_CLUTTER):
        clutter.extract()
    content = soup.select_one("main, [role=main]") or soup
    for tag, attribute in (("a", "href"), ("img", "src")):
        for element in content.select(f"{tag}[{attribute}]"):
            target = str(element[attribute])
            with suppress(ValueError):
                element[attribute] = "" if target.startswith(("#", "data:")) else urljoin(url, target)
    converter = MarkdownConverter(heading_style=ATX, escape_asterisks=False, escape_underscores=False)
    try:
        text = converter.convert_soup(content)
    except RecursionError:  # tags that are never closed nest without end
        text = content.get_text("\n")
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    return f"{title}\n\n{text}" if title and text else text
