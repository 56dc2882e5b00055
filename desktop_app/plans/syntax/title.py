"""Finds a plan's title, from the top of its text alone."""

import re
from pathlib import PurePath

from desktop_app.plans.files import plain_text
from desktop_app.plans.outline import PlanError
from desktop_app.plans.syntax.front_matter import find_front_matter, read_front_matter
from desktop_app.plans.syntax.labels import Kind, read_heading_label
from desktop_app.plans.syntax.markdown import parse_markdown

_CHARACTERS_READ = 32_000
_LINES_READ = 200
_LONGEST_TITLE = 200
_JSON_PROJECT = re.compile(r'\s*+\{[^\[]*?"project(?:_?name)?"\s*+:\s*+"([^"\\]+)"', re.IGNORECASE)  # Ralph's
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")


def read_title(text: str, name: str = "") -> str:
    """Choose a title: the front matter's, else the top heading, else the file's name, else the first line of prose."""
    lines = plain_text(text[:_CHARACTERS_READ]).split("\n")
    front_matter = find_front_matter(lines)
    body = lines[: front_matter.stop + _LINES_READ]
    title = (
        _stated_name(lines, front_matter)
        or (project[1] if (project := _JSON_PROJECT.match("\n".join(body))) else "")
        or _top_heading(body, front_matter)
        or PurePath(name).stem
        or next((line.strip("# \t") for line in body[front_matter.stop :] if line.lstrip("# \t")[:1].isalnum()), "")
    )
    return " ".join(title.split())[:_LONGEST_TITLE].rstrip() or "Untitled plan"


def _stated_name(lines: list[str], front_matter: range) -> str:
    for key in ("title", "name"):
        for number in front_matter:
            if lines[number].startswith(f"{key}:"):
                end = next((n for n in range(number + 1, front_matter.stop) if lines[n][:1].strip()), front_matter.stop)
                try:  # only this entry, as the rest may be long or broken
                    value = read_front_matter(lines, range(number - 1, end)).members().get(key)
                except PlanError:
                    return lines[number].partition(":")[2].strip()
                if value and value.text:
                    return value.text
                break
    return ""


def _top_heading(lines: list[str], front_matter: range) -> str:
    try:
        document = parse_markdown(lines, front_matter)
    except PlanError:
        return ""
    labels = [read_heading_label(document.words(block)) for block in document.blocks if block.level == 1]
    if not labels or (len(labels) > 1 and labels[0].kind is labels[1].kind is not Kind.NONE):  # steps, not a title
        return ""
    return _LINK.sub(r"\1", labels[0].whole_title)
