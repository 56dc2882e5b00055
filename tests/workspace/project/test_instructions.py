import os
from pathlib import Path

import pytest

from desktop_app.instructions.rule_files import Inclusion, imports_of, read_rule
from desktop_app.store.steps.companions import companions
from desktop_app.workspace.project.environments import program_folders
from desktop_app.workspace.project.instructions import INSTRUCTIONS_LIMIT, instructions_for, project_instructions
from desktop_app.workspace.project.rules import RuleReader
from tests.support.repositories import Project, isolate_git, write_files

CURSOR, KIRO, CLAUDE = ".cursor/rules/a.mdc", ".kiro/steering/a.md", ".claude/rules/a.md"


def told(folder, files, unreadable=()):
    write_files(folder, files)
    return project_instructions(folder, unreadable)


def given(found):
    return [source.path for source in found.sources if source.inclusion == Inclusion.ALWAYS]


@pytest.mark.parametrize(
    ("path", "front", "inclusion", "globs"),
    [
        (CURSOR, "description:\nglobs: *.ts\nalwaysApply: true", "always", ""),
        (CURSOR, "globs: *.{ts,tsx}, src/**\nalwaysApply: false", "for files", "*.{ts,tsx} src/**"),
        (CURSOR, "description: When: testing\nglobs:\nalwaysApply: false", "on demand", ""),
        (CURSOR, "description:\nglobs: []", "manual", ""),
        (KIRO, "title: x", "always", ""),
        (KIRO, "inclusion: fileMatch\nfileMatchPattern: ['*.py', \"a/*\"]", "for files", "*.py a/*"),
        (KIRO, "inclusion: manual  # by name", "manual", ""),
        (KIRO, "inclusion: auto\ndescription: >-\n  Tabs", "on demand", ""),
        (CLAUDE, 'paths:\n  - "src/**/*.ts"\n\n  - lib/*', "for files", "src/**/*.ts lib/*"),
        (".claude/skills/a/SKILL.md", "name: a\ndisable-model-invocation: true", "manual", ""),
    ],
)
def test_front_matter_says_when_a_rule_applies(path, front, inclusion, globs):
    rule = read_rule(path, f"---\n{front}\n---\n<!-- a\nnote -->\nBody\n".replace("\n", "\r\n"))
    assert (rule.inclusion, rule.globs, rule.text) == (inclusion, tuple(globs.split()), "Body")


def test_code_and_addresses_import_nothing():
    text = "See @a.md, (@b/c.md#part) and #[[file:d.yaml]].\n`@span` me@example.org\n```\n@fenced\n```\n@my\\ e.md."
    assert imports_of(text) == ["a.md", "b/c.md", "d.yaml", "my e.md"]


def test_every_tools_file_is_given_once(tmp_path):
    assert project_instructions(tmp_path).text == project_instructions(tmp_path / "absent").text == ""
    found = told(
        tmp_path,
        {
            "AGENTS.md": b"\xef\xbb\xbfshared",
            "CLAUDE.md": Path("AGENTS.md"),
            ".claude/CLAUDE.md": "@../AGENTS.md",
            ".specify/memory/constitution.md": "# [PROJECT_NAME]\n### [PRINCIPLE_1_NAME]",
            KIRO: "steered",
            ".claude/skills/paint/SKILL.md": "---\ndescription: |\n  Paints\n  walls\n---\nthe body",
            ".agents/skills/paint/SKILL.md": Path("../../../.claude/skills/paint/SKILL.md"),
        },
    )
    assert given(found) == ["AGENTS.md", ".claude/CLAUDE.md", KIRO] and found.text.count("shared") == 1
    assert found.text.endswith("first:\n- paint (.agents/skills/paint/SKILL.md): Paints walls")


