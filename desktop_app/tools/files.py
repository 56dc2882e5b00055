"""The tools that read, find and change a workspace's files."""

from typing import Any

from pydantic import BaseModel, Field

from desktop_app.common.threads import in_daemon_thread
from desktop_app.tools.tool import RESULT_LIMIT, Context, Tool
from desktop_app.workspace.files import listing, reading, searching, writing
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
    offset: int | None = Field(None, ge=0, lt=10**9)


class WriteFile(BaseModel):
    path: str
    content: str


class EditFile(BaseModel):
    path: str
    old: str
    new: str
    all: bool | None = None


async def _read_file(context: Context, call: ReadFile) -> str:
    files = await context.files()
    offset = call.offset or 1
    limit = call.limit or None
    column = call.column or 1
    return await in_daemon_thread(
        lambda: reading.read_page(files, call.path, offset=offset, limit=limit, column=column, size=_PAGE_SIZE)
    )


async def _list_files(context: Context, call: ListFiles) -> str:
    files = await context.files()
    pattern = call.pattern or ""
    offset = call.offset or 0
    return await with_git(lambda git: listing.list_files(git, files, pattern, offset=offset, size=_FINDINGS_SIZE))


async def _search(context: Context, call: Search) -> str:
    files = await context.files()
    path = call.path or "."
    offset = call.offset or 0
    return await with_git(
        lambda git: searching.search(git, files, call.pattern, path, offset=offset, size=_FINDINGS_SIZE)
    )


async def _write_file(context: Context, call: WriteFile) -> str:
    files = await context.files()
    return await in_daemon_thread(lambda: writing.write_file(files, call.path, call.content))


async def _edit_file(context: Context, call: EditFile) -> str:
    files = await context.files()
    return await in_daemon_thread(
        lambda: writing.edit_file(files, call.path, call.old, call.new, everywhere=bool(call.all))
    )


TOOLS: tuple[Tool[Any], ...] = (
    Tool("read_file", "Read a text file.", ReadFile, _read_file, repeatable=True),
    Tool("list_files", "List the workspace's files.", ListFiles, _list_files, repeatable=True),
    Tool("search", "Find lines in files.", Search, _search, repeatable=True),
    Tool("write_file", "Create or overwrite a file.", WriteFile, _write_file, repeatable=False),
    Tool(
        "edit_file",
        "Replace `old` with `new`. Unless `all` is set, `old` must match exactly once.",
        EditFile,
        _edit_file,
        repeatable=False,
    ),
)
