"""Finds the start of a command that one approval can cover: the program, and what it is asked to do."""

import re
import shlex
from pathlib import PurePosixPath


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Words with no operator, substitution, redirection or escape, other than inside quotes that disarm it.
_PLAIN_COMMAND = re.compile(r"""(?:[\w@%+=:,./*?~\[\] \t-]|'[^']*'|"[^"$`\\]*")+""")
_PLAIN_WORD = re.compile(r"[\w@./][\w@+:./-]*")
_ASSIGNMENT = re.compile(r"\w+(\[.*\])?\+?=(?!=)")  # but not a version, as in click==8
_CODE_OPTION = re.compile(r"--?(exec|eval|command|upload-pack|receive-pack|script-shell|toolexec)\b")

_INTERPRETERS = _set(
    "python pypy py ipython node nodejs tsx ts-node ruby perl php lua rscript sh bash zsh dash ksh fish"
)
# These run their arguments as code, or do harm that depends on every one of them.
_NEVER_COVERED = _set("""
    env sudo doas su runuser xargs eval exec command builtin source . time timeout nice ionice nohup setsid stdbuf
    watch parallel flock chroot unshare nsenter strace ltrace gdb valgrind script tmux screen ssh busybox xvfb-run
    trap alias export coproc find fd awk gawk mawk sed pwsh powershell cmd osascript psql mysql sqlite
    timeit pdb runpy cprofile profile trace code rm dd shred mv cp chmod chown kill pkill killall curl wget
""")
_NEVER_COVERED_PAIRS = _set("""
    git:config git:bisect git:submodule git:rebase git:filter-branch git:difftool docker:run docker:exec
    podman:run podman:exec kubectl:exec deno:eval bun:exec yarn:exec yarn:node nix:run nix:shell
""")
# These start the command that follows them.
_LAUNCHERS = _set("npx uvx bunx pnpx")
_LAUNCHER_PAIRS = _set("""
    uv:run poetry:run pdm:run pipenv:run hatch:run pixi:run pipx:run conda:run bundle:exec npm:exec pnpm:exec
    pnpm:dlx yarn:dlx bun:x
""")
# These have a further level of subcommands, or take the name of a script.
_GROUP_PAIRS = _set("""
    npm:run npm:run-script pnpm:run yarn:run bun:run deno:run deno:task go:run uv:pip uv:tool uv:python docker:compose
""")
# These have no subcommands: their arguments only say what to work on.
_SINGLE_PURPOSE = _set("""
    pytest unittest mypy pyright flake8 pylint black isort tsc eslint prettier jest vitest mocha rspec phpunit
    ls cat head tail wc grep diff echo printf pwd which stat file du mkdir touch sleep
""")


def command_prefix(command: str) -> str:
    """Return the prefix that an approval covers. It is the whole command if no shorter part tells what will run."""
    if not _PLAIN_COMMAND.fullmatch(command.strip(" \t\n")):
        return command
    words = shlex.split(command)
    if any(_ASSIGNMENT.match(word) or _CODE_OPTION.match(word) for word in words):
        return command
    length = _prefix_length(words[:12])
    if length is None or not all(word == "-m" or _PLAIN_WORD.fullmatch(word) for word in words[:length]):
        return command
    return " ".join(words[:length])


def _prefix_length(words: list[str]) -> int | None:
    if not words or (program := _program(words[0])) in _NEVER_COVERED:
        return None
    if program in _SINGLE_PURPOSE:
        return 1
    if program in _LAUNCHERS:
        return _after(1, words)
    if len(words) == 1:
        return None if program in _INTERPRETERS else 1
    pair = f"{program}:{words[1]}"
    if pair in _LAUNCHER_PAIRS or pair in ("python:-m", "pypy:-m", "py:-m"):
        return _after(2, words)
    length = 3 if pair in _GROUP_PAIRS else 2
    if pair in _NEVER_COVERED_PAIRS or len(words) < length:
        return None
    subject = words[length - 1]
    # An option may carry code. `run` or an interpreter in this place is the sign of a wrapper that is not listed.
    if subject.startswith("-") or subject == "run" or _program(subject) in _INTERPRETERS | _NEVER_COVERED - {"."}:
        return None
    return length


def _after(count: int, words: list[str]) -> int | None:
    rest = _prefix_length(words[count:])
    return None if rest is None else count + rest


def _program(word: str) -> str:
    """Reduce a program's path to its name, such as `/usr/bin/python3.11` to `python`."""
    name = PurePosixPath(word).name.lower() or word
    return name if name in _SINGLE_PURPOSE else re.sub(r"(?<=[a-z])[\d.]*(\.exe|@.*)?$", "", name)
