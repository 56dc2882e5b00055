import os

from desktop_app.workspace.project.instructions import INSTRUCTIONS_LIMIT, project_instructions


def test_agents_md_comes_before_claude_md(tmp_path):
    assert project_instructions(tmp_path) == project_instructions(tmp_path / "absent") == ""
    (tmp_path / "CLAUDE.md").write_text("second")
    assert project_instructions(tmp_path) == "second"
    (tmp_path / "AGENTS.md").write_bytes(b"\xef\xbb\xbffirst")
    assert project_instructions(tmp_path) == "first"


def test_long_instructions_are_cut_with_a_note(tmp_path):
    (tmp_path / "AGENTS.md").write_text("rule\n" * INSTRUCTIONS_LIMIT)
    text = project_instructions(tmp_path)
    assert len(text) < INSTRUCTIONS_LIMIT + 200 and "AGENTS.md is cut" in text


def test_a_link_counts_only_inside_the_workspace(tmp_path):
    workspace = tmp_path / "workspace"
    workspace.mkdir()
    (tmp_path / "outside").write_text("private")
    (workspace / "inside").write_text("shared")
    (workspace / "AGENTS.md").symlink_to("../outside")
    (workspace / "CLAUDE.md").symlink_to("inside")
    assert project_instructions(workspace) == "shared"


def test_a_pipe_is_passed_over(tmp_path):
    os.mkfifo(tmp_path / "AGENTS.md")
    assert project_instructions(tmp_path) == ""
