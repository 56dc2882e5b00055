"""Toolchains as their installers lay them out. A script that prints a file of its own stands in for each program."""

import os
import shutil
from pathlib import Path

import pytest

UV_PYTHON = ".local/share/uv/python/cpython-3.13"
NODE = ".nvm/versions/node/v22"
RUST = ".rustup/toolchains/stable"
# The folder on the PATH, the program, and the files. "->" makes a link, and "!" a script.
LAYOUTS = {
    "uv": (".local/bin", "uv", {".local/bin/uv": f"!cat ~/{UV_PYTHON}/lib/text", f"{UV_PYTHON}/lib/text": "works"}),
    "uv tool": (
        ".local/bin",
        "lint",
        {
            ".local/bin/lint": "->.local/share/uv/tools/lint/bin/lint",
            ".local/share/uv/tools/lint/bin/lint": "!exec ~/.local/share/uv/tools/lint/bin/python",
            ".local/share/uv/tools/lint/bin/python": f"->{UV_PYTHON}/bin/python",
            ".local/share/uv/tools/lint/pyvenv.cfg": "",
            f"{UV_PYTHON}/bin/python": f"!cat ~/{UV_PYTHON}/lib/python3.13/os.py",
            f"{UV_PYTHON}/lib/python3.13/os.py": "works",
        },
    ),
    "pyenv": (
        ".pyenv/shims",
        "python",
        {
            ".pyenv/shims/python": "!~/.pyenv/libexec/pyenv",
            ".pyenv/libexec/pyenv": "!cat ~/.pyenv/versions/$(cat ~/.pyenv/version)/text",
            ".pyenv/version": "3.12",
            ".pyenv/versions/3.12/text": "works",
        },
    ),
    "nvm": (
        f"{NODE}/bin",
        "npm",
        {
            ".nvm/nvm.sh": "",
            f"{NODE}/bin/npm": f"->{NODE}/lib/node_modules/npm/bin/npm-cli.js",
            f"{NODE}/lib/node_modules/npm/bin/npm-cli.js": f"!cat ~/{NODE}/include/node/node.h",
            f"{NODE}/include/node/node.h": "works",
        },
    ),
    "rustup": (
        ".cargo/bin",
        "cargo",
        {
            ".cargo/bin/cargo": "->.cargo/bin/rustup",
            ".cargo/bin/rustup": f"!cat ~/{RUST}/text",
            f"{RUST}/text": "works",
        },
    ),
    "go": (
        "sdk/go1.24/bin",
        "go",
        {"sdk/go1.24/bin/go": "!cat ~/sdk/go1.24/src/a", "sdk/go1.24/pkg/tool/link": "", "sdk/go1.24/src/a": "works"},
    ),
    "conda": (
        "miniforge3/envs/work/bin",
        "tool",
        {
            "miniforge3/conda-meta/history": "",
            "miniforge3/envs/work/conda-meta/history": "",
            "miniforge3/envs/work/bin/tool": "!cat ~/miniforge3/envs/work/ssl/text ~/miniforge3/conda-meta/history",
            "miniforge3/envs/work/ssl/text": "works",
        },
    ),
}
PRIVATE = ("other/.env", "Documents/diary", ".local/share/app/data", ".cargo/credentials.toml", "sdk/notes", ".zshrc")


def lay_out(sandbox, files):
    for name, text in files.items():
        file = sandbox.plant(name, text.replace("!", "#!/bin/sh\n", 1))
        file.chmod(0o755 if text.startswith("!") else 0o644)
        if text.startswith("->"):
            file.unlink()
            file.symlink_to(sandbox.home / text[2:])


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_toolchain_works_and_the_rest_of_the_home_folder_is_hidden(sandbox, name):
    folder, program, files = LAYOUTS[name]
    lay_out(sandbox, files | dict.fromkeys(PRIVATE, "planted-secret"))
    sandbox.search_path = f"{sandbox.home / folder}:{os.defpath}"
    assert sandbox.output(f"{program} && ! grep -rs planted-secret ~ | grep .") == "works"
    assert not sandbox.succeeding(f"touch ~/{folder}/new")


@pytest.mark.parametrize("folder", ["", "other", "other/bin", "other/.venv/bin", "other/node_modules/.bin"])
def test_a_project_on_the_path_shows_its_programs_alone(sandbox, folder):
    private = dict.fromkeys(("other/.env", "other/.git/config", "other/lib.py"), "planted-secret")
    lay_out(sandbox, private | {"other/.venv/pyvenv.cfg": "", os.path.join(folder, "tool"): "!echo works"})  # noqa: PTH118
    sandbox.search_path = f"{sandbox.home / folder}:{os.defpath}"
    assert sandbox.output("tool && ! grep -rs planted-secret ~ | grep .") == "works\n"


def test_a_link_that_an_agent_makes_uncovers_nothing(sandbox):
    lay_out(sandbox, {"other/bin/tool": "!echo planted-secret", "other/lib/text": "planted-secret"})
    sandbox.search_path = f"{sandbox.worktree}/tools:{os.defpath}"
    sandbox.output(
        "ln -s ~/other/bin tools; mkdir -p .venv/bin; ln -s ~/other/bin/tool .venv/bin/python;"
        "echo home = ~/other/bin > .venv/pyvenv.cfg"
    )
    assert not sandbox.succeeding("grep -rs planted-secret ~ | grep .")


def test_certificates_and_local_indexes_that_settings_name_are_readable(sandbox, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(sandbox.plant("work/ca.pem", "one ")))
    sandbox.plant(".config/pip/pip.conf", f"[global]\nfind-links = {sandbox.plant('work/wheels/a', 'two').parent}\n")
    sandbox.plant("work/other")
    assert sandbox.output("cat ~/work/ca.pem ~/work/wheels/a ~/work/other 2>/dev/null; true") == "one two"


@pytest.mark.skipif(not shutil.which("pyenv"), reason="needs pyenv")
def test_pip_install_succeeds_through_pyenvs_read_only_shims(sandbox, monkeypatch):
    pyenv = Path(shutil.which("pyenv")).resolve()
    shim = f"!exec {pyenv} exec pip install"
    lay_out(sandbox, {".pyenv/shims/pip": shim, ".pyenv/versions/3.12/bin/pip": "!echo installed"})
    monkeypatch.setenv("PYENV_ROOT", str(sandbox.home / ".pyenv"))
    sandbox.search_path = f"{sandbox.home}/.pyenv/shims:{os.defpath}"
    assert sandbox.output("PYENV_VERSION=3.12 pip") == "installed\n"
