"""Tools that write and read plans."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

from desktop_app.common.errors import RetinueError
from desktop_app.plans import PlanError, read_outline
from desktop_app.plans.limits import MAX_BYTES, MAX_MEGABYTES
from desktop_app.store.agents import queries
from desktop_app.store.runs import plans
from desktop_app.store.steps import guard
from desktop_app.tools.paging import page
from desktop_app.tools.tool import Context, Stored, Tool


class CreatePlan(BaseModel):
    title: str = Field(min_length=1, max_length=200)
    content: str = Field(min_length=1)


class ReadPlans(BaseModel):
    ids: list[str] = Field(min_length=1, max_length=100)
    offset: int | None = Field(None, ge=0)


class EditPlan(BaseModel):
    id: str
    old: str = Field(min_length=1)
    new: str


async def _create_plan(context: Context, call: CreatePlan) -> Stored:
    def create() -> str:
        plan_id = plans.create(
            " ".join(call.title.split()),
            _within_limit(call.content),
            _author(context),
            owner_id=context.agent_id,
            workspace=str(context.project),
        )
        return f"Created the plan with the ID {plan_id}."

    return Stored(create)


async def _read_plans(context: Context, call: ReadPlans) -> str:
    await _require(context, call.ids)
    versions = {plan_id: plans.version(plan_id) for plan_id in call.ids}
    documents = (
        f'Plan "{saved.title}" (ID {plan_id}, version {saved.number}):\n\n{saved.content}\n[End of the plan]'
        for plan_id, saved in versions.items()
    )
    return page("\n\n".join(documents), call.offset or 0)


async def _edit_plan(context: Context, call: EditPlan) -> Stored:
    await _require(context, [call.id])

    def edit() -> str:
        current = plans.version(call.id)
        matches = current.content.count(call.old)
        if matches != 1:
            raise RetinueError(f"`old` matches {matches} places in the plan, and must match exactly one.")
        content = _within_limit(current.content.replace(call.old, call.new))
        if _ticks_a_step(current.content, content):
            raise RetinueError("Retinue records which steps are done, from their results. Leave their marks alone.")
        guard.check_agents_edit(call.id, context.agent_id, content)
        return f"Saved as version {plans.save(call.id, current.title, content, _author(context))}."

    return Stored(edit)


async def _require(context: Context, plan_ids: Sequence[str]) -> None:
    def missing() -> list[str]:
        return [plan_id for plan_id in dict.fromkeys(plan_ids) if not plans.is_at_hand(plan_id, context.agent_id)]

    trouble = ""
    if missing():
        try:
            await context.fetch_plans(missing())
        except RetinueError as error:
            trouble = f"\n{error}"
    if missing():
        raise RetinueError(f"Document(s) not found: {', '.join(missing())}{trouble}")


def _ticks_a_step(before: str, after: str) -> bool:
    def done(text: str) -> set[str]:
        return {step.id for step in read_outline(text).steps if step.done}

    try:
        return len(done(after)) > len(done(before))
    except PlanError:  # a plan that cannot be run has no progress to fake
        return False


def _within_limit(content: str) -> str:
    if len(content.encode(errors="replace")) > MAX_BYTES:
        raise RetinueError(f"A plan cannot be larger than {MAX_MEGABYTES} MB.")
    return content


def _author(context: Context) -> str:
    agent = queries.agent(context.agent_id)
    return f"{agent.role}: {agent.name}" if agent else context.agent_id


TOOLS: tuple[Tool[Any], ...] = (
    Tool("create_plan", "Save a new plan in Markdown, and get its ID.", CreatePlan, _create_plan, repeatable=True),
    Tool("read_plans", "Read plans by the IDs that you were given.", ReadPlans, _read_plans, repeatable=True),
    Tool("edit_plan", "Replace text that occurs once in a plan.", EditPlan, _edit_plan, repeatable=True),
)
