from desktop_app.config.settings import validate
from desktop_app.workspace.files.visibility import visibility_of


def test_an_unreadable_path_of_the_users_checkout_binds_a_worktree_on_another_machine(tmp_path):
    users, clone, worktree = (tmp_path / name for name in ("users", "clone", "worktree"))
    settings = validate({"unreadable": f"{users}/secrets, keys"})
    found = visibility_of(settings, clone, checkout=clone, worktree=worktree, origin=users)
    assert {worktree / "secrets", worktree / "keys"} < set(found.unreadable)
