import re

from desktop_app.workspace.sandbox.layout import Site
from desktop_app.workspace.sandbox.seatbelt import build_profile


def profile_of(made_up):
    return build_profile(Site.prepare(made_up.confinement), made_up.search_path)


def test_inner_paths_are_ruled_on_after_outer_ones(made_up):
    git_file = made_up.plant(made_up.worktree / "nested/.git")
    store = made_up.plant(".ssh/key").parent
    profile = profile_of(made_up)
    lines = re.sub(r'\(param "(\w+)"\)', lambda name: str(profile.parameters[name[1]]), profile.text).splitlines()
    writing = "file-read* file-write* network-bind network-outbound"
    expected = [
        "(deny default)",
        f"(deny {writing} (subpath {made_up.data}))",
        f"(allow {writing} (subpath {made_up.data}/cache))",
        f"(allow {writing} (subpath {made_up.data}/tmp))",
        f"(allow {writing} (subpath {made_up.worktree}))",
        f"(deny file-write* (subpath {git_file}))",
        f"(deny {writing} (subpath {store}))",
        f"(deny file-write-unlink (literal {git_file.parent}))",
    ]
    assert [line for line in lines if line in expected] == expected
    assert sum(line.startswith("(allow") and "file-write*" in line for line in lines) == 3


def test_paths_are_parameters_and_never_text(made_up):
    awkward = made_up.root / '") (allow default) ("'
    awkward.mkdir()
    made_up.confine(writable=awkward)
    profile = profile_of(made_up)
    assert awkward in profile.parameters.values()
    assert "allow default" not in profile.text and str(made_up.root) not in profile.text
    assert set(re.findall(r'\(param "(\w+)"\)', profile.text)) == set(profile.parameters)
    assert profile.text.count("(") == profile.text.count(")")


def test_only_loopback_is_open_without_the_network(made_up):
    assert set(re.findall(r' ip "(.*?)"', profile_of(made_up).text)) == {"localhost:*"}
    made_up.confine(network=True)
    assert '(remote ip "*:*")' in profile_of(made_up).text
