"""Holds the manual to the product: its links lead somewhere, and it names what exists and nothing else."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt
from markdown_it.token import Token

from desktop_app.cli.commands import window
from desktop_app.cli.main import COMMANDS, retinue
from desktop_app.config.settings import FIELDS, flag_name
from desktop_app.tools.registry import TOOLS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def tokens(page: Path) -> Iterator[Token]:
    for token in MarkdownIt().enable("table").parse(page.read_text()):
        yield token
        yield from token.children or ()


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code(page: Path) -> list[str]:
    return [token.content for token in tokens(page) if token.type == "code_inline"]


def commands() -> Iterator[tuple[str, click.Command]]:
    for name in COMMANDS:
        command = retinue.get_command(click.Context(retinue), name)
        assert command
        yield name, command
        if isinstance(command, click.Group):
            yield from ((f"{name} {word}", inner) for word, inner in command.commands.items())


def flags(command: click.Command) -> set[str]:
    options = [each for each in command.params if isinstance(each, click.Option) and not each.hidden]
    return {flag for option in options for flag in option.opts if flag.startswith("--")}


def test_every_link_leads_somewhere() -> None:
    broken = []
    for page in PAGES:
        for token in tokens(page):
            link = str(token.attrs.get("href") or token.attrs.get("src") or "")
            if not link or "://" in link:
                continue
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_reference_has_every_command_flag_and_setting() -> None:
    spans = code(ROOT / "docs/command-line.md")
    words = set(re.findall(r"[\w-]+", " ".join(spans)))
    settings = {flag_name(key) for key in FIELDS}
    for name, command in [("retinue", window.command), *commands()]:
        assert any(f"{span} ".startswith(f"{name} ") for span in spans), name
        assert flags(command) - settings - words == set(), name
    assert set(FIELDS) - set(spans) == set()


def test_every_tool_is_named() -> None:
    assert set(TOOLS) - set(code(ROOT / "docs/agents.md")) == set()


def test_every_example_uses_real_commands_and_flags() -> None:
    known = dict(commands())
    blocks = [token.content for page in PAGES for token in tokens(page) if token.info == "sh"]
    examples = re.findall(r"^(?:uv run |RETINUE_\w+=\S+ )?retinue +(\w.*)", "\n".join(blocks), re.MULTILINE)
    assert examples
    for example in examples:
        name, *words = shlex.split(example.partition(" -- ")[0], comments=True)
        command = known[f"{name} {words[0]}" if isinstance(known[name], click.Group) else name]
        assert {word for word in words if word.startswith("--")} <= flags(command), example


@pytest.mark.parametrize("name", ["architecture.md", "guarantees.md", "verification.md"])
def test_every_source_path_exists(name: str) -> None:
    paths = [span for span in code(ROOT / "docs" / name) if re.fullmatch(r"(\w+/)+(\w+\.py)?", span)]
    assert [path for path in paths if not (ROOT / path).exists() and not (ROOT / "desktop_app" / path).exists()] == []
