"""A project's own files, and those among them that say what to install."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import translate
from pathlib import Path


def any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns.split())))


_MANIFEST = any_of("""
    pyproject.toml uv.lock uv.toml poetry.lock pdm.lock Pipfile Pipfile.lock setup.py setup.cfg .python-version
    *requirements*.txt *requirements*.in constraints*.txt pylock*.toml
    package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml yarn.lock bun.lock bun.lockb
    Cargo.toml Cargo.lock go.mod go.sum go.work Gemfile Gemfile.lock composer.json composer.lock
    pom.xml build.gradle build.gradle.kts mix.exs mix.lock
""")
_NOT_SOURCE = any_of("node_modules __pycache__ site-packages bower_components .?*")
_BUILT_BESIDE = {"target": "Cargo.toml", "vendor": "composer.json", "deps": "mix.exs"}


def manifest_digest(folder: Path) -> str:
    """Hash the manifests and lockfiles, at any depth outside installed dependencies."""
    digest = hashlib.sha256()
    for name in sorted(filter(is_manifest, project_files(folder))):
        path = folder / name
        with suppress(OSError):
            if path.is_file():  # a pipe or a device could be read for ever
                with path.open("rb") as file:
                    digest.update(os.fsencode(name) + b"\0" + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def project_files(folder: Path) -> Iterator[str]:
    """Yield the project's files, less installed ones. Git is not asked, since an agent may have changed `.git`."""
    for place, folders, files in os.walk(folder):
        above = Path(place).relative_to(folder).as_posix()
        is_environment = above != "." and ("pyvenv.cfg" in files or "conda-meta" in folders)
        if is_environment:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not _NOT_SOURCE.match(name) and _BUILT_BESIDE.get(name) not in files]
        yield from (name if above == "." else f"{above}/{name}" for name in files)


def base_name(name: str) -> str:
    return name.rpartition("/")[2]


def is_manifest(name: str) -> bool:
    in_requirements_folder = "/requirements/" in f"/{name}" and name.endswith((".txt", ".in"))
    return in_requirements_folder or bool(_MANIFEST.match(base_name(name)))