def test_imports_go_four_deep_from_their_own_folder(tmp_path):
    chain = {f"docs/{n}.md": f"@{n + 1}.md @../CLAUDE.md" for n in range(1, 6)}
    assert given(told(tmp_path, {"CLAUDE.md": "@docs/1.md @someone", **chain})) == ["CLAUDE.md", *list(chain)[:4]]


def test_nothing_that_agents_may_not_read_is_brought_in(tmp_path, workspace, monkeypatch):
    isolate_git(monkeypatch)
    Project.create(workspace, {".gitignore": ".env\nCLAUDE.local.md\n", "closed.md": "private 1"})
    (tmp_path / "outside").write_text("private 2")
    os.mkfifo(workspace / ".cursorrules")
    files = {
        ".env": "private 3",
        ".git/note": "private 4",
        "AGENTS.md": Path(".env"),
        KIRO: Path("../../../outside"),
        "CLAUDE.md": f"@.env @../outside @{tmp_path}/outside @closed.md @.git/note @~/mine.md",
        "CLAUDE.local.md": "personal",
    }
    found = told(workspace, files, [workspace / "closed.md"])
    assert "private" not in found.text and given(found) == ["CLAUDE.md", "CLAUDE.local.md"]
    left_out = {source.path for source in found.sources if source.inclusion is None}
    assert left_out == {".env", "../outside", "closed.md", ".git/note", "~/mine.md", "AGENTS.md", ".cursorrules", KIRO}


def test_a_part_of_a_repository_gets_what_is_above_it(workspace, monkeypatch):
    isolate_git(monkeypatch)
    Project.create(workspace, {"AGENTS.md": "all", "app/AGENTS.md": "usual", "app/AGENTS.override.md": "special"})
    assert given(project_instructions(workspace / "app")) == ["../AGENTS.md", "AGENTS.override.md"]


def test_a_long_file_is_cut_and_crowds_out_no_other(tmp_path):
    text = told(tmp_path, {"AGENTS.md": "rule\n" * INSTRUCTIONS_LIMIT, KIRO: "steered"}).text
    assert len(text) < INSTRUCTIONS_LIMIT + 200 and "AGENTS.md is cut" in text and "steered" in text


def test_rules_for_folders_and_globs_come_with_their_files(tmp_path):
    files = {
        CURSOR: "---\nglobs: *.ts\n---\ntyped",
        "web/AGENTS.md": "web @notes.md",
        "web/notes.md": "notes",
        f"web/{CURSOR}": "---\nglobs: src/*.css\n---\nstyled",
        "api/AGENTS.md": "api",
    }
    assert told(tmp_path, files).text == ""

    def rules(path, known=()):
        return given(instructions_for(RuleReader(tmp_path), [path], known))

    assert rules("web/src/a.ts") == [CURSOR, "web/AGENTS.md", "web/notes.md"]
    assert rules("web/src/a.css", {"web/AGENTS.md"}) == [f"web/{CURSOR}"]
    assert rules("api/") == ["api/AGENTS.md"] and rules("a.py") == []


def test_a_spec_folders_documents_go_with_its_tasks(tmp_path):
    names = ["spec.md", "data-model.md", "contracts/api.yaml", "mockup.png"]
    write_files(tmp_path, dict.fromkeys([*names, *(f"001/{name}" for name in ("tasks.md", ".DS_Store", *names))], ""))
    assert companions(tmp_path / "001/tasks.md", tmp_path) == [tmp_path / "001" / name for name in names]
    assert companions(tmp_path / "tasks.md", tmp_path) == [tmp_path / name for name in names[:3]]


def test_environments_are_found_where_setup_makes_them(tmp_path):
    made = ["node_modules/.bin", "env/bin", "server/.venv/bin"]
    write_files(tmp_path, dict.fromkeys(["env/pyvenv.cfg", "other/.venv/bin/x", *(f"{name}/x" for name in made)], ""))
    setup = "python3 -m venv env && (cd server; uv sync)"
    assert program_folders(tmp_path, setup) == [tmp_path / name for name in made]
