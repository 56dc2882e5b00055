"""Plans, their versions, and how far each has got on its way to the Drive."""

import uuid
from collections.abc import Collection, Sequence
from typing import Any, TypedDict, Unpack

from desktop_app.common.errors import RetinueError
from desktop_app.domain.messages import clean_text
from desktop_app.domain.plans import Save
from desktop_app.domain.statuses import PlanState
from desktop_app.store import feed
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import Launch, Plan, PlanVersion, Proposal
from desktop_app.store.engines.node import here
from desktop_app.store.feed import Kind

_TICK = 0.001


class PlanFields(TypedDict, total=False):
    owner_id: str | None
    workspace: str | None
    source: str | None
    launch_settings: dict[str, Any]
    split: dict[str, Any] | None
    drive: str | None
    on_drive: bool
    error: str | None
    publishing_since: float | None
    publish_seconds: float


@transaction
def create(title: str, content: str, author: str, **plan: Unpack[PlanFields]) -> str:
    plan_id = str(uuid.uuid4())
    at = now()
    Plan.insert(id=plan_id, title=title, version=0, created_at=at, updated_at=at, node=here(), **plan).execute()
    _add(Save(str(uuid.uuid4()), plan_id, title, content, author, at), sent=False)
    return plan_id


@transaction
def save(plan_id: str, title: str, content: str, author: str) -> int:
    """Add a version, unless nothing changed. Return the current version's number."""
    head = version(plan_id)
    if (head.title, head.content) != (clean_text(title), clean_text(content)):
        # Later than the version that it builds on, even if that came from a machine whose clock runs ahead.
        saved_at = max(now(), head.saved_at + _TICK)
        _add(Save(str(uuid.uuid4()), plan_id, title, content, author, saved_at), sent=False)
        if get(plan_id).drive is not None:
            Plan.update(publishing_since=now()).where(Plan.id == plan_id, Plan.publishing_since.is_null()).execute()
    return get(plan_id).version


def _add(new: Save, *, sent: bool) -> None:
    earlier = versions(new.plan_id)
    number = len(earlier) + 1
    PlanVersion.insert(
        id=new.id,
        plan_id=new.plan_id,
        number=number,
        title=new.title,
        content=new.content,
        author=new.author,
        saved_at=new.saved_at,
        sent=sent,
    ).execute()
    latest = all(new.rank > (other.saved_at, other.id) for other in earlier)
    head = {"version": number, "title": new.title} if latest else {}
    sql.update(Plan, {"updated_at": now(), **head}, "id = ?", new.plan_id)
    feed.emit(Kind.PLAN, plan_id=new.plan_id)


@transaction
def change(plan_id: str, **changes: Unpack[PlanFields]) -> None:
    Plan.update(**changes).where(Plan.id == plan_id).execute()
    feed.emit(Kind.PLAN, plan_id=plan_id)


def find(plan_id: str) -> Plan | None:
    return sql.first(Plan, "id = ?", plan_id)


def get(plan_id: str) -> Plan:
    plan = find(plan_id)
    if plan is None:
        raise RetinueError("That plan has been deleted.")
    return plan


@transaction
def delete(plan_id: str) -> None:
    """Remove every row of a plan. The runs of its steps must have gone first."""
    for launch in sql.select(Launch, "publications LIKE ?", f"%{plan_id}%"):
        others = {key: noted for key, noted in launch.publications.items() if key != plan_id}
        sql.update(Launch, {"publications": others}, "id = ?", launch.id)
        feed.emit(Kind.LAUNCH, launch.run_id, launch.parent_id)
    sql.update(Launch, {"plan_id": None}, "plan_id = ?", plan_id)
    for of_plan in (PlanVersion, Proposal):
        of_plan.delete().where(of_plan.plan_id == plan_id).execute()
    Plan.delete().where(Plan.id == plan_id).execute()
    feed.emit(Kind.PLAN, plan_id=plan_id)


def drives() -> list[str]:
    """List the Drives that plans are shared to."""
    return [drive for (drive,) in sql.rows("SELECT DISTINCT drive FROM plan WHERE drive IS NOT NULL")]


@snapshot
def from_file(workspace: str, source: str) -> Plan | None:
    return Plan.get_or_none(Plan.node == here(), Plan.workspace == workspace, Plan.source == source)


@snapshot
def every_plan() -> list[Plan]:
    """List the plans, less the drafts of a cluster's other machines."""
    return list(Plan.select().where((Plan.node == here()) | Plan.drive.is_null(False)).order_by(Plan.created_at))


def is_at_hand(plan_id: str, reader_id: str) -> bool:
    """Tell whether an agent may read a plan without the Drive. Until it is there, a plan stays with its machine."""
    plan = find(plan_id)
    return plan is not None and (plan.node == here() or plan.on_drive or plan.owner_id == reader_id)


