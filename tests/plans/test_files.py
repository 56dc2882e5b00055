import os
import subprocess
import sys
from pathlib import Path

import pytest

from desktop_app.plans import PlanError, read_outline, read_plan_file
from desktop_app.plans.limits import MAX_BYTES, MAX_NOTES, MAX_STEPS

PLAN = "# Façade\n\n- [x] 1. Säge holen\n- [ ] 2. Wände\n  - [ ] 2.1 (P) Größe prüfen\n  - [ ] 2.2 (P) Señalar\n"


def summary(text):
    outline = read_outline(text)
    return outline.title, [(step.id, step.title, step.done, step.after) for step in outline.steps]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_text_is_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "plan.md"
    path.write_bytes(PLAN.replace("\n", newline).encode(encoding))
    assert read_plan_file(path) == PLAN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# Plan\n\n```\nsrc/\n" + "│   ├── a.py\n" * 40 + "```\n- [ ] Write the module\n", "utf-8"),
        ("- [x] ✅✅✅ → ⚠️\n", "utf-8-sig"),
        (PLAN, "cp1252"),
        ("- [ ] Saw — the shed’s “north” wall\n", "cp1252"),
        ("- [ ] Mend this failure:\n" + "  Plain words.\n" * 40 + "  \x1b[31mFAILED\x1b[0m\n", "utf-8"),
        ("# Plan\n\n- [ ] Przygotować ściany i położyć dach\n- [ ] Sprawdź błędy\n", "cp1250"),
        ("# Plán\n\n- [ ] Připravit stěny a střechu\n- [ ] Ověřit přihlášení\n", "cp1250"),
        ("# План\n\n- [ ] Подготовить стены и крышу\n- [ ] Проверить вход\n", "cp1251"),
        ("- [ ] Saw\n" + "Plain words.\n" * 30_000 + "- [ ] Säge holen\n", "utf-8"),
    ],
    ids=[
        "folder tree",
        "symbols",
        "western",
        "curly quotes",
        "terminal colours",
        "polish",
        "czech",
        "russian",
        "late accent",
    ],
)
def test_text_is_not_taken_for_another_alphabet(tmp_path, text, encoding):
    path = tmp_path / "plan.md"
    path.write_bytes(text.encode(encoding))
    assert read_plan_file(path) == text


@pytest.mark.parametrize("mention", ["charset=iso-8859-1", '<meta charset="iso-8859-1">', "coding: latin-1"])
def test_a_charset_that_a_plan_mentions_is_not_its_own(tmp_path, mention):
    path = tmp_path / "plan.md"
    path.write_bytes(f"# Drop {mention} from the café page\n".encode())
    assert "café" in read_plan_file(path)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- [", "* ["),
        ("- [", "• ["),
        ("- [", "-["),
        ("- [", "["),
        ("- [", "-\t["),
        ("  ", "\t"),
        ("  ", ""),
        (" ", "\u00a0"),
        ("\n", "  \n\n"),
        ("\n", "\r\n"),
        ("\n", "\x1b[0m\n\x1b[32m"),
    ],
)
def test_loose_typing_reads_the_same(old, new):
    assert summary(PLAN.replace(old, new)) == summary(PLAN)


def make_oversized(path):
    path.touch()
    os.truncate(path, MAX_BYTES + 1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "does not exist"),
        (Path.mkdir, "folder"),
        (Path.touch, "empty"),
        (lambda path: path.write_bytes(b"\xef\xbb\xbf \r\n"), "empty"),
        (lambda path: path.write_bytes(bytes(range(256)) * 4), "not a text file"),
        (lambda path: path.symlink_to(path), "cannot be read"),
        (make_oversized, "10 MB"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, make, cause):
    make(tmp_path / "shed.md")
    with pytest.raises(PlanError, match=f"shed.md.*{cause}"):
        read_plan_file(tmp_path / "shed.md")


REFUSED = {
    "checklist": ("- [ ] A\n" * (MAX_STEPS + 1), "10,000 steps"),
    "todos": ("---\ntodos:\n" + "- A\n" * (MAX_STEPS + 1) + "---\n", "10,000 steps"),
    "tasks": ('{"tasks": [' + '{"id": 1},' * MAX_STEPS + "{}]}", "10,000 steps"),
    "bullets": ("- A\n" * 200_001, "list items"),
    "nested lists": ("".join("  " * depth + "- [ ] A\n" for depth in range(200)), "nested.*line 41"),
    "nested quotes": ("\n" + ">" * 5000 + " A", "nested.*line 2"),
    "nested JSON": ('{"tasks": ' + "[" * 100_000, "nested"),
    "nested subtasks": ('{"tasks": [' + '{"id": 1, "subtasks": [' * 50 + "]}" * 51, "nested"),
    "nested YAML": ("---\ntodos: " + "[" * 5000 + "\n---\n", "line 2.*nest|nest.*line 2"),
    "aliases": ("---\na: &a [1, 1]\ntodos: [*a, *a]\n---\n", "alias at line 3"),
    "keywords": ("\n- [ ] A " + "after " * (MAX_NOTES + 1), "line 2 .*dependencies"),
    "keywords over lines": ("- [ ] A\n" + ("  " + "に依存" * 100 + "\n") * (MAX_NOTES // 100 + 1), "dependencies"),
    "listed IDs": ("- [ ] A depends on " + "T1, " * (MAX_NOTES + 1), "line 1 .*dependencies"),
    "links": (("## Phase\n" + "- [ ] [P] A\n" * 1500) * 2, "links"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_absurd_plans_are_refused(name):
    text, cause = REFUSED[name]
    with pytest.raises(PlanError, match=cause):
        read_outline(text)


def test_a_plan_at_the_limit_has_a_link_per_step():
    steps = read_outline("- [ ] A\n" * MAX_STEPS).steps
    assert (len(steps), sum(len(step.after) for step in steps)) == (MAX_STEPS, MAX_STEPS - 1)


def test_importing_the_package_loads_no_parser():
    code = "import sys, desktop_app.plans; assert not {'yaml', 'chardet', 'markdown_it'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
