"""Finds where a plan's documents speak of the files and names in one step, which spares the step a search."""

import contextlib
import re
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
_MOST_NAMES = 6
_MOST_LINES = 4  # of one document, for one name
_MOST_BYTES = 500_000  # of all the documents, since the engine's loop reads them


def for_step(job: Job) -> str:
    names = list(dict.fromkeys(_NAME.findall((job.agent.step_text or "")[:_SEARCHED_LENGTH])))
    documents = _documents(job) if names else {}
    places = ((name, _places(name, documents)) for name in names)
    lines = list(islice((f"- {name}: {found}" for name, found in places if found), _MOST_NAMES))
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


def _places(name: str, documents: dict[str, str]) -> str:
    places = []
    for path, text in documents.items():
        if name in text:
            numbers = (str(number) for number, line in enumerate(lines_of(text), 1) if name in line)
            places.append(f"{path}:{','.join(islice(numbers, _MOST_LINES))}")
    return "; ".join(places)
