"""Leaves out what PyInstaller collects and Retinue does not use."""

import re
import shutil
import subprocess
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

Entry = tuple[str, str, str]  # its place in the frozen program, its source, and its kind

_WANTED_PLUGIN = re.compile(
    r"platforms/(lib)?q(xcb|wayland|cocoa|windows|offscreen)|(imageformats|iconengines)/(lib)?q(svg|ico|jpeg)|styles/"
    r"|platformthemes/|platforminputcontexts/lib(compose|ibus)|wayland-decoration-client/|.*/libxdg-shell"
)
_UNWANTED = re.compile(r"PySide6/(Qt/)?translations/|opengl32sw|[^/]*\.dist-info/(?!METADATA|entry_points)")
# botocore describes every AWS service, and signing in to Bedrock needs these few.
_OTHER_AWS_SERVICE = re.compile(r"(botocore|boto3)/data/(?!(bedrock-runtime|sts|sso|sso-oidc|signin)/)[^/]+/")


def wanted(entries: list[Entry]) -> list[Entry]:
    def is_wanted(place: str) -> bool:
        plugin = place.partition("/plugins/")[2] if place.startswith("PySide6/") else ""
        unwanted = _UNWANTED.search(place) or _OTHER_AWS_SERVICE.match(place)
        return not unwanted and (not plugin or bool(_WANTED_PLUGIN.match(plugin)))

    return [entry for entry in entries if is_wanted(Path(entry[0]).as_posix())]


def without_unused_qt(binaries: list[Entry]) -> list[Entry]:
    """On Linux, the libraries that only unwanted plugins needed."""
    optional = {Path(entry[0]).name: entry for entry in binaries if entry[0].startswith("PySide6/Qt/lib/")}
    kept = [entry for entry in binaries if entry not in optional.values()]
    for place, source, _ in kept:  # it grows
        if place.startswith("PySide6/"):
            kept += [optional.pop(name) for name, _ in sorted(get_imports(source)) if name in optional]
    return kept


def without_broken_links(entries: list[Entry], targets: list[Entry]) -> list[Entry]:
    places = {place for place, _, _ in targets}
    return [(place, source, kind) for place, source, kind in entries if kind != "SYMLINK" or source in places]


def stripped(entries: list[Entry], folder: Path) -> list[Entry]:
    """On Linux, copies with no debugging symbols, that look for no library in the builder's own folders."""
    return [_stripped(entry, folder) if entry[2] in ("BINARY", "EXTENSION") else entry for entry in entries]


def _stripped(entry: Entry, folder: Path) -> Entry:
    place, source, kind = entry
    search_path = subprocess.check_output(["patchelf", "--print-rpath", source], text=True)
    if "$ORIGIN" in search_path:  # its wheel has edited it, and strip breaks such files
        return entry
    (copy := folder / place).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, copy)
    subprocess.run(["strip", "--strip-unneeded", "--remove-section=.comment", copy], check=True)
    subprocess.run(["patchelf", "--remove-rpath", copy], check=True)
    return place, str(copy), kind
