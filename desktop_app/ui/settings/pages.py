"""Which settings are on which page, and the words that explain them."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from desktop_app.config.settings import EFFORTS, Settings
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.settings.address_field import AddressField
from desktop_app.ui.settings.fields import ChoiceField, Field, MegabytesField, NumberField, SwitchField, TextField
from desktop_app.ui.settings.headers_field import HeadersField
from desktop_app.ui.settings.program_list import ProgramList

MODEL = "Model"
_LATER = "They hold for new runs, and for a run that you resume."
_AT_ONCE = "A change holds at once."
_PRICES = (
    "US dollars for a million tokens in and out, with commas between models. "
    "A hosted model with no known price counts at a high rate until it has one."
)
_HEADERS = "One on each line, as provider: name: value. ${NAME} stands for a variable. Save before you test."
_MEMORY = "With all its processes. One that takes more is ended. By default, half of this machine's."


@dataclass(frozen=True, slots=True)
class Page:
    name: str
    introduction: str
    fields: list[Field]


def pages(backend: Backend, settings: Settings, workspace: Path | None) -> list[Page]:
    number = partial(NumberField, settings)
    text = partial(TextField, settings)
    programs = partial(ProgramList, backend, settings, workspace)
    efforts = {"": "The model's own"} | {level: level.capitalize() for level in EFFORTS}
    model: list[Field] = [
        number("context_window", "Context window", "What the model can read, if Retinue does not know it.", "tokens"),
        ChoiceField(settings, "effort", "Reasoning effort", "A role or a step can have its own.", efforts),
        number("max_reply_tokens", "Length of a reply", "Some servers cut a reply short without it.", "tokens"),
        HeadersField(settings, "headers", "Request headers", _HEADERS),
    ]
    orders = {"written": "As written", "proposed": "Proposed by a model"}
    agents: list[Field] = [
        number("limit", "Agents at once", f"Over all runs. {_AT_ONCE} Running agents finish."),
        number("command_limit", "Commands at once", f"Shell commands, checks and setups. {_AT_ONCE}"),
        number("max_depth", "Depth", "Levels of subagents below a root.", "levels"),
        number("max_agents", "Agents in a run", "A plan's own steps do not count."),
        ChoiceField(settings, "order", "Order of a plan's steps", "A proposed one runs more of them at once.", orders),
    ]
    budgets: list[Field] = [
        number("max_cost", "Cost of a run", "A run that reaches it pauses until you raise it.", "USD"),
        text("prices", "Prices", _PRICES, "openai:my-model=2.50/10"),
        number("max_tokens", "Tokens in a run", "It pauses a run too. Cache reads do not count.", "tokens"),
        number("agent_timeout", "Time for an agent", "Running time in one turn, after which it fails.", "seconds"),
        number("idle_timeout", "Silence from the model", "After this long, the reply is asked for again.", "seconds"),
    ]
    moments = {"merge": "At each merge", "end": "At the end"}
    project: list[Field] = [
        text("check", "Check", "A shell command that the work must pass.", "make test"),
        ChoiceField(
            settings, "check_at", "When to check", "A plan that writes failing tests first needs the end.", moments
        ),
        text("setup", "Setup", "A shell command that makes a worktree usable.", "npm ci"),
        text("copy", "Copy", "Ignored paths to copy into each worktree, with commas between them.", "node_modules"),
    ]
    scopes = {"steps": "Each step", "end": "Only the whole run", "off": "Off"}
    verifying: list[Field] = [
        ChoiceField(settings, "verify", "What to verify", "Work that no verifier accepts is unverified.", scopes),
        text("verify_model", "Model for verifiers", "By default, the run's own.", "openai:my-model"),
        text("escalate_model", "Model for work sent back", "It takes over at the first send-back.", "openai:my-model"),
    ]
    sandbox: list[Field] = [
        SwitchField(settings, "sandbox", "Sandbox", "Commands run in it unasked. Without it, each needs approval."),
        text("readable", "Readable paths", "Commands may read these, besides the project and its tools.", "~/datasets"),
        text("unreadable", "Unreadable paths", "No agent may read these. A relative one is in the project.", ".env"),
        text("hosts", "Hosts", "Commands may reach these. A local one needs its port.", "example.com, localhost:5432"),
        MegabytesField(settings, "command_memory", "Memory for a command", _MEMORY, "MB"),
    ]
    forms = "sqlite:////path/to/file, or postgresql://user@host/database. " + _AT_ONCE
    drive: list[Field] = [
        AddressField(backend, settings, "drive", "Drive", forms),
        number("publish_timeout", "Wait for the Drive", "After this long, a launch goes on without it.", "seconds"),
    ]
    joining = "postgresql://user@host/database. It holds from the next start, and earlier runs stay where they are."
    cluster: list[Field] = [
        AddressField(backend, settings, "database", "database", joining),
        text("remote", "Git remote", "Workers exchange a run's code through it, uncommitted changes too.", "origin"),
    ]
    sharing = "Workers on other machines run your subagents. Whoever can write to the database can run commands there."
    others: list[Field] = [
        programs("mcp_servers", "MCP servers", "Agents can call their tools. Sign in to one that asks for it."),
        programs("acp_agents", "Outside agents", "Programs that take a step in place of a model, over ACP."),
        text("notify", "Notify", "A shell command that gets a JSON event when a run needs you, pauses or ends.", ""),
    ]
    for_all = "These hold for every project, in place of what a project's first launch proposes."
    return [
        Page(MODEL, "New runs use it, and so does a run that you resume.", model),
        Page("Agents", "How many work at once, and how far they may delegate.", agents),
        Page("Budgets", f"What a run may spend. {_LATER}", budgets),
        Page("Workspace", for_all, project),
        Page("Verification", f"A second agent judges each step's work before it is merged. {_LATER}", verifying),
        Page("Sandbox", f"What commands can reach. Lists have commas between their items. {_LATER}", sandbox),
        Page("Drive", "Where plans are published, for other machines to read.", drive),
        Page("Cluster", sharing, cluster),
        Page("Programs", "Other programs that agents work with. New runs use them.", others),
    ]
