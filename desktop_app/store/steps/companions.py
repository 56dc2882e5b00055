"""Finds the documents that go with a plan file."""

from itertools import islice
from pathlib import Path

from desktop_app.plans.folders.opening import plan_files

_NAMES = (
    *("spec.md", "plan.md", "design.md", "requirements.md", "proposal.md", "bugfix.md"),
    *("data-model.md", "research.md", "quickstart.md"),
)
_FOLDERS = ("contracts", "specs")
_TASK_FILES = ("tasks.md", "tasks.json")
_MOST_IN_A_FOLDER = 20


def companions(source: Path, workspace: Path) -> list[Path]:
    """List the usual documents beside a plan, and for a spec folder's task list all the rest of that folder too.

    A folder with many files is listed in their place.
    """
    if source.is_dir():
        plans = plan_files(source)
        documents = [path for path in sorted(source.glob("[!.]*.md")) if path not in plans and path.is_file()]
        return [path for path in documents if path.stat().st_size][:_MOST_IN_A_FOLDER]
    folder = source.parent
    usual = [path for name in _NAMES if (path := folder / name) != source and path.is_file()]
    if source.name.endswith("-PLAN.md"):  # GSD keeps a phase's decisions and research beside its plans
        usual += sorted(path for name in ("CONTEXT", "RESEARCH") for path in folder.glob(f"*{name}.md"))
    if not usual or source.name not in _TASK_FILES:
        return usual
    others = [path for path in sorted(folder.glob("[!.]*")) if path != source and path not in usual]
    if folder == workspace or len(others) > _MOST_IN_A_FOLDER or not folder.is_relative_to(workspace):
        others = [path for path in others if path.name in _FOLDERS]
    return usual + [file for path in others for file in _files_in(path)]


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path] if path.is_file() else []
    files = list(islice(filter(Path.is_file, path.rglob("[!.]*")), _MOST_IN_A_FOLDER + 1))
    return sorted(files) if len(files) <= _MOST_IN_A_FOLDER else [path]
