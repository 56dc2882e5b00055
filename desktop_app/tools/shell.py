"""The tool that runs a command."""

from typing import Any

from pydantic import BaseModel, Field

from desktop_app.domain.asks import Rights
from desktop_app.tools.tool import Approval, Context, Tool
from desktop_app.workspace.process.command_prefix import command_prefix

DEFAULT_TIMEOUT = 600


class Shell(BaseModel):
    command: str = Field(min_length=1)
    timeout: float | None = Field(DEFAULT_TIMEOUT, gt=0, description="Seconds")
    network: bool | None = Field(None, description="Wait for a person to allow what the sandbox refused")
    unsandboxed: bool | None = Field(None, description="Ask a person to run it outside the sandbox")

    @property
    def rights(self) -> Rights | None:
        return Rights.UNSANDBOXED if self.unsandboxed else Rights.NETWORK if self.network else None


async def _shell(context: Context, call: Shell) -> str:
    result = await context.run_command(call.command, call.timeout or DEFAULT_TIMEOUT, call.rights)
    ending = f"Exit code {result.exit_code}"
    if result.exit_code is None:
        ending = f"The command was ended: {result.ended_for}"
    output = result.output.removesuffix("\n")
    return f"{output}\n[{ending}.]" if output else f"[{ending}. No output.]"


def _approval(call: Shell) -> Approval:
    return Approval(call.command, call.rights, command_prefix(call.command))


TOOLS: tuple[Tool[Any], ...] = (
    Tool(
        "shell",
        "Run a bash command, with no input. Each starts in the workspace: `cd` and variables do not last. "
        "Background processes last until you finish.",
        Shell,
        _shell,
        repeatable=False,
        approval=_approval,
    ),
)
