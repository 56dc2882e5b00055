"""A bare repository as a project's remote, and a stand-in for the program of its forge."""

import json
import os
import shlex
import sys
from pathlib import Path

from tests.support.repositories import Project

_PROGRAM = Path(__file__).with_name("forge_program.py")


def write_script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


class StandInForge:
    """In the folder `forge`, beside the project."""

    def __init__(self, workspace):
        self.folder = workspace.with_name("forge")
        self.remote = Project(self.folder / "remote.git")
        self._file = self.folder / "forge.json"

    @classmethod
    def create(cls, project, program="gh"):
        forge = cls(project.path)
        command = shlex.join([sys.executable, "-IS", str(_PROGRAM), str(forge._file), program])
        write_script(forge.folder / "bin" / program, f'exec {command} "$@"')
        forge._file.write_text(json.dumps({"logged_in": True, "requests": [], "comments": [], "checks": {}}))
        project.git("clone", "--quiet", "--bare", "--template=", ".", forge.remote.path)
        project.git("remote", "add", "origin", forge.remote.path)
        project.git("fetch", "--quiet", "origin")
        return forge

    def search_path(self):
        """The PATH with the stand-in, and with every program but a real `gh` or `glab`."""
        folders = []
        for number, folder in enumerate(map(Path, os.environ["PATH"].split(os.pathsep))):
            if (folder / "gh").exists() or (folder / "glab").exists():
                copy = self.folder / f"path-{number}"
                copy.mkdir(exist_ok=True)
                for program in folder.iterdir():
                    if program.name not in ("gh", "glab") and not (copy / program.name).is_symlink():
                        (copy / program.name).symlink_to(program)
                folder = copy
            folders.append(str(folder))
        return os.pathsep.join([str(self.folder / "bin"), *folders])

    @property
    def requests(self):
        return json.loads(self._file.read_text())["requests"]

    def set(self, **values):
        self._file.write_text(json.dumps(json.loads(self._file.read_text()) | values))

    def refs(self):
        return self.remote.git("for-each-ref", "--format=%(refname:short)").split()
