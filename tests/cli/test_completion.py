import importlib.metadata

import pytest
from click.shell_completion import BashComplete

from desktop_app.cli import main
from tests.support.repositories import write_files


def offers(typed):
    *words, incomplete = typed.split(" ")
    found = BashComplete(main.retinue, {}, "retinue", "_RETINUE_COMPLETE").get_completions(words, incomplete)
    return [item.value if item.type == "plain" else f"<{item.type}>" for item in found]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("di", ["discard", "diff"]),
        ("res", ["resume"]),
        ("specs/ta", ["<file>"]),
        ("--vers", ["--version"]),
        ("--wor", ["--workspace"]),
        ("tasks.md --wor", ["--workspace"]),
        ("tasks.md --workspace ", ["<dir>"]),
        ("--workspace ", ["<dir>"]),
        ("run ", ["<file>"]),
        ("run --max-c", ["--max-cost"]),
    ],
)
def test_completion(typed, offered):
    assert offers(typed) == offered


def test_a_prompt_completes_paths_and_commands(workspace):
    write_files(workspace, {"src/app.py": "", ".claude/commands/review.md": "Review it"})
    start = f"run --workspace {workspace} --prompt "
    assert [offers(start + typed) for typed in ("@s", "@src/", "/r")] == [["@src/"], ["@src/app.py"], ["/review"]]


def test_a_shell_that_asks_gets_an_answer_and_no_window(retinue):
    asked = retinue(_RETINUE_COMPLETE="bash_complete", COMP_WORDS="retinue doc", COMP_CWORD=1)
    assert asked.finish().out == "plain,doctor\n"


def test_version(retinue):
    assert retinue("--version").finish().out == f"retinue, version {importlib.metadata.version('retinue')}\n"
