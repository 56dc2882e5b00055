import re
from pathlib import Path

from desktop_app.workspace.files.visibility import Visibility
from desktop_app.workspace.sandbox.filesystem.layout import PreparedConfinement
from desktop_app.workspace.sandbox.seatbelt import build_profile


def profile_of(made_up):
    return build_profile(PreparedConfinement.prepare(made_up.confinement), made_up.search_path)


def lines_of(made_up):
    profile = profile_of(made_up)
    return re.sub(r'\(param "(\w+)"\)', lambda name: str(profile.parameters[name[1]]), profile.text).splitlines()


def reads(made_up, path):
    """What the profile's last rule on a folder above the path says."""
    rules = (re.fullmatch(r"\((allow|deny) file-read\* .*?\(subpath (.*)\)\)", line) for line in lines_of(made_up))
    return ["deny", *(rule[1] for rule in rules if rule and path.is_relative_to(rule[2]))][-1] == "allow"


def test_it_reads_the_system_and_toolchains_and_obeys_the_settings(made_up):
    tool, other, named = (made_up.plant(name) for name in (".kit/bin/kit", "other/.env", "named/file"))
    closed = made_up.plant(made_up.worktree / "closed")
    made_up.search_path += f":{tool.parent}"
    made_up.confine(visibility=Visibility(readable=(named.parent,), unreadable=(closed,)))
    paths = [Path("/usr/bin/env"), tool, named, other, closed, Path("/srv/project")]
    assert [path for path in paths if reads(made_up, path)] == paths[:3]


def test_settings_that_hold_a_login_need_index_logins(made_up):
    logins = [made_up.plant(".npmrc", "_auth=planted-secret\n"), made_up.plant(".netrc")]
    assert reads(made_up, made_up.plant(".config/pip/pip.conf", "[global]\n"))
    assert not any(reads(made_up, file) for file in logins)
    made_up.confine(index_logins=True)
    assert all(reads(made_up, file) for file in logins)


def test_inner_paths_are_ruled_on_after_outer_ones(made_up):
    git_file = made_up.plant(made_up.worktree / "nested/.git")
    store = made_up.plant(".ssh/key").parent
    made_up.confine(visibility=Visibility(readable=(made_up.home,)))
    lines = lines_of(made_up)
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


def test_only_loopback_is_open(made_up):
    assert set(re.findall(r' ip "(.*?)"', profile_of(made_up).text)) == {"localhost:*"}
