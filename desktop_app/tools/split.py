"""The tool with which a model proposes a plan's text, split into steps."""

import dataclasses
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread
from desktop_app.instructions import split_request
from desktop_app.plans import PlanError
from desktop_app.plans.rewriting import splitting
from desktop_app.store.runs import plans, splits
from desktop_app.tools.tool import Context, Stored, Tool

NAME = "propose_split"


class Replacement(BaseModel):
    line: int
    last_line: int
    text: str = Field(description="What stands in place of these lines")


class ProposeSplit(BaseModel):
    replacements: list[Replacement] = Field(min_length=1)


async def _propose(context: Context, call: ProposeSplit) -> Stored:
    plan_id, split = _request(context)
    name = Path(plans.get(plan_id).source or "").name
    old_text = plans.version(plan_id, split.version).content
    replacements = [splitting.Replacement(each.line, each.last_line, each.text) for each in call.replacements]
    try:
        text, outline = await uninterrupted_thread(splitting.split, old_text, name, replacements, set(split.finished))
    except PlanError as error:
        raise RetinueError(f"The proposal was not taken. {error} Call {NAME} again, with every replacement.") from None

    def store() -> str:
        _request(context)
        splits.keep(plan_id, dataclasses.replace(split, text=text))
        return f"Your proposal was recorded, for a person to approve.\n\n{split_request.as_read(outline)}"

    return Stored(store)


def _request(context: Context) -> tuple[str, splits.Split]:
    asked = splits.asked_of(context.agent_id)
    if asked is None:
        raise RetinueError("This split is no longer wanted. A person can ask for another on the plan's page.")
    return asked


TOOLS: tuple[Tool[Any], ...] = (
    Tool(NAME, "Propose the plan's new text, by replacing ranges of lines.", ProposeSplit, _propose, repeatable=True),
)
