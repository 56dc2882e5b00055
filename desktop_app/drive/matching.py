"""Matches local plans with the Drive by their IDs, whatever the local markers say."""

from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.domain.plans import Save
from desktop_app.drive.protocol import Drive
from desktop_app.store.db.database import transaction
from desktop_app.store.runs import plans
from desktop_app.store.steps import edits


@dataclass(frozen=True, slots=True)
class Match:
    plan_id: str
    drive: str
    save_ids: set[str]  # all that the Drive has of this plan
    arrived: list[Save]  # those that were not here

    def store(self) -> None:
        if not plans.agrees(self.plan_id, self.drive, self.save_ids):
            self._take_in()

    def update(self) -> None:
        """Store it, unless the plan has been deleted here since the Drive was asked."""
        if not plans.agrees(self.plan_id, self.drive, self.save_ids):
            self._take_in(may_create=False)

    @transaction
    def _take_in(self, *, may_create: bool = True) -> None:
        """Store what the Drive has, and have the plan's run follow a newer text."""
        before = plans.find(self.plan_id)
        if before is None and not may_create:
            return
        plans.match(self.plan_id, self.drive, self.save_ids, self.arrived)
        if before is not None and before.version != plans.get(self.plan_id).version:
            edits.follow(self.plan_id)


async def match(drive: Drive, plan_ids: Sequence[str]) -> list[Match]:
    found = await drive.save_ids(plan_ids)
    known = {version.id for plan_id in found for version in plans.versions(plan_id)}
    missing = [save_id for save_ids in found.values() for save_id in save_ids - known]
    arrived = await drive.read(missing) if missing else []
    return [
        Match(plan_id, drive.address, found.get(plan_id, set()), [save for save in arrived if save.plan_id == plan_id])
        for plan_id in plan_ids
    ]
