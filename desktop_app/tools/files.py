"""The tools that read, find and change a workspace's files."""

import os
import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain import images
from desktop_app.tools.tool import RESULT_LIMIT, Content, Context, Tool
from desktop_app.workspace.files import listing, reading, searching, writing
from desktop_app.workspace.files.access import FileAccess, explaining_failure
from desktop_app.workspace.git import with_git

_PAGE_SIZE = RESULT_LIMIT - 500  # leaves room for the note on how to go on
_FINDINGS_SIZE = RESULT_LIMIT // 2  # a narrower pattern serves better than a longer list


class ReadFile(BaseModel):
    path: str
    offset: int | None = Field(None, ge=0, description="First line, from 1")
    limit: int | None = Field(None, ge=0, description="Lines")
    column: int | None = Field(None, ge=0, description="To continue a long line")


class ListFiles(BaseModel):
    pattern: str | None = Field(None, max_length=500, description="Glob or folder")
    offset: int | None = Field(None, ge=0)


class Search(BaseModel):
    pattern: str = Field(description="Regular expression")
    path: str | None = None
    glob: str | None = Field(None, max_length=500, description="Such as *.py")
    context: int | None = Field(None, ge=0, le=100, description="Lines around each match")
    offset: int | None = Field(None, ge=0, lt=10**9)


class WriteFile(BaseModel):
    path: str
    content: str


class Edit(BaseModel):
    old: str
    new: str
    all: bool | None = None


class EditFile(BaseModel):
    path: str
    old: str | None = None
    new: str | None = None
    all: bool | None = None
    edits: list[Edit] | None = Field(None, max_length=200, description="Several in order, all or none")


async def _read_file(context: Context, call: ReadFile) -> str | Content:
    await context.reach(call.path)
    offset = call.offset or 1
    limit = call.limit or None
    column = call.column or 1

    def read(files: FileAccess) -> str | Content:
        if call.path.lower().endswith(images.SUFFIXES):
            return Content(f"The image {call.path}:", (reading.read_image(files, call.path),))
        return reading.read_page(files, call.path, offset=offset, limit=limit, column=column, size=_PAGE_SIZE)

    is_missing = not os.path.lexists(f"{context.workspace}/{call.path}")
    may_be_ignored = is_missing and not Path(call.path).is_absolute() and ".." not in call.path
    if may_be_ignored and (elsewhere := await context.ignored_instructions(call.path)):
        return await in_daemon_thread(read, elsewhere)
    return await context.with_files(read)


async def _list_files(context: Context, call: ListFiles) -> str:
    pattern = call.pattern or ""
    await context.reach(_before_wildcard(pattern))
    files = await context.files()
    offset = call.offset or 0
    found = await with_git(lambda git: listing.list_files(git, files, pattern, offset=offset, size=_FINDINGS_SIZE))
    return await _with_missing(context, found)


async def _search(context: Context, call: Search) -> str:
    path = call.path or "."
    await context.reach(call.path or _before_wildcard(call.glob or ""))
    files = await context.files()
    offset = call.offset or 0
    glob = call.glob or ""
    around = call.context or 0
    found = await with_git(
        lambda git: searching.search(
            git, files, call.pattern, path, glob=glob, context=around, offset=offset, size=_FINDINGS_SIZE
        )
    )
    return await _with_missing(context, found)


def _before_wildcard(pattern: str) -> str:
    return re.sub(r"[^/]*[*?{].*", "", pattern)


async def _with_missing(context: Context, found: str) -> str:
    note = await context.missing()
    return f"{note}\n{found}" if note else found


async def _for_writing(context: Context, name: str) -> FileAccess:
    await context.reach(name)
    files = await context.files()
    with explaining_failure("write", name):
        await context.note_written(await in_daemon_thread(files.writable, name))
    return files


async def _write_file(context: Context, call: WriteFile) -> str:
    files = await _for_writing(context, call.path)
    return await in_daemon_thread(lambda: writing.write_file(files, call.path, call.content))


async def _edit_file(context: Context, call: EditFile) -> str:
    edits = [writing.Edit(edit.old, edit.new, bool(edit.all)) for edit in call.edits or ()]
    if call.old or call.new or not edits:  # some models fill in every argument, with blanks
        if call.old is None or call.new is None:
            raise RetinueError("Give both `old` and `new`, or a list of them in `edits`.")
        edits.insert(0, writing.Edit(call.old, call.new, bool(call.all)))
    return await in_daemon_thread(writing.edit_file, await _for_writing(context, call.path), call.path, edits)


TOOLS: tuple[Tool[Any], ...] = (
    Tool(
        "read_file",
        "Read an image, or a text file with a number and a tab before each line.",
        ReadFile,
        _read_file,
        repeatable=True,
        concurrent=True,
    ),
    Tool("list_files", "List the workspace's files.", ListFiles, _list_files, repeatable=True, concurrent=True),
    Tool("search", "Find lines in files.", Search, _search, repeatable=True, concurrent=True),
    Tool("write_file", "Create or overwrite a file.", WriteFile, _write_file, repeatable=False),
    Tool(
        "edit_file",
        "Replace `old` with `new`. Unless `all` is set, `old` must match exactly once.",
        EditFile,
        _edit_file,
        repeatable=False,
    ),
)
