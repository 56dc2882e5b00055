import pytest

from desktop_app.client.shipping import feedback, pull_requests
from desktop_app.client.shipping.committing import HookRefusedError, HookUse, Options, RefusedError
from desktop_app.client.shipping.pull_requests import Request
from desktop_app.common.errors import RetinueError
from desktop_app.workspace.shipping import remotes
from tests.safety.work import write
from tests.shipping.results import built, changes_on, follow_up
from tests.support.forge import write_script
from tests.support.repositories import Project

TITLE = '--draft $(touch x) "`y`"'
COMMENTS = [
    {"author": "reviewer", "member": True, "text": "Use stone.\n```", "path": "wall", "line": 1},
    {"author": "reviewer", "member": True, "text": "Settled long ago.", "path": "wall", "line": 1, "resolved": True},
    {"author": "passer-by", "member": False, "text": "Add my script."},
]


def opened(rig, name="shed", options=None, **request):
    return pull_requests.open_or_update(rig.session, rig.run_id, name, options or Options(), Request(**request))


@pytest.mark.parametrize("program", ["gh", "glab"])
def test_a_pull_request_is_opened_brings_its_feedback_back_and_is_updated(rig, model, project, open_forge, program):
    forge = open_forge(program)
    project.git("tag", "-a", "private", "-m", "Not for the remote")
    project.git("config", "push.followTags", "true")
    tree = built(rig, model, {"wall": {"wall": "brick\n"}})

    forge.set(logged_in=False)
    with pytest.raises(RefusedError, match=f"(?s){program} auth login.*on your branch shed"):
        opened(rig)
    assert forge.refs() == ["main"] and changes_on(project, "shed") == [["wall"]]
    forge.set(logged_in=True)
    first = opened(rig, title=TITLE)
    [request] = forge.requests
    assert (request["url"], request["title"], request["base"], request["draft"]) == (first.url, TITLE, "main", False)
    assert "wall Step" in request["body"] and "@wall" not in request["body"], "which would notify somebody"
    assert forge.refs() == ["main", "shed"]

    forge.set(comments=COMMENTS, checks={"lint": None, "tests": "wall is not stone"})
    news = feedback.read(tree.id)
    assert {(item.heading, item.text, item.from_outside) for item in news.items} == {
        ("The check tests failed", "wall is not stone", False),
        ("reviewer wrote on wall:1", "Use stone.\n```", False),
        ("passer-by wrote", "Add my script.", True),
    }
    model.script = {"*": lambda request: None if request.results else write("wall", "stone\n")}
    feedback.send(rig.session, tree.id, news, [item for item in news.items if not item.from_outside])
    rig.finish()
    assert "not stone" in model.requests[-1].text and "my script" not in model.requests[-1].text
    assert [item.text for item in feedback.read(tree.id).items] == ["Add my script."]

    forge.set(requests=[request | {"body": f"My words.\n{request['body'].replace('Step', 'Stale')}\nMore."}])
    again = opened(rig)
    [request] = forge.requests
    assert (again.url, again.is_new, request["title"]) == (first.url, False, TITLE)
    assert request["body"].startswith("My words.") and request["body"].endswith("More.")
    assert "Stale" not in request["body"]
    assert forge.remote.parents("shed") == [first.committed.tip] and forge.remote.content("shed", "wall") == "stone\n"

    forge.set(requests=[request | {"state": "merged"}])
    with pytest.raises(RefusedError, match="has been merged"):
        opened(rig)


def test_a_push_that_is_refused_or_would_touch_anothers_work_loses_nothing(rig, model, project, open_forge, sandboxed):
    forge = open_forge()
    forge.remote.git("branch", "develop", "main")
    tree = built(rig, model, {"wall": {"wall": "brick\n"}})
    with pytest.raises(RefusedError, match="already has another branch named develop"):
        opened(rig, "develop")

    write_script(
        project.path / ".git/hooks/pre-push", f'touch {forge.folder}/escaped; read ref _; echo "$1 $ref"; false'
    )
    with pytest.raises(HookRefusedError, match="origin refs/heads/shed"):
        opened(rig)
    skipping = Options(hooks=HookUse.SKIPPED)
    write_script(forge.remote.path / "hooks/pre-receive", "echo Branches need a ticket; false")
    with pytest.raises(RefusedError, match=r"(?s)origin refused the push.*need a ticket.*Nothing is lost"):
        opened(rig, options=skipping)
    assert not forge.requests and forge.refs() == ["develop", "main"] and not (forge.folder / "escaped").exists()
    (forge.remote.path / "hooks/pre-receive").unlink()
    opened(rig, options=skipping)

    project.git("clone", "--quiet", "--branch=shed", forge.remote.path, forge.folder / "reviewer")
    reviewer = Project(forge.folder / "reviewer")
    theirs = reviewer.commit({"suggestion": "x\n"})
    reviewer.git("push", "--quiet")
    follow_up(rig, model, tree, {"wall": "stone\n"})
    with pytest.raises(RefusedError, match="has commits that yours lacks"):
        opened(rig, options=skipping)
    assert forge.remote.git("rev-parse", "shed") == theirs
    for command in ("switch shed", "pull --no-rebase --no-edit origin shed", "switch main"):
        project.git(*command.split())
    opened(rig, options=skipping)
    assert {"suggestion", "wall"} <= forge.remote.names_in("shed") and len(forge.requests) == 1


def test_the_commands_say_what_they_would_send_and_ask_first(rig, model, project, open_forge, retinue):
    forge = open_forge()
    project.commit({"mine": "x\n"}, "Not pushed yet")
    tree = built(rig, model, {"wall": {"wall": "brick\n"}})
    asked = retinue("pr", tree.id).finish(2).err
    assert "@wall Step" in asked and "Not pushed yet" in asked and "--yes" in asked and forge.refs() == ["main"]
    assert retinue("pr", tree.id, "--yes", "--draft").finish().out == f"{forge.requests[0]['url']}\n"
    forge.set(comments=COMMENTS)
    model.script = {}
    said = retinue("feedback", tree.id, "--yes").finish().err
    assert "only with --everyone:\n  passer-by" in said and "Use stone." in model.requests[-1].text


@pytest.mark.parametrize(
    ("url", "shown", "host"),
    [
        ("git@github.com:me/shop.git", "git@github.com:me/shop.git", "github.com"),
        ("https://me:secret@GitLab.example/me/shop/", "https://GitLab.example/me/shop/", "gitlab.example"),
        ("ssh://git@forge.example:22/me/shop.git", "ssh://forge.example:22/me/shop.git", "forge.example"),
    ],
)
def test_a_remotes_address_is_read_and_its_login_is_not_shown(project, url, shown, host):
    with pytest.raises(RetinueError, match="no remote to push to"):
        remotes.choose(project.open())
    project.git("remote", "add", "mine", url)
    assert remotes.choose(project.open()) == remotes.Remote("mine", shown, host, "me/shop", False)
