"""Deleting runs and plans, with all that they have on disk. These calls run git."""

import contextlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_app.client.queries import reading
from desktop_app.client.storage import branch_work, leftovers
from desktop_app.client.storage.branch_work import Work
from desktop_app.common.errors import RetinueError
from desktop_app.config.fields import SQLITE
from desktop_app.store.agents import launches, queries
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Run
from desktop_app.store.git import branches
from desktop_app.store.runs import forked_runs, inventory, plans, runs
from desktop_app.workspace import locations
from desktop_app.workspace.git import GitError
from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.plumbing.program import explaining

_MOST_NAMED = 5
_OUTCOMES = {
    Work.UNAPPLIED: "There are changes that you have not applied on {}.",
    Work.APPLIED: "Your files have all the changes on {}, so that goes too, unless you committed on it.",
    Work.SHARED: "Another run has {} too, so that stays. What never reached it, such as a failed step's work, goes.",
    Work.CHECKED_OUT: "You have {} checked out, so that stays.",
    Work.UNREADABLE: "The repository of {} cannot be read, so that and its worktrees are left as they are.",
}


@dataclass(frozen=True, slots=True)
class Stakes:
    """What deleting some runs and plans would remove, and what it would leave."""

    runs: dict[str, str]  # names by ID, newest first, with the runs of the plans
    plans: dict[str, str]
    with_plans: int  # how many of the runs were not named, and go with a plan
    work: dict[Work, list[str]]  # the names of their branches
    rescued: list[Path]  # folders of files that no commit could hold, which go too
    leaves_forks: bool
    reopens_steps: bool  # of a plan that stays
    drives: list[str]  # that are shared, and keep one of the plans

    @property
    def has_unapplied_work(self) -> bool:
        return Work.UNAPPLIED in self.work

    @property
    def subject(self) -> str:
        """Name it all in a few words."""
        if len(self.plans) + len(self.runs) - self.with_plans == 1:
            name = " ".join(next(iter((self.plans or self.runs).values())).split())
            return f"{'the plan ' * bool(self.plans)}“{name if len(name) <= 60 else name[:59] + '…'}”"
        return " and ".join(filter(None, [_counted(len(self.runs), "run"), _counted(len(self.plans), "plan")]))

    def sentences(self) -> list[str]:
        said = []
        if self.with_plans:
            said.append(
                f"A plan takes the runs of its steps with it, so this deletes {_counted(self.with_plans, 'run')} too."
            )
        gone = ["transcripts and results"] * bool(self.runs) + ["every stored version of the text"] * bool(self.plans)
        said.append(f"This removes {', and '.join(gone)}, and cannot be undone.")
        if self.rescued:
            folders = listed(list(dict.fromkeys(str(path.parent) for path in self.rescued)))
            said.append(f"It also removes the files in {folders}, which no commit could hold.")
        said += [words.format(listed(self.work[work])) for work, words in _OUTCOMES.items() if work in self.work]
        if self.reopens_steps:
            said.append("The plan stays, but these steps no longer count as done.")
        if self.leaves_forks:
            said.append("Its forks stay, each with its own copy of the history.")
        if self.plans:
            said.append("Your plan files stay, as does what other conversations have quoted.")
        if self.drives:
            said.append(f"So does the published copy on {listed(self.drives)}, which others may read.")
        return said


def resolve(typed: Sequence[str]) -> tuple[list[str], list[str]]:
    """Find runs and plans, each from its ID or a start that no other has."""
    run_ids = []
    plan_ids = []
    known_plans = [plan.id for plan in plans.every_plan()]
    for given in typed:
        start = given.strip().lower()
        agents = queries.ids_starting_with(start) if start else []
        found = [plan_id for plan_id in known_plans if start and plan_id.startswith(start)]
        if len(agents) + len(found) != 1:
            several = f"Several runs, agents or plans have an ID that starts with {given}."
            raise RetinueError(several if agents or found else f"No run or plan has the ID {given}.")
        if agents and (run_id := reading.run_id_of(agents[0])) != agents[0]:
            raise RetinueError(f"{given} is one agent of the run {run_id}, and only a whole run can be deleted.")
        run_ids += agents
        plan_ids += found
    return run_ids, plan_ids


