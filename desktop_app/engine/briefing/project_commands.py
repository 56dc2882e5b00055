"""Tells an agent how the project is set up and checked."""

from desktop_app.common import markdown
from desktop_app.engine.job import Job
from desktop_app.workspace.project.environments import program_folders

_SETUP_AGAIN = (
    " It runs again for the check and for others if you change a manifest or lockfile. Keep a lockfile that it made."
)


def project_commands(job: Job, *, on_path: bool = True) -> str:
    """Describe `setup` and `check`, in the same words for every agent of a role in a run.

    `on_path` is false for an outside program, whose own shell may have another PATH.
    """
    settings = job.settings
    if not job.agent.writes and "shell" not in job.agent.tools:
        return ""
    parts = []
    if settings.setup:
        where = ", and what it installs in the project is first on your PATH" if on_path else _where_it_installs(job)
        again = _SETUP_AGAIN if job.agent.writes else ""
        parts.append(f"The project's setup has been run{where}.{again}\n{markdown.block(settings.setup)}")
    if settings.check:
        if settings.check_at == "end":
            when = "It runs once, when all the work is in, so it may fail for work that is still to come"
        elif job.agent.judges:
            when = "Retinue runs it itself after your verdict"
        else:
            when = "Your work is accepted only if it passes, so run it before you finish"
        parts.append(f"This is the project's check. {when}:\n{markdown.block(settings.check)}")
    return "\n\n".join(parts)


def _where_it_installs(job: Job) -> str:
    folders = ":".join(map(str, program_folders(job.workspace, job.settings.setup)))
    return f". Its programs are in {markdown.code(folders)}: see that this is first on your PATH" if folders else ""
