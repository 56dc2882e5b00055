"""Searches a workspace's text with git grep."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import IO, NamedTuple

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.files.access import FileAccess, explaining_failure
from desktop_app.workspace.files.listing import matcher
from desktop_app.workspace.files.reading import lines_of, page_of, read_text, require_regular_file
from desktop_app.workspace.git import Git, GitError

_EXCERPT = 300  # characters of a long line
_LEAD_IN = 80  # of which before the match
# Each is spelled out, since a person's git settings could change the output's shape.
_GREP = ("grep", "--no-index", "-I", "--null", "--line-number", "--column", "--no-color", "--no-full-name")


class _Match(NamedTuple):
    name: str
    line: int
    excerpt: str


def search(
    git: Git, confinement: FileAccess, pattern: str, name: str, *, glob: str, context: int, offset: int, size: int
) -> str:
    """List the lines that match, in the files that `glob` names, each with `context` lines on either side."""
    if not pattern or "\0" in pattern or "\n" in pattern:
        raise RetinueError("The pattern must be one line of text. Search for a single line of what you want.")
    with explaining_failure("search", name):
        root = confinement.root
        path = confinement.readable(name)
        if not path.is_dir():
            require_regular_file(path, name)
        target = path.relative_to(root).as_posix()
        is_wanted = _file_filter(confinement, glob, target)
        options = git.repository_options(root)
        # Naming an ignored file or folder is a wish to search it all the same.
        named_though_ignored = path != root and git.ignores(root, options, target)
        ignoring = "--no-exclude-standard" if named_though_ignored else "--exclude-standard"

        def grep(syntax: str) -> str:
            arguments = (*options, "--literal-pathspecs", *_GREP, ignoring, syntax, "-e", pattern, "--", target)
            with git.output(root, *arguments) as output:
                matches = (match for match in _matches(output) if is_wanted(match.name))
                lines = _with_context(matches, confinement, context) if context else map(_written, matches)
                return page_of(lines, offset=offset, size=size)

        try:
            try:
                page = grep("--perl-regexp")
            except GitError as error:
                if "USE_LIBPCRE" not in error.complaint:  # some builds of git lack Perl's syntax
                    raise
                page = grep("--extended-regexp")
        except GitError as error:
            advice = "The pattern is a regular expression, so escape signs such as ( and [."
            raise RetinueError(f"The search failed: {error.complaint}. {advice}") from None
    return page.removesuffix("\n--") or ("No more matches." if offset else "No matches.")


def _file_filter(confinement: FileAccess, glob: str, target: str) -> Callable[[str], bool]:
    """Make a test for the files to search. A glob counts from the top or from `target`, and `!` turns it round."""
    matches = matcher(confinement, glob.removeprefix("!"))

    def is_wanted(name: str) -> bool:
        is_named = matches(name) or matches(name.removeprefix(f"{target}/"))
        return is_named != glob.startswith("!") and not confinement.hides(confinement.root / name)

    return is_wanted


def _matches(output: IO[bytes]) -> Iterator[_Match]:
    record = b""
    for piece in output:
        record += piece
        if record.count(b"\0") < 3:  # the file's name holds a newline
            continue
        name, line, column, text = record.split(b"\0", 3)
        record = b""
        yield _Match(os.fsdecode(name), int(line), _excerpt(text, int(column)))


def _written(match: _Match, mark: str = ":") -> str:
    return mark.join([os.fsencode(match.name).decode(errors="replace"), str(match.line), match.excerpt])


def _with_context(matches: Iterable[_Match], confinement: FileAccess, context: int) -> Iterator[str]:
    """Write matches as grep does: the lines around them have dashes for colons, and `--` ends each passage."""
    for name, of_file in groupby(matches, lambda match: match.name):
        found = {match.line: match for match in of_file}
        try:
            lines = lines_of(read_text(confinement, name))
        except RetinueError:  # too large to open, or gone since
            lines = []
        around = {number for line in found for number in range(line - context, line + context + 1)}
        shown = {number for number in around if 1 <= number <= len(lines)} | found.keys()
        for number in sorted(shown):
            if number in found:
                yield _written(found[number])
            else:
                yield _written(_Match(name, number, _excerpt(lines[number - 1].encode(), 1)), "-")
            if number + 1 not in shown:
                yield "--"


def _excerpt(line: bytes, byte_column: int) -> str:
    text = line.decode("utf-8-sig", "replace").rstrip("\r\n")
    if len(text) <= _EXCERPT:
        return text
    start = max(0, len(line[: byte_column - 1].decode("utf-8-sig", "replace")) - _LEAD_IN)
    return f"{text[start : start + _EXCERPT]} [from column {start + 1} of {len(text)}]"
