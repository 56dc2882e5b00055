"""What can be known of the installers without building them."""

import configparser
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
LINUX = PACKAGING / "linux"


@pytest.fixture(scope="module")
def contents():
    spec = importlib.util.spec_from_file_location("contents", PACKAGING / "frozen" / "contents.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def test_modules_that_are_imported_by_name_go_in_and_development_tools_stay_out(contents):
    modules = set(contents.modules())
    by_name = {
        "keyring.backends.SecretService",
        "pygments.lexers.rust",
        "psycopg_binary.pq",
        "anyio._backends._asyncio",
    }
    assert by_name | {"anthropic", "openai", "aiohttp", "mcp", "acp"} <= modules
    assert not {name.partition(".")[0] for name in modules} & {"pytest", "mypy", "PySide6"}


def test_the_data_of_libraries_goes_in_with_their_entry_points(contents):
    places = [f"{folder}/{Path(source).name}" for source, folder in contents.data()]
    assert any(re.fullmatch(r"keyring-.*\.dist-info/entry_points\.txt", place) for place in places)
    assert any(place.startswith("jsonschema_specifications/schemas/") for place in places)
    assert not [place for place in places if re.search(r"^\.\.|\.so(\.|$)|\.pyc$", place)]


def test_every_library_has_a_licence_to_ship(contents, monkeypatch):
    monkeypatch.setitem(sys.modules, "contents", contents)
    spec = importlib.util.spec_from_file_location("notices", PACKAGING / "frozen" / "notices.py")
    spec.loader.exec_module(notices := importlib.util.module_from_spec(spec))
    texts = {found.name: notices.licence_of(found) for found in contents.distributions() if found.name != "retinue"}
    assert "Redistribution and use" in texts["click"] and "LGPL-3.0" in texts["shiboken6"]


def test_the_desktop_entry_opens_plans_and_appstream_agrees():
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(LINUX / "retinue.desktop")
    entry, component = parser["Desktop Entry"], ElementTree.parse(LINUX / "metainfo.xml")
    assert entry["Exec"] == f"{component.findtext('provides/binary')} %F"
    assert (LINUX / component.findtext("launchable")).exists()
    media_types = {found.text for found in component.iterfind("provides/mediatype")}
    assert {"text/markdown", "application/json"} == media_types <= set(entry["MimeType"].split(";"))
    assert (PACKAGING.parent / "resources" / "icons" / f"{entry['Icon']}.svg").exists()


@pytest.fixture
def dpkg(tmp_path):
    """Runs one of the package's scripts, with a folder for the system's root and AppArmor turned off."""
    (tmp_path / "etc/apparmor.d/abi").mkdir(parents=True)
    (tmp_path / "bin").mkdir()
    for tool in ("ln", "rm"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))

    def run(script, action):
        text = (LINUX / "debian" / script).read_text().replace(" /etc/", f" {tmp_path}/etc/")
        subprocess.run(["/bin/sh", "-c", text, script, action], env={"PATH": str(tmp_path / "bin")}, check=True)

    return run


def test_the_apparmor_profile_is_added_only_where_it_parses_and_outlasts_an_upgrade(dpkg, tmp_path):
    profile = tmp_path / "etc/apparmor.d/retinue"
    dpkg("postinst", "configure")
    assert not profile.is_symlink()
    (profile.parent / "abi/4.0").touch()
    for script, action in (("postinst", "configure"), ("prerm", "upgrade"), ("postinst", "configure")):
        dpkg(script, action)
        assert os.fspath(profile.readlink()) == "/usr/share/retinue/apparmor-profile"
    dpkg("prerm", "remove")
    assert not profile.is_symlink()


def test_an_administrators_own_profile_is_kept(dpkg, tmp_path):
    (tmp_path / "etc/apparmor.d/abi/4.0").touch()
    (profile := tmp_path / "etc/apparmor.d/retinue").write_text("mine")
    dpkg("postinst", "configure")
    dpkg("prerm", "remove")
    assert profile.read_text() == "mine"
