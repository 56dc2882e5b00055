import asyncio
import json
import os
import re
import shutil
import subprocess
import sys

import psutil
import pytest
from pydantic import ValidationError

from desktop_app.common.errors import RetinueError
from desktop_app.tools import files, shell
from desktop_app.tools.tool import RESULT_LIMIT
from desktop_app.workspace import git as git_module
from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.files.reading import LARGEST_FILE

TOOLS = {tool.name: tool for tool in files.TOOLS}


class Workspace:
    def __init__(self, root):
        self.root = self.workspace = root
        self.unreadable = ()

    async def files(self):
        return FileAccess(self.root, self.unreadable)

    async def with_files(self, work):
        return work(await self.files())

    async def reach(self, path):
        pass

    async def missing(self):
        return ""

    async def note_written(self, file):
        pass

    async def ignored_instructions(self, path):
        return None

    async def call(self, name, **arguments):
        tool = TOOLS[name]
        result = await tool.run(self, tool.arguments(**arguments))
        assert len(result.encode().decode()) < RESULT_LIMIT
        return result

    def __call__(self, name, **arguments):
        return asyncio.run(self.call(name, **arguments))

    def refusal(self, name, **arguments):
        with pytest.raises(RetinueError) as refused:
            self(name, **arguments)
        return str(refused.value)

    def refusals(self, path):
        return [
            self.refusal("read_file", path=path),
            self.refusal("search", pattern="private", path=path),
            self.refusal("write_file", path=path, content="x"),
            self.refusal("edit_file", path=path, old="private", new="x"),
        ]

    def pages(self, name, **arguments):
        """Each page without its note, following the notes to the end."""
        while note := re.search(r"\n\[[^\n]*ontinue with ([^\n]*)\.\]$", page := self(name, **arguments)):
            yield page[: note.start()]
            arguments |= {"column": None} | {key: int(n) for key, n in re.findall(r"(\w+)=(\d+)", note[1])}
        yield page

    def put(self, *names, content="needle\n"):
        for name in names:
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True)

    def listed(self, **arguments):
        return self("list_files", **arguments).splitlines()

    def found(self, **arguments):
        return sorted(re.findall(r"^(.*):1:needle$", self("search", pattern="needle", **arguments), re.MULTILINE))


@pytest.fixture
def plain(tmp_path):
    (tmp_path / "my wörk").mkdir()
    return Workspace(tmp_path / "my wörk")


@pytest.fixture(params=["plain folder", "repository"])
def either(plain, request):
    if request.param == "repository":
        plain.git("init", "-q")
    return plain


def test_the_declarations_are_short_and_only_reads_repeat():
    declared = [(t.name, t.description, t.arguments.model_json_schema()) for t in (*files.TOOLS, *shell.TOOLS)]
    assert len(json.dumps(declared)) < 4800
    assert {name for name, tool in TOOLS.items() if not tool.repeatable} == {"write_file", "edit_file"}


@pytest.mark.parametrize("path", ["../outside", "{tmp}/outside", "folder/outside", "file", "new/../../outside"])
def test_no_tool_leaves_the_workspace(plain, tmp_path, path):
    (tmp_path / "outside").write_text("private")
    (plain.root / "folder").symlink_to(tmp_path)
    (plain.root / "file").symlink_to(tmp_path / "outside")
    assert all("outside the workspace" in refusal for refusal in plain.refusals(path.format(tmp=tmp_path)))
    assert plain("search", pattern="private") == "No matches."
    assert plain.listed() == ["file", "folder"]
    assert (tmp_path / "outside").read_text() == "private"


def test_dangling_and_looping_links_lead_nowhere(plain, tmp_path):
    (tmp_path / "outside").write_text("private")
    (plain.root / "dangling").symlink_to(tmp_path / "new")
    (plain.root / "folder").symlink_to(tmp_path)
    (plain.root / "loop").symlink_to("loop")
    for path in ("dangling", "loop", "loop/../folder/outside", "nul\0", "x" * 5000):
        plain.refusals(path)
    assert not (tmp_path / "new").exists()


def test_absolute_paths_and_links_work_inside_a_linked_workspace(plain, tmp_path):
    (plain.root / "link").symlink_to(plain.put("real"))
    (tmp_path / "alias").symlink_to(plain.root)
    aliased = Workspace(tmp_path / "alias")
    aliased("edit_file", path=str(aliased.root / "link"), old="needle", new="pin")
    assert (plain.root / "link").is_symlink() and aliased("read_file", path="real") == "1\tpin"


