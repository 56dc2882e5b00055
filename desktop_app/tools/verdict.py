"""The tool with which a verifier ends its work."""

from typing import Any

from pydantic import BaseModel, Field

from desktop_app.common.errors import RetinueError
from desktop_app.store.agents import verifications
from desktop_app.tools.paging import shortened
from desktop_app.tools.tool import Context, Stored, Tool

_MOST_FINDINGS = 20
_FINDING_LENGTH = 1500


class Verdict(BaseModel):
    accept: bool
    findings: list[str] | None = Field(None, description="What is wrong, with file and line; empty to accept")


async def _verdict(context: Context, call: Verdict) -> Stored:
    findings = [shortened(text.strip(), _FINDING_LENGTH) for text in call.findings or () if text.strip()]
    if not call.accept and not findings:
        raise RetinueError("A rejection needs at least one finding, which says what is wrong and where.")

    def store() -> str:
        is_first = verifications.give_verdict(context.agent_id, call.accept, findings[:_MOST_FINDINGS])
        return "Your verdict was recorded." if is_first else "This judgement is closed, so nothing was changed."

    return Stored(store)


TOOLS: tuple[Tool[Any], ...] = (Tool("verdict", "Accept or reject the work.", Verdict, _verdict, repeatable=True),)
