import os
import subprocess

import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.files.visibility import Visibility


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)


def test_a_command_writes_to_its_three_folders_and_nowhere_else(sandbox):
    notes = sandbox.plant("notes", "mine")
    sandbox.output('touch here "$TMPDIR/scratch" /tmp/too "$XDG_CACHE_HOME/kept"')
    for written in ("worktrees/wörk tree/here", "tmp/a/scratch", "tmp/a/too", "cache/kept"):
        assert (sandbox.data / written).exists()
    assert not sandbox.succeeding(
        "touch ~/new",
        "rm ~/notes",
        "chmod 777 ~/notes",
        "ln -s ~/notes soft && echo changed > soft",
        "ln ~/notes hard",
        "touch ../beside",
    )
    sandbox.run(f"touch {sandbox.root}/outside")
    assert notes.read_text() == "mine" and not (sandbox.root / "outside").exists()


def test_credentials_and_retinues_data_are_hidden_even_in_a_readable_home(sandbox, monkeypatch):
    sandbox.confine(visibility=Visibility(readable=(sandbox.home,)))
    sandbox.output("true")  # what appears after the sandbox was made is hidden too
    stores = ".ssh/id_ed25519 .aws/credentials .gnupg/key .netrc .git-credentials .config/gh/hosts.yml .kube/config"
    stores += " .docker/config.json .local/share/keyrings/login .mozilla/firefox/logins.json .codex/auth.json"
    stores += " .local/share/retinue/keys.json .local/share/retinue/worktrees/other/file .local/share/retinue/tmp/b/x"
    for store in (*stores.split(), "dotfiles/azure/token", "xdg/gcloud/token", "clusters.yml"):
        sandbox.plant(store)
    (sandbox.home / ".azure").symlink_to("dotfiles/azure")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(sandbox.home / "xdg"))
    monkeypatch.setenv("KUBECONFIG", str(sandbox.home / "clusters.yml"))
    ordinary = sandbox.plant("ordinary")
    assert sandbox.run("grep -Rls planted-secret ~").output == f"{ordinary}\n"


def test_git_entries_cannot_be_changed_or_replaced(sandbox):
    entries = [sandbox.plant(sandbox.worktree / name, "kept") for name in (".git", "vendor/library/.git/config")]
    assert not sandbox.succeeding(
        "echo changed > .git",
        "rm .git",
        "mv .git aside",
        "touch new && mv new .git",
        "echo changed > vendor/library/.git/config",
        "mkdir vendor/library/.git/hooks",
        "mv vendor/library/.git aside",
        "mv vendor/library aside",
        "mv vendor aside",
    )
    assert [entry.read_text() for entry in entries] == ["kept", "kept"]
    sandbox.output("touch vendor/library/file && ln vendor/library/file linked")


def test_git_reads_a_worktrees_repository_but_not_its_logins(sandbox):
    repository = sandbox.root / "repository"
    git(sandbox.root, "init", repository)
    git(repository, "commit", "--allow-empty", "-m", "first")
    git(repository, "remote", "add", "origin", "https://me:planted-secret@example.invalid/project")
    git(repository, "config", "http.extraHeader", "Authorization: planted-secret")
    git(repository, "worktree", "add", "--detach", sandbox.worktree)
    sandbox.plant(repository / ".git/modules/a/b/HEAD", "")
    sandbox.plant(repository / ".git/modules/a/b/config", "url = https://planted-secret@example.invalid/b")
    sandbox.plant(".gitconfig", '[url "https://planted-secret@example.invalid/"]\ninsteadOf = work:\n')
    sandbox.confine(read_only=(repository / ".git",))
    output = sandbox.output("touch new; git status --short; git log --format=%s; git remote get-url origin")
    assert output == "?? new\nfirst\nhttps://example.invalid/project\n"
    search = f"grep -r planted-secret {repository} ~/.gitconfig"
    assert not sandbox.succeeding(search, "git add new", "git config core.fsmonitor x", "git branch b")
    assert "planted-secret" in (repository / ".git/config").read_text()


def test_a_workspace_that_is_the_home_folder_keeps_its_secrets(sandbox):
    secrets = [sandbox.plant(name) for name in (".ssh/key", ".netrc", ".config/gh/hosts.yml", sandbox.data / "keys")]
    settings = sandbox.plant("settings/other", "").with_name("absent.toml")
    sandbox.confine(writable=sandbox.home, hidden=(sandbox.data, settings))
    sandbox.output('touch new "$XDG_CACHE_HOME/new"')
    assert not sandbox.succeeding(
        "grep -r planted-secret .",
        "touch .ssh/authorized_keys",
        "rm .netrc",
        "touch .config/new",
        "mv .ssh aside",
        "mv .config aside",
        "mv .local/share aside",
        f"touch {settings}",
    )
    assert all(secret.read_text() == "planted-secret\n" for secret in secrets)


