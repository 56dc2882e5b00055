"""Parses the files in which a project instructs agents, each as the tool that it was written for does."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(r"^([\w-]+)[ \t]*:(.*(?:\n(?:[ \t\-\]].*)?$)*)", re.MULTILINE)
_FENCE = r"^[ \t]*(?P<fence>`{3,}|~{3,})(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)"
_CODE = re.compile(rf"{_FENCE}|(?<!`)(?P<ticks>`+)[^`\n].*?(?P=ticks)", re.MULTILINE)
_FENCE_OR_COMMENT = re.compile(rf"{_FENCE}|^[ \t]*<!--(?s:.*?)(?:-->\n?|\Z)", re.MULTILINE)
_IMPORT = re.compile(r"(?<![^\s(*_])@((?:\\ |[^\s`])+)|#\[\[file:([^\]\n]+)\]\]")
_GLOB = re.compile(r"""(?:\{[^{}]*\}|[^,\n"'])+""")


class Inclusion(StrEnum):
    ALWAYS = "always"
    FOR_FILES = "for files"  # once the agent works on a file that it names
    ON_DEMAND = "on demand"  # listed by its description, for the agent to read
    MANUAL = "manual"  # only when a person names it


@dataclass(frozen=True, slots=True)
class Rule:
    text: str
    inclusion: Inclusion = Inclusion.ALWAYS
    globs: tuple[str, ...] = ()
    name: str = ""
    description: str = ""


def read_rule(path: str, content: str) -> Rule:
    """Parse a file. Its path says which tool's keys its front matter has."""
    fields, body = split_front_matter(content)
    text = _FENCE_OR_COMMENT.sub(lambda found: found[0] if found["fence"] else "", body).strip()
    description = scalar(fields.get("description", ""))
    place = PurePosixPath(path)
    if place.name == "SKILL.md":
        inclusion = Inclusion.MANUAL if _is_true(fields, "disable-model-invocation") else Inclusion.ON_DEMAND
        name = scalar(fields.get("name", "")) or place.parent.name
        return Rule(text, inclusion, (), name, description or text.partition("\n")[0].lstrip("# "))
    globs: tuple[str, ...] = ()
    inclusion = Inclusion.ALWAYS
    if ".cursor/rules/" in path and not _is_true(fields, "alwaysapply"):
        globs = _globs(fields.get("globs", ""))
        inclusion = Inclusion.ON_DEMAND if description else Inclusion.MANUAL
    elif ".claude/rules/" in path:
        globs = _globs(fields.get("paths", ""))
    elif ".kiro/steering/" in path:
        mode = _word(fields, "inclusion")
        globs = _globs(fields.get("filematchpattern", "")) if mode == "filematch" else ()
        if mode in ("manual", "filematch"):
            inclusion = Inclusion.MANUAL
        elif mode == "auto" and description:
            inclusion = Inclusion.ON_DEMAND
    elif place.name == "constitution.md" and "[PRINCIPLE_1_NAME]" in text:  # spec-kit's template, not filled in
        text = ""
    return Rule(text, Inclusion.FOR_FILES if globs else inclusion, globs, place.stem, description)


def split_front_matter(content: str) -> tuple[dict[str, str], str]:
    """Return a file's front matter by its keys in lower case, and the rest of the file."""
    content = content.replace("\r\n", "\n")
    front = _FRONT_MATTER.match(content)
    fields = _fields(front[1]) if front else {}
    return fields, content[front.end() :] if front and fields else content


def without_code(text: str) -> str:
    return _CODE.sub(" ", text)


def imports_of(text: str) -> list[str]:
    """List the paths that a text imports, with `@path` or Kiro's `#[[file:path]]`. Code imports nothing."""
    found = (mention or reference for mention, reference in _IMPORT.findall(without_code(text)))
    paths = (path.partition("#")[0].replace("\\ ", " ").rstrip(".,;:!?)*_ ") for path in found)
    return list(dict.fromkeys(filter(None, paths)))


def _fields(front_matter: str) -> dict[str, str]:
    """Split front matter by its keys. It is seldom valid YAML: Cursor itself writes `globs: *.ts`."""
    return {key.lower(): value.strip() for key, value in _FIELD.findall(front_matter)}


def scalar(value: str) -> str:
    words = " ".join(re.sub(r"^[|>][+-]?\s", "", value).split())
    return words[1:-1] if len(words) > 1 and words[0] == words[-1] in "\"'" else words


def _word(fields: dict[str, str], key: str) -> str:
    return scalar(fields.get(key, "").partition("#")[0]).lower()


def _is_true(fields: dict[str, str], key: str) -> bool:
    return _word(fields, key) in ("true", "yes")


def _globs(value: str) -> tuple[str, ...]:
    """Read patterns with commas between them, or a list in either of YAML's forms."""
    bare = re.sub(r"(?m)(^|\s)#.*|^\s*-\s", "", value).strip()
    if bare.startswith("[") and bare.endswith("]"):
        bare = bare[1:-1]
    return tuple(glob for found in _GLOB.findall(bare) if (glob := found.strip()) not in ("", "null"))
