"""Tools that turn to the person."""

from typing import Any

from pydantic import BaseModel, Field

from desktop_app.tools.tool import Context, Question, Surrender, Tool


class AskUser(BaseModel):
    question: str = Field(min_length=1)
    options: list[str] | None = Field(None, max_length=12)


class GiveUp(BaseModel):
    reason: str


async def _ask_user(context: Context, call: AskUser) -> Question:
    return Question(call.question, tuple(call.options or ()))


async def _give_up(context: Context, call: GiveUp) -> Surrender:
    return Surrender(call.reason.strip() or "It gave up, and gave no reason.")


TOOLS: tuple[Tool[Any], ...] = (
    Tool("ask_user", "Ask the person, and wait for the answer.", AskUser, _ask_user, repeatable=True),
    Tool("give_up", "End your task as failed, when you cannot do it.", GiveUp, _give_up, repeatable=True),
)
