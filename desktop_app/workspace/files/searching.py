"""Searches a workspace's text with git grep."""

import os
from collections.abc import Iterator
from typing import IO

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.files.access import FileAccess, explaining_failure
from desktop_app.workspace.files.reading import page_of, require_regular_file
from desktop_app.workspace.git import Git, GitError

_EXCERPT = 300  # characters of a long line
_LEAD_IN = 80  # of which before the match
# Each is spelled out, since a person's git settings could change the output's shape.
_GREP = ("grep", "--no-index", "-I", "--null", "--line-number", "--column", "--no-color", "--no-full-name")


def search(git: Git, confinement: FileAccess, pattern: str, name: str, *, offset: int, size: int) -> str:
    if not pattern or "\0" in pattern or "\n" in pattern:
        raise RetinueError("The pattern must be one line of text. Search for a single line of what you want.")
    with explaining_failure("search", name):
        root = confinement.root
        path = confinement.readable(name)
        if not path.is_dir():
            require_regular_file(path, name)
        target = path.relative_to(root).as_posix()
        options = git.repository_options(root)
        # Naming an ignored file or folder is a wish to search it all the same.
        named_though_ignored = path != root and git.ignores(root, options, target)
        ignoring = "--no-exclude-standard" if named_though_ignored else "--exclude-standard"

        def grep(syntax: str) -> str:
            arguments = (*options, "--literal-pathspecs", *_GREP, ignoring, syntax, "-e", pattern, "--", target)
            with git.output(root, *arguments) as output:
                return page_of(_findings(output, confinement), offset=offset, size=size)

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
    return page or ("No more matches." if offset else "No matches.")


def _findings(output: IO[bytes], confinement: FileAccess) -> Iterator[str]:
    record = b""
    for piece in output:
        record += piece
        if record.count(b"\0") < 3:  # the file's name holds a newline
            continue
        name, line, column, text = record.split(b"\0", 3)
        record = b""
        if not confinement.hides(confinement.root / os.fsdecode(name)):
            yield f"{name.decode(errors='replace')}:{int(line)}:{_excerpt(text, int(column))}"


def _excerpt(line: bytes, byte_column: int) -> str:
    text = line.decode("utf-8-sig", "replace").rstrip("\r\n")
    if len(text) <= _EXCERPT:
        return text
    start = max(0, len(line[: byte_column - 1].decode("utf-8-sig", "replace")) - _LEAD_IN)
    return f"{text[start : start + _EXCERPT]} [from column {start + 1} of {len(text)}]"
