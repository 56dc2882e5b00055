"""Importing plans, editing and publishing them, and writing them out."""

import contextlib
import getpass
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from desktop_app.client.plans import steps
from desktop_app.client.queries.status import overview
from desktop_app.client.session import Session
from desktop_app.client.views import DrivePlanView, VersionView
from desktop_app.common.errors import RetinueError
from desktop_app.common.files import write_atomically
from desktop_app.common.threads import in_daemon_thread
from desktop_app.drive import matching
from desktop_app.drive.protocol import Drive, within
from desktop_app.plans import Outline, PlanError, read_outline, read_title, tick_steps
from desktop_app.plans.files import plain_text
from desktop_app.plans.folders.joined import is_joined
from desktop_app.plans.folders.opening import TASK_FILES, plan_path, read_plan
from desktop_app.plans.limits import MAX_BYTES, MAX_MEGABYTES
from desktop_app.plans.ticks import tick_files
from desktop_app.store.db.database import snapshot, then_closing, transaction
from desktop_app.store.runs import plans
from desktop_app.store.steps import edits
from desktop_app.store.steps.companions import companions

_DOCUMENT_SUFFIXES = (".md", ".txt", ".yaml", ".yml", ".json", ".graphql", ".proto")


class PlanText(NamedTuple):
    """A plan as it was read from a file or pasted, whether or not it is stored."""

    title: str
    text: str
    source: Path | None = None

    @property
    def file_name(self) -> str:
        return self.source.name if self.source else ""

    @property
    def is_task_list(self) -> bool:
        """Whether it holds the steps of its folder, whatever the documents beside it look like."""
        return self.file_name.lower() in TASK_FILES or is_joined(self.text)


def import_files(files: Sequence[Path], workspace: Path) -> list[str]:
    """Store these files or spec folders as plans, all or none."""
    return store(read(files, workspace), workspace)


def read(source: Sequence[Path] | str, workspace: Path) -> list[PlanText]:
    """Read and check files, spec folders or a pasted text. Nothing is stored."""
    if isinstance(source, str):
        pasted = _checked(source)
        return [PlanText(read_title(pasted), pasted)]
    files = [path for given in source for path in _plan_files(given, workspace.resolve())]
    texts = {path.resolve(): read_plan(path) for path in files}
    return [PlanText(read_title(text, path.name), text, path) for path, text in texts.items()]


