"""Parts a reply's text from the reasoning that a server left at its start, between tags."""

import re

_TAGS = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "<thought>": "</thought>",
    "[THINK]": "[/THINK]",
    "<|channel|>analysis<|message|>": "<|end|>",  # gpt-oss
}
_LONGEST_START = 200  # characters of white space, after which no tag is expected
_FINAL = re.compile(r"\s*(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>")
_LONE_CLOSING = re.compile(r"(?<!`)</think>(?=[ \t]*(?:\r?\n|<tool_call>|\Z))")


class Splitter:
    """Splits text as it streams. A tag may arrive in pieces, so what could be the start of one is held back."""

    def __init__(self) -> None:
        self.held = ""
        self.closing = ""  # the tag that ends the reasoning under way
        self._in_answer = False
        self._has_thought = False

    def feed(self, piece: str) -> tuple[str, str]:
        """Take a piece, and return the text and the reasoning that can be shown now."""
        if self._in_answer:
            return piece, ""
        self.held += piece
        thought = ""
        if not self.closing and not self._has_thought:
            start = self.held.lstrip()
            if opening := next((tag for tag in _TAGS if start.startswith(tag)), None):
                self.held = start.removeprefix(opening)
                self.closing = _TAGS[opening]
            elif len(self.held) < _LONGEST_START and any(tag.startswith(start) for tag in _TAGS):
                return "", ""
        if self.closing:
            thought, closed, self.held = self.held.partition(self.closing)
            if not closed:
                cut = len(thought) - _overlap(thought, self.closing)
                self.held = thought[cut:]
                return "", thought[:cut]
            self.closing = ""
            self._has_thought = True
        text = self.held.lstrip() if self._has_thought else self.held
        self.held = ""
        self._in_answer = bool(text)
        return text, thought


def split(whole: str, *, may_lack_opening: bool) -> tuple[str, str]:
    """Split a whole text into the answer and the reasoning. Some chat templates put the opening tag in the prompt."""
    splitter = Splitter()
    text, thought = splitter.feed(whole)
    if splitter.closing:
        thought += splitter.held
    else:
        text += splitter.held
    if final := _FINAL.match(text):
        text = text[final.end() :].removesuffix("<|return|>").removesuffix("<|end|>")
    elif may_lack_opening and text == whole and (closing := _LONE_CLOSING.search(text)):
        before = text[: closing.start()]
        if "<think>" not in before and before.count("```") % 2 == 0 and before.count("~~~") % 2 == 0:
            return text[closing.end() :].lstrip(), before.strip()
    return text, thought.strip()


def _overlap(text: str, tag: str) -> int:
    """Measure the longest start of a tag that a text ends with."""
    return next((length for length in range(len(tag) - 1, 0, -1) if text.endswith(tag[:length])), 0)
