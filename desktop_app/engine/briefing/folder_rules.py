"""Gives an agent the project's instructions for a folder or a kind of file, once it works there."""

import json
import os
import re
from collections.abc import Iterable, Iterator

from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.outcomes import CONTINUE, Outcome
from desktop_app.engine.job import Job
from desktop_app.instructions import roles
from desktop_app.workspace.project import instructions
from desktop_app.workspace.project.rules import RuleReader, may_have_rules

_FILE_TOOLS = ("read_file", "write_file", "edit_file", "search")
_WORD = re.compile(r"(\bcd +[\"']?)?([\w./@+-]+)")
_LIKE_A_PATH = re.compile(r".*(/.*|\w\.[A-Za-z]\w*)")
_READ = 4000  # characters of a task or a command in which paths are looked for
_MOST_PATHS = 40


async def give_folder_rules(job: Job) -> Outcome | None:
    """Add a notice with the rules that are new to the agent, for the paths in its task or its last calls."""
    return await give_rules_for(job, _names(job))


async def give_rules_for(job: Job, names: Iterable[str]) -> Outcome | None:
    """Add such a notice for these paths, if there is anything new."""
    if job.agent.judges:  # for which the project's instructions are evidence
        return None
    named = dict.fromkeys(_paths(job, list(names)))
    paths = [path for path in named if path not in job.conversation.paths_checked][:_MOST_PATHS]
    if not paths:
        return None
    job.conversation.paths_checked.update(paths)
    # A worktree lacks the files that git ignores, and people often keep these out of git.
    folders = instructions.folders_of(paths)
    tops = [
        top
        for top in dict.fromkeys([job.workspace, job.project])
        if any(may_have_rules(top / folder, is_top=folder == ".") for folder in folders)
    ]
    if not tops:
        return None
    known = {*job.conversation.rules_given, *instructions.paths_in(job.run.project_instructions)}
    may_read = job.rights.may_read if job.rights.limits_reading else None

    def read() -> list[instructions.Instructions]:
        unreadable = job.visibility().unreadable
        found = []
        for top in tops:
            found.append(instructions.instructions_for(RuleReader(top, unreadable, may_read), paths, known))
            known.update(source.path for source in found[-1].sources)
        return [each for each in found if each.text]

    found = await in_daemon_thread(read)
    if not found:
        return None
    text = roles.prompt("folder_rules", instructions="\n\n".join(each.text for each in found))
    given = [source.path for each in found for source in each.sources]
    job.record(Entry.of(EntryKind.NOTICE, text, detail={"rules": given}))
    return CONTINUE


def _paths(job: Job, names: list[str]) -> Iterator[str]:
    """Yield the paths that lie in the workspace, from there. A folder's ends in a slash."""
    top = f"{job.workspace}{os.sep}" if names else ""
    for name in names:
        path = os.path.normpath(os.path.join(top, name))  # noqa: PTH118 (far cheaper, before every request)
        if path.startswith(top) and "\0" not in path:
            inside = path.removeprefix(top).replace(os.sep, "/")
            if not {"node_modules", "site-packages", ".git"} & set(inside.split("/")):  # a package's are a stranger's
                yield f"{inside}/" if os.path.isdir(path) else inside  # noqa: PTH112 (never raises)


def _names(job: Job) -> Iterator[str]:
    reply = next((entry for entry in reversed(job.conversation.recent) if entry.kind == EntryKind.REPLY), None)
    # After a summary, the task's rules could take up the room that it made.
    if not job.conversation.paths_checked and job.conversation.summary is None:
        yield from paths_in(job.agent.step_text or job.agent.prompt)
    for call in reply.calls if reply else ():
        arguments = json.loads(call.arguments)
        if call.name in _FILE_TOOLS and isinstance(arguments.get("path"), str):
            yield arguments["path"]
        elif call.name == "shell" and isinstance(arguments.get("command"), str):
            yield from paths_in(arguments["command"])


def paths_in(text: str) -> Iterator[str]:
    for after_cd, word in _WORD.findall(text[:_READ]):
        name = word.rstrip(".").removeprefix("@")
        if after_cd or _LIKE_A_PATH.fullmatch(name):
            yield name