def _plan_files(path: Path, workspace: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    plan = plan_path(path)
    if path.resolve().is_relative_to(workspace):  # where agents read its other documents as files
        return [plan]
    return [plan, *(file for file in companions(plan, workspace) if file.suffix in _DOCUMENT_SUFFIXES)]


@transaction
def store(texts: Sequence[PlanText], workspace: Path) -> list[str]:
    """Store plans in a workspace, and return their IDs. A file that is known there gains a version."""
    folder = str(workspace.resolve())
    plan_ids = []
    for title, text, path in texts:
        source = str(path) if path else None
        known = plans.from_file(folder, source) if source else None
        if known:
            _save(known.id, title, text)
            plan_ids.append(known.id)
        else:
            plan_ids.append(plans.create(title, text, person(), workspace=folder, source=source))
    return plan_ids


def stored_text(plan_id: str) -> PlanText:
    stored = plans.get(plan_id)
    return PlanText(stored.title, text(plan_id), Path(stored.source) if stored.source else None)


def text(plan_id: str, version: int | None = None) -> str:
    return plans.version(plan_id, version).content


@snapshot
def history(plan_id: str) -> list[VersionView]:
    """List a plan's versions, newest first."""
    current = plans.get(plan_id).version
    versions = reversed(plans.versions(plan_id))
    return [VersionView(saved.number, saved.author, saved.saved_at, saved.number == current) for saved in versions]


def save(plan_id: str, new_text: str, *, over: int | None = None, author: str | None = None) -> int:
    """Store the text as a new version if it differs. Return the current version's number.

    With `over`, it is refused unless that version is still the current one.
    """
    new_text = _checked(new_text)
    old = plans.version(plan_id)
    retitled = read_title(new_text) != read_title(old.content)
    parse_ahead(plan_id, new_text)
    return _save(plan_id, read_title(new_text) if retitled else old.title, new_text, over, author)


def restore(plan_id: str, version: int) -> int:
    """Add an old version's text as a new version. Return the current version's number."""
    old = plans.version(plan_id, version)
    parse_ahead(plan_id, old.content)
    return _save(plan_id, old.title, old.content)


@transaction
def _save(plan_id: str, title: str, content: str, over: int | None = None, author: str | None = None) -> int:
    """Store a person's version, and have the plan's run follow it."""
    if over not in (None, plans.get(plan_id).version):
        raise RetinueError("The plan has changed meanwhile, so nothing was saved. Look at it again.")
    version = plans.save(plan_id, title, content, author or person())
    edits.follow(plan_id)
    return version


def parse_ahead(plan_id: str, content: str) -> None:
    """Fill the parser's cache for a run that will follow this text, so that parsing holds no lock."""
    launch = edits.steered_launch(plan_id)
    if launch is not None:
        with contextlib.suppress(PlanError):
            steps.outline(plan_id, version=launch.plan_version)
            for parallel in (False, True):
                steps.parse(content, stored_text(plan_id).file_name, parallel)


def publish(session: Session, plan_id: str) -> None:
    """Ask the engine to send a plan now. This also retries one that failed."""
    plans.request_publication(plan_id, overview(session).drive or drive_address(session))


def export(plan_id: str, path: Path) -> int:
    """Write the plan with its completed steps ticked; in the file or folder that it came from, only ticks change.

    Returns how many steps it ticked.
    """
    if str(path.resolve()) == plans.get(plan_id).source and path.exists():
        newly = _unticked(plan_id, read_outline(read_plan(path), name=path.name))
        files = tick_files(path, newly)
    else:
        newly = _unticked(plan_id, steps.outline(plan_id))
        files = {path: tick_steps(text(plan_id).encode(), newly)}
    for file, data in files.items():
        _write(file, data)
    return len(newly)


def unticked_in_file(plan_id: str) -> int:
    """Count the completed steps that an export would tick in the plan's own file. One that is unreadable has none."""
    source = plans.get(plan_id).source
    if source is None:
        return 0
    try:
        return len(_unticked(plan_id, read_outline(read_plan(Path(source)), name=Path(source).name)))
    except PlanError:
        return 0


def _unticked(plan_id: str, found: Outline) -> set[str]:
    return steps.completed(plan_id, found.steps) - {step.id for step in found.steps if step.done}


def save_as(plan_id: str, path: Path) -> None:
    """Write the plan's text. A plan that had no file is from then on known by this one."""
    _write(path, text(plan_id).encode())
    _give_source(plan_id, str(path.resolve()))


@transaction
def _give_source(plan_id: str, source: str) -> None:
    stored = plans.get(plan_id)
    if stored.source is None and stored.workspace and not plans.from_file(stored.workspace, source):
        plans.change(plan_id, source=source)


async def browse_drive(session: Session) -> list[DrivePlanView]:
    async with within(session.settings.publish_timeout, _drive(session)) as drive:
        listed = await drive.browse()
    return [DrivePlanView(plan.plan_id, plan.title, plan.versions, plan.author, plan.saved_at) for plan in listed]


async def fetch(session: Session, plan_id: str) -> None:
    """Copy a plan from the Drive, to be read, edited and run like any other."""
    async with within(session.settings.publish_timeout, _drive(session)) as drive:
        (found,) = await matching.match(drive, [plan_id])
    if not found.save_ids:
        raise RetinueError(f"The Drive has no plan with the ID {plan_id}.")
    await in_daemon_thread(then_closing, found.store)


def drive_address(session: Session) -> str:
    """Return the Drive's address. Raise if the setting is malformed."""
    return _drive(session).address


def _drive(session: Session) -> Drive:
    from desktop_app.drive.sql import open_drive

    return open_drive(session.settings.drive_url, session.settings.publish_timeout)


def _checked(typed: str) -> str:
    if not typed.strip():
        raise PlanError("The plan is empty.")
    if len(typed.encode(errors="replace")) > MAX_BYTES:
        raise PlanError(f"The text is larger than {MAX_MEGABYTES} MB, the limit for a plan.")
    return plain_text(typed)


def _write(path: Path, data: bytes) -> None:
    try:
        write_atomically(path.resolve(), data)
    except OSError as error:
        raise RetinueError(f"Cannot write {path}: {error.strerror}.") from error


def person() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "a person"
