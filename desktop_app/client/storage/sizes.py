"""What each run and plan takes in the data folder. This walks folders, so it can be slow."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

from desktop_app.client.plans import plan_views
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.client.views import PlanView, RunView
from desktop_app.common import paths
from desktop_app.store.agents import queries
from desktop_app.store.runs import inventory
from desktop_app.workspace import locations


@dataclass(frozen=True, slots=True)
class Sizes:
    """Sizes are in bytes, and the lists have the newest first."""

    runs: list[tuple[RunView, int]]
    plans: list[tuple[PlanView, int]]
    total: int  # of the data folder, with what belongs to no run


def measure(session: Session) -> Sizes:
    """Measure each run's text, worktrees and caches. A folder that runs share counts for the newest of them."""
    of_runs = inventory.text_of_runs()
    measured: dict[Path, int] = {}
    for run, _ in queries.runs_with_roots():
        folders = [locations.scratch(run.id), locations.outside_home(run.id)]
        if run.branch_id:
            folders += [locations.worktrees_folder(run.branch_id), locations.rescue_folder(run.branch_id)]
        else:
            folders.append(locations.recording(run).repository.git_dir)
        for folder in set(folders) - measured.keys():
            measured[folder] = _size_of(folder, {})
            of_runs[run.id] += measured[folder]
    of_plans = inventory.text_of_plans()
    return Sizes(
        runs=[(run, of_runs[run.id]) for run in reading.conversations(session)],
        plans=[(plan, of_plans[plan.id]) for plan in plan_views.every_plan()],
        total=_size_of(paths.data_folder(), measured),
    )


def in_words(size: int) -> str:
    for unit, bytes_in_one in (("GB", 10**9), ("MB", 10**6)):
        if size >= bytes_in_one:
            return f"{size / bytes_in_one:,.1f} {unit}"
    return f"{-(-size // 1000):,} kB"


def _size_of(top: Path, known: dict[Path, int]) -> int:
    """Add up a folder's files, without following links, and without walking the folders that are `known` again."""
    sizes = {str(folder): size for folder, size in known.items()}
    total = 0
    left = [str(top)]
    while left:
        with contextlib.suppress(OSError), os.scandir(left.pop()) as found:  # a run at work may remove any
            for each in found:
                if each.path in sizes:
                    total += sizes[each.path]
                elif each.is_dir(follow_symlinks=False):
                    left.append(each.path)
                else:
                    total += each.stat(follow_symlinks=False).st_size
    return total
