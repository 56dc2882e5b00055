"""The tool with which a model proposes the order of a plan's steps."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread
from desktop_app.plans import PlanError
from desktop_app.plans.ordering import answers
from desktop_app.plans.ordering.choice import Proposed
from desktop_app.store.runs import proposals
from desktop_app.tools.tool import Context, Stored, Tool

NAME = "propose_order"


def _as_text(value: object) -> object:
    """Take a whole number for an ID. A fraction is refused, since 1.10 would read as 1.1."""
    return str(value) if type(value) is int else value


StepId = Annotated[str, BeforeValidator(_as_text)]


class ProposedStep(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, json_schema_extra={"required": ["id", "after", "reason"]})

    id: StepId
    after: list[StepId] = Field(description="The steps whose work it needs")
    reason: str | None = Field(None, description="What it needs from them, in a few words")
    files: list[str] | None = Field(None, description="Paths that it will create or edit")
    continues: StepId | None = Field(None, description="An earlier step whose conversation it carries on")


class ProposeOrder(BaseModel):
    steps: list[ProposedStep]


async def _propose(context: Context, call: ProposeOrder) -> Stored:
    request = proposals.request_of(context.agent_id)
    answer = [
        Proposed(step.id, tuple(step.after), step.reason or "", tuple(step.files or ()), step.continues or None)
        for step in call.steps
    ]
    try:
        entries = await uninterrupted_thread(answers.checked, request.plan, request.steps, context.agent_id, answer)
    except PlanError as error:
        raise RetinueError(f"The proposal was not taken. {error} Call {NAME} again, with every step.") from None

    def store() -> str:
        proposals.save(request, entries)
        return "Your proposal was recorded."

    return Stored(store)


TOOLS: tuple[Tool[Any], ...] = (
    Tool(NAME, "Say what each step waits for, and which files it changes.", ProposeOrder, _propose, repeatable=True),
)