@pytest.mark.parametrize("path", [".git", ".git/config", ".GIT/x", "a/b/.Git/hooks/x", "link/config", ".git./x"])
def test_nothing_is_written_under_git(plain, path):
    config = plain.put(".git/config")
    (plain.root / "link").symlink_to(".git")
    assert "under .git" in plain.refusal("write_file", path=path, content="x")
    assert "under .git" in plain.refusal("edit_file", path=path, old="needle", new="x")
    assert config.read_text() == "needle\n" and {each.name for each in plain.root.iterdir()} == {".git", "link"}
    assert plain("write_file", path=".github/.gitignore", content="x") == "Created .github/.gitignore."


def test_retinues_own_files_are_hidden_in_a_workspace_that_holds_them(either, monkeypatch):
    monkeypatch.setenv("RETINUE_HOME", str(either.root / "home"))
    either.put("home/config.toml", "home/retinue.db", "homework")
    for path in ("home/config.toml", "HOME/retinue.db", "home/new"):
        assert all("Retinue's own" in refusal for refusal in either.refusals(path))
    assert either.listed() == either.found() == ["homework"]


def test_a_workspace_inside_the_data_folder_works(plain, tmp_path, monkeypatch):
    monkeypatch.setenv("RETINUE_HOME", str(tmp_path))
    plain("write_file", path="a", content="needle\n")
    assert plain.listed() == plain.found() == ["a"]


def test_a_pipe_blocks_nothing(either):
    os.mkfifo(either.root / "pipe")
    either.put("a")
    assert all("pipe, socket or device" in refusal for refusal in either.refusals("pipe"))
    assert either.listed() == either.found() == ["a"]


def test_what_cannot_be_read_or_written_gets_a_sentence(plain):
    plain.put("folder/binary", content=b"\x89PNG\0")
    os.truncate(plain.put("huge"), LARGEST_FILE + 1)
    plain.put("empty", content="")
    plain.put("short")
    assert "binary" in plain.refusal("read_file", path="folder/binary")
    assert "too large" in plain.refusal("read_file", path="huge")
    assert "is a folder" in plain.refusal("read_file", path="folder")
    assert "is a folder" in plain.refusal("write_file", path="", content="x")
    assert "names a folder" in plain.refusal("write_file", path="new/", content="x")
    assert "does not exist" in plain.refusal("read_file", path="absent")
    assert "create it with write_file" in plain.refusal("edit_file", path="absent", old="a", new="b")
    assert "not a folder" in plain.refusal("write_file", path="short/x", content="x")
    assert "ends at line 1" in plain.refusal("read_file", path="short", offset=2)
    assert "empty" in plain("read_file", path="empty")
    with pytest.raises(ValidationError):
        plain("read_file", path="short", offset=-1)
    shutil.rmtree(plain.root)
    assert all("is gone" in refusal for refusal in plain.refusals("short"))


def test_reading_pages_by_lines(plain):
    text = "".join(f"line {n} é\n" for n in range(1, 9001))
    plain.put("long", content=text)
    assert "\n".join(plain.pages("read_file", path="long")) == "\n".join(f"{n}\tline {n} é" for n in range(1, 9001))
    assert plain("read_file", path="long", offset=3, limit=2).splitlines() == [
        "3\tline 3 é",
        "4\tline 4 é",
        "[Lines 3-4 of 9000. Continue with offset=5.]",
    ]


def test_a_line_of_a_megabyte_can_be_searched_and_read_through(plain):
    line = "é" * 700_000 + "needle" + "x" * 300_000
    plain.put("wide", content=f"first\n{line}\nlast")
    first, *rest = plain.pages("read_file", path="wide")
    assert (first, "".join(page.removeprefix("2\t") for page in rest)) == ("1\tfirst", f"{line}\n3\tlast")
    excerpt, column = re.fullmatch(
        r"wide:2:(.*) \[from column (\d+) of \d+\]", plain("search", pattern="needle")
    ).groups()
    assert "needle" in excerpt and plain("read_file", path="wide", offset=2, column=column).startswith(f"2\t{excerpt}")


def test_an_edit_keeps_the_other_bytes_and_the_mode(plain):
    path = plain.put("script", content=b"\xef\xbb\xbfone\r\ntwo\r\ncaf\xe9\nend")
    path.chmod(0o751)
    plain("edit_file", path="script", old="one\ntwo", new="1\n1.5\ntwo")
    assert path.read_bytes() == b"\xef\xbb\xbf1\r\n1.5\r\ntwo\r\ncaf\xe9\nend"
    plain("write_file", path="script", content="a\r\nb\n")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"\xef\xbb\xbfa\r\nb\n", 0o751)
    assert list(plain.root.iterdir()) == [path]


