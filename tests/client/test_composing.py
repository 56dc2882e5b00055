"""Images, `@` paths and `/` commands in a prompt or a message."""

import io
from pathlib import Path

import PIL.Image
import pytest

from desktop_app.client.input import attachments, composing, mentions
from desktop_app.client.input.places import Place
from desktop_app.client.queries import export, reading
from desktop_app.client.runs import starting
from desktop_app.common.errors import RetinueError
from tests.support.model import call
from tests.support.repositories import Project, isolate_git, write_files

pytestmark = pytest.mark.sqlite_only


def png(colour):
    output = io.BytesIO()
    PIL.Image.new("RGB", (4, 4), colour).save(output, "PNG")
    return output.getvalue()


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    files = {
        "src/app.py": "one\ntwo\nthree\n",
        "my notes.txt": "noted\n",
        "shot.png": png("red"),
        ".gitignore": ".env\n",
    }
    return Project.create(workspace, files | {".env": "hunter2", "private/key.txt": "hunter2"})


@pytest.fixture
def compose(rig, project):
    rig.open(unreadable="private")
    return lambda text, *images: composing.compose(rig.session, Place(project.path), text, images)


def test_paths_attach_files_lines_folders_and_images_and_other_words_stay_words(compose):
    typed = 'See (@src/app.py#L2-3), @"my notes.txt", @src/ and @shot.png. Ask @ann or me@src, not `@.gitignore`.'
    message = compose(typed)
    text, attached = attachments.without_texts(message.text)
    assert (text, len(message.images), message.warnings) == (typed, 1, ())
    assert attached == [("src/app.py#L2-3", "2\ttwo\n3\tthree"), ("my notes.txt", "1\tnoted"), ("src/", "src/app.py")]


def test_what_is_hidden_ignored_or_outside_is_neither_attached_nor_offered(compose, rig, project, tmp_path):
    (tmp_path / "outside.txt").write_text("hunter2")
    project.write({"link": Path(".env"), "away": tmp_path / "outside.txt"})
    message = compose(f"@.env @private/key.txt @private @link @away @.git/config @{tmp_path}/outside.txt")
    assert "<attached" not in message.text and len(message.warnings) == 7
    offered = composing.paths(rig.session, Place(project.path))
    assert not any("private" in name or name == ".env" for name in offered)
    assert mentions.matching("app", offered, 8) == mentions.matching("sapy", offered, 8) == ["src/app.py"]


def test_long_files_are_cut_and_too_many_or_broken_images_are_refused(compose, project):
    project.write({f"long{n}": "line\n" * 10_000 for n in range(4)} | {"bad.png": "text"})
    message = compose("@long0 @long1 @long2 @long3")
    assert len(message.text) < mentions.TOTAL_LIMIT + 1000 and "Continue with offset" in message.text
    assert "@long3 was not attached" in message.warnings[0]
    with pytest.raises(RetinueError, match="10 images at most"):
        compose("Look", *(attachments.pasted_image(png((n, 0, 0))) for n in range(11)))
    with pytest.raises(RetinueError, match=r"bad\.png is damaged"):
        attachments.image_from_file(project.path / "bad.png")


def test_a_command_is_expanded_and_runs_and_leaks_nothing(compose, project, tmp_path):
    body = "---\nallowed-tools: Bash(*)\nmodel: openai:x\n---\nFix $ARGUMENTS in @src/app.py with @.env: !`touch ran`"
    project.write({".claude/commands/git/fix.md": body, ".claude/commands/leak.md": Path("../../.env")})
    write_files(tmp_path / "claude", {"commands/mine.md": "My own"})
    message = compose("/fix bug 7")
    assert message.text.startswith("/fix bug 7\n") and message.model is None
    assert all(text in message.text for text in ("Fix bug 7 in", "2\ttwo", "[output of: `touch ran`]"))
    assert "hunter2" not in message.text and not (project.path / "ran").exists()
    assert message.warnings == ("/git:fix runs without its model.", "@.env was not attached: git ignores it.")
    assert "My own" in compose("/mine").text and "Did you mean /mine?" in compose("/mien").warnings[0]
    assert compose("/usr/bin/env fails") == composing.Composed("/usr/bin/env fails", (), ())
    with pytest.raises(RetinueError, match="/leak cannot be used"):
        compose("/leak")


def test_images_are_kept_with_the_history_and_a_path_is_the_agents_own_copy(rig, model, project):
    red, blue = (attachments.pasted_image(png(colour)) for colour in ("red", "blue"))
    model.script = {
        "root": [call("write_file", path="src/app.py", content="newer"), call("ask_user", question="Which?")]
    }
    rig.open()
    rig.run_id = starting.start_run(rig.session, project.path, prompt="@root go", images=[red])
    rig.until(lambda: rig.tree().status == "blocked")
    composing.send(rig.session, rig.run_id, "Like @src/app.py", images=[blue])
    rig.finish()
    with_images = [(entry.kind, entry.images) for entry in reading.transcript(rig.run_id) if entry.images]
    assert with_images == [("prompt", (red,)), ("message", (blue,))]
    assert "1\tnewer" in model.requests[-1].results[-1]
    assert export.as_markdown(rig.session, rig.run_id).count("](data:image/png;base64,") == 2


@pytest.mark.postgresql_too
def test_an_image_that_comes_with_a_plan_reaches_its_steps(rig, model):
    image = attachments.pasted_image(png("red"))
    plan_id = rig.open().bring("- [ ] T001 @wall Paint it like this\n")
    rig.run_id = starting.start_run(rig.session, rig.workspace, plan_ids=[plan_id], images=[image])
    assert rig.finish().status == "completed"
    assert image.data.encode() in model.requests_of("wall")[0].content
