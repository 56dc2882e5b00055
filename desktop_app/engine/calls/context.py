"""What the engine lends to tools."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread, uninterrupted_thread
from desktop_app.domain.asks import Rights
from desktop_app.engine.commands import shells
from desktop_app.engine.job import Job
from desktop_app.engine.worktrees import widening
from desktop_app.store.agents import launches, neighbours, queries, verifications
from desktop_app.store.db.database import then_closing
from desktop_app.store.db.errors import StoreError
from desktop_app.store.git import trees
from desktop_app.store.runs import plans
from desktop_app.store.steps.children import documents_of
from desktop_app.workspace import locations
from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.files.patches import without_files
from desktop_app.workspace.git.plumbing.location import ignored_paths
from desktop_app.workspace.process.commands import CommandResult
from desktop_app.workspace.project.rules import RuleReader
from desktop_app.workspace.sandbox.observer import Observer
from desktop_app.workspace.sandbox.proxy.user_settings import read_user_settings

if TYPE_CHECKING:
    from desktop_app.workspace.web.fetching import Page

_Result = TypeVar("_Result")


class ToolContext:
    def __init__(self, job: Job) -> None:
        self._job = job
        self.agent_id = job.agent.id
        self.workspace = job.workspace
        self.project = Path(job.run.workspace)

    async def files(self) -> FileAccess:
        return await uninterrupted_thread(self._file_access())

    async def with_files(self, work: Callable[[FileAccess], _Result]) -> _Result:
        access = self._file_access()
        return await in_daemon_thread(lambda: work(access()))

    def _file_access(self) -> Callable[[], FileAccess]:
        job = self._job
        may_read = job.rights.may_read if job.rights.limits_reading else None
        # Before a run is approved, an orderer or a splitter reads the user's files, but only what a worktree holds.
        hides_ignored = (job.agent.is_orderer or job.agent.is_splitter) and job.tree_id is None

        def access() -> FileAccess:
            ignored = ignored_paths(self.workspace) if hides_ignored else ()
            return FileAccess(self.workspace, [*job.visibility().unreadable, *ignored], may_read)

        return access

    async def reach(self, path: str) -> None:
        await widening.to_paths(self._job, [path])

    async def missing(self) -> str:
        return await widening.note(self._job)

    async def note_written(self, file: Path) -> None:
        await uninterrupted_thread((self._job.worktree or locations.recording(self._job.run)).note_written, file)

    async def ignored_instructions(self, path: str) -> FileAccess | None:
        job = self._job
        if job.workspace == job.project:
            return None
        launch = launches.of_plan(job.run.id)
        plan = plans.get(launch.plan_id) if launch and launch.plan_id else None

        def access() -> FileAccess | None:
            unreadable = job.visibility().unreadable
            reader = RuleReader(job.project, unreadable)
            is_meant = reader.is_ignored_instruction(path) or bool(
                plan and plan.source and reader.is_ignored_document(path, plan.source, documents_of(plan, job.project))
            )
            return FileAccess(job.project, unreadable) if is_meant else None

        return await in_daemon_thread(access)

    async def run_command(self, command: str, timeout: float, rights: Rights | None) -> CommandResult:
        result = await shells.run_for_agent(self._job, command, timeout, rights)
        note = await self.missing() if result.exit_code else ""  # it may have failed for want of those files
        return replace(result, output=f"{result.output.rstrip()}\n{note}") if note else result

    async def fetch_page(self, url: str) -> "Page":
        from desktop_app.workspace.web.fetching import fetch  # its HTTP client is slow to import

        agent = self._job.agent
        observer = Observer(agent, "command", await in_daemon_thread(read_user_settings))
        try:
            return await fetch(observer.gateway, url)
        except StoreError:
            raise
        except RetinueError as error:
            raise RetinueError(observer.note(can_ask="shell" in agent.tools) or str(error)) from None

    async def fetch_plans(self, ids: Sequence[str]) -> None:
        """Fetch plans from the Drive, for an agent that takes part in orchestration."""
        job = self._job
        if job.agent.parent_id is not None or queries.has_children(job.agent.id):
            await job.services.publisher.fetch(ids, job.settings.publish_timeout)

    async def read_diff(self, agent_id: str | None, path: str | None) -> str:
        job = self._job
        branch = job.branch
        if branch is None and not job.agent.judges:
            raise RetinueError("This folder is not a git repository, so there is no diff. Read the files.")
        git = locations.repository(branch) if branch else locations.recording(job.run).repository
        inside = Path(git.prefix, path).as_posix() if path and Path(path) != Path() else None
        diffs = [await uninterrupted_thread(git.diff, old, new, inside) for old, new in await self._spans(agent_id)]
        return await self.without_hidden("".join(diffs))

    async def without_hidden(self, diff: str) -> str:
        """Drop the files that this agent may not read from a diff."""
        files = await self.files()
        prefix = self._job.branch.repository["prefix"] if self._job.branch else ""
        top = (files.root, *files.root.parents)[len(Path(prefix).parts)]
        return without_files(diff, lambda name: files.hides(top / name))

    async def _spans(self, agent_id: str | None) -> list[tuple[str, str]]:
        job = self._job
        branch = job.branch
        if job.agent.judges and (branch is None or agent_id in (None, job.agent.judges)):
            judged = verifications.of_verifier(job.agent)
            return [(judged.base, judged.commit)] if judged.base and judged.commit else []
        assert branch is not None and job.tree_id is not None
        if job.agent.writes:
            job.agent = await job.services.worktrees.save(branch, job.agent.id, job.tree_id, job.copied)
        if agent_id is None:
            return [(branch.start, trees.get(job.tree_id).commit or branch.start)]
        agent = neighbours.find(job.run.id, agent_id)
        if agent is None:
            raise RetinueError(f"No agent in this run has the ID {agent_id}.")
        return await uninterrupted_thread(then_closing, locations.spans, branch, agent)
