"""Rewrites loosely typed Markdown into what its writer meant. Every line keeps its number."""

import re

BULLETS = "•◦▪▫‣⁃●○·・–—−"
INVISIBLE = r"\u200b|\x1b\[[0-9;]*m"  # text copied from a terminal keeps its colour codes

_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        ("[\u00a0\u2002-\u200a\u202f]", " "),
        ("\u3000", "  "),
        (INVISIBLE, ""),
        (rf"^([ \t]*+)(?:[{BULLETS}][ \t]+|[-*+{BULLETS}]?(?=\[[ xX]\][ \t*]))", r"\1- "),
        (r"^([ \t]*+(?:[-*+]|\d{1,9}[.)]))[ \t]{2,}+(?=\[)", r"\1 "),
        (r"^(#{2,6})(?=[^\s#])", r"\1 "),
    ]
]
_FENCE = re.compile(r"^[ \t]*+```(?!`)[ \t]*+([^`\n]*+)$", re.MULTILINE)


def tidy_markdown(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _hide_nested_fences(text)


def _hide_nested_fences(text: str) -> str:
    """Mask the fences inside a quoted Markdown file, which would close the quote and turn the rest inside out."""
    nested: list[int] = []
    unconfirmed: list[int] = []
    depth = 0
    quotes_markdown = False
    for fence in _FENCE.finditer(text):
        language = fence[1].strip().lower()
        if depth == 0:
            depth = 1
            quotes_markdown = language in ("markdown", "md")
        elif language and quotes_markdown and depth == 1:
            depth = 2
            unconfirmed.append(fence.start())
        elif not language:
            depth -= 1
            if depth:
                unconfirmed.append(fence.start())
            else:
                nested += unconfirmed
                unconfirmed = []
    pieces = [text[start:end] for start, end in zip([0, *nested], [*nested, len(text)], strict=True)]
    return pieces[0] + "".join(piece.replace("```", "...", 1) for piece in pieces[1:])
