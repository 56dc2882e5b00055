"""What a run's agents will be told of the project. These calls may run git, so a window makes them off its thread."""

from dataclasses import dataclass
from pathlib import Path

from desktop_app.client.session import Session
from desktop_app.instructions.rule_files import Inclusion
from desktop_app.store.agents import launches
from desktop_app.store.runs import plans
from desktop_app.store.steps.children import documents_of
from desktop_app.workspace.files.visibility import visibility_of
from desktop_app.workspace.project.instructions import Instructions, Source, project_instructions

_CHARACTERS_PER_TOKEN = 4
_NAMED = 3


@dataclass(frozen=True, slots=True)
class Item:
    path: str
    remark: str  # how it is given, or why it is not
    tokens: int | None = None  # in each request that holds it
    is_warning: bool = False


@dataclass(frozen=True, slots=True)
class BriefingView:
    summary: str = ""
    items: tuple[Item, ...] = ()


def instructions(session: Session, workspace: Path) -> Instructions:
    return project_instructions(workspace, visibility_of(session.settings, workspace).unreadable)


def describe(session: Session, workspace: Path, run_id: str | None = None) -> BriefingView:
    """List the project's instructions, and the documents that go with the run's plan."""
    workspace = workspace.resolve()
    found = instructions(session, workspace)
    launch = launches.of_plan(run_id) if run_id else None
    documents = documents_of(plans.get(launch.plan_id), workspace) if launch and launch.plan_id else []
    items = [*map(_item, found.sources), *(Item(path, "Named, to read as needed") for path in documents)]
    whole = [Path(source.path).name for source in found.sources if source.inclusion == Inclusion.ALWAYS]
    given = sum(source.inclusion not in (None, Inclusion.MANUAL) for source in found.sources) + len(documents)
    others = given - len(whole[:_NAMED])
    names = ", ".join(whole[:_NAMED]) + f" and {others} more" * bool(others)
    parts = [
        f"about {_tokens(len(found.text)):,} tokens" if found.text else "",
        names if whole else f"{given} to read as needed",
    ]
    return BriefingView(" · ".join(filter(None, parts)), tuple(items))


def _item(source: Source) -> Item:
    tokens = _tokens(source.size)
    match source.inclusion:
        case Inclusion.ALWAYS:
            return Item(source.path, source.note or "Whole", tokens, bool(source.note))
        case Inclusion.FOR_FILES:
            return Item(source.path, f"Once it works on {source.note}", tokens)
        case Inclusion.ON_DEMAND:
            return Item(source.path, "Described, to read as needed", tokens)
        case Inclusion.MANUAL:
            return Item(source.path, "Not given: it is for manual use")
        case None:
            return Item(source.path, f"Not given: {source.note}", is_warning=True)


def _tokens(characters: int) -> int:
    count = max(1, characters // _CHARACTERS_PER_TOKEN)
    return round(count, -1) if count > 100 else count
