"""Usage: notices.py FILE

Writes the licences of everything in the frozen program that is not Retinue.
"""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import contents

_KEPT_HERE = Path(__file__).parent / "licences"  # for wheels that lack their own texts
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def sections() -> Iterator[tuple[str, str]]:
    yield "Compiled libraries", (_KEPT_HERE / "README").read_text(encoding="utf-8")
    places = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    yield f"Python {platform.python_version()}", next(filter(Path.exists, places)).read_text(encoding="utf-8")
    for distribution in (*contents.distributions(), metadata.distribution("pyinstaller")):
        if distribution.name != "retinue":
            yield f"{distribution.name} {distribution.version}", licence_of(distribution)
    for path in sorted(_KEPT_HERE.iterdir()):
        if path.name != "README":
            yield path.name, path.read_text(encoding="utf-8")


def licence_of(distribution: metadata.Distribution) -> str:
    files = [file for file in distribution.files or () if _LICENCE_FILE.search(str(file)) and ".py" not in file.suffix]
    named = distribution.metadata.get("License-Expression") or distribution.metadata.get("License")
    texts = [file.read_binary().decode(errors="replace") for file in files] or ([named] if named else [])
    if not texts:
        sys.exit(f"{distribution.name} states no licence, so it cannot be shipped.")
    return "\n\n".join(texts)


if __name__ == "__main__":
    rule = "=" * 79
    text = "\n\n".join(f"{rule}\n{title}\n{rule}\n\n{body.strip()}" for title, body in sections())
    Path(sys.argv[1]).write_text(text + "\n", encoding="utf-8")
