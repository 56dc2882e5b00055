"""Reads a stored plan's steps, and writes the name and the prompt that each one's agent gets."""

import functools
from collections.abc import Sequence
from pathlib import Path

from desktop_app.instructions import roles
from desktop_app.plans import Outline, Step, read_outline
from desktop_app.store.db.tables import Plan
from desktop_app.store.runs import plans
from desktop_app.store.steps.companions import companions

_NAME_LENGTH = 80
_INTRODUCTION_LENGTH = 4000


def outline(plan_id: str, *, parallel: bool = False, version: int | None = None) -> Outline:
    source = plans.get(plan_id).source
    return parse(plans.version(plan_id, version).content, Path(source).name if source else "", parallel)


@functools.lru_cache(maxsize=8)
def parse(text: str, name: str, parallel: bool) -> Outline:
    """Parse a plan's text. Recent results are cached, so a transaction can use what was parsed before it began."""
    return read_outline(text, name=name, parallel=parallel)


def names_of(steps: Sequence[Step]) -> dict[str, str]:
    names: dict[str, str] = {}
    taken: set[str] = set()
    for step in steps:
        words = step.title.replace("`", "")
        title = words if len(words) <= _NAME_LENGTH else words[: _NAME_LENGTH - 1].rstrip() + "…"
        name = f"{step.id} {title}".strip()
        while name in taken:
            name += "′"
        names[step.id] = name
        taken.add(name)
    return names


def prompt(step: Step, plan_id: str, title: str, references: str) -> str:
    introduction = step.introduction.strip()
    if len(introduction) > _INTRODUCTION_LENGTH:
        introduction = introduction[:_INTRODUCTION_LENGTH] + "… (the plan has the rest)"
    parts = [f"Its section: {step.section}" if step.section not in ("", title) else "", introduction, references]
    context = "".join(f"{part}\n\n" for part in parts if part)
    return roles.prompt("step", id=step.id, text=step.text.strip(), context=context, plan_id=plan_id)


def documents_of(plan: Plan, workspace: Path | None) -> list[str]:
    """List the paths of a plan's companion documents, if it is a file in the workspace."""
    if not (plan.source and workspace and Path(plan.source).is_relative_to(workspace)):
        return []
    return [path.relative_to(workspace).as_posix() for path in companions(Path(plan.source), workspace)]


def references_of(plan: Plan, workspace: Path | None) -> str:
    lines = []
    if files := documents_of(plan, workspace):
        lines.append(f"Documents that go with the plan: {', '.join(files)}")
    for other in plans.owned_by(plan.owner_id) if plan.owner_id else ():
        if other.id != plan.id:
            lines.append(f'A related plan, "{other.title}", has the ID {other.id}.')
    return "\n".join(lines)
