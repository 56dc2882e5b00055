"""The indexes that a project's lockfiles name, and that an install from them never visits.

uv installs straight from the files' own host. It needs the index only when a dependency is added.
"""

import re
from contextlib import suppress
from pathlib import Path

from desktop_app.workspace.project.manifests import base_name, project_files
from desktop_app.workspace.sandbox.proxy.addresses import Host

_REGISTRY = re.compile(r'^source = \{ registry = "(https?://[^"]+)"', re.MULTILINE)


def locked_indexes(folder: Path) -> list[Host]:
    urls: set[str] = set()
    for name in project_files(folder):
        if base_name(name) == "uv.lock" and (folder / name).is_file():
            with suppress(OSError):
                urls.update(_REGISTRY.findall((folder / name).read_text(errors="replace")))
    hosts = []
    for url in sorted(urls):
        with suppress(ValueError):
            hosts.append(Host.of_url(url).without_web_port())
    return [host for host in hosts if not host.addresses]  # a local address needs a person's word
