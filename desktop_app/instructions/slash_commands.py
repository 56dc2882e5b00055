"""Parses a `/` command's file, as Claude Code's are written, and fills in its arguments."""

import re
from dataclasses import dataclass

from desktop_app.instructions.rule_files import scalar, split_front_matter

# Keys that would change how it runs. `allowed-tools` is not among them: it only spares approvals.
_NOT_APPLIED = ("disallowed-tools", "hooks", "context", "agent", "effort")
_WORD = re.compile(r"""(?<!\S)(?:"([^"]*)"|'([^']*)')(?!\S)|(\S+)""")
_PLACEHOLDER = re.compile(r"(?P<escape>\\?)\$(?:ARGUMENTS\[(?P<index>\d{1,3})\]|(?P<number>\d{1,3})\b|(?P<name>\w+))")
_COUNTS_FROM_ZERO = re.compile(r"(?<!\\)\$(?:0\b|ARGUMENTS\[)")
_SHELL = re.compile(r"^[ \t]*```![ \t]*\n(?P<block>(?s:.*?))^[ \t]*```|(?<![\w`])!`(?P<line>[^`\n]+)`", re.MULTILINE)
_SHELL_NOTE = "Each [output of: …] stands for a command that has not been run. Run those first, with your shell."


@dataclass(frozen=True, slots=True)
class SlashCommand:
    name: str  # without its slash; a folder's name comes before a colon
    body: str
    description: str = ""
    hint: str = ""  # of its arguments
    argument_names: tuple[str, ...] = ()
    model: str = ""  # empty if it takes the agent's
    not_applied: tuple[str, ...] = ()  # keys of its front matter
    is_offered: bool = True


def read_command(name: str, content: str) -> SlashCommand:
    fields, body = split_front_matter(content)
    body = body.strip()
    model = scalar(fields.get("model", "")).lower()
    return SlashCommand(
        name,
        body,
        description=scalar(fields.get("description", "")) or body.partition("\n")[0].lstrip("# "),
        hint=scalar(fields.get("argument-hint", "")),
        argument_names=tuple(re.findall(r"[^\W\d]\w*", fields.get("arguments", ""))),
        model="" if model == "inherit" else model,
        not_applied=tuple(key for key in _NOT_APPLIED if key in fields),
        is_offered=scalar(fields.get("user-invocable", "")).lower() not in ("false", "no"),
    )


def expand(command: SlashCommand, arguments: str) -> str:
    """Write a command's instructions for these arguments. Nothing is run: its shell commands are left to the agent.

    `$N` counts from 0. Older files count from 1, and are known by having no `$0`.
    """
    body, shell_commands = _SHELL.subn(_left_to_the_agent, command.body)
    words = ["".join(found) for found in _WORD.findall(arguments)]
    first = 0 if _COUNTS_FROM_ZERO.search(body) else 1
    named = dict.fromkeys(command.argument_names, "") | dict(zip(command.argument_names, words, strict=False))
    named["ARGUMENTS"] = arguments
    is_used = False

    def value(found: re.Match[str]) -> str:
        nonlocal is_used
        if found["name"] and found["name"] not in named:
            return found[0]
        if found["escape"]:
            return found[0][1:]
        place = int(found["index"]) if found["index"] else int(found["number"] or 0) - first
        if not found["name"] and not 0 <= place < len(words):
            return found[0]
        is_used = True
        return named[found["name"]] if found["name"] else words[place]

    text = _PLACEHOLDER.sub(value, body)
    rest = f"ARGUMENTS: {arguments}" if arguments and not is_used else ""
    return "\n\n".join(filter(None, [text, rest, _SHELL_NOTE if shell_commands else ""]))


def _left_to_the_agent(found: re.Match[str]) -> str:
    return f"[output of: `{found['line']}`]" if found["line"] else f"[output of:\n```\n{found['block']}```\n]"
