"""Matches commands against the patterns of a role, such as the `git diff:*` of `Bash(git diff:*)`."""

import re
import shlex
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase

from desktop_app.common.errors import RetinueError

# What bash expands to nothing but itself or file names. Braces are for git's `@{u}`, and hold no list.
_WORD = r"""(?>(?:[\w@%+=:,./*?~^\[\]-]|\{[\w-]*\}|'[^']*'|"(?:[^"$`\\]|\\[^$`"\\\n])*")+)"""
_TOKEN = re.compile(rf"[ \t]*(?:(?P<joint>&&|\|\||[;|\n])|2>&1(?![^\s;|&])|(?P<word>{_WORD}))")
_ASSIGNMENT = re.compile(r"\w+(\[|\+?=)")
_SUBSCRIPT_THAT_RUNS = re.compile(r"\w\[.*(\$\(|`)", re.DOTALL)  # `test -v` and others evaluate it, quoted or not
_ASSIGNING_PROGRAMS = {"export", "declare", "typeset", "readonly", "local", "read", "let", "for", "select", "hash"}
_NOT_PLAIN = "it has a substitution, a redirection, a variable, an escape or a background job"


def check(command: str, allowed: Collection[str], denied: Collection[str]) -> None:
    """Raise RetinueError, with the reason, unless every part of the command is allowed and none is denied.

    With no `allowed` patterns, any part is allowed.
    """
    command = command.strip(" \t\n")
    if command in allowed and not denied:
        return
    parts = _simple_commands(command)
    for pattern in denied:
        if _mentions(parts, pattern):
            raise RetinueError(f"it matches `{pattern}`")
    for words in parts:
        matching = [pattern for pattern in allowed if _fits(words, pattern)]
        if allowed and not matching and command not in allowed:
            raise RetinueError(f"`{shlex.join(words)}` is not among the commands that you may run")
        if _assigns(words) and not any(_assigns(_pattern_words(pattern)) for pattern in matching):
            raise RetinueError("it sets a variable")


def _simple_commands(command: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    position = 0
    while position < len(command):
        token = _TOKEN.match(command, position)
        if token is None:
            raise RetinueError(_NOT_PLAIN)
        position = token.end()
        if token["joint"]:
            parts.append([])
        elif token["word"]:
            parts[-1] += shlex.split(token["word"])
    if any(_SUBSCRIPT_THAT_RUNS.search(word) for words in parts for word in words):
        raise RetinueError(_NOT_PLAIN)
    return [words for words in parts if words]


def _assigns(words: Sequence[str]) -> bool:
    prints_to_variable = words[0] == "printf" and any(word.startswith("-v") for word in words[1:2])
    return bool(_ASSIGNMENT.match(words[0])) or words[0] in _ASSIGNING_PROGRAMS or prints_to_variable


def _pattern_words(pattern: str) -> list[str]:
    spaced = re.sub(r":\*$", " *", pattern)
    try:
        return shlex.split(spaced)
    except ValueError:
        return spaced.split()


def _fits(words: Sequence[str], pattern: str) -> bool:
    """Match a command against a pattern.

    A last `*` stands for any further words, or none. Elsewhere it stands for any text.
    """
    wanted = _pattern_words(pattern)
    choices = [wanted, wanted[:-1]] if wanted[-1:] == ["*"] else [wanted]
    globs = (re.sub(r"[\[?]", r"[\g<0>]", "\0".join(choice)) for choice in choices)
    return any(fnmatchcase("\0".join(words), glob) for glob in globs)


def _mentions(parts: Sequence[Sequence[str]], pattern: str) -> bool:
    """Tell whether the pattern's words come in order anywhere, as in `env git -C . push` or `sh -c 'git push'`."""
    pieces = (
        piece
        for words in parts
        for place, word in enumerate(words)
        for piece in _pieces(word)
        if place == 0 or piece.rpartition("/")[2] != "*"  # or `ls *` would mention everything
    )
    wanted = [piece for word in _pattern_words(pattern) if word != "*" for piece in _pieces(word)]
    return all(any(_could_be(piece, word) for piece in pieces) for word in wanted)


def _pieces(word: str) -> list[str]:
    return re.findall(r"[^\s;|&()<>`$=!]+", re.sub(r"""['"\\]""", "", word.casefold()))


def _could_be(piece: str, word: str) -> bool:
    return any(fnmatchcase(name, word) or fnmatchcase(word, name) for name in (piece, piece.rpartition("/")[2]))