def test_an_overwrite_keeps_the_line_endings(plain):
    path = plain.put("a.bat", content=b"one\r\ntwo\r\n")
    plain("write_file", path="a.bat", content="one\nthree\n")
    assert path.read_bytes() == b"one\r\nthree\r\n"
    assert plain("read_file", path="a.bat") == "1\tone\n2\tthree"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_an_overwrite_keeps_the_mark_with_its_encoding_and_the_mode(plain, encoding):
    for ending in ("\n", "\r\n"):
        path = plain.put("a.ps1", content=f"\ufeffone{ending}two".encode(encoding))
        path.chmod(0o750)
        plain("write_file", path="a.ps1", content="één\n2\n")
        assert path.read_bytes() == f"\ufefféén{ending}2{ending}".encode(encoding)
        assert path.stat().st_mode & 0o777 == 0o750


def test_several_edits_are_made_in_order_or_not_at_all(plain):
    path = plain.put("a", content="one two two\n")
    edits = [{"old": "one", "new": "1"}, {"old": "two", "new": "2", "all": True}, {"old": "1 2", "new": "12"}]
    refusal = plain.refusal("edit_file", path="a", edits=[*edits, {"old": "one", "new": "x"}])
    assert refusal.startswith("a was not changed. In edit 4 of 4,") and path.read_text() == "one two two\n"
    assert plain("edit_file", path="a", old="", new="", edits=edits) == "Edited a in 4 places."
    assert path.read_text() == "12 2\n"
    assert "both `old` and `new`" in plain.refusal("edit_file", path="a", old="12")


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("return wall.color('red')", "x", "match is:\n5\t\treturn wall.colour('red')"),
        ("def paint(wall):\n    return wall.colour('red')", "x", "tabs differ. The nearest match is:\n4\tdef paint"),
        ("4\tdef paint(wall):", "x", "Leave out the line numbers"),
        ("return wall.colour('blue')", "return wall.colour('red')", "`new` is there already"),
        ("import json", "x", "Nothing in the file is like it"),
    ],
)
def test_an_edit_that_misses_shows_the_nearest_match(plain, old, new, advice):
    plain.put("a.py", content="def sand(wall):\n\treturn wall\n\ndef paint(wall):\n\treturn wall.colour('red')\n")
    assert advice in plain.refusal("edit_file", path="a.py", old=old, new=new)


def test_a_search_takes_a_glob_and_context(plain):
    plain.put("a.py", "src/b.py", "src/c.ts", "src/deep/d.ts")
    assert plain.found(glob="*.py") == ["a.py", "src/b.py"]
    assert plain.found(glob="!*.{ts,tsx}", path="src") == ["src/b.py"]
    assert plain.found(glob="deep/*", path="src") == plain.found(glob="src/deep/**") == ["src/deep/d.ts"]
    plain.put("e", content="pin\npin\nc\nd\ne\npin\n")
    assert plain("search", pattern="pin", context=1).split() == [
        "e:1:pin",
        "e:2:pin",
        "e-3-c",
        "--",
        "e-5-e",
        "e:6:pin",
    ]


def test_edits_made_at_once_are_all_kept(plain):
    path = plain.put("shared", content="".join(f"<{n}>" for n in range(30)))

    async def edit_all():
        await asyncio.gather(*(plain.call("edit_file", path="shared", old=f"<{n}>", new=f"{n},") for n in range(30)))

    asyncio.run(edit_all())
    assert path.read_text() == "".join(f"{n}," for n in range(30))