def owned_by(agent_id: str) -> list[Plan]:
    return sql.select(Plan, "owner_id = ? ORDER BY created_at", agent_id)


@snapshot
def version(plan_id: str, number: int | None = None) -> PlanVersion:
    """Read one version of a plan, by default the current one."""
    return PlanVersion.get(PlanVersion.plan_id == plan_id, PlanVersion.number == (number or get(plan_id).version))


@snapshot
def versions(plan_id: str) -> list[PlanVersion]:
    """List a plan's versions, oldest first and without their content."""
    columns = PlanVersion.id, PlanVersion.number, PlanVersion.author, PlanVersion.saved_at, PlanVersion.sent
    return list(PlanVersion.select(*columns).where(PlanVersion.plan_id == plan_id).order_by(PlanVersion.number))


def state(plan: Plan) -> PlanState:
    if plan.drive is None:
        return PlanState.DRAFT
    if plan.publishing_since is None:
        return PlanState.PUBLISHED
    return PlanState.FAILED if plan.error else PlanState.PUBLISHING


@transaction
def request_publication(plan_id: str, drive: str) -> None:
    """Ask for a plan to be sent at once. A plan that was shared to another Drive starts afresh on this one."""
    plan = get(plan_id)
    if plan.drive != drive:
        PlanVersion.update(sent=False).where(PlanVersion.plan_id == plan_id).execute()
        change(plan_id, drive=drive, on_drive=False, error=None, publishing_since=now())
    elif plan.error:
        change(plan_id, error=None, publishing_since=now())
    feed.emit(Kind.PUBLISH, plan_id=plan_id)


@snapshot
def being_published(drive: str) -> list[str]:
    return [plan.id for plan in Plan.select(Plan.id).where(Plan.drive == drive, Plan.publishing_since.is_null(False))]


@snapshot
def following(drive: str) -> list[str]:
    """List the plans that this machine keeps in step with the Drive."""
    return [plan.id for plan in Plan.select(Plan.id).where((Plan.node == here()) | (Plan.drive == drive))]


@snapshot
def agrees(plan_id: str, drive: str, on_drive: Collection[str]) -> bool:
    """Tell whether `match` has nothing to do, as for most plans at most changes of the Drive."""
    plan = find(plan_id)
    if plan is None or (plan.drive is None and not on_drive):
        return not on_drive
    local = versions(plan_id)
    published = plan.drive == drive and plan.on_drive and plan.publishing_since is None and plan.error is None
    return published and all(each.sent for each in local) and {each.id for each in local} == set(on_drive)


@snapshot
def unsent(plan_id: str) -> list[Save]:
    rows = PlanVersion.select().where(PlanVersion.plan_id == plan_id, ~PlanVersion.sent).order_by(PlanVersion.number)
    return [Save(row.id, plan_id, row.title, row.content, row.author, row.saved_at) for row in rows]


@transaction
def mark_sent(plan_id: str, save_ids: Sequence[str]) -> bool:
    """Record that these versions reached the Drive, and return whether it now has them all."""
    for save_id in save_ids:
        PlanVersion.update(sent=True).where(PlanVersion.id == save_id).execute()
    if find(plan_id) is None or not all(version.sent for version in versions(plan_id)):
        return False
    since = get(plan_id).publishing_since
    if since is not None:
        change(plan_id, on_drive=True, error=None, publishing_since=None, publish_seconds=now() - since)
    return True


@transaction
def match(plan_id: str, drive: str, on_drive: Collection[str], arrived: Sequence[Save]) -> None:
    """Make a plan's markers agree with the saves that the Drive has, and take in those that it lacked."""
    if find(plan_id) is None:
        Plan.insert(id=plan_id, title="", version=0, created_at=now(), updated_at=now(), node=here()).execute()
    known = {version.id for version in versions(plan_id)}
    for new in sorted(arrived, key=lambda save: save.rank):
        if new.id not in known:
            _add(new, sent=True)
    plan = get(plan_id)
    local = versions(plan_id)
    for version in local:
        if version.sent != (version.id in on_drive):
            PlanVersion.update(sent=not version.sent).where(PlanVersion.id == version.id).execute()
    # A plan that was shared elsewhere is not sent to this Drive unasked.
    shared_to = drive if on_drive or plan.drive == drive else None
    behind = shared_to is not None and any(version.id not in on_drive for version in local)
    markers: PlanFields = {
        "drive": shared_to,
        "on_drive": bool(on_drive),
        "error": plan.error if behind else None,
        "publishing_since": (plan.publishing_since or now()) if behind else None,
    }
    if any(getattr(plan, name) != value for name, value in markers.items()):
        change(plan_id, **markers)
