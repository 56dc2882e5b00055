"""Tools that launch subagents, wait for and message other agents, and read what they did."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from desktop_app.common.errors import RetinueError
from desktop_app.domain.agents import Child
from desktop_app.store.agents import forks, neighbours, queries, relatives
from desktop_app.tools import step_index
from desktop_app.tools.paging import page
from desktop_app.tools.tool import Context, LaunchRequest, Stored, Tool, WaitRequest

_NAME_WORDS = 6
_NAME_LENGTH = 100
_MOST_AWAITED = 1000
_MESSAGE_LENGTH = 8000


class Subagent(BaseModel):
    name: str = Field(max_length=_NAME_LENGTH)
    prompt: str
    role: str | None = Field(None, description="worker (default), explorer, reviewer or planner")
    model: str | None = Field(None, description="Only if the person named one")
    after: list[str] | None = Field(None, description="Siblings that must complete first; it gets their results")


class RunAgents(BaseModel):
    agents: list[Subagent]
    base_prompt: str | None = Field(None, description="Goes before each prompt")
    plan_id: str | None = Field(None, description="Selects saved launch settings; not shown to the agents")
    wait: Literal["all", "fail_fast", "none"] | None = Field(
        None, description="With none, you work on and get a notice as each settles"
    )


class Delegate(BaseModel):
    role: str
    prompt: str


class WaitFor(BaseModel):
    agents: list[str] = Field(min_length=1, max_length=_MOST_AWAITED, description="Step IDs or names")


class MessageAgent(BaseModel):
    agent: str = Field(description="A step ID, a name, or parent")
    text: str = Field(pattern=r"\S", max_length=_MESSAGE_LENGTH)


class ReadResult(BaseModel):
    agent_id: str
    offset: int | None = Field(None, ge=0)


class ReadDiff(BaseModel):
    agent_id: str | None = None
    path: str | None = None


async def _read_diff(context: Context, call: ReadDiff) -> str:
    return await context.read_diff(call.agent_id or None, call.path or None) or "There are no changes."


async def _run_agents(context: Context, call: RunAgents) -> LaunchRequest:
    children = tuple(
        Child(
            name=agent.name.strip(),
            prompt=f"{call.base_prompt}\n\n{agent.prompt}" if call.base_prompt else agent.prompt,
            role=agent.role or "",
            model=agent.model or None,
            after=tuple(name.strip() for name in agent.after or ()),
        )
        for agent in call.agents
    )
    return LaunchRequest(children, call.plan_id or None, call.wait == "fail_fast", call.wait == "none")


async def _delegate(context: Context, call: Delegate) -> LaunchRequest:
    name = " ".join(call.prompt.split()[:_NAME_WORDS])[:_NAME_LENGTH]
    return LaunchRequest((Child(name or call.role, call.prompt, call.role),))


async def _wait_for(context: Context, call: WaitFor) -> WaitRequest:
    return WaitRequest(tuple(agent.id for agent in relatives.named(queries.get(context.agent_id), call.agents)))


async def _message_agent(context: Context, call: MessageAgent) -> Stored:
    return Stored(lambda: relatives.send(context.agent_id, call.agent, call.text))


async def _read_result(context: Context, call: ReadResult) -> str:
    if result := forks.result_of(context.agent_id, call.agent_id):
        return page(result.detail.get("whole", result.text), call.offset or 0)
    reader = queries.agent(context.agent_id)
    if reader is not None and call.agent_id == step_index.INDEX_ID:
        return page(step_index.whole(reader.run_id), call.offset or 0)
    agent = neighbours.find(reader.run_id, call.agent_id) if reader else None
    if agent is None:
        raise RetinueError(f"No agent in this run, and no call of yours, has the ID {call.agent_id}.")
    if agent.result is None and agent.error is None:
        raise RetinueError(f"{agent.name} is {agent.status}, and has no result yet.")
    return page(agent.result or f"{agent.status}: {agent.error}", call.offset or 0)


TOOLS: tuple[Tool[Any], ...] = (
    Tool(
        "run_agents",
        "Run subagents side by side and wait for their results. Each sees only its prompt.",
        RunAgents,
        _run_agents,
        repeatable=True,  # a launch is found again by its call
    ),
    Tool("delegate_subagent", "Run one subagent and wait for its result.", Delegate, _delegate, repeatable=True),
    Tool(
        "wait_for",
        "Wait until siblings or children whose work you need have ended. You get their results and their changes, "
        "and then any later calls run.",
        WaitFor,
        _wait_for,
        repeatable=True,
    ),
    Tool(
        "message_agent",
        "Tell a child, a sibling or your parent something that it needs while it works. You get no reply.",
        MessageAgent,
        _message_agent,
        repeatable=True,
    ),
    Tool("read_diff", "The changes made so far, or one agent's.", ReadDiff, _read_diff, repeatable=True),
    Tool("read_result", "Read on in a result that was cut short.", ReadResult, _read_result, repeatable=True),
)
