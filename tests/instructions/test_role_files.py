import pytest

from desktop_app.client.setup import roles as client
from desktop_app.domain.agents import Usage
from desktop_app.instructions import role_files, roles
from desktop_app.providers import pricing
from tests.support.vanishing import remove_when_listed

REVIEWER = """---
name: code-reviewer
description: Use it after a change. Examples:\\n<example>Context: a new function</example>
user: "Review this: now"
tools: Read, Grep, Glob, Bash(git diff:*), WebFetch, mcp__docs__lookup
model: inherit
color: blue
---

Review the café's code.

---

Be brief.
"""


def put(folder, name, content):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def read(tmp_path, front, body="Do it."):
    return role_files.read(put(tmp_path, "helper.md", f"---\n{front}\n---\n{body}\n"))


def chosen(role):
    return set(role.tools) - set(roles.ALWAYS)


@pytest.mark.parametrize(
    "saved",
    [
        REVIEWER,
        REVIEWER.replace("\n", "\r\n"),
        REVIEWER.encode("utf-8-sig"),
        REVIEWER.replace("\n", "\r\n").encode("utf-16"),
        "\n" + REVIEWER.replace("---\n", "---  \n", 2).rstrip(),
    ],
    ids=["plain", "crlf", "bom", "utf-16", "stray blanks"],
)
def test_a_claude_code_file_is_read_however_it_was_saved(tmp_path, saved):
    file = role_files.read(put(tmp_path, "a.md", saved))
    role = file.role
    assert (role.name, role.model, file.problems) == ("code-reviewer", None, ())
    assert role.instructions == "Review the café's code.\n\n---\n\nBe brief."
    assert role.description.startswith("Use it after a change.") and "Review this: now" in role.description
    assert chosen(role) == {"read_file", "search", "list_files", "shell", "fetch_url"}
    assert role.gets("mcp__docs__lookup", safe=False) and not role.gets("mcp__docs__erase", safe=False)


@pytest.mark.parametrize(
    ("front", "tools"),
    [
        ("tools: [Read, Edit]", {"read_file", "edit_file"}),
        ('tools: ["Read", "Write"]', {"read_file", "write_file"}),
        ("tools:\n  - Read\n  - Task", {"read_file", "run_agents", "delegate_subagent"}),
        ("tools: read grep  # enough", {"read_file", "search"}),
        ("Tools: read_file", {"read_file"}),
        ("allowed-tools: Read", {"read_file"}),
        ("tools: []", set()),
        ("tools: Read, Bash\ndisallowedTools: Bash", {"read_file"}),
        ("permissionMode: plan", {"read_file", "list_files", "search", "fetch_url"}),
        ("name: reviewer\ntools: Read, Write", {"read_file"}),
        ("tools: *", set(roles.EVERYTHING) - set(roles.ALWAYS)),
        ("description: x", set(roles.EVERYTHING) - set(roles.ALWAYS)),
    ],
)
def test_tools_as_people_list_them(tmp_path, front, tools):
    role = read(tmp_path, front).role
    assert chosen(role) == tools and set(roles.ALWAYS) <= set(role.tools)


@pytest.mark.parametrize(
    ("typed", "parents", "own"),
    [
        ("Haiku", "anthropic:claude-opus-5-6", "anthropic:claude-haiku-5-5"),
        ("sonnet[1m]", "anthropic:claude-opus-5-6", "anthropic:claude-sonnet-5-5"),
        ("claude-opus-4-8", "anthropic:claude-opus-5-6", "anthropic:claude-opus-4-8"),
        ("opus", "anthropic:claude-opus-5-6", None),
        ("inherit", "anthropic:claude-opus-5-6", None),
        ("haiku", "ollama:qwen3", None),
        ("haiku", "anthropic:deepseek-v4-pro", None),
        ("ollama:qwen3:8b", "anthropic:claude-opus-5-6", "ollama:qwen3:8b"),
    ],
)
def test_a_claude_model_name_applies_only_beside_a_claude_model(tmp_path, typed, parents, own):
    file = read(tmp_path, f"model: {typed}")
    assert file.role.model_beside(parents) == own and not file.warnings


@pytest.mark.parametrize("alias", ["haiku", "sonnet", "opus", "fable"])
def test_an_alias_names_a_model_whose_cost_can_be_counted(tmp_path, alias):
    provider, _, name = read(tmp_path, f"model: {alias}").role.model_beside("anthropic:claude-x").partition(":")
    assert alias in name and pricing.price(name, None, Usage(1000, 1000), provider)


def test_what_is_left_out_is_named(tmp_path):
    file = read(tmp_path, "tools: Read, Reed\nmodel: gpt-5")
    assert chosen(file.role) == {"read_file"} and file.role.model is None
    assert ["Reed" in file.warnings[0], "gpt-5" in file.warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Just words.", "front matter"),
        ("---\nname: x\nWords.", "no closing line"),
        ("---\nname: x\n---\n", "no instructions"),
        ("---\nname: <b>\n---\nWords.", "Its name"),
        ("---\ntools: [Read\n---\nWords.", "line"),
        ("---\ntools: Bash(git diff:*, Read\n---\nWords.", "not closed"),
        ("---\ntools: Read (a)(b), Bash\n---\nWords.", "stray bracket"),
        ("---\ndisallowedTools:\n  - Bash(echo a: b)\n---\nWords.", "list of names"),
        ("---\ntools:\n  write: false\n---\nWords.", "list of names"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xff", "text"),
        ("---\n---\n" + "x" * 200_001, "200 kB"),
    ],
    ids=range(11),
)
def test_a_broken_file_is_a_warning_that_names_it_and_the_cause(tmp_path, content, cause):
    file = role_files.read(path := put(tmp_path, "broken.md", content))
    assert file.role is None and str(path) in file.warnings[0] and cause in file.problems[0]


def test_the_nearest_folder_wins(workspace, home, tmp_path):
    folders = [workspace / ".retinue/agents", workspace / ".claude/agents", home / "agents", tmp_path / "claude/agents"]
    paths = [put(folder / "sub", "same.md", f"---\n---\nFrom {number}") for number, folder in enumerate(folders)]
    put(folders[1], "README.md", "These are our agents.")
    for number, path in enumerate(paths):
        files = role_files.find(workspace)
        assert role_files.by_name(files)["same"].instructions == f"From {number}"
        assert len(files) == len(paths) - number
        path.unlink()


@pytest.mark.parametrize("name", roles.BUILT_IN)
def test_a_copy_of_a_built_in_role_has_its_rights(workspace, name):
    copy, original = role_files.read(client.create("copy", workspace, roles.BUILT_IN[name])).role, roles.BUILT_IN[name]
    assert (set(copy.tools), copy.instructions) == (set(original.tools), original.instructions)
    assert all(copy.gets("mcp__a__b", safe) == original.gets("mcp__a__b", safe) for safe in (True, False))


def test_a_folder_that_goes_during_the_search_leaves_the_other_roles(tmp_path, monkeypatch):
    folder = role_files.project_folder(tmp_path)
    kept, gone = put(folder / "kept", "reviewer.md", REVIEWER), put(folder / "gone", "reviewer.md", REVIEWER)
    remove_when_listed(monkeypatch, gone.parent)
    assert [file.path for file in role_files.find(tmp_path)] == [kept]
