"""Finds where a plan's documents speak of the files and names in one step, which spares the step a search."""

import contextlib
import re
from collections.abc import Iterator
from itertools import islice

from desktop_app.common.errors import RetinueError
from desktop_app.engine.job import Job
from desktop_app.store.agents import launches
from desktop_app.store.runs import plans
from desktop_app.store.steps.children import documents_of
from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.files.reading import lines_of, read_text

# A file's name, or a name from code: snake_case, UPPER_CASE or CamelCase.
_NAME = re.compile(r"\b(?:[\w-]{2,60}\.[a-z]{1,5}|[A-Za-z0-9]{1,30}_\w{1,60}|[A-Z]?[a-z]{2,30}[A-Z]\w{1,60})\b")
_SEARCHED_LENGTH = 4000  # of the step's text
_MOST_NAMES = 20
_MOST_LINES = 12
_MOST_OF_A_NAME = 5
_LINE_LENGTH = 160
_MOST_BYTES = 500_000  # of all the documents, since the engine's loop reads them


def for_step(job: Job) -> str:
    names = list(dict.fromkeys(_NAME.findall((job.agent.step_text or "")[:_SEARCHED_LENGTH])))[:_MOST_NAMES]
    documents = _documents(job) if names else {}
    found = (line for name in names for line in islice(_lines_with(name, documents), _MOST_OF_A_NAME))
    lines = list(dict.fromkeys(islice(found, _MOST_LINES)))
    return "\n".join(["# Lines of the plan's documents that name what your step names\n", *lines]) if lines else ""


def _documents(job: Job) -> dict[str, str]:
    """Read those of the plan's documents that this agent may read, as far as the limit goes."""
    launch = launches.of_plan(job.run.id)
    paths = documents_of(plans.get(launch.plan_id), job.project) if launch and launch.plan_id else []
    if not paths or job.rights.limits_reading:
        return {}
    files = FileAccess(job.project, job.visibility().unreadable)
    documents = {}
    room = _MOST_BYTES
    for path in paths:
        with contextlib.suppress(RetinueError, OSError):  # it is hidden, a folder, binary or gone
            size = files.readable(path).stat().st_size
            if size <= room:
                documents[path] = read_text(files, path)
                room -= size
    return documents


def _lines_with(name: str, documents: dict[str, str]) -> Iterator[str]:
    for path, text in documents.items():
        if name in text:
            for number, line in enumerate(lines_of(text), 1):
                if name in line:
                    yield f"- {path}:{number}: {line.strip()[:_LINE_LENGTH]}"
