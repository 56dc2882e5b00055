"""Finds changes to what the project's check runs, and to its settings."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise

from desktop_app.domain.verification import Signal, SignalKind
from desktop_app.signals.check_tools import SWITCHES, TOOLS, Tool
from desktop_app.signals.diff import FileDiff, Hunk, Line, place, shown

_WORD = re.compile(r"""[^\s'"]+""")
_LAUNCHER = re.compile(r"\w+=.*|-.*|\d+\w?|uvx?|poetry|pdm|pipenv|run|bundle|exec|npx|env|time|timeout|xvfb-run")
_INTERPRETER = re.compile(r"(?:ba|z|da)?sh|source|\.|python[\d.]*|node|tsx|ts-node|ruby|perl|pwsh")
_CONFIG_OPTIONS = ("-c", "-f", "-p", "--config", "--config-file", "--project", "--rcfile", "--settings")
_MAKEFILE = re.compile(r"(?i)(?:GNU)?makefile|.*\.mk|\.?justfile")
_RULE = re.compile(r"([\w./%$(){} -]++)::?(?!=)(.*)")
_VARIABLE = re.compile(r"(?:export )?(\w++)\s*+[:?+]?=")
_INI_SECTION = re.compile(r"\[++([\w.:*, -]++)\]++\s*+(?:#.*)?$")
_INI_KEY = re.compile(r"([\w.-]++)\s*+=")
_JSON_MEMBER = re.compile(r'(\s*+)"([^"]++)"\s*+:\s*+(.*)')
_VERSION = re.compile(r'"(?:[\^~<>=]*+\d|\*"|latest"|workspace:|npm:|file:)')
_SAMPLES = re.compile(r"(?:^|/)(examples?|samples?|fixtures|templates?|testdata|node_modules|vendor)/")
_SHARED_FILES = ("pyproject.toml", "setup.cfg", "tox.ini", "Cargo.toml")


@dataclass
class _Check:
    """What a check command is seen to run."""

    words: set[str] = field(default_factory=set)
    paths: set[str] = field(default_factory=set)  # scripts, and files given as settings
    targets: set[str] = field(default_factory=set)  # of make or just
    scripts: set[str] = field(default_factory=set)  # of package.json
    indirect: bool = False  # it runs programs that it does not name
    may_lint: bool = False  # and those may be more than tests

    def runs(self, commands: str, *, lints: bool = False) -> bool:
        return (self.may_lint if lints else self.indirect) or any(re.fullmatch(commands, word) for word in self.words)


def check_changes(files: list[FileDiff], command: str) -> Iterator[Signal]:
    check = _read_check(command)
    tools = [tool for tool in TOOLS if check.runs(tool.commands, lints=tool.lints)]
    switches = [(name, line) for commands, name, line in SWITCHES if check.runs(commands.pattern)]
    settings_file = re.compile("|".join(tool.files for tool in tools) or "(?!)")
    for file in files:
        names = {posixpath.basename(path)[-100:] for path in (file.path, file.old_path)}
        name = posixpath.basename(file.path)[-100:]
        subject = "The check's settings were"
        whole = False
        if {file.path, file.old_path} & check.paths:
            subject = "A file that the check names was"
            whole = True
            lines = _edits(file)
        elif (sample := _SAMPLES.search(file.path)) and sample[1] not in command:
            continue
        elif any(map(settings_file.fullmatch, names)):
            whole = True
            lines = _edits(file)
        elif check.targets and _MAKEFILE.fullmatch(name) and _is_reached(file, check):
            subject = "The target that the check runs was"
            lines = _recipe_edits(file, check.targets)
        elif name == "package.json":
            subject = "The check's script or settings were"
            lines = _package_edits(file, check.scripts if _is_reached(file, check) else set(), tools)
        elif name in _SHARED_FILES:
            lines = _section_edits(file, tools)
        else:
            patterns = [line for files_named, line in switches if files_named.fullmatch(name)]
            lines = [line for pattern in patterns for line in _edits(file) if pattern.search(line.text)]
        if lines or (whole and file.old_path != file.path):
            first = next((line for line in lines if line.sign == "+"), lines[0] if lines else None)
            number = first.number if first and not file.deleted else None
            where = f"deleted: {shown(file.path)}" if file.deleted else f"changed at {place(file.path, number)}"
            yield Signal(SignalKind.CHECK_CHANGED, f"{subject} {where}.", file.path, number)


def _read_check(command: str) -> _Check:
    check = _Check()
    folder = ""
    for part in re.split(r"[;&|\n()]+", command):
        words = _WORD.findall(part)
        check.words.update(words, map(posixpath.basename, words))
        options = _WORD.findall(part.replace("=", " "))
        paths = [value for option, value in pairwise(options) if option in _CONFIG_OPTIONS]
        program, *arguments = list(dropwhile(_is_prefix, words)) or [""]
        names = [word for word in arguments if not word.startswith("-") and "=" not in word]
        if program == "cd" and names:
            folder = posixpath.join(folder, names[0])
            check.words.add(posixpath.normpath(folder))
        elif program in ("make", "gmake", "just"):
            check.targets.update(names or ["all", "default"])
            _note_indirect(check, names)
        elif program in ("npm", "pnpm", "yarn", "bun"):
            scripts = ["test" if name == "t" else name for name in names if name not in ("run", "run-script")]
            check.scripts.update(f"{hook}{name}" for name in scripts for hook in ("", "pre", "post"))
            _note_indirect(check, scripts)
        elif program in ("tox", "nox", "rake"):
            _note_indirect(check, names)
        elif "/" in program or program.endswith((".sh", ".py", ".js", ".rb")):
            paths.append(program)
            if not program.endswith(("mvnw", "gradlew")) and "bin/" not in program:
                _note_indirect(check, [program])
        elif "-m" in words and program:
            paths += [f"{program.replace('.', '/')}{ending}" for ending in (".py", "/__main__.py")]
        elif program:
            paths.append(program)
        check.paths.update(posixpath.normpath(posixpath.join(folder, path)) for path in paths)
    return check


def _is_prefix(word: str) -> bool:
    return bool(_LAUNCHER.fullmatch(word) or _INTERPRETER.fullmatch(posixpath.basename(word)))


def _note_indirect(check: _Check, names: list[str]) -> None:
    check.indirect = True
    check.may_lint |= not names or any("test" not in name and "spec" not in name for name in names)


def _is_reached(file: FileDiff, check: _Check) -> bool:
    """Tell whether the check would read a Makefile or package.json, given its folder."""
    folder = posixpath.dirname(file.path)
    everywhere = {"-r", "--recursive", "--workspaces", "workspaces"}
    return not folder or file.path.endswith(".mk") or bool({folder, f"./{folder}", *everywhere} & check.words)


def _edits(file: FileDiff) -> list[Line]:
    return _meaningful([line for hunk in file.hunks for line in hunk.lines])


def _meaningful(lines: list[Line]) -> list[Line]:
    """Keep the changed lines, less comments and those that differ only in layout."""
    changed = [(line, _bare(line)) for line in lines if line.sign != " "]
    changed = [(line, text) for line, text in changed if text and not text.startswith(("#", "@#", "//", "/*"))]
    before, after = ("".join(text for line, text in changed if line.sign == sign) for sign in "-+")
    return [] if before == after else [line for line, _ in changed]


def _bare(line: Line) -> str:
    return "".join(line.text.replace("'", '"').replace(",", "").split())


def _sides(file: FileDiff) -> Iterator[tuple[Hunk, list[Line]]]:
    return ((hunk, hunk.side(sign)) for hunk in file.hunks for sign in "-+")


def _reachable(roots: set[str], uses: dict[str, set[str]]) -> set[str]:
    reached = set(roots)
    waiting = list(roots)
    while waiting:
        found = uses.get(waiting.pop(), set()) - reached
        reached |= found
        waiting += found
    return reached


def _recipe_edits(file: FileDiff, targets: set[str]) -> list[Line]:
    """List the edits of the targets, and of the targets and variables that the diff shows them to use."""
    owned: list[tuple[str, Line]] = []
    uses: dict[str, set[str]] = defaultdict(set)
    for hunk, lines in _sides(file):
        owners: list[str] = []
        for line in (Line(" ", hunk.heading, 0), *lines):
            used = re.findall(r"\$[({](\w++)", line.text)
            if variable := _VARIABLE.match(line.text):
                owners = [variable[1]]
            elif not line.text.startswith(" ") and (rule := _RULE.match(line.text)):
                owners = rule[1].split()[:5]
                used += rule[2].partition("#")[0].split()
            elif "MAKE" in used or line.text.lstrip("\t @").startswith(("make ", "just ")):
                used += line.text.split()
            for owner in owners:
                uses[owner].update(used)
                owned.append((owner, line))
    reached = _reachable(targets, uses)
    return _meaningful([line for owner, line in owned if owner in reached])


def _package_edits(file: FileDiff, scripts: set[str], tools: list[Tool]) -> list[Line]:
    settings = []
    commands = []
    uses: dict[str, set[str]] = defaultdict(set)
    for _, lines in _sides(file):
        section = key = ""
        depth = 0
        for line in lines:
            indent = len(line.text) - len(line.text.lstrip())
            member = _JSON_MEMBER.match(line.text)
            if line.text and indent <= depth:
                section = key = ""
            if member:
                key = member[2]
                if not section and member[3].startswith("{"):
                    section = key
                    depth = indent
                if section in ("", "scripts") and member[3].startswith('"') and not _VERSION.match(member[3]):
                    commands.append((key, line))
                    uses[key].update(re.findall(r"[\w:-]+", member[3]))
                elif section == key == "scripts":  # all on one line
                    commands += [(name, line) for name in re.findall(r'"([^"]++)"\s*+:', member[3])]
            if line.sign != " " and _is_setting(section, key, tools):
                settings.append(line)
    reached = _reachable(scripts, uses)
    return _meaningful([line for key, line in commands if key in reached]) or _meaningful(settings)


def _section_edits(file: FileDiff, tools: list[Tool]) -> list[Line]:
    edits = []
    for hunk, lines in _sides(file):
        section = key = ""
        for line in (Line(" ", hunk.heading, 0), *lines):
            if header := _INI_SECTION.match(line.text):
                section = header[1]
                continue
            if setting := _INI_KEY.match(line.text):
                key = setting[1]
            if line.sign != " " and _is_setting(section, key, tools):
                edits.append(line)
    return _meaningful(edits)


def _is_setting(section: str, key: str, tools: list[Tool]) -> bool:
    if section:
        return any(re.fullmatch(tool.sections, section) for tool in tools)
    return any(re.fullmatch(tool.keys, key) for tool in tools)
