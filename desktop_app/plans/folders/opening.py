"""Finds the plan in a file or folder that a person gives."""

import os
import re
from pathlib import Path

from desktop_app.plans.files import read_plan_file
from desktop_app.plans.folders import joined
from desktop_app.plans.limits import MAX_BYTES, MAX_MEGABYTES
from desktop_app.plans.outline import PlanError

TASK_FILES = ("tasks.md", "tasks.json", "prd.json", "issues.jsonl")  # each holds all the steps of its folder

_GSD_PLAN = re.compile(r"([0-9].*-)plan\.md", re.IGNORECASE)
_PLAN_OF_A_PHASE = re.compile(r"[0-9.]+[a-z]?-[0-9]+-plan\.md|[0-9].*-(?-i:PLAN)\.md", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:(?:phase|plan|stage|step|story|task)[-_ ]?)?[0-9].*\.md", re.IGNORECASE)
_ABOUT_THE_WORK = re.compile(
    r"(?<![a-z])(?:context|index|overview|readme|report|research|retro|review|summary|uat|validation|verification)\.md",
    re.IGNORECASE,
)
_STORY_TASKS = re.compile(r"^#+ +tasks *(?:/|&|$)", re.IGNORECASE | re.MULTILINE)
_MOST_NAMED = 5


def plan_path(given: Path) -> Path:
    """Return the path that a plan is known by: a spec folder's task list, or else the file or folder itself."""
    if not given.is_dir():
        return given
    files = {path.name.lower(): path for path in _entries(given) if path.is_file()}
    return next((files[name] for name in TASK_FILES if name in files), given)


def read_plan(path: Path) -> str:
    """Read a file's text, or join a folder's plans into one."""
    if not path.is_dir() and not _has_summary(path):
        return read_plan_file(path)
    parts = []
    size = 0
    for file in plan_files(path):
        parts.append(joined.Part(file.name, read_plan_file(file), _has_summary(file)))
        size += len(parts[-1].text)
        if size > MAX_BYTES:
            raise PlanError(f"The plans in {path} are larger than {MAX_MEGABYTES} MB, the limit for a plan.")
    if not parts:
        raise PlanError(f"{path} is a folder with no tasks.md and no numbered plans: {_advice(path)}.")
    return joined.join(path.resolve().name if path.is_dir() else path.stem, parts)


def plan_files(path: Path) -> list[Path]:
    """List a folder's plans by their numbers: a GSD phase's, or else its numbered Markdown files."""
    if not path.is_dir():
        return [path]
    files = [file for file in _entries(path) if _NUMBERED.fullmatch(file.name) and file.is_file()]
    if any(_PLAN_OF_A_PHASE.fullmatch(file.name) for file in files):
        found = [file for file in files if _GSD_PLAN.fullmatch(file.name)]
    else:
        found = [file for file in files if not _ABOUT_THE_WORK.search(file.name) or _is_story(file)]
    return sorted(found, key=_by_number)


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise PlanError(f"{folder} cannot be read: {error.strerror}.") from None


def _is_story(file: Path) -> bool:
    try:
        return _STORY_TASKS.search(read_plan_file(file)) is not None
    except PlanError:  # an empty report, say
        return False


def _has_summary(file: Path) -> bool:
    """Tell whether GSD has carried out a plan. It marks no task, and writes a summary beside the plan."""
    plan = _GSD_PLAN.fullmatch(file.name)
    return plan is not None and any((file.parent / f"{plan[1]}{name}.md").is_file() for name in ("SUMMARY", "summary"))


def _by_number(file: Path) -> tuple[list[int], str]:
    number = re.search(r"[0-9]+(?:[.-][0-9]+)*", file.name)
    return [int(digits) for digits in re.findall("[0-9]+", number[0] if number else "")], file.name.lower()


def _advice(folder: Path) -> str:
    inner = [path for path in _entries(folder) if path.is_dir() and os.access(path, os.R_OK | os.X_OK)]
    names = [path.name for path in inner if plan_path(path) != path or any(path.glob("*-PLAN.md"))]
    if not names:
        return "give a plan file, or a spec folder"
    return f"give one of the folders in it, such as {', '.join(names[:_MOST_NAMED])}"
