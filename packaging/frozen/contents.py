"""What goes into the frozen program, read from the installed packages so that no list can go stale."""

from collections.abc import Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# Of these, only what is imported goes in: the rest is most of Qt, or a C compiler's front end.
_BY_IMPORT = {"pyside6-essentials", "shiboken6", "cffi", "pycparser"}
_NOT_AT_RUN_TIME = {".py", ".pyc", ".pyi", ".typed", ".c", ".h", ".pyx", ".pxd", ".pxi", ".hash"}
_LIBRARIES = {".so", ".pyd", ".dll", ".dylib"}
_NOT_FOR_USERS = {"tests", "test", "__main__", "__pyinstaller", "__pycache__"}


def distributions() -> list[metadata.Distribution]:
    """Retinue, and all that it and its extras require on this system. Nothing can be added to a frozen program."""
    extras = metadata.metadata("retinue").get_all("Provides-Extra")
    seen, todo = set(), [("retinue", extra) for extra in ("", *extras)]
    while todo:
        if (wanted := todo.pop()) in seen:
            continue
        seen.add(wanted)
        name, extra = wanted
        for needed in map(Requirement, metadata.requires(name) or ()):
            if needed.marker is None or needed.marker.evaluate({"extra": extra}):
                todo += [(canonicalize_name(needed.name), its_extra) for its_extra in ("", *needed.extras)]
    return [metadata.distribution(name) for name in sorted({name for name, _ in seen})]


def modules() -> list[str]:
    """All of them, since providers, keyring backends and lexers are imported by name."""
    names = []
    for _, file in _package_files():
        parts = (*file.parent.parts, file.name.partition(".")[0])
        if file.suffix in (".py", ".so", ".pyd") and all(map(str.isidentifier, parts)) and not _is_read_as_text(file):
            names.append(".".join(parts).removesuffix(".__init__"))
    return names


def data() -> list[tuple[str, str]]:
    """Each file, with its folder in the frozen program."""
    files = [
        (source, file)
        for source, file in _package_files()
        if _is_read_as_text(file) or not (file.suffix in _NOT_AT_RUN_TIME or _LIBRARIES & set(file.suffixes))
    ]
    files += [
        (Path(file.locate()), file)
        for distribution in distributions()
        for file in distribution.files or ()
        if file.name in ("METADATA", "entry_points.txt")
    ]
    return [(str(source), str(file.parent)) for source, file in files]


def _is_read_as_text(file: PurePosixPath) -> bool:
    return file.is_relative_to("desktop_app/resources") or file.is_relative_to("desktop_app/store/migrations")


def _package_files() -> Iterator[tuple[Path, PurePosixPath]]:
    for distribution in distributions():
        if canonicalize_name(distribution.name) not in _BY_IMPORT:
            for file in distribution.files or ():
                unwanted = _NOT_FOR_USERS & {*file.parts, file.stem} and not _is_read_as_text(file)
                if file.parts[0].partition(".")[0] and not file.parts[0].endswith(".dist-info") and not unwanted:
                    yield Path(file.locate()), file
