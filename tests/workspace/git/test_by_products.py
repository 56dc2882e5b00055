"""What tools generate stays out of commits, and work that only has such a name does not."""

from dataclasses import replace

from desktop_app.workspace.git import Worktree
from desktop_app.workspace.git.plain_folder import Recording
from tests.support.repositories import read_files, write_files

GENERATED = {
    "src/__pycache__": "b.cpython-311.pyc",
    "old.pyc": "",
    ".coverage": "",
    "shop.egg-info": "PKG-INFO",
    "any name": "pyvenv.cfg",
    "conda": "conda-meta/history",
    "web/node_modules": "pad/index.js",
    "web/.next": "trace",
    "rust/target": "debug/shop",
    "java/build": "classes/Shop.txt",
    "java/Shop.class": "",
    "net/obj": "project.assets.json",
    "net/bin/Debug": "shop.dll",
    "php/vendor": "composer/installed.json",
    "ruby/vendor/bundle": "ruby/gem.rb",
    "elixir/deps": "plug/mix.exs",
    "cmake/out": "CMakeCache.txt",
    "tests/fixtures/__pycache__": "a.pyc",
    "tests/fixtures/app/node_modules": ".package-lock.json",
}
WORK = [
    *("rust/Cargo.toml", "java/build.gradle", "net/Shop.csproj", "net/bin/run", "ruby/Gemfile", "elixir/mix.exs"),
    *("venv/__init__.py", "env/prod.yml", "target/aim.py", "deps/list", "vendor/modules.txt", "obj/cube.obj"),
    *("dist/notes", "cache/lru.py", "docs/node_modules", "node_modules.md", ".coveragerc", "ruby/vendor/own.rb"),
    *("tests/fixtures/node_modules/pad/index.js", "testdata/Old.class", "c/CMakeLists.txt", "c/CMakeCache.txt"),
]


def files_of(by_products):
    return {f"{name}/{inner}".rstrip("/"): "made" for name, inner in by_products.items()}


def test_each_languages_by_products_are_left_out_and_their_namesakes_are_not(project, worktree, base):
    write_files(worktree.path, {".gitignore": ""})
    write_files(worktree.path, files_of(GENERATED) | dict.fromkeys(WORK, "work"))
    commit = worktree.commit(base, "Build")
    assert project.names_in(commit) - project.names_in(base) == set(WORK)
    assert worktree.generated() == GENERATED.keys() and not worktree.left_out() and not worktree.has_edits()
    worktree.check_out(base)
    worktree.ignored().clear()
    assert read_files(worktree.path) == project.files()


def test_what_the_project_tracks_or_a_file_tool_wrote_is_committed(project, tmp_path):
    project.commit({"kept/node_modules/a/a.js": "", "jars/A.class": "", "wanted/.gitignore": "!node_modules/\n"})
    start = project.open().snapshot("Start")
    worktree = Worktree(replace(project.open(), starts=(start,)), tmp_path / "worktree")
    worktree.check_out(start.tracked)
    work = {"kept/node_modules/b/node_modules/c.js", "jars/B.class", "wanted/node_modules/d.js", "node_modules/own.js"}
    worktree.note_written(worktree.path / "node_modules/own.js")
    write_files(worktree.path, dict.fromkeys([*work, "kept/node_modules/__pycache__/e.pyc", "node_modules/f.js"], "x"))
    worktree.rebuild(start.tracked)
    commit = worktree.commit(start.tracked, "Vendor")
    assert project.names_in(commit) - project.names_in(start.tracked) == work
    worktree.check_out(commit)
    worktree.ignored().clear()
    assert not (worktree.path / "node_modules/f.js").exists()
    write_files(worktree.path, {"node_modules/installed.js": "x"})
    assert worktree.commit(commit, "Install") == commit


def test_the_next_agent_finds_what_setup_installed_and_nothing_else(project, worktree, base):
    installed = {"node_modules/pad/index.js": "pad"}
    write_files(worktree.path, installed)
    worktree.ignored().note_provided()
    write_files(worktree.path, {"node_modules/own.js": "x", "src/__pycache__/b.pyc": "", "mix.exs": "", "deps/a": ""})
    worktree.check_out(base)
    assert worktree.ignored().clear() and read_files(worktree.path) == project.files() | installed


def test_what_a_person_may_have_made_by_hand_is_rescued(worktree, tmp_path):
    installed = {f"web/node_modules/{number}.js": "" for number in range(101)}
    write_files(worktree.path, installed | {"node_modules/mine.js": "mine", "__pycache__/a.pyc": "", ".coverage": ""})
    replace(worktree, rescue_folder=tmp_path / "rescued").remove(rescue=True)
    (rescued,) = (tmp_path / "rescued").iterdir()
    assert read_files(rescued) == {"node_modules/mine.js": "mine"}


def test_so_is_an_agents_folder_of_packages_that_no_tool_installed(worktree, base, tmp_path):
    write_files(worktree.path, {"node_modules/own.js": "own", "web/node_modules/.package-lock.json": "", "a.pyc": ""})
    worktree.commit(base, "Nothing")
    replace(worktree, rescue_folder=tmp_path / "rescued").check_out(base)
    (rescued,) = (tmp_path / "rescued").iterdir()
    assert read_files(rescued) == {"node_modules/own.js": "own"}


def test_the_users_own_by_products_are_recorded_only_when_named(project, repository):
    project.write({"src/__pycache__/b.pyc": "", "src/new.py": "", "node_modules/a.js": "", "node_modules/b.js": ""})
    start = repository.snapshot("Start", included=["src", "node_modules/a.js"])
    assert project.names_in(start.tracked) - project.names_in("HEAD") == {"src/new.py", "node_modules/a.js"}
    assert start.untracked is None


def test_a_plain_folders_record_has_what_file_tools_wrote_in_a_by_product(tmp_path):
    folder = tmp_path / "plain"
    write_files(folder, {"node_modules/a.js": "old\n", "node_modules/b.js": "", "deps/list": ""})
    recording = Recording(folder, tmp_path / "store", "run")
    recording.begin(0)
    for name in ("node_modules/a.js", "node_modules/new.js") * 2:
        recording.note_written(folder / name)
        write_files(folder, {name: "new\n"})
    write_files(folder, {"mix.exs": "", "env/pyvenv.cfg": ""})
    recording.end()
    changes = {file.path: file.status for file in recording.repository.changes(*recording.span(0))}
    assert changes == {"node_modules/a.js": "modified", "node_modules/new.js": "added", "mix.exs": "added"}
