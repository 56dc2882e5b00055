"""Turns what a person typed and attached into what an agent is sent, and offers completions. Each of these blocks."""

import difflib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.client.input import attachments, commands, mentions, places
from desktop_app.client.input.places import Place
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.domain.messages import Image
from desktop_app.instructions import roles, slash_commands
from desktop_app.instructions.slash_commands import SlashCommand

_COMMAND = re.compile(r"/(\w[\w:.-]{0,100})(?:\s+(.*))?", re.DOTALL)
_LEAD = "The person ran this command. Carry out its instructions:"


@dataclass(frozen=True, slots=True)
class Composed:
    text: str
    images: tuple[Image, ...]
    warnings: tuple[str, ...]
    model: str | None = None  # that a command chooses for a new run


def compose(session: Session, place: Place, text: str, images: Sequence[Image] = ()) -> Composed:
    """Add to a text the instructions of the command that it starts with, and what its `@` paths name."""
    text = text.strip()
    warnings: list[str] = []
    texts = []
    model = None
    typed = _COMMAND.fullmatch(text)
    if typed and (command := _find_command(session, place, typed[1], warnings)):
        texts.append((f"/{command.name}", f"{_LEAD}\n\n{slash_commands.expand(command, typed[2] or '')}"))
        model = _model(session, place, command)
        if not_applied := [*command.not_applied, *["model"] * bool(command.model and not model)]:
            warnings.append(f"/{command.name} runs without its {', '.join(not_applied)}.")
    words = mentions.words_in("\n\n".join([text, *(instructions for _, instructions in texts)]))
    named = mentions.read(words, places.folders(session, place) if words else ())
    all_images = tuple(dict.fromkeys([*images, *named.images]))
    attachments.check_count(len(all_images))
    return Composed(attachments.with_texts(text, texts + named.texts), all_images, (*warnings, *named.warnings), model)


def send(
    session: Session, agent_id: str, text: str, plan_ids: Sequence[str] = (), images: Sequence[Image] = ()
) -> tuple[str, ...]:
    """Compose a message and send it. Return the warnings."""
    message = compose(session, Place.of_agent(agent_id), text, images)
    steering.send(session, agent_id, message.text, plan_ids, message.images)
    return message.warnings


def paths(session: Session, place: Place) -> list[str]:
    return mentions.paths(places.folders(session, place))


def offered_commands(session: Session, place: Place) -> list[SlashCommand]:
    return commands.offered(places.workspace_files(session, place))


def _find_command(session: Session, place: Place, typed: str, warnings: list[str]) -> SlashCommand | None:
    """Read a command from the person's own folder, so never one that an agent wrote in its worktree."""
    project = places.workspace_files(session, place)
    found = commands.files(project)
    name = commands.full_name(typed, found)
    if name is not None:
        return commands.read(name, found[name], project)
    if not os.path.lexists(f"/{typed}"):
        guess = "".join(f" Did you mean /{near}?" for near in difflib.get_close_matches(typed, found, 1))
        warnings.append(f"There is no command /{typed} in .claude/commands, so it was sent as text.{guess}")
    return None


def _model(session: Session, place: Place, command: SlashCommand) -> str | None:
    """Choose a new run's model. A file that came with the project may not send it to another provider."""
    usual = session.settings.model or ""
    if place.agent_id or not roles.is_claude_name(command.model) or not usual.startswith("anthropic:claude-"):
        return None
    return roles.Role(command.name, "", "", (), model=command.model).model_beside(usual) or usual