@pytest.mark.parametrize("reaction", ["SIG_DFL", "SIG_IGN"], ids=["killed", "refused"])
def test_a_write_that_stops_halfway_leaves_the_old_file(plain, reaction):
    path = plain.put("file")
    script = f"""
import pathlib, resource, signal
from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.files.writing import write_file
signal.signal(signal.SIGXFSZ, signal.{reaction})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
write_file(FileAccess(pathlib.Path.cwd()), "file", "x" * 5000)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=plain.root, capture_output=True, text=True)
    assert done.returncode < 0 or ("Could not write file" in done.stderr and plain.listed() == ["file"])
    assert path.read_text() == "needle\n"


def test_ignored_files_are_left_out_unless_named(either):
    either.put("a.py", "src/b.py", "src/c.log", "build/d.py")
    either.put("picture", content=b"needle\n\0")
    either.put(".gitignore", content="build/\n*.log\n")
    assert either.listed() == [".gitignore", "a.py", "picture", "src/b.py"]
    assert either.found() == ["a.py", "src/b.py"]
    assert either.found(path="src") == ["src/b.py"]
    assert either.found(path="src/c.log") == ["src/c.log"]
    assert either.found(path="build") == either.found(path="build/d.py") == ["build/d.py"]


def test_inner_repositories_are_included_and_deleted_files_are_not(either):
    either.put("inner/kept", "inner/deleted")
    either.git("init", "-q", "inner")
    either.git("-C", "inner", "add", ".")
    (either.root / "inner/deleted").unlink()
    assert either.listed() == either.found() == ["inner/kept"]


def test_a_workspace_may_be_a_part_of_a_repository_even_an_ignored_one(plain):
    plain.git("init", "-q")
    plain.put(".gitignore", content="*.log\nscratch/\n")
    plain.put("elsewhere", "part/a", "part/b.log", "scratch/c")
    part, scratch = Workspace(plain.root / "part"), Workspace(plain.root / "scratch")
    assert part.listed() == part.found() == ["a"]
    assert scratch.listed() == scratch.found() == ["c"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("*.py", "a.py src/b.py src/deep/c.py"),
        ("**/*.py", "a.py src/b.py src/deep/c.py"),
        ("./*.py", "a.py"),
        ("src/*.py", "src/b.py"),
        ("src/deep/", "src/deep/c.py"),
        ("src/**/[bc].py", "src/b.py src/deep/c.py"),
        ("*.{ts,tsx}", "src/d.ts app/[id]/e.tsx"),
        ("app/[id]", "app/[id]/e.tsx"),
        ("ROOT/src/*.ts", "src/d.ts"),
        (".", "a.py src/b.py src/d.ts app/[id]/e.tsx src/deep/c.py"),
    ],
)
def test_listing_takes_a_glob_or_a_folder(plain, pattern, expected):
    plain.put("a.py", "src/b.py", "src/deep/c.py", "src/d.ts", "app/[id]/e.tsx")
    assert plain.listed(pattern=pattern.replace("ROOT", str(plain.root))) == expected.split()


def test_listing_and_searching_page_on(plain):
    names = [f"{n:03}{'x' * 100}" for n in range(250)]
    plain.put(*names)
    listed, found = list(plain.pages("list_files")), list(plain.pages("search", pattern="needle"))
    assert len(listed) > 1 and "\n".join(listed).splitlines() == names
    assert len(found) > 1 and "\n".join(found).splitlines() == [f"{name}:1:needle" for name in names]


def test_patterns_and_names_are_never_options_or_magic(either):
    either.put("--help", ":(top)x", "*", "two\nlines", os.fsdecode(b"caf\xe9"), content=b"--version 42 \xff\n")
    for name in ("--help", ":(top)x", "*", "two\nlines"):
        assert either("search", pattern=r"--version \d+", path=name) == f"{name}:1:--version 42 \ufffd"
    assert "caf\ufffd" in either("search", pattern="42") and "caf\ufffd" in either.listed()
    assert either.listed(pattern="--help") == ["--help"]
    assert "regular expression" in either.refusal("search", pattern="call(")
    assert "one line" in either.refusal("search", pattern="a\nb")


def test_a_repositorys_settings_run_nothing_and_change_no_output(plain, tmp_path):
    plain.git("init", "-q")
    plain.put("a")
    plain.git("add", "a")
    for setting, value in {"core.fsmonitor": f"touch {tmp_path}/ran", "color.ui": "always"}.items():
        plain.git("config", setting, value)
    assert plain.listed() == plain.found() == ["a"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("cancelled", [True, False], ids=["cancelled", "timed out"])
def test_a_stuck_search_is_stopped(plain, tmp_path, monkeypatch, cancelled):
    stuck_git = tmp_path / "git"
    stuck_git.write_text(f"#!/bin/sh\necho $$ > {tmp_path}/draft; mv {tmp_path}/draft {tmp_path}/pid; exec sleep 300")
    stuck_git.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(git_module, "TIME_LIMIT", 300 if cancelled else 0.5)

    async def scenario():
        search = asyncio.create_task(plain.call("search", pattern="x"))
        while not (tmp_path / "pid").exists() and not search.done():
            await asyncio.sleep(0.01)
        if cancelled:
            search.cancel()
        with pytest.raises(asyncio.CancelledError if cancelled else RetinueError):
            await search
        while (tmp_path / "pid").exists() and psutil.pid_exists(int((tmp_path / "pid").read_text())):
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(scenario(), 30))


def test_a_missing_git_is_named(plain, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "git, which is not installed" in plain.refusal("list_files")
