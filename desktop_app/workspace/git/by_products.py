"""Recognises what tools generate (caches, installed packages, build folders), for a project that does not ignore it.

A name counts by itself only if no project would choose it. `venv`, `target` or `vendor` needs the tool's own trace.
"""

import functools
import os
import re
from collections.abc import Callable, Collection, Iterable
from fnmatch import translate
from pathlib import Path, PurePosixPath

from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.plumbing.program import Program, join_names, split_names


def _ending_in(patterns: str) -> re.Pattern[str]:
    """Match a path by its last parts. A star stays within one."""
    choices = (re.escape(pattern).replace(r"\*", "[^/]*") for pattern in patterns.split())
    return re.compile(rf"(^|/)({'|'.join(choices)})\Z")


_CACHES = _ending_in("""
    __pycache__ .pytest_cache .mypy_cache .ruff_cache .pytype .pyre .hypothesis .ipynb_checkpoints .tox .nox
    .parcel-cache .turbo .vite .next .nuxt .svelte-kit .astro .docusaurus .angular/cache .nx/cache .nyc_output
    .sass-cache .gradle .kotlin .bloop .metals .cpcache .dart_tool .zig-cache zig-cache .elixir_ls .phpunit.cache
    .ccls-cache .cache/clangd autom4te.cache .terragrunt-cache .Rproj.user
""")
_CACHE_FILES = _ending_in("""
    .coverage .eslintcache .stylelintcache *.tsbuildinfo .yarn/install-state.gz .phpunit.result.cache
    .php-cs-fixer.cache .DS_Store Thumbs.db
""")
_INSTALLED = _ending_in("""
    node_modules bower_components jspm_packages .pnpm-store .npm/_cacache .yarn/cache .yarn/unplugged
    .venv site-packages __pypackages__ .eggs *.egg-info .pixi/envs .terraform .stack-work dist-newstyle elm-stuff _opam
    lua_modules renv/library Carthage/Build DerivedData CMakeFiles .m2/repository pkg/mod/cache
""")
_COMPILED_FILES = _ending_in("*.pyc *.pyo *.class *.o *.gcda *.gcno")
_TEST_DATA = re.compile(r"(^|/)(_*fixtures?_*|test[-_]?data)/", re.IGNORECASE)
# A folder that holds one of these is a tool's, whatever its name.
_MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "meson-private", "composer/installed.json", "lcov-report")
_INSTALL_RECORDS = (".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml")
_BESIDE = {
    _ending_in(folders): re.compile("|".join(map(translate, manifests.split())))
    for folders, manifests in {
        "target": "Cargo.toml pom.xml build.sbt build.properties project.clj",
        "build": "build.gradle build.gradle.kts pubspec.yaml",
        "build/lib build/lib.* build/temp.* build/bdist.*": "setup.py pyproject.toml",
        "htmlcov": ".coverage",
        "_build": "mix.exs rebar.config dune-project conf.py",
        "deps": "mix.exs",
        "obj bin/Debug bin/Release": "*.csproj *.fsproj *.vbproj",
        "vendor/bundle": "Gemfile",
        ".build": "Package.swift",
        "Pods": "Podfile",
        "zig-out": "build.zig",
    }.items()
}


def is_cache(name: str) -> bool:
    """Tell whether a by-product is of a kind in which nobody keeps work."""
    return bool(_CACHES.search(name) or _CACHE_FILES.search(name) or _COMPILED_FILES.search(name))


def is_known_by_name_alone(top: Path, name: str) -> bool:
    """Tell whether a by-product is a folder of packages that shows no trace of a tool, so that it may be work."""
    return bool(_INSTALLED.search(name)) and not _holds(top, name, (*_MARKERS, *_INSTALL_RECORDS, "PKG-INFO"))


def is_generated_folder(top: Path, name: str) -> bool:
    if _CACHES.search(name):
        return True
    if _TEST_DATA.search(name):  # only a package manager's own record tells an install from a fixture
        return _holds(top, name, _INSTALL_RECORDS)
    if _INSTALLED.search(name) or _holds(top, name, _MARKERS):
        return True
    if _holds(top, name, ["CMakeCache.txt"]):
        return not _holds(top, name, ["CMakeLists.txt"])  # or it was built among its sources
    for folders, manifests in _BESIDE.items():
        if found := folders.search(name):
            return any(manifests.match(path.name) for path in (top / name[: found.start()]).glob("*"))
    return False


def among(git: Program, untracked: Iterable[str], tracked: Callable[[], Iterable[str]]) -> dict[str, str]:
    """Map each of the untracked files that a tool generated to its by-product: a folder above it, or itself.

    It is none if the project has `tracked` files in that folder, or of that type beside it, or if a `!` line of
    .gitignore names it.
    """
    is_generated = functools.cache(functools.partial(is_generated_folder, git.folder))
    suspects = {
        name: places
        for name in untracked
        if (places := [*filter(is_generated, disk.parents_of(name)), *[name] * _is_generated_file(git.folder, name)])
    }
    if not suspects:
        return {}
    kept = _of_the_project(git, {place for places in suspects.values() for place in places}, tracked())
    found = {}
    for name, places in suspects.items():
        vendored = any(place in kept and _INSTALLED.search(place) for place in places)
        left = [place for place in places if place not in kept and (not vendored or _CACHES.search(place))]
        if left:
            found[name] = left[0]
    return found


def _holds(top: Path, folder: str, names: Iterable[str]) -> bool:
    return any(os.path.lexists(f"{top}/{folder}/{name}") for name in names)


def _is_generated_file(top: Path, name: str) -> bool:
    if _INSTALLED.search(name):
        return (top / name).is_symlink()
    if _COMPILED_FILES.search(name):
        return not _TEST_DATA.search(name) and not is_cache(name.rpartition("/")[0])
    return bool(_CACHE_FILES.search(name))


def _of_the_project(git: Program, places: Collection[str], tracked: Iterable[str]) -> set[str]:
    names = list(tracked)
    folders = {
        parent for folder in {name[: name.rfind("/") + 1] for name in names} for parent in disk.parents_of(folder)
    }
    types = {_type_in_folder(name) for name in names if _COMPILED_FILES.search(name)}
    kept = {place for place in places if place in folders or _type_in_folder(place) in types}
    options = ("--no-index", "--verbose", "-z", "--stdin")
    fields = split_names(
        git.run("check-ignore", *options, feed=join_names(f"./{p}" for p in places), accept=(0, 1, 128))
    )
    for pattern, place in zip(fields[2::4], fields[3::4], strict=False):
        if pattern.startswith("!") and pattern.strip("!*/"):  # `!*/` only opens every folder to other lines
            kept.add(place.removeprefix("./"))
    return kept


def _type_in_folder(name: str) -> tuple[str, str]:
    return name.rpartition("/")[0], PurePosixPath(name).suffix