def stakes(run_ids: Collection[str] = (), plan_ids: Collection[str] = ()) -> Stakes:
    """Find out what deleting these would touch. Raise if one of them cannot be deleted now."""
    going = _deletable(run_ids, plan_ids)
    names = {run.id: reading.require(run.id).name for run in going}
    work = defaultdict(list)
    rescued: list[Path] = []
    for branch_id, sharing in _by_branch(going).items():
        branch = branches.get(branch_id)
        found = branch_work.work_on(branch, sharing)
        if not branch.discarded:
            work[found].append(branch.name)
        if found != Work.SHARED:
            rescued += sorted(locations.rescue_folder(branch_id).glob("*"))
    ran = [launch for run in going if (launch := launches.of_plan(run.id)) and queries.has_children(run.id)]
    stored = [plans.get(plan_id) for plan_id in dict.fromkeys(plan_ids)]
    own_drives = leftovers.own_drives()
    drives = {plan.drive for plan in stored if plan.drive and plan.on_drive}
    return Stakes(
        runs=names,
        plans={plan.id: plan.title for plan in stored},
        with_plans=len(names.keys() - set(run_ids)),
        work=dict(work),
        rescued=rescued,
        leaves_forks=any(fork.run_id not in names for fork in forked_runs.of_sources(names)),
        reopens_steps=any(launch.plan_id and launch.plan_id not in plan_ids for launch in ran),
        drives=sorted(drive for drive in drives if Path(drive.removeprefix(SQLITE)).resolve() not in own_drives),
    )


def delete(agreed: Stakes, *, discard: bool = False) -> list[str]:
    """Delete what `stakes` found, and return the names of the branches that stay.

    A branch goes only if the user's files have all its work, or with `discard`. A person's commits never go.
    """
    with explaining("delete"), leftovers.lock():
        going = _deletable(agreed.runs, agreed.plans)
        if len(going) > len(agreed.runs):
            raise RetinueError("Nothing was deleted, since the plan has been run again meanwhile.")
        staying = []
        for branch_id, sharing in _by_branch(going).items():
            branch = branches.get(branch_id)
            was_told = any(branch.name in agreed.work.get(work, ()) for work in (Work.UNAPPLIED, Work.SHARED))
            staying += branch_work.remove(branch, sharing, discard=discard and was_told)
        for run in going:
            if run.branch_id is None:
                with contextlib.suppress(GitError):  # a record that cannot be read is left as it is
                    locations.recording(run).forget()
        for folder in agreed.rescued:  # one that was filled only now has not been asked about, so it stays
            disk.delete(folder)
            with contextlib.suppress(OSError):
                folder.parent.rmdir()
        leftovers.note([agent.id for run in going for agent in queries.agents_of(run.id)], agreed.plans)
        _delete_rows(agreed.runs, agreed.plans)
        leftovers.erase()
    return staying


@transaction
def _delete_rows(run_ids: Collection[str], plan_ids: Collection[str]) -> None:
    for run in _deletable(run_ids, plan_ids):
        runs.delete(run.id)
    for plan_id in plan_ids:
        plans.delete(plan_id)


@snapshot
def _deletable(run_ids: Collection[str], plan_ids: Collection[str]) -> list[Run]:
    """List these runs and those of the plans' steps, newest first. Raise if any is still in use."""
    wanted = {*run_ids, *(run_id for plan_id in plan_ids for run_id in inventory.runs_of_plan(plan_id))}
    for run_id in wanted:
        name = reading.require(run_id).name
        if not runs.is_finished(run_id) and not runs.is_unstarted(run_id):
            raise RetinueError(f"“{name}” has not ended: stop it before you delete it.")
    for plan in map(plans.get, plan_ids):
        for run_id in inventory.runs_that_use(plan.id) - wanted:
            if not runs.is_finished(run_id):
                raise RetinueError(f"“{reading.require(run_id).name}” is using the plan “{plan.title}”: stop it first.")
    return sorted(map(runs.get, wanted), key=lambda run: -run.created_at)


def _by_branch(going: Sequence[Run]) -> dict[str, list[Run]]:
    found = defaultdict(list)
    for run in going:
        if run.branch_id:
            found[run.branch_id].append(run)
    return found


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}" if count else ""


def listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)