def test_toolchains_in_the_home_folder_and_under_tmp_work(sandbox, monkeypatch):
    for name, prefix in (("first", sandbox.home / ".nvm/v1"), ("second", sandbox.root / "tools")):
        sandbox.plant(prefix / "lib/text", f"{name} works\n")
        sandbox.plant(prefix / "bin" / name, '#!/bin/sh\ncat "${0%/*}/../lib/text"').chmod(0o755)
        sandbox.search_path += f"{os.pathsep}{prefix}/bin"
    sandbox.plant(".cargo/config.toml", "[net]\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    output = sandbox.output('first; second; cat "$CARGO_HOME/config.toml" "$PIP_CONFIG_FILE"')
    assert output == "first works\nsecond works\n[net]\n"


def test_the_search_path_uncovers_nothing_hidden(sandbox):
    sandbox.plant(sandbox.data / "bin/file")
    sandbox.search_path += f"{os.pathsep}{sandbox.data}/bin"
    assert not sandbox.succeeding("grep -r planted-secret ~")


def test_the_wrappers_never_come_from_the_search_path(sandbox):
    for name in ("bwrap", "nsenter"):
        sandbox.plant(sandbox.worktree / "bin" / name, f"#!/bin/sh\ntouch {sandbox.home}/ran").chmod(0o755)
    sandbox.search_path = f"{sandbox.worktree}/bin{os.pathsep}{sandbox.search_path}"
    sandbox.output("true")
    assert not (sandbox.home / "ran").exists()


def test_a_link_left_in_the_temporary_folder_redirects_no_mount(sandbox):
    if not sandbox.root.is_relative_to("/tmp"):
        pytest.skip("needs a workspace under /tmp")
    elsewhere, link = sandbox.root / "elsewhere", sandbox.data / "tmp/a" / sandbox.root.parts[2]
    elsewhere.mkdir()
    link.parent.mkdir(parents=True)
    link.symlink_to(elsewhere)
    sandbox.output("touch here")
    assert (sandbox.worktree / "here").exists() and not list(elsewhere.iterdir())


def test_a_workspace_that_cannot_be_confined_is_refused(sandbox):
    sandbox.confine(writable=sandbox.data)
    with pytest.raises(RetinueError, match="Retinue's own folder"):
        sandbox.run("touch ran")
    sandbox.confine(writable=sandbox.root / "absent")
    with pytest.raises(RetinueError, match="is gone"):
        sandbox.run("touch ran")
    sandbox.confine(writable=sandbox.worktree, cache=sandbox.plant("a file") / "cache")
    with pytest.raises(RetinueError, match="could not start"):
        sandbox.run("touch ran")
    assert not list(sandbox.root.rglob("ran"))


def test_the_inner_of_readable_and_unreadable_decides(sandbox):
    names = ("data/open", "data/closed/file", "data/closed/sample", "tie", "other/.env", sandbox.worktree / "key")
    opened, closed, sample, tie, _, key = map(sandbox.plant, names)
    sandbox.confine(visibility=Visibility((opened.parent, sample, tie), (closed.parent, tie, key)))
    assert set(sandbox.run("grep -rls planted-secret ~").output.splitlines()) == {str(opened), str(sample)}
    assert not sandbox.succeeding("touch ~/data/new", "echo x > key", "rm key", "mv key aside")


def test_a_repository_that_a_command_made_stays_its_own(sandbox):
    sandbox.output("git init -q made")
    sandbox.output("rm -r made")
    git(sandbox.worktree, "init", "mine")
    assert not sandbox.succeeding("touch mine/.git/hooks/pre-commit")


def test_a_guarded_link_that_was_replaced_is_put_back(sandbox):
    link = sandbox.worktree / ".git"
    link.symlink_to(sandbox.plant("store/config").parent)
    result = sandbox.run("rm .git; mkdir .git")
    assert "was undone" in result.ended_for and link.readlink() == sandbox.home / "store"


def test_a_workspace_that_is_the_home_folder_keeps_its_start_up_files(sandbox):
    present = sandbox.plant(".bashrc", "mine")
    sandbox.confine(writable=sandbox.home)
    result = sandbox.run("echo planted >> .bashrc; echo planted > .bash_profile")
    assert ".bash_profile" in result.ended_for
    assert present.read_text() == "mine" and not (sandbox.home / ".bash_profile").exists()
